"""What every layout has: a door that opens at the win, and an optional shell."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from math import ceil, pi, radians
from typing import Any, Generic

from ...solver_core.interface.roles import Role
from ...solver_core.interface.rules import Board, Move, Position, Rules
from ..kit.building_models import DOOR_WIDTH, WALL_THICKNESS
from ..kit.props import Prop
from ..options.look import Look
from .motion import Drag, Motion
from .parts import Extent, Part, Pose
from .reading import BoardReader
from .shell import shell

LEAST = Extent(-2.5, 2.5, 3.5, 3.4)


class Layout(ABC, Generic[Board, Position, Move]):
    move_seconds = 0.35
    reader: type[BoardReader] | None = None  # reads its board back from the scene, if places mean something
    dragged = False  # otherwise a click on a switch, cell or piece makes the move of that number

    def __init__(self, rules: Rules[Board, Position, Move], board: Board, look: Look) -> None:
        self.rules, self.board, self.look = rules, board, look

    @abstractmethod
    def puzzle_parts(self) -> Iterator[Part]:
        """The mode's own parts, parents first. Those that `puzzle_poses` names need no pose here."""

    @abstractmethod
    def puzzle_poses(self, position: Position, played: Sequence[Move]) -> dict[str, Pose]:
        """The pose of each part that play can move."""

    @abstractmethod
    def space(self) -> Extent:
        """What the furniture needs, with room to walk around it."""

    def view_pitch(self) -> float:
        """Degrees above the horizon from which the puzzle is best seen."""
        return 20

    def subject(self) -> list[str]:
        """The parts that a preview must show whole."""
        return [part.name for part in self.parts() if part.prop and not part.shell]

    def extent(self) -> Extent:
        """In steps of half a metre, so that rooms share their shell's meshes."""
        left, right, depth, height = (ceil(2 * abs(length) - 1e-6) / 2 for length in self.space())
        return Extent(
            min(-left, LEAST.left), max(right, LEAST.right), max(depth, LEAST.depth), max(height, LEAST.height)
        )

    def poses(self, position: Position, played: Sequence[Move] = ()) -> dict[str, Pose]:
        """After the moves `played`, which led to `position`."""
        return self.puzzle_poses(position, played) | self._door(self.rules.won(self.board, position))

    def motion(self, position: Position, played: Sequence[Move], move: Move) -> Motion:
        """Of a legal move from `position`. The door has a motion of its own."""
        after = self.puzzle_poses(self.rules.apply(self.board, position, move), [*played, move])
        motion = Motion.between(self.puzzle_poses(position, played), after, self.move_seconds)
        return motion._replace(stops=motion.stops | self.press(move))

    def press(self, move: Move) -> dict[str, tuple[Pose, ...]]:
        """The stops of what springs back after a move."""
        return {}

    def opening(self) -> Motion:
        return Motion.between(self._door(False), self._door(True), 1.2)

    def beacons(self) -> list[str]:
        """The lights that say what can be used. Play makes them glow even in solid shading."""
        return []

    def is_gone(self, position: Position, number: int) -> bool:
        """Whether a piece has left the game, though it may still be on its way out."""
        return False

    def drag(self, position: Position, piece: int, right: float, up: float) -> Drag:
        """When a piece is pulled this many metres along the board."""
        return Drag({})

    def trail(self, position: Position, move: Move) -> dict[str, Pose]:
        """Where a hint shows the piece that a move slides."""
        return {}

    @staticmethod
    def _door(is_open: bool) -> dict[str, Pose]:
        swing, hinge = radians(95) * is_open, (DOOR_WIDTH / 2, WALL_THICKNESS / 2)
        return {
            "Door_Left": Pose((-hinge[0], hinge[1], 0), (0, 0, swing)),
            "Door_Right": Pose((hinge[0], hinge[1], 0), (0, 0, pi - swing)),
        }

    def parts(self) -> list[Part]:
        """The whole room at the start."""
        poses = self.poses(self.rules.start(self.board))
        parts = [
            Part("Door", Prop("doorway"), role=Role.DOOR, fixture=True),
            Part("Door_Left", Prop("door"), parent="Door"),
            Part("Door_Right", Prop("door"), parent="Door"),
            *self.puzzle_parts(),
            *(shell(self.extent()) if self.look.shell else ()),
        ]
        return [Part(name, prop, poses.get(name, pose), *rest) for name, prop, pose, *rest in parts]


AnyLayout = Layout[Any, Any, Any]
