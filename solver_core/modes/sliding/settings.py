"""The settings and presets of Gridlock and Klotski."""

from dataclasses import dataclass

from ...interface.mode import Mode
from ...interface.settings import ParSettings, setting
from . import import_parts, import_rules

SIDES = (3, 8)


@dataclass(frozen=True)
class SlidingSettings(ParSettings):
    width: int = setting(6, "Width", "Cells across", *SIDES)
    height: int = setting(6, "Height", "Cells down", *SIDES)
    pieces: int = setting(0, "Pieces", "Blocks that slide, with the hero; 0 is automatic")
    obstacles: int = setting(0, "Obstacles", "Cells that nothing can enter")
    checkpoints: int = setting(0, "Checkpoints", "Cells that blocks must cover at the moment of the win", 0, 4)

    @property
    def floor(self) -> int:
        """The cells that blocks can use."""
        return self.width * self.height - self.obstacles

    @property
    def hero_cells(self) -> int:
        return 2

    @property
    def step_cells(self) -> int:
        """The fewest empty cells that let the hero move."""
        return 1


@dataclass(frozen=True)
class GridlockSettings(SlidingSettings):
    exit_side: str = setting(
        "right", "Exit Side", "The wall through which the hero leaves", choices=("right", "left", "up", "down", "any")
    )


@dataclass(frozen=True)
class KlotskiSettings(SlidingSettings):
    width: int = setting(4, "Width", "Cells across", *SIDES)
    height: int = setting(5, "Height", "Cells down", *SIDES)
    hero_width: int = setting(2, "Hero Width", "Cells across the block that must reach the target", 1, 2)
    hero_height: int = setting(2, "Hero Height", "Cells down the block that must reach the target", 1, 2)

    @property
    def hero_cells(self) -> int:
        return self.hero_width * self.hero_height

    @property
    def step_cells(self) -> int:
        return min(self.hero_width, self.hero_height)


GRIDLOCK = Mode(
    "gridlock",
    "Gridlock",
    "Slide cars along their lanes until the hero can drive out",
    GridlockSettings,
    {
        "first": dict(width=5, height=5, par_min=3, par_max=4),
        "easy": dict(width=6, height=6, par_min=6, par_max=9),
        "medium": dict(width=6, height=6, par_min=11, par_max=16),
        "hard": dict(width=6, height=6, par_min=18, par_max=24),
        "expert": dict(width=6, height=6, par_min=26, par_max=40),
    },
    import_rules,
    import_parts,
)
KLOTSKI = Mode(
    "klotski",
    "Klotski",
    "Slide blocks in any direction until the hero stands on its target",
    KlotskiSettings,
    {
        "first": dict(width=4, height=4, par_min=4, par_max=6),
        "easy": dict(width=4, height=4, par_min=9, par_max=15),
        "medium": dict(width=4, height=5, par_min=20, par_max=32),
        "hard": dict(width=4, height=5, par_min=40, par_max=60),
        "expert": dict(width=4, height=5, par_min=75, par_max=120),
    },
    import_rules,
    import_parts,
)
