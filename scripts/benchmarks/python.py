"""The Python API."""

import tempfile
from functools import partial
from pathlib import Path

import puzzle_rooms
from puzzle_rooms.solver_core.packs.verify import verify

from .timing import MODES, Action, Case, best, many, ratio, ratios_table, row, times_table


def pack_of(case: Case) -> Path:
    path = Path(folder.name, "pack.json")
    puzzle_rooms.write_pack(path, puzzle_rooms.generate_batch(case.mode, 5, seed=case.seed) * 20 * case.times)
    return path


def writing(case: Case) -> Action:
    path = pack_of(case)
    return partial(puzzle_rooms.write_pack, path, puzzle_rooms.read_pack(path))


def hint_off_the_path(case: Case) -> Action:
    session = puzzle_rooms.Session(case.puzzle())
    session.move(session.moves()[-1])
    return session.hint


folder = tempfile.TemporaryDirectory()
times_table("Python")
for mode in MODES:
    row(f"`generate` {mode}", lambda case: case.puzzle, [mode], seeds=5)
for function in (puzzle_rooms.solve, puzzle_rooms.analyse, puzzle_rooms.hints, puzzle_rooms.Session):
    row(f"`{function.__name__}`", lambda case, function=function: partial(function, case.puzzle()))
row("`Session.hint`, after any move", hint_off_the_path)
row("`read_text`", lambda case: partial(puzzle_rooms.read_text, puzzle_rooms.board_text(case.puzzle())))
row("`read_pack`, 100 puzzles", lambda case: partial(puzzle_rooms.read_pack, pack_of(case)), seeds=1)
row("`write_pack`, 100 puzzles", writing, seeds=1)

ratios_table()
boards = puzzle_rooms.generate_batch("gridlock", many(100), preset="hard")
alone = best(lambda: list(map(puzzle_rooms.solve, boards)), 3)
ratio("verify 100 hard Gridlock boards as a pack", best(lambda: list(verify(boards)), 3), "one at a time", alone)
