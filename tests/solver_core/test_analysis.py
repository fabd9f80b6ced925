"""The analysis against brute force, which knows only each mode's movement law."""

import random
import re
from collections import Counter
from itertools import product

import pytest
from model_players import must_darken

import puzzle_rooms
from puzzle_rooms import MODES, Puzzle, analyse, hints
from puzzle_rooms.solver_core.analysis.solution_stepper import SolutionStepper
from puzzle_rooms.solver_core.interface.analysis_items import Fact, Figure, Note
from puzzle_rooms.solver_core.modes.toggles.classic.deduction import clues, is_deducible


def typed(mode, **board):
    return Puzzle.read({"mode": mode, "board": board})


def play(puzzle, moves):
    position = puzzle.mode.rules.start(puzzle.board)
    for move in moves:
        position = puzzle.mode.rules.apply(puzzle.board, position, move)
    return position


def press_sets(puzzle):
    rules = puzzle.mode.rules
    counts = product(range(rules.modulus), repeat=len(rules.reach(puzzle.board)))
    every = (tuple(Counter(dict(enumerate(each))).elements()) for each in counts)
    return sorted((moves for moves in every if play(puzzle, moves) == puzzle.board.goal), key=lambda m: (len(m), m))


def shortest_sequences(puzzle):
    rules = puzzle.mode.rules
    board = puzzle.board
    layer = {rules.start(board): [()]}
    seen = set(layer)
    while layer:
        if won := [moves for position, ways in layer.items() if rules.won(board, position) for moves in ways]:
            return sorted(won)
        before = layer
        layer = {}
        for position, ways in before.items():
            for move in rules.moves(board, position):
                if (after := rules.apply(board, position, move)) not in seen:
                    layer.setdefault(after, []).extend((*moves, move) for moves in ways)
        seen |= layer.keys()
    return []


def door(rng):
    states = rng.randint(1, 5)
    rules = [rng.sample(range(states), rng.randint(0, states)) for _ in range(rng.randint(1, 7))]
    return typed("classic", start=rng.choices((0, 1), k=states), goal=[0] * states, switches=rules)


def grid(mode, top, sizes):
    def draw(rng):
        width, height = rng.choice(sizes)
        start, goal = (rng.choices(range(top + 1), k=width * height) for _ in range(2))
        return typed(mode, width=width, height=height, start=start, goal=goal)

    return draw


def generated(mode, **settings):
    return lambda rng: puzzle_rooms.generate(mode, seed=str(rng.random()), max_attempts=3, **settings)


def tray(mode):
    def draw(rng):
        pieces = []
        taken = set()
        for w, h in [(2, 1) if mode == "gridlock" else (1, 1), *rng.choices([(1, 1), (1, 2), (2, 1)], k=7)]:
            x = rng.randint(0, 4 - w)
            y = rng.randint(0, 3 - h)
            cells = set(product(range(x, x + w), range(y, y + h)))
            if not cells & taken and len(pieces) < 4:
                pieces.append({"x": x, "y": y, "w": w, "h": h, "hero": not pieces})
                taken |= cells
        goal = {"exit": {"side": "right", "index": pieces[0]["y"]}} if mode == "gridlock" else {"target": [3, 2]}
        checkpoints = rng.sample([[x, y] for x in range(4) for y in range(3)], rng.randint(0, 2))
        return typed(mode, width=4, height=3, pieces=pieces, checkpoints=checkpoints, **goal)

    return draw


CASES = {
    "classic": (door, press_sets, 120),
    "lights_out": (grid("lights_out", 1, [(2, 3), (3, 3), (5, 1), (1, 2), (3, 2)]), press_sets, 40),
    "trilight": (grid("trilight", 2, [(2, 2), (2, 3), (1, 2), (4, 1)]), press_sets, 25),
    "ordered": (generated("ordered", states=6, switches=8), shortest_sequences, 25),
    "gridlock": (tray("gridlock"), shortest_sequences, 40),
    "klotski": (tray("klotski"), shortest_sequences, 25),
    "clear": (generated("clear", width=4, height=3, fill=0.9, snake_ratio=0.4, chain_max=3), shortest_sequences, 25),
}


