"""How rooms and previews look."""

from dataclasses import dataclass

from ...solver_core.interface.settings import Declared, setting
from ..kit.themes import THEMES


@dataclass(frozen=True)
class Look(Declared):
    theme: str = setting(
        "laboratory", "Theme", "The materials and masonry of the built-in props", choices=tuple(THEMES)
    )
    shell: bool = setting(True, "Shell", "Put a floor, walls and lights around the puzzle")
    grids_on: str = setting("wall", "Grids On", "Where a grid of lights goes", choices=("wall", "floor"))
    cell_size: float = setting(0.0, "Cell Size", "In metres; 0 suits the size to the board and to a player", 0, 4)


@dataclass(frozen=True)
class Preview(Declared):
    preview_engine: str = setting(
        "cycles",
        "Renderer",
        "Cycles needs no GPU, and stands in where another cannot run",
        choices=("cycles", "eevee", "workbench"),
    )
    preview_width: int = setting(640, "Width", "Of a preview, in pixels", 64, 8192)
    preview_height: int = setting(480, "Height", "Of a preview, in pixels", 64, 8192)
    samples: int = setting(6, "Samples", "More take longer and leave less noise in a preview", 1, 4096)
    transparent: bool = setting(False, "Transparent", "Leave a preview's background clear")
