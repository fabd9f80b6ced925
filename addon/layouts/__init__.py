"""Where the parts of a room go, as plain data. One layout for each mode."""

from typing import Any

from ...solver_core.mode import load
from ...solver_core.puzzle import Puzzle
from ..look import Look
from .base import Layout

# Imported when first used, since each brings its mode's solver.
LAYOUTS = {
    "classic": "switches:ClassicLayout",
    "ordered": "switches:OrderedLayout",
    "lights_out": "grid:GridLayout",
    "trilight": "grid:GridLayout",
    "gridlock": "sliding:GridlockLayout",
    "klotski": "sliding:TrayLayout",
    "clear": "clear:ClearLayout",
}


def layout_of(puzzle: Puzzle, look: Look) -> Layout[Any, Any]:
    layout: Layout[Any, Any] = load(LAYOUTS[puzzle.mode.name], __package__)(puzzle.mode.rules, puzzle.board, look)
    return layout
