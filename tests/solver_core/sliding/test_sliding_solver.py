"""The vectorised solver against a plain search over the movement law, and against counts known by formula."""

import math
import random
from collections import Counter
from contextlib import suppress
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from puzzle_rooms import MODES, Cancelled, generate_batch
from puzzle_rooms.solver_core.interface.rules import Limits
from puzzle_rooms.solver_core.modes.sliding import board as law
from puzzle_rooms.solver_core.modes.sliding.board import Exit, Piece, SlidingBoard
from puzzle_rooms.solver_core.modes.sliding.forms import orientations
from puzzle_rooms.solver_core.modes.sliding.search import (
    breadth_first,
    field_encoding,
    keys,
    lane_encoding,
    link_encoding,
    lower_bound,
    mirror_encoding,
    solver,
)

RULES = MODES["klotski"].rules  # both modes solve any tray
SHAPES = [(1, 1), (1, 1), (2, 1), (2, 1), (1, 2), (1, 2), (2, 2), (3, 1), (1, 3)]
BENT = [piece for shape in ("#./##", "#./##", "###/.#.", "#.#/###", ".##/##.") for piece in orientations(shape)]


def random_tray(seed, sides, empty):
    rng = random.Random(seed)
    width = rng.choice(sides)
    height = rng.choice(sides)
    cells = Piece(0, 0, width, height).cells()
    free = set(cells)
    pieces = []
    spare = rng.choice(empty)
    is_klotski = rng.random() < 0.6
    bendiness = is_klotski * rng.choice([0, 0.6])
    for _ in range(40 * len(cells)):
        piece = Piece(*rng.choice(cells), *rng.choice(SHAPES), hero=not pieces)
        if rng.random() < bendiness:
            piece = replace(rng.choice(BENT), x=piece.x, y=piece.y, hero=piece.hero)
        if free.issuperset(piece.cells()) and (not pieces or len(free) - piece.area >= spare):
            pieces.append(piece)
            free.difference_update(piece.cells())
    hero = pieces[0]
    obstacles = tuple(rng.sample(sorted(free), min(len(free), rng.randrange(2))))
    rng.shuffle(pieces)
    tray = SlidingBoard(
        width, height, tuple(pieces), obstacles, tuple(rng.sample(cells, rng.choice([0, 0, 1, 2]))), (0, 0)
    )
    if rng.random() < 0.4 and set(obstacles).isdisjoint(tray.checkpoints):
        tray = replace(tray, obstacles=(), shape=tray.grid.with_holes((x, y, 0) for x, y in obstacles).shape)
    if is_klotski:
        target = rng.randint(0, width - hero.w), rng.randint(0, height - hero.h)
        return replace(tray, target=target, counting=rng.choice(["slides", "paths"]))
    side = rng.choice(["left", "right"] * (hero.w >= hero.h) + ["up", "down"] * (hero.h >= hero.w))
    way_out = Exit(side, hero.y if side in ("left", "right") else hero.x)
    return replace(tray, exit=way_out, target=way_out.target(width, height, hero.w, hero.h))


def as_seen(tray, position):
    """Twins cannot be told apart."""
    return frozenset(
        (piece.w, piece.h, piece.shape, piece.hero, corner) for piece, corner in zip(tray.pieces, position)
    )


def following(tray, position):
    if not tray.counts_paths:
        return [law.apply(tray, position, move) for move in law.moves(tray, position)]
    found = []
    for piece in {move.piece for move in law.moves(tray, position)}:
        reached = [position]
        for here in reached:
            for direction in law.STEPS:
                with suppress(law.BlockedSlide):
                    if (after := law.apply(tray, here, law.Move(piece, direction, 1))) not in reached:
                        reached.append(after)
        found += reached[1:]
    return found


def brute_force(tray, most=120):
    """(par, solutions), or None if it would take too long."""
    shown = {as_seen(tray, tray.start): tray.start}
    layer = Counter(shown.keys())
    par = 0
    while layer and len(shown) < most:
        if wins := sum(ways for state, ways in layer.items() if law.won(tray, shown[state])):
            return par, wins
        after = Counter()
        for state, ways in layer.items():
            for position in following(tray, shown[state]):
                if (seen := as_seen(tray, position)) not in shown or seen in after:
                    shown.setdefault(seen, position)
                    after[seen] += ways
        layer = after
        par = par + 1
    return None if layer else (None, 0)