def claims(puzzle, wins):
    """For each wording of a hint, whether it is true. `wins` are lists of the names of moves."""
    rules = puzzle.mode.rules
    board = puzzle.board
    used = {name.split()[0] for win in wins for name in win}
    par = min(map(len, wins))

    def always(holds):
        return all(map(holds, wins))

    def has(win, name):
        return any(move.split()[0] == name for move in win)

    def starts_at(name, row, column):
        return board.label(board.start.index((int(column) - 1, int(row) - 1))) == name

    def top_row(win):
        return ", ".join(name for name in win if name.startswith("r1c")) or "nothing"

    def undone(times):
        return play(puzzle, [0] * {"twice": 2, "three times": 3}[times]) == rules.start(board)

    def in_row(win, row):
        return sum(name.startswith(f"r{row}c") for name in win)

    def in_order(*names):
        return always(lambda win: [name for name in win if name in names] == list(names))

    def no_move_is_a_mistake():
        piece_named = {rules.name_move(board, piece): piece for piece in range(par)}
        starts = {tuple(map(piece_named.get, win[:length])) for win in wins for length in range(par + 1)}
        return all((*start, move) in starts for start in starts for move in rules.moves(board, play(puzzle, start)))

    return {
        r"A piece that can leave may go at once: .*": no_move_is_a_mistake,
        r"(\d+) pieces? can leave at the start": lambda count: int(count) == len({win[0] for win in wins}),
        r"Start with the .* row (\d), column (\d)": lambda row, column: any(
            win[0] == f"r{row}c{column}" for win in wins
        ),
        r"The .* row (\d), column (\d) must leave before the .* row (\d), column (\d)": lambda *at: in_order(
            "r{}c{}".format(*at[:2]), "r{}c{}".format(*at[2:])
        ),
        r"These must leave in this order: (.+)": lambda told: in_order(*told.split(", ")),
        r"The order does not matter, and \w+ a \w+ (.+) undoes it": undone,
        r"Work downwards: .*": lambda: len(set(map(top_row, wins))) == len(wins),
        r"It takes at least (\d+) \w+": lambda count: int(count) == par,
        r"One of the \w+ is not needed": lambda: len(board.switches) - len(used) == 1,
        r"(\d+) of the \w+ are not needed": lambda count: int(count) == len(board.switches) - len(used),
        r"(\d+) blocks? can stay put": lambda count: int(count) == len(board.pieces) - len(used),
        r"(?:Lever|Switch) (\w+) is not needed": lambda name: name not in used,
        r"Switch (\w) is a trap: .*": lambda name: name not in used and board.switches[ord(name) - 65].turns_off,
        r"There is a setback: .*": lambda: must_darken(puzzle, [at for at, on in enumerate(board.goal) if on]),
        r"State (\d+) has to go off, .*": lambda state: must_darken(puzzle, [int(state) - 1]),
        r"Lever (\w+) must be pulled": lambda name: always(lambda win: name in win),
        r"No guessing is needed: .*": lambda: all(set(wins[0]) <= set(win) for win in wins),
        r"Start (?:with laser|by comparing lasers) .*": lambda: bool(list(clues(board.switches))),
        r".*[Oo]nly lever (\w+) flips .*, so (pull|leave) lever \1.*": lambda name, action: always(
            lambda win: (name in win) == (action == "pull")
        ),
        r"No laser.* guessing or algebra": lambda: not is_deducible(board.switches),
        r"Every shortest solution presses (\w+)": lambda name: always(lambda win: name in win),
        r"Pull both of levers (\w) and (\w), or neither": lambda a, b: always(lambda win: (a in win) == (b in win)),
        r"Pull just one of levers (\w) and (\w)": lambda a, b: always(lambda win: (a in win) != (b in win)),
        r"Row (\d) takes (\d+) \w+": lambda row, count: always(lambda win: in_row(win, row) == int(count)),
        r"Press row (\d), column (\d) (once|twice)": lambda row, column, times: always(
            lambda win: win.count(f"r{row}c{column}") == 1 + (times == "twice")
        ),
        r"In the top row, one shortest solution presses (.+)": lambda cells: any(
            top_row(win) == cells for win in wins if len(win) == par
        ),
        r"(No|Every) shortest solution moves (\w), which starts at row (\d), column (\d)": lambda which, name, *at: (
            starts_at(name, *at) and always(lambda win: has(win, name) == (which == "Every"))
        ),
        r"Every shortest solution starts with (.+, then .+)": lambda told: always(
            lambda win: win[: told.count(",") + 1] == told.split(", then ")
        ),
        r"Every shortest solution starts with (.+)": lambda told: (
            set(re.split(", | or ", re.sub(r" \(.+?\)", "", told))) == {win[0] for win in wins}
        ),
        r"One (?:shortest )?solution: (.+)": lambda told: told.split(", ") in wins and told.count(",") + 1 == par,
        r"The only (?:shortest )?solution: (.+)": lambda told: [told.split(", ")] == wins,
    }


def is_true(hint, known):
    return next(
        holds(*found.groups()) for words, holds in known.items() if (found := re.fullmatch(rf"{words}[.?]", hint))
    )


