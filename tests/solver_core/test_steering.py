"""Re-rolls around pins, and the offers of `easier` and `harder`."""

import pytest
from typed_boards import typed_puzzle

import puzzle_rooms
from puzzle_rooms import Cancelled, PuzzleError, easier, generate, harder, read_text, reroll, solve
from puzzle_rooms.solver_core.interface.editing.editor import Focus
from puzzle_rooms.solver_core.interface.roles import Role
from puzzle_rooms.solver_core.modes.toggles.classic.deduction import is_deducible
from puzzle_rooms.solver_core.packs.edited import edited

every_mode = pytest.mark.parametrize("mode", puzzle_rooms.MODES)


def parts(puzzle):
    board = puzzle.entry["board"]
    found = board.get("pieces") or board.get("switches") or board["start"]
    return [part | {"label": ""} if isinstance(part, dict) else part for part in found]


def frame(puzzle):
    return {key: puzzle.entry["board"].get(key) for key in ("width", "height", "shape", "goal", "exit", "target")}


def score(verdict):
    return verdict.facts.get("challenge") or verdict.facts.get("looks") or verdict.par


def typed(mode, rows):
    return read_text(rows.replace("; ", "\n"), mode=mode).puzzles[0]


@every_mode
def test_a_reroll_keeps_its_pins_and_its_goal_and_meets_the_settings(mode):
    first = generate(mode, seed="pins", preset="easy").with_keys(note="mine")
    pinned = [1, len(parts(first)) - 1]
    others = [reroll(first, pinned=pinned, seed=seed) for seed in "ab"]
    for other in others:
        assert [parts(other)[index] for index in pinned] == [parts(first)[index] for index in pinned]
        assert (frame(other), other.id, other.entry["note"]) == (frame(first), first.id, "mine")
        assert other.verdict == solve(other) and not other.misses and other.pinned == tuple(pinned)
    assert len({each.fingerprint for each in (first, *others)}) == 3
    assert reroll(first, pinned=pinned, seed="a").entry == others[0].entry


@every_mode
def test_a_reroll_without_pins_keeps_the_goal(mode):
    first = generate(mode, seed="pins", preset="first")
    for other in (reroll(first, seed=seed) for seed in "abc"):
        assert frame(other) == frame(first) and other.board != first.board and not other.misses


@pytest.mark.parametrize("pinned", [[], [1]])
@pytest.mark.parametrize("goal", [[0, 0, 0, 0], [0, 0, 1, 0]])
def test_a_dark_ordered_goal_stays_and_so_do_the_notes_on_a_pin(goal, pinned):
    switches = [{"turns_off": [0]}, {"needs_off": [0], "turns_off": [1], "sound": "bell"}]
    switches += [{"needs_off": [1], "turns_off": [at for at in (2, 3) if not goal[at]]}, {"turns_on": [0]}]
    other = reroll(
        {"mode": "ordered", "board": {"start": [1] * 4, "goal": goal, "switches": switches}}, pinned=pinned, seed="a"
    )
    assert (list(other.board.goal), other.verdict.par, other.misses) == (goal, 3, [])
    assert ("sound" in other.entry["board"]["switches"][1]) == bool(pinned)


def test_a_mixed_classic_goal_stays_without_pins():
    board = {"start": [1, 1, 1], "goal": [0, 1, 0], "switches": [[0, 1], [1, 2], [0, 1, 2]]}
    assert reroll({"mode": "classic", "board": board}, seed="a").board.goal == (0, 1, 0)


def test_pinned_klotski_boards_vary_where_the_pins_leave_few():
    first = generate("klotski", seed="s16", preset="medium")
    others = [reroll(first, pinned=[1, 2], seed=seed) for seed in "abcdefghijklmnop"]
    assert len({each.fingerprint for each in others}) >= 15 and not any(each.misses for each in others)


def test_three_drawn_cars_are_filled_in_to_a_par_and_keep_their_letters():
    drawn = typed("gridlock", "....Q.; ....Q.; .XX...; ...M..; ...M..; ......; hero: X; exit: right 3")
    filled = reroll(drawn, pinned=range(3), seed="fill", par_target=9)
    assert filled.verdict.par == 9 and not filled.misses
    assert filled.board.pieces[:3] == drawn.board.pieces and filled.board.exit == drawn.board.exit


def test_a_miss_names_the_pin_that_is_in_the_way():
    drawn = typed("gridlock", "BB....; ......; AA..CC; ......; ......; ......; hero: A; exit: right 3")
    labels = list(map(drawn.board.label, range(3)))
    result = reroll(drawn, pinned=[labels.index("B"), labels.index("C")], seed="a", par_min=3, par_max=6)
    assert result.misses[0] == "the pins left no match; release piece C"
    assert result.board == drawn.board and result.verdict.solvable is False


def test_pins_are_not_blamed_for_settings_that_cannot_hold():
    result = reroll(typed_puzzle("lights_out"), pinned=[0], seed="a", unique=True)
    assert result.misses and not any("release" in miss for miss in result.misses)


def test_clear_pieces_that_block_each_other_for_good_end_the_search():
    stuck = typed("clear", "size: 4x4; 1: block r1c1 right; 2: block r1c3 left")
    assert "release piece r1c3" in reroll(stuck, pinned=[0, 1], seed="a", chain_min=2).misses[0]


@pytest.mark.parametrize("pin", [-1, 99, True, "B", 1.0])
def test_a_pin_that_is_no_part_is_refused(pin):
    with pytest.raises(PuzzleError, match="not the index of a lever"):
        easier(typed_puzzle("classic"), pinned=[pin])


def test_a_pin_that_the_new_size_has_no_place_for_is_named():
    with pytest.raises(PuzzleError, match="no place for lever E"):
        reroll(typed_puzzle("classic", 1), pinned=[0, 4], switches=4)


def test_pins_follow_an_edit():
    puzzle = typed_puzzle("classic", 1).with_pins([1, 3])
    change = puzzle.mode.parts.editor.change(puzzle.board, "remove lever B", Focus(Role.SWITCH))
    assert edited(puzzle, change).pinned == (2,)


@every_mode
def test_offers_are_proven_small_steps_that_keep_the_pins(mode):
    puzzle = typed_puzzle(mode, 1)
    for offers, sign in ((easier(puzzle, pinned=[3]), -1), (harder(puzzle, pinned=[3]), 1)):
        assert 1 <= len(offers) <= 8 and len({offer.board for offer in offers}) == len(offers)
        for offer in offers:
            assert offer.verdict == solve(offer) and offer.verdict.par and not offer.verdict.flaw
            assert sign * (score(offer.verdict) - score(puzzle.verdict)) > 0
            assert parts(offer)[3] == parts(puzzle)[3] and offer.pinned == (3,) and frame(offer) == frame(puzzle)
            assert sum(part not in parts(puzzle) for part in parts(offer)) <= 2 and offer.report["change"]


def test_offers_stay_unique_and_deducible_where_the_settings_ask():
    offers = easier(generate("classic", seed="offers", preset="hard"))
    assert offers and all(offer.verdict.unique and is_deducible(offer.board.switches) for offer in offers)


def test_there_is_no_offer_where_everything_is_pinned():
    assert easier(typed_puzzle("classic"), pinned=range(4)) == []


def test_the_search_for_offers_can_be_cancelled():
    def cancel(progress):
        raise Cancelled

    with pytest.raises(Cancelled):
        harder(typed_puzzle("gridlock"), on_progress=cancel)