def wins(tray, solution):
    position = tray.start
    for move in solution:
        position = law.apply(tray, position, move)
    return law.won(tray, position)


@given(st.integers(0, 10**6), st.sampled_from([(3, 4, 5), (6, 8), (2, 9, 16)]))
def test_the_engine_moves_as_the_law_does(seed, sides):
    tray = random_tray(seed, sides, empty=(3, 6, 12))
    engine = field_encoding.FieldEncoding([tray])
    after = engine.slides(engine.starts).keys
    expected = Counter(as_seen(tray, position) for position in following(tray, tray.start))
    reached = engine.trays_at(after)
    assert Counter(as_seen(each, each.start) for each in reached) == expected
    for at, each in enumerate(reached[:3]):  # a position has one key, however it is reached
        assert (field_encoding.FieldEncoding([each]).starts[:, 0] == after[:, at]).all()


def test_both_kinds_of_key_give_the_same_search():
    trays = [random_tray(seed, (2, 3, 4, 5), empty=(2, 3, 4)) for seed in range(250)]
    small = list(filter(link_encoding.frame_of, trays))
    assert len(small) > 30 and any(piece.shape for tray in small for piece in tray.pieces)
    assert any(tray.empty_cells == 4 for tray in small)
    for tray in small:
        linked = link_encoding.LinkEncoding([tray])
        listed = field_encoding.FieldEncoding([tray])
        assert solver.search(linked, 2000, Limits().pulse) == solver.search(listed, 2000, Limits().pulse)
        [again] = linked.trays_at(linked.starts)
        assert set(again.pieces) == set(tray.pieces)


def symmetric_tray(seed):
    """A small Klotski tray whose goal is its own mirror image, with few forms so that its images are reached."""
    rng = random.Random(seed)
    width, hero_width = rng.choice([(4, 2), (3, 1)])
    hero = Piece(rng.randint(0, width - hero_width), 0, hero_width, 3 - hero_width, hero=True)
    free = [cell for cell in Piece(0, 0, width, 3).cells() if cell not in hero.cells()]
    rng.shuffle(free)
    other = [Piece(x, y, 3 - hero_width, hero_width) for x, y in free]
    other = [piece for piece in other if set(piece.cells()) <= set(free)][: rng.randrange(2)]
    singles = [Piece(*cell, 1, 1) for cell in free if not any(cell in piece.cells() for piece in other)]
    pieces = (hero, *other, *singles[rng.choice([2, 3]) :])
    marks = rng.choice([(), ((0, 0), (width - 1, 0))])
    return SlidingBoard(width, 3, pieces, (), marks, (1, hero_width), counting=rng.choice(law.COUNTINGS))


@pytest.mark.parametrize("keeps_links", [True, False])
def test_counting_mirror_images_once_changes_no_par_and_no_count(keeps_links, monkeypatch):
    trays = [symmetric_tray(seed) for seed in range(50)]
    assert all(map(mirror_encoding.folds, trays))
    plain = [solver.search(link_encoding.LinkEncoding([tray]), 10**6, Limits().pulse)[0] for tray in trays]
    if not keeps_links:
        monkeypatch.setattr(breadth_first, "PENDING_WORDS", 100)
    folded = list(solver.solve_all(trays, Limits()))
    assert [(each.par, each.ways) for each in folded] == [(each.par, each.ways) for each in plain]
    assert sum(each.ways > 1 for each in folded) > 15
    assert sum(each.states for each in folded) < 0.8 * sum(each.states for each in plain)
    for tray, outcome in zip(trays, folded):
        assert outcome == solver.solve_alone(tray, Limits())
        if outcome.solvable:
            assert RULES.count_moves(tray, outcome.solution) == outcome.par and wins(tray, outcome.solution)


