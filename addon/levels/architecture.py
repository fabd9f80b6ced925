"""Puts the artist's own objects into a level, so that they are checked and exported with it."""

from collections.abc import Iterable, Sequence

from bpy.types import Object

from ..gates.gate import with_ancestors
from ..gates.making import family_of
from ..rooms.level import Level, level_of
from ..rooms.room import LEVEL, PUZZLE, room_of
from ..rooms.scene_index import SceneIndex, world_matrix


def free_objects(objects: Iterable[Object], scene_index: SceneIndex) -> list[Object]:
    """Lists the topmost parents of those objects that are local, are in no room or level, and hold none."""
    owned = {obj for room in scene_index.rooms if (own := scene_index.own_collection(room)) for obj in own.all_objects}
    loose = (obj for obj in objects if not (level_of(obj) or room_of(obj) or obj in owned))
    tops = dict.fromkeys(list(with_ancestors(obj))[-1] for obj in loose)
    return [top for top in tops if all(map(_is_plain, family_of(top, scene_index)))]


def _is_plain(obj: Object) -> bool:
    return not (obj.library or obj.override_library or PUZZLE in obj or LEVEL in obj)


def add_to_level(objects: Sequence[Object], level: Level) -> None:
    """Parents objects to a level where they stand. Their own transforms, and so their keys, stay as they are."""
    for obj in objects:
        obj.parent = level.root
        obj.matrix_parent_inverse = world_matrix(level.root).inverted_safe()
