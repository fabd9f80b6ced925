"""Where the parts of a room go, as plain data. One layout for each mode."""

from typing import Any

from ...solver_core.puzzle import Puzzle
from ..look import Look
from .base import Layout
from .grid import GridLayout
from .switches import ClassicLayout

LAYOUTS: dict[str, type[Layout[Any, Any]]] = {
    "classic": ClassicLayout,
    "lights_out": GridLayout,
    "trilight": GridLayout,
}


def layout_of(puzzle: Puzzle, look: Look) -> Layout[Any, Any]:
    return LAYOUTS[puzzle.mode.name](puzzle.mode.rules, puzzle.board, look)
