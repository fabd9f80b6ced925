"""Lights Out and Trilight: a framed panel of buttons, on the wall beside the door or on the floor."""

from collections.abc import Iterator
from functools import cached_property
from math import pi

from ....solver_core.interface.roles import Role
from ....solver_core.modes.toggles.grid.rules import GridBoard
from ....solver_core.modes.toggles.rules import ToggleRules
from ....solver_core.modes.toggles.table import ToggleTable
from ...kit.models.light_grids import PANEL_BORDER, PANEL_DEPTH
from ...kit.models.props import Prop
from ..architecture.walls import JAMB, Area
from ..parts import Extent, Part, Pose
from ..views import View, light
from .boards import BOARD, BoardLayout

ON_WALL = (pi / 2, 0, 0)
SIGN_X = -1.55
PANEL_RIGHT = -2.05
WALL_MIDDLE = -2.0  # of a room that is centred on the panel and the door together
EYE_LEVEL = 1.5
SUNK = 0.04  # cells by which a panel lies in the floor, so that a player walks onto it
Values = tuple[int, ...]


class GridLayout(BoardLayout[GridBoard, Values, int]):
    border = PANEL_BORDER
    rules: ToggleRules[GridBoard]
    table_type = ToggleTable[GridBoard]

    @property
    def upright(self) -> bool:
        return self.look.grids_on == "wall"

    @property
    def walked_on(self) -> bool:
        return not self.upright

    @cached_property
    def cells(self) -> list[int]:
        """The indices of the cells that are not holes."""
        return [cell for cell, inside in enumerate(self.grid.mask) if inside]

    @property
    def lights(self) -> dict[int, str]:
        """The name of the light that shows each value but dark."""
        return {1: "Lit"} if self.rules.modulus == 2 else {1: "Dim", 2: "Lit"}

    def usual_cell(self) -> float:
        if self.upright:  # every button stays within a player's reach
            return min(0.5, 2.15 / self.board.height, 4 / self.board.width)
        return max(0.55, min(0.9, 4.5 / max(self.board.width, self.board.height)))

    def name(self, cell: int) -> str:
        return f"Cell_{self.rules.name_move(self.board, cell)}"

    def _rest(self, cell: int) -> Pose:
        """Returns the resting pose of a cell. A plate is lifted, or the floor would show through it."""
        x, y, z = self.at(cell % self.board.width, cell // self.board.width)
        return Pose((x, y, z if self.upright else SUNK * self.cell))

    def puzzle_parts(self) -> Iterator[Part]:
        board = self.board
        width, height = self.size
        panel = self.prop("panel", board.width, board.height, self.grid.shape)
        if self.upright:
            location = (PANEL_RIGHT - width / 2, -0.06 - PANEL_DEPTH * self.cell, max(EYE_LEVEL, 0.3 + height / 2))
            yield Part(BOARD, panel, Pose(location, ON_WALL), fixture=True)
        else:
            yield self.on_floor(panel, -SUNK)
        shades = "02" if self.rules.modulus == 2 else "012"
        marks = "".join(shades[value] if inside else "." for value, inside in zip(board.goal, self.grid.mask))
        rows = tuple(marks[at : at + board.width] for at in range(0, len(marks), board.width))
        yield Part("Goal", Prop("goal_sign", (rows,)), Pose((SIGN_X, -0.03, 1.7), ON_WALL), fixture=True)
        patterned = len({board.goal[cell] for cell in self.cells}) > 1
        for cell in self.cells:
            name = self.name(cell)
            yield Part(name, self.prop("cell"), self._rest(cell), BOARD, Role.CELL, cell)
            for shade in self.lights.values():
                yield Part(f"{name}_{shade}", self.prop(f"cell_{shade.lower()}"), parent=name)
            if patterned and board.goal[cell]:
                yield Part(f"{name}_Goal", self.prop("goal_mark"), parent=name)

    def puzzle_views(self) -> Iterator[View]:
        for cell in self.cells:
            for value, shade in self.lights.items():
                yield light(f"{self.name(cell)}_{shade}", cell, value, self.rules.modulus)

    def press(self, move: int) -> dict[str, tuple[Pose, ...]]:
        rest = self._rest(move)
        return {self.name(move): (rest, rest._replace(scale=(0.8, 0.8, 0.5)), rest)}

    def usual_middle(self) -> float:
        return WALL_MIDDLE if self.upright else 0

    def space(self) -> Extent:
        if not self.upright:
            return super().space()
        return Extent(PANEL_RIGHT - self.size[0] - 0.4, 0, 0, self.size[1] + 0.6)

    def keep_clear(self) -> list[Area]:
        if not self.upright:
            return [*super().keep_clear(), Area(SIGN_X - 0.4, -JAMB, -1, 0)]
        return [Area(PANEL_RIGHT - self.size[0] - 0.1, -JAMB, -3, 0)]

    def power_line(self) -> tuple[Pose, float]:
        if not self.upright:
            return super().power_line()
        return Pose((PANEL_RIGHT + 0.05, -0.02, 1.15), ON_WALL), round(-PANEL_RIGHT - JAMB - 0.05, 2)

    def view_pitch(self) -> float:
        return 12 if self.upright else super().view_pitch()
