"""The settings and presets of Gridlock and Klotski."""

from dataclasses import dataclass
from functools import cached_property

from ...interface.cells import Cell, box
from ...interface.settings import ParSettings, setting
from ...interface.shape_setting import Shaped, shape_setting

SIDES = (3, 8)


@dataclass(frozen=True)
class SlidingSettings(Shaped, ParSettings):
    width: int = setting(6, "Width", "Cells across", *SIDES)
    height: int = setting(6, "Height", "Cells down", *SIDES)
    shape: str = shape_setting()
    pieces: int = setting(0, "Pieces", "Blocks that slide, with the hero; 0 is automatic")
    obstacles: int = setting(0, "Obstacles", "Cells that nothing can enter")
    checkpoints: int = setting(0, "Checkpoints", "Cells that blocks must cover at the moment of the win", 0, 4)

    @property
    def floor(self) -> int:
        """The number of cells that blocks can use."""
        return len(self.grid.cells) - self.obstacles

    @property
    def hero_cells(self) -> int:
        return 2

    @property
    def step_cells(self) -> int:
        """The fewest empty cells that let the hero move."""
        return 1

    @property
    def bent(self) -> int:
        """How many pieces are not rectangles."""
        return 0


@dataclass(frozen=True)
class GridlockSettings(SlidingSettings):
    exit_side: str = setting(
        "right", "Exit Side", "The wall through which the hero leaves", choices=("right", "left", "up", "down", "any")
    )

    @cached_property
    def lanes(self) -> dict[str, dict[int, int]]:
        """The rows or columns in which the hero can drive out, by side, each with its length up to a hole."""
        rows = [self.grid.mask[at : at + self.width] for at in range(0, self.width * self.height, self.width)]
        columns = list(zip(*rows))
        inwards = {
            "right": [row[::-1] for row in rows],
            "left": rows,
            "up": columns,
            "down": [column[::-1] for column in columns],
        }
        lengths = {side: [(*line, False).index(False) for line in lines] for side, lines in inwards.items()}
        return {side: {at: cells for at, cells in enumerate(each) if cells > 2} for side, each in lengths.items()}


@dataclass(frozen=True)
class KlotskiSettings(SlidingSettings):
    width: int = setting(4, "Width", "Cells across", *SIDES)
    height: int = setting(5, "Height", "Cells down", *SIDES)
    hero_width: int = setting(2, "Hero Width", "Cells across the block that must reach the target", 1, 2)
    hero_height: int = setting(2, "Hero Height", "Cells down the block that must reach the target", 1, 2)
    bent_pieces: int = setting(
        0, "Bent Pieces", "How many of the blocks are not rectangles, such as an L or a T", 0, 12
    )
    counting: str = setting(
        "slides",
        "Counting",
        "What counts as one move: a straight slide, or a block's whole path round any corners",
        choices=("slides", "paths"),
    )

    @property
    def hero_cells(self) -> int:
        return self.hero_width * self.hero_height

    @property
    def step_cells(self) -> int:
        return next(iter(self.hero_steps), 1)

    @property
    def bent(self) -> int:
        return self.bent_pieces

    @cached_property
    def hero_steps(self) -> dict[int, list[tuple[Cell, Cell]]]:
        """The neighbouring corners between which the hero can step, by the cells that it enters, fewest first."""
        w = self.hero_width
        h = self.hero_height
        inside = set(self.grid.cells)
        steps: dict[int, list[tuple[Cell, Cell]]] = {}
        for entered, dx, dy in sorted([(h, 1, 0), (w, 0, 1)]):
            for x, y, _ in box((0, 0, 0), self.grid.size):
                if inside.issuperset(box((x, y, 0), (w + dx, h + dy, 1))):
                    steps.setdefault(entered, []).append(((x, y), (x + dx, y + dy)))
        return steps


GRIDLOCK_PRESETS = {
    "first": dict(width=5, height=5, par_min=4, par_max=6),
    "easy": dict(width=6, height=6, par_min=8, par_max=11),
    "medium": dict(width=6, height=6, par_min=14, par_max=19),
    "hard": dict(width=6, height=6, par_min=23, par_max=30),
    "expert": dict(width=6, height=6, par_min=34, par_max=51),
}
KLOTSKI_PRESETS = {
    "first": dict(width=4, height=4, par_min=5, par_max=8),
    "easy": dict(width=4, height=5, par_min=11, par_max=15),
    "medium": dict(width=4, height=5, par_min=18, par_max=24),
    "hard": dict(width=4, height=5, par_min=30, par_max=40),
    "expert": dict(width=4, height=5, par_min=48, par_max=120),
}
