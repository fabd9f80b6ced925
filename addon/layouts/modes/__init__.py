"""The layout of each mode, listed in `table.py`."""

from ....solver_core.packs.puzzle import PINNED_LOOKS, Puzzle
from ...settings.look import Look
from .base import AnyLayout
from .boards import BoardLayout


def layout_of(puzzle: Puzzle, look: Look) -> AnyLayout:
    from .table import LAYOUTS  # only now, since the layouts bring the solvers with them

    layout = LAYOUTS[puzzle.mode.name](puzzle.mode.rules, puzzle.board, look)
    if isinstance(layout, BoardLayout) and isinstance(kept := puzzle.entry.get(PINNED_LOOKS), dict):
        layout.kept_variants = {place: number for place, number in kept.items() if type(number) is int and number >= 0}
    return layout