def test_the_table_of_whole_slides_gives_the_same_search():
    trays = [random_tray(seed, (3, 5, 6, 8), empty=(4, 8, 12)) for seed in range(200)]
    trays = [replace(tray, pieces=tuple(p for p in tray.pieces if p.hero or p.w != p.h)) for tray in trays]
    cars = list(filter(lane_encoding.fits_lanes, trays))
    assert len(cars) > 30 and any(tray.obstacles for tray in cars)
    for tray in cars:
        swept = lane_encoding.LaneEncoding([tray])
        stepped = field_encoding.FieldEncoding([tray])
        assert solver.search(swept, 1000, Limits().pulse) == solver.search(stepped, 1000, Limits().pulse)


def test_verdicts_agree_with_brute_force():
    trays = [random_tray(seed, (3, 4, 5), empty=(2, 3, 4)) for seed in range(150)]
    kinds = Counter()
    for tray, verdict in zip(trays, RULES.solve_all(trays, Limits(5000))):
        if expected := brute_force(tray):
            assert (verdict.par, verdict.solution_count) == expected, tray
            kinds[verdict.solvable, verdict.solution_count > 1] += 1
        if verdict.solvable:
            assert RULES.count_moves(tray, verdict.solution) == verdict.par and wins(tray, verdict.solution)
        else:
            assert verdict.flaw
    assert len(kinds) == 3 and min(kinds.values()) >= 10


@pytest.fixture(scope="module")
def mixed():
    trays = [random_tray(seed, (4, 5, 9), empty=(3, 5)) for seed in range(60)]
    verdicts = [RULES.solve(tray, Limits(600)) for tray in trays]
    assert {verdict.solvable for verdict in verdicts} == {True, False, None}
    return trays, verdicts


def test_company_changes_no_verdict(mixed):
    trays, alone = mixed
    assert list(RULES.solve_all(trays, Limits(600))) == alone


def test_the_ways_of_a_huge_search_change_no_verdict(mixed, monkeypatch):
    monkeypatch.setattr(field_encoding, "CHUNK_SPOTS", 1)
    monkeypatch.setattr(breadth_first, "PENDING_WORDS", 100)
    monkeypatch.setattr(breadth_first, "HASHED_WORDS", 300)
    monkeypatch.setattr(keys, "LEAST_TABLE_BITS", 1)
    monkeypatch.setattr(keys, "SORT_WORDS", 64)
    monkeypatch.setattr(keys, "HASH_MASK", 0)  # so that long keys often share their first word
    monkeypatch.setattr(solver, "SHARED_WORDS", 1000)
    trays, alone = mixed
    assert list(RULES.solve_all(trays, Limits(600))) == alone


def test_lower_bounds_change_no_verdict_and_save_states(monkeypatch):
    trays = [puzzle.board for puzzle in generate_batch("gridlock", 4, seed="guided", par_min=12)]
    trays += [replace(tray, checkpoints=(cell,)) for tray in trays for cell in [(0, 0), (3, 5)]]
    trays.append(replace(trays[0], checkpoints=tuple(Piece(0, 0, 6, 6).cells())))  # too many to cover
    plain = list(RULES.solve_all(trays, Limits()))
    monkeypatch.setattr(solver, "GUIDED_STATES", 20)
    monkeypatch.setattr(lower_bound, "TABLE_STATES", 300)
    guided = list(RULES.solve_all(trays, Limits()))
    assert [replace(each, facts={}) for each in guided] == [replace(each, facts={}) for each in plain]
    assert {each.solvable for each in plain} == {True, False}
    assert sum(each.facts["states_explored"] for each in guided) < sum(each.facts["states_explored"] for each in plain)
    assert RULES.solve(trays[0], Limits(guided[0].facts["states_explored"] - 10)).solvable is None


def test_keys_that_share_a_first_word_stay_apart():
    known = np.array([[2, 4], [7, 1]], np.int64)
    fresh = keys.distinct([np.array([[2, 2, 2, 4, 2, 2], [9, 7, 3, 1, 9, 3]], np.int64)], [known])
    assert fresh.tolist() == [[2, 2], [3, 9]]
    found, places = keys.find(fresh, np.array([[2, 2, 2, 6], [9, 5, 3, 9]], np.int64))
    assert (found.tolist(), places.tolist()) == ([0, 2], [1, 0])


