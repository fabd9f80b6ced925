"""The plan `hub`: rooms around a hall, to be solved in any order."""

from collections.abc import Sequence
from math import ceil, pi

from ....solver_core.interface.roles import Role
from ....solver_core.levels.plans.simple import hub
from ...kit.models.building import DOOR_HEIGHT, WALL_THICKNESS
from ..architecture.doors import DOOR, door_parts, door_poses
from ..architecture.gates import SEAL_PITCH, SEALS_IN_A_ROW, PlannedGate, seal_parts, seal_poses
from ..architecture.walls import Area, PartMaker
from ..parts import Pose
from .base import CLEARANCE, HALL_HEIGHT, SHORTEST_CORRIDOR, LevelLayout, RoomShape, side_wall, wall_names
from .heading import Heading

HALL_WIDTH = 7.0
HALL_END = 3.0


class Hub(LevelLayout):
    """Rooms face each other in pairs across a hall, whose far door has a seal for each."""

    opens_exits = False

    def __init__(self, shapes: Sequence[RoomShape]) -> None:
        super().__init__(shapes, hub(len(shapes)))
        self._lights: dict[str, int] = {}
        seal_rows = ceil(len(shapes) / SEALS_IN_A_ROW)
        self.height = max(HALL_HEIGHT, ceil(DOOR_HEIGHT + 0.8 + SEAL_PITCH * seal_rows))
        piece, area, at = self._bay("Hall_Start", Heading(), HALL_END, front=WALL_THICKNESS)
        self.parts += side_wall(piece, area, "Front", self.height)
        self.mark_start(piece, 1.5)
        for first in range(0, len(shapes), 2):
            at = self._pair(at, first, shapes[first : first + 2])
        piece, area, at = self._bay("Hall_End", at, HALL_END, back=WALL_THICKNESS)
        self._last_door(piece, area)
        self._seals(piece, len(shapes))
        self.finish(at.moved(0, WALL_THICKNESS))
        [gate] = self.graph.gates
        self.gates.append(PlannedGate(DOOR, door_poses(shapes[0].look.theme, True), gate.keys, 0, self._lights))

    def _last_door(self, piece: PartMaker, area: Area) -> None:
        self.parts += piece.wall_with_doorway(wall_names("Back"), *area.side("Back"), (0, HALL_END), self.height)
        frame, *leaves = door_parts()
        self.parts += [frame._replace(parent=piece.parent, pose=Pose((0, HALL_END, 0))), *leaves]

    def _seals(self, piece: PartMaker, count: int) -> None:
        """Hangs a seal for each room over the last door, in centred rows."""
        for index, in_rows in enumerate(seal_poses(count)):
            x, _, z = in_rows.location
            seal, light = seal_parts(
                f"Seal_{index + 1}", index, Pose((x, HALL_END, DOOR_HEIGHT + 0.75 + z)), piece.parent
            )
            self.parts += [seal._replace(role=Role.STATE, number=index, shell=False), light]
            self._lights[light.name] = index

    def _bay(
        self, name: str, at: Heading, length: float, doorways: int = 0, front: float = 0, back: float = 0
    ) -> tuple[PartMaker, Area, Heading]:
        """Lays a stretch of the hall. Its floor reaches `front` and `back` beyond it, under a wall across the hall."""
        area = Area(-HALL_WIDTH / 2, HALL_WIDTH / 2, 0, length)
        floor = area.grown(WALL_THICKNESS, 0)._replace(front=-front, back=length + back)
        piece = self.covered(name, at, floor, self.height, beside=0)
        self.parts += piece.lamps(area, self.height)
        for place, (side, x) in enumerate(zip(("Left", "Right"), area)):
            self.parts += side_wall(piece, area, side, self.height, place < doorways)
            ends = (0, length) if back else (0,)
            self.parts += [
                piece.column(f"Column_{side}_{end + 1}", (x, y), area, self.height) for end, y in enumerate(ends)
            ]
        return piece, area, at.moved(0, length)

    def _pair(self, at: Heading, first: int, shapes: Sequence[RoomShape]) -> Heading:
        """Lays a stretch of the hall with a room at one or both sides, and returns the heading at its end."""
        half = max(max(shape.extent.right - shape.entrance, shape.entrance - shape.extent.left) for shape in shapes)
        length = ceil(2 * half + 2 * WALL_THICKNESS + CLEARANCE)
        piece, _, end = self._bay(f"Hall_{first // 2 + 1}", at, length, len(shapes))
        for number, turn in enumerate((1, -1)[: len(shapes)], first + 1):
            x = -turn * HALL_WIDTH / 2
            pose = Pose((x, length / 2, DOOR_HEIGHT + 0.75), (0, 0, turn * pi / 2))
            sign, light = seal_parts(f"Sign_{number}", number - 1, pose, piece.parent)
            self.parts += [sign, light]
            self._lights[light.name] = number - 1
            way = at.moved(x, length / 2, turn).moved(0, WALL_THICKNESS)
            self.room(number - 1, self.corridor(f"Corridor_{number}", way, SHORTEST_CORRIDOR, number - 1))
        return end
