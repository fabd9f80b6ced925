"""What layouts with cells share. Their parts hang on one, "Board", in which x runs right and y up the board."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping
from functools import cached_property

from ....solver_core.interface.cells import BoardWithCells, CellGrid
from ....solver_core.interface.rules import Move, Position, Rules
from ...kit.geometry.mesh_builder import Point
from ...kit.models.props import Prop
from ...settings.look import Look
from ..architecture.forms.sunken import LANDING
from ..architecture.walls import Area
from ..architecture.winning import from_floor
from ..parts import Extent, Part, Pose
from .base import Layout

BOARD = "Board"
WALKWAY = 1.2
BOARD_VIEW_HEIGHT = 1.3  # metres over a floor board that a game's board view draws; it cuts a ceiling away
SMALLEST_CELL = 0.02
# The shares of its usual size at which a board is tried in a room of fixed size
SHRINKING = (1, 0.9, 0.8, 0.7, 0.6, 0.5)


class BoardLayout(Layout[BoardWithCells, Position, Move]):
    """The board lies on the floor before the door, unless a subclass puts it elsewhere."""

    border = 0.4  # around the cells, in cells
    kept_variants: Mapping[str, int] = {}  # those `variants` that pinned pieces had on an earlier board

    @cached_property
    def grid(self) -> CellGrid:
        return self.board.grid

    def __init__(self, rules: Rules[BoardWithCells, Position, Move], board: BoardWithCells, look: Look) -> None:
        super().__init__(rules, board, look)
        wanted = look.cell_size or self.usual_cell()
        for share in SHRINKING:
            self.cell = round(max(SMALLEST_CELL, wanted * share), 3)  # in metres
            if look.cell_size or not any(look.fixed_size) or self.fits:
                break

    @abstractmethod
    def usual_cell(self) -> float:
        """Returns the size of a cell in metres, where the look does not set one."""

    @property
    def size(self) -> tuple[float, float]:
        """The width and height of the board with its border, in metres."""
        return (self.grid.width + 2 * self.border) * self.cell, (self.grid.height + 2 * self.border) * self.cell

    def variants(self, indices: Iterable[int]) -> dict[str, int]:
        """Returns, by the place of each of these pieces, the number of a paint or mesh that depends on the others."""
        return {}

    def prop(self, slot: str, *details: object) -> Prop:
        return Prop(slot, details, self.cell)

    def at(self, x: float, y: float, width: float = 1, height: float = 1) -> Point:
        """Returns the middle of a box of cells whose top-left one is (x, y)."""
        return (x + (width - self.grid.width) / 2) * self.cell, ((self.grid.height - height) / 2 - y) * self.cell, 0

    def centre(self, x: float, y: float, z: float) -> Point:
        """Returns the centre of a cell on the Board."""
        return *self.at(x, y)[:2], -z * self.cell

    @property
    def suitable_forms(self) -> tuple[str, ...]:  # type: ignore[override]
        return ("round", "vaulted", "court") if self.upright else ("sunken", "court", "round", "sunken", "vaulted")

    @property
    def before_door(self) -> float:
        """The metres from the door to the far edge of a board that does not hang on the wall."""
        return WALKWAY + (self.form.setback if self.form else 0)

    def on_floor(self, prop: Prop, thickness: float) -> Part:
        place = self.middle, -self.before_door - self.size[1] / 2, thickness * self.cell - self.pit_depth
        return Part(BOARD, prop, Pose(place), fixture=True)

    def space(self) -> Extent:
        half = self.size[0] / 2 + WALKWAY
        depth = self.size[1] + 1.7 * WALKWAY + (self.before_door - WALKWAY)
        return Extent(self.middle - half, self.middle + half, depth, 0)

    def keep_clear(self) -> list[Area]:
        width, depth = self.size
        board = Area(self.middle - width / 2, self.middle + width / 2, -self.before_door - depth, -self.before_door)
        return [board.grown(WALKWAY - 0.2, WALKWAY - 0.2)]

    def power_line(self) -> tuple[Pose, float]:
        """Starts the track at the board, or at the top of the stairs that lead up from it."""
        return from_floor((0, -LANDING) if self.pit_depth else (self.middle, 0.1 - self.before_door))

    def viewing_distance(self) -> float:
        """Returns the usual distance, or more for a wide board on the floor."""
        return super().viewing_distance() + (0 if self.upright else max(0, self.size[0] / 2 - 2.5))

    @property
    def upright(self) -> bool:
        return False

    def subject(self) -> list[str]:
        """Leaves the door and the goal out where the board lies on the floor, so that it fills the frame."""
        return [name for name in super().subject() if self.upright or not name.startswith(("Door", "Goal"))]

    def view_pitch(self) -> float:
        return 46