@pytest.mark.parametrize("words", [1, 2])
def test_hashing_finds_exactly_the_new_keys_and_their_copies(words, monkeypatch):
    monkeypatch.setattr(keys, "LEAST_TABLE_BITS", 1)
    rng = random.Random(words)
    firsts = [rng.getrandbits(61) * 2 for _ in range(900)]
    drawn = [(rng.choice(firsts), rng.randrange(3))[:words] for _ in range(4000)]
    known = set(drawn[:300])
    unknown, copies = keys.not_among(np.array(drawn, np.int64).T, [np.array(list(known), np.int64).T])
    assert unknown.tolist() == [at for at, key in enumerate(drawn) if key not in known]
    assert [drawn[at] for at in copies] == [drawn[at] for at in unknown]
    assert len(set(copies.tolist())) == len(set(drawn) - known)


def queues(rows, length):
    """Walled rows in which every block must step left once, in turn; the hero takes one step of its own."""
    blocks = [(x, 2 * row) for row in range(rows) for x in range(length)]
    walls = [(x, 2 * row + 1) for row in range(rows) for x in range(length + 1)] + [(2, 2 * rows)]
    pieces = (Piece(0, 2 * rows, 1, 1, hero=True), *(Piece(x + 1, y, 1, 1) for x, y in blocks))
    return SlidingBoard(length + 1, 2 * rows + 1, pieces, tuple(walls), tuple(blocks), (1, 2 * rows))


def test_a_count_beyond_64_bits_is_exact():
    verdict = RULES.solve(queues(4, 10), Limits())
    assert verdict.par == 41
    assert verdict.solution_count == math.factorial(41) // math.factorial(10) ** 4 > 2**64
    assert verdict.facts["states_explored"] == 2 * 11**4


def test_a_full_size_tray_of_twins_is_solved():
    cells = Piece(0, 0, 16, 16).cells()[:-1]
    tray = SlidingBoard(16, 16, tuple(Piece(x, y, 1, 1, hero=(x, y) == (1, 0)) for x, y in cells), (), (), (0, 0))
    verdict = RULES.solve(tray, Limits())
    assert verdict.par == 31 and wins(tray, verdict.solution)
    assert verdict.solution_count == math.comb(29, 14)  # the ways of the hole to the cell below the corner


def test_the_budget_is_exact_and_never_guesses():
    tray = queues(2, 3)
    assert RULES.solve(tray, Limits(32)).par == 7
    short = RULES.solve(tray, Limits(31))
    assert (short.solvable, short.par, short.count_complete) == (None, None, False)
    assert "31 states" in short.flaw


def test_a_search_reports_progress_and_can_be_cancelled():
    heard = []

    def pulse(states):
        heard.append(states)
        if states > 500:
            raise Cancelled

    with pytest.raises(Cancelled):
        RULES.solve(queues(4, 10), Limits(pulse=pulse))
    assert heard == sorted(heard) and len(heard) > 3


def test_a_pack_is_solved_only_as_far_as_it_is_read():
    pulses = []
    verdicts = RULES.solve_all([queues(1, 2)] * 10_000, Limits(pulse=pulses.append))
    assert next(verdicts).par == 3
    assert len(pulses) < 20


@pytest.mark.parametrize(("counting", "par", "ways"), [("slides", 2, 2), ("paths", 1, 1)])
def test_a_bent_piece_alone_slides_over_its_own_cells(counting, par, ways):
    cup = Piece(0, 0, 3, 2, hero=True, shape="#.#/###")
    verdict = RULES.solve(SlidingBoard(7, 4, (cup,), (), (), (4, 2), counting=counting), Limits())
    assert (verdict.par, verdict.solution_count, len(verdict.solution)) == (par, ways, 2)


def test_a_blocked_lane_needs_no_search():
    pieces = (Piece(0, 0, 2, 1, hero=True), Piece(3, 0, 2, 1))
    verdict = RULES.solve(SlidingBoard(6, 2, pieces, (), (), (4, 0), Exit("right", 0)), Limits())
    assert (verdict.solvable, verdict.facts) == (False, {"states_explored": 0})
    assert "B is ahead of the hero" in verdict.flaw
