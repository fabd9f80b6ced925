"""The layout of each mode, listed in `table.py`."""

from ....solver_core.packs.puzzle import Puzzle
from ...settings.look import Look
from .base import AnyLayout


def layout_of(puzzle: Puzzle, look: Look) -> AnyLayout:
    from .table import LAYOUTS  # only now, since the layouts bring the solvers with them

    return LAYOUTS[puzzle.mode.name](puzzle.mode.rules, puzzle.board, look)