@pytest.mark.parametrize("mode", MODES)
def test_solutions_roles_and_hints_agree_with_brute_force(mode):
    (draw, brute, boards) = CASES[mode]
    rng = random.Random(mode)
    ambiguous = 0
    for puzzle in (draw(rng) for _ in range(boards)):
        wins = brute(puzzle)
        analysis = analyse(puzzle, listed=len(wins) + 1)
        assert list(analysis.solutions) == wins and analysis.complete and str(analysis).isascii()
        assert list(analysis.hints) == hints(puzzle) and bool(analysis.hints) == bool(wins and wins[0])
        for index, role in enumerate(analysis.roles):
            uses = Counter(sum(getattr(move, "piece", move) == index for move in win) for win in wins)
            steady = len(uses) == 1 or brute is shortest_sequences
            assert (role == "required") == (steady and 0 not in uses)
            assert (role in ("required", "optional")) == (set(uses) != {0})
        if analysis.hints:
            named = [[puzzle.mode.rules.name_move(puzzle.board, move) for move in win] for win in wins]
            known = claims(puzzle, named)
            assert [hint for hint in analysis.hints if not is_true(hint, known)] == []
            ambiguous += len(wins) > 1
    assert ambiguous >= 3


def test_a_checkpoint_is_idle_if_par_is_the_same_without_it():
    rng = random.Random(1)
    seen = Counter()
    for puzzle in (tray("klotski")(rng) for _ in range(40)):
        analysis = analyse(puzzle)
        board = puzzle.entry["board"]
        for x, y in board["checkpoints"] * bool(analysis.verdict.solvable):
            others = [cell for cell in board["checkpoints"] if cell != [x, y]]
            idle = puzzle_rooms.solve(typed("klotski", **board | {"checkpoints": others})).par == analysis.verdict.par
            assert (f"checkpoint at row {y + 1}, column {x + 1} is idle" in str(analysis)) == idle
            seen[idle] += 1
    assert seen[True] and seen[False]


def test_diagnostics_name_what_is_odd_about_a_door():
    rules = [[0, 1], [0, 1], [0, 1, 2, 3], [1]]
    sections = analyse(typed("classic", start=[1, 1, 1, 1, 0], goal=[0] * 5, switches=rules)).sections
    assert sections["Diagnostics"] == (
        Fact("Lasers per switch", "1 to 4, mean 2.2"),
        Fact("Overlap", "lasers 1 and 2"),
        Fact("Dominant", "C"),
        Fact("Isolated", "lasers 3 and 4"),
        Fact("Duplicates", "A = B"),
        Note("No switch touches laser 5.", warning=True),
        Note("Lever C alone opens the door.", warning=True),
    )


def test_the_first_of_billions_of_lever_sets_are_listed():
    analysis = analyse(typed("classic", start=[1], goal=[0], switches=[[0]] * 32), listed=34)
    assert analysis.solutions == (*((lever,) for lever in range(32)), (0, 1, 2), (0, 1, 3))


@pytest.mark.parametrize(("goal", "titles"), [("all_lit", ["Start"]), ("all_dark", ["Start", "Target"])])
def test_the_target_is_shown_when_it_is_not_the_usual_one(goal, titles):
    board = analyse(puzzle_rooms.generate("trilight", seed="a", goal=goal)).sections["Board"]
    assert [item.title for item in board if isinstance(item, Figure)] == titles


def test_a_stored_verdict_is_not_believed():
    puzzle = puzzle_rooms.generate("gridlock", seed="a")
    wrong = puzzle.with_keys(verdict=puzzle.entry["verdict"] | {"par": 1, "solution": []})
    assert hints(wrong) == hints(puzzle)
    assert hints(wrong, max_states=3) == []


def test_a_board_beyond_the_budget_gets_fewer_hints():
    puzzle = puzzle_rooms.generate("gridlock", seed="a")
    assert hints(puzzle, max_states=3)[0] == f"It can be done in {puzzle.verdict.par} moves."
    analysis = analyse(puzzle, proven=puzzle.verdict, max_states=3)
    assert not analysis.complete and not analysis.roles and set(analysis.hints) < set(hints(puzzle))


def test_a_trial_is_solved_by_any_route():
    analysis = analyse(puzzle_rooms.generate("trilight", seed="a", width=4, height=4))
    stepper = SolutionStepper(analysis)

    def marks():
        return {tile.move: tile.mark for row in stepper.trial[0].rows for tile in row if tile.mark}

    best = Counter(analysis.verdict.solution)
    assert marks() == {cell: "once" if times == 1 else "twice" for cell, times in best.items()}
    stepper.press(right := next(cell for cell in best if best[cell] == 1))
    stepper.press(wrong := next(cell for cell in range(16) if cell not in best))
    assert (marks()[right], marks()[wrong], stepper.solved) == ("pressed", "twice", False)
    stepper.apply_all()
    assert stepper.solved
    stepper.reset()
    for cell in analysis.solutions[-1]:
        stepper.press(cell)
    assert stepper.solved and set(marks().values()) == {"pressed"}
