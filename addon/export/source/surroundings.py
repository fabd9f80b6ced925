"""The level around a room, which shows in a picture that is taken through the artist's own camera.

It is kept in a file apart from the room's, and linked only while Blender renders, so none of it can reach a model.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import bpy
import numpy as np
from bpy.types import Collection, Object
from mathutils import Matrix

from ...common.quiet import quiet
from ...kit.meshes.meshing import Floats
from ...render.cameras import own_camera
from ...render.subjects import RoomSubject
from ...rooms.collider_names import collider_engine
from ...rooms.level import Level, level_of
from ...rooms.room import Room
from ...rooms.scene_index import PART, SceneIndex, world_matrix
from . import blend_files

HOLDER = "Surroundings of the Puzzle Room"  # the collection in the file
TO_ROOM = "to_room"  # on the holder: the rows of the matrix from the world to the room's space
REACH = 50  # metres from the camera, so that the cost of a picture does not grow with the level


class Surroundings:
    """Finds what a camera may see of a level. Each level is measured once."""

    def __init__(self) -> None:
        self._measured: dict[Level, tuple[list[Object], Floats]] = {}

    def around(self, room: Room, scene_index: SceneIndex, camera: Object, own: Sequence[Object]) -> list[Object]:
        """Lists the objects near the camera that belong to the room's level, or to its rooms, and are not `own`."""
        level = level_of(room.root)
        if level is None or room not in scene_index.rooms:
            return []
        if level not in self._measured:
            self._measured[level] = _measure(level, scene_index)
        objects, boxes = self._measured[level]
        eye = np.array(world_matrix(camera).translation)
        distances = np.linalg.norm(eye - eye.clip(boxes[:, 0], boxes[:, 1]), axis=1)
        metre = world_matrix(level.root).median_scale
        near = {obj for obj, distance in zip(objects, distances) if distance < REACH * metre}
        return sorted(near - set(own), key=lambda obj: obj.name_full)


def _measure(level: Level, scene_index: SceneIndex) -> tuple[list[Object], Floats]:
    """Returns what renders of a level and its rooms, and the lowest and highest corner of each object."""
    found = level.members(scene_index).objects
    for room in level.rooms(scene_index):
        found += scene_index.members(room).objects
    objects = [obj for obj in found if not (obj.hide_render or obj.type == "CAMERA" or collider_engine(obj.name))]
    corners = np.reshape([_corners_of(obj) for obj in objects], (-1, 8, 3))
    return objects, np.stack([corners.min(axis=1), corners.max(axis=1)], axis=1)


def _corners_of(obj: Object) -> Floats:
    matrix = np.array(world_matrix(obj))
    corners: Floats = np.array(obj.bound_box) @ matrix[:3, :3].T + matrix[:3, 3]
    return corners


def write_surroundings(objects: Sequence[Object], room: Room, path: Path) -> Path:
    holder = bpy.data.collections.new(HOLDER)
    holder[TO_ROOM] = [row[:] for row in world_matrix(room.root).inverted_safe().row]
    for obj in objects:
        holder.objects.link(obj)
    with quiet():
        bpy.data.libraries.write(str(path), {holder}, path_remap="ABSOLUTE")
    holder.name = f"Written {path.stem}"  # removing it would scan the whole file
    return path


@contextmanager
def surroundings_shown(path: Path | None, subject: RoomSubject) -> Iterator[None]:
    """Shows the surroundings in this file, if there is one, around a room that stands at the origin."""
    camera = own_camera(subject) if path else None
    if path is None or camera is None:
        yield
        return
    placement = Matrix.Diagonal((-1, 1, 1, 1)) if subject.mirrored else subject.root.matrix_world
    libraries = set(bpy.data.libraries)
    holder = blend_files.append(path, HOLDER, link=True)
    instance = bpy.data.objects.new(HOLDER, None)
    instance.instance_type = "COLLECTION"
    instance.instance_collection = holder
    instance.matrix_world = placement @ Matrix([row[:] for row in holder[TO_ROOM]])
    bpy.context.scene.collection.objects.link(instance)
    _let_light_in(holder, instance.matrix_world, camera.matrix_world.translation.z)
    try:
        yield
    finally:
        bpy.data.objects.remove(instance)
        for library in set(bpy.data.libraries) - libraries:
            bpy.data.libraries.remove(library)


def _let_light_in(holder: Collection, to_scene: Matrix, eye_height: float) -> None:
    """Keeps walls and roofs from shading the room. A ceiling that was cut away is seen by a camera below it."""
    for obj in holder.objects:
        if obj.type != "LIGHT":
            obj.visible_shadow = False
            obj.visible_diffuse = False
        if "Ceiling" in obj.get(PART, ""):
            heights = _corners_of(obj) @ np.array(to_scene)[2, :3] + to_scene[2][3]
            obj.visible_camera |= bool(heights.min() > eye_height)
