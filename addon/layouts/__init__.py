"""Where the parts of a room go, as plain data. `table.py` has the layout of each mode."""

from ...solver_core.packs.puzzle import Puzzle
from ..options.look import Look
from .base import AnyLayout


def layout_of(puzzle: Puzzle, look: Look) -> AnyLayout:
    from .table import LAYOUTS  # only now, since the layouts bring the solvers with them

    return LAYOUTS[puzzle.mode.name](puzzle.mode.rules, puzzle.board, look)
