"""What stands in the export scene, ready for colliders and a file format."""

from dataclasses import dataclass

import bpy
from bpy.types import Collection, Object
from mathutils import Matrix, Vector

from ...kit.geometry.mesh_builder import Point
from ...layouts.modes.base import AnyLayout
from ...layouts.parts import Part, Pose
from ...layouts.reading import matrix_of
from ...rooms.animation import animate
from ...rooms.part_binding import PartBinding
from ...rooms.room import Room, SceneError
from ...rooms.scene_index import SceneIndex
from .mirroring import MIRROR, mirror_transforms


@dataclass
class StagedParts:
    """Parts and dressing under one root at the origin. They need no puzzle."""

    root: Object
    collection: Collection
    parts: dict[Part, Object]
    problems: list[str]


@dataclass
class Staged(StagedParts):
    """A room at the origin, with its puzzle's layout."""

    room: Room
    layout: AnyLayout
    binding: PartBinding | None = None  # where an artist may have adjusted parts
    mirrored: bool = False  # left to right, in its meshes and transforms, with no negative scale
    loose_camera: Object | None = None  # it stood in the room, and is for the preview alone

    def node_matrix(self, part: Part, pose: Pose) -> Matrix:
        """The transform of a part's node under its parent, when the layout gives the part this pose."""
        if not self.binding:
            return matrix_of(pose)
        basis = matrix_of(self.binding.fitted(part.name, pose))
        return self.parts[part].matrix_parent_inverse @ (MIRROR @ basis @ MIRROR if self.mirrored else basis)

    def node_point(self, point: Point) -> Vector:
        """A point or direction that the layout gives in a part's own space, in the space of that part's node."""
        return MIRROR @ Vector(point) if self.mirrored else Vector(point)

    def animate(self) -> None:
        """Keys the solution from the scene's first frame, and ends the scene with it."""
        scene = bpy.context.scene
        mirrored = list(self.parts.values()) if self.mirrored else []
        scene.frame_end = scene.frame_start
        mirror_transforms(mirrored)  # the solution is keyed as the layout has it, and then mirrored with its parts
        try:
            scene.frame_end = animate(self.room, SceneIndex(scene))
        except SceneError as error:
            self.problems.append(f"exported without animation: {error}")
        mirror_transforms(mirrored)
