"""A room's layout, joined to the objects that stand for its parts."""

from math import dist

from ...solver_core.interface.roles import Role
from ..layouts.modes import layout_of, parts_of
from ..layouts.parts import Pose
from .rest_poses import rest_of
from .room import Room, SceneError
from .scene_index import SceneIndex


class PartBinding:
    """A room's layout with the objects of its parts. It holds Blender data, so it must not outlast an undo."""

    def __init__(self, room: Room, scene_index: SceneIndex) -> None:
        self.layout = layout_of(room.puzzle, room.look)
        if not room.is_proven or room.puzzle.verdict is None:
            raise SceneError(f"The puzzle of {room.root.name} is not proven yet; press Verify first")
        self.parts = {part.name: part for part in parts_of(room.puzzle, room.look)}
        self.objects = {name: obj for name, obj in scene_index.members(room).parts.items() if name in self.parts}
        self.rests = {name: rest_of(obj) for name, obj in self.objects.items()}
        self.moved = {name for name, rest in self.rests.items() if dist(rest, self.parts[name].pose.values) > 1e-4}

    def fitted(self, name: str, pose: Pose) -> Pose:
        """Returns a pose shifted as far as the artist has adjusted the part, such as a handle or a door leaf.

        A piece is never shifted, since its place is the puzzle.
        """
        part = self.parts[name]
        if name not in self.moved or part.role == Role.PIECE:
            return pose
        channels = list(zip(pose.values, self.rests[name], part.pose.values))
        return Pose.of(
            [value + rest - start for value, rest, start in channels[:6]]
            + [value * rest if start == 1 else value for value, rest, start in channels[6:]]
        )
