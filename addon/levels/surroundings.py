"""What stands in a room or a corridor without hanging on it, and how that goes along when a level is laid again."""

from collections.abc import Mapping, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np
from bpy.types import Object
from mathutils import Vector
from numpy.typing import NDArray

from ..gates.gate import GATE
from ..kit.meshes.meshing import Floats
from ..layouts.architecture.walls import Area
from ..layouts.modes import layout_of
from ..rooms.bounds import corners_around
from ..rooms.building.removal import ANCHOR
from ..rooms.level import Level, level_of
from ..rooms.room import Room, room_of
from ..rooms.scene_index import RoomObjects, SceneIndex, world_matrix
from ..rooms.visibility import cutters_of, shown_in
from .carrying import Stance, carry, evaluate, is_bound, targets_of

OVERHANG = 0.7  # beyond the floor, for what is sunk into a wall or stands in its place
CUTTER_OVERHANG = 5


class FloorSpace(NamedTuple):
    """The inside of a room or of a piece of the way, given from its root."""

    root: Object
    floor: Area
    height: float

    def holds(self, points: Floats, overhang: float, headroom: float) -> NDArray[np.bool_]:
        """Returns, for each point in the world, whether it lies in the space or within these margins of it."""
        to_space = np.array(world_matrix(self.root).inverted_safe())
        left, right, front, back = self.floor.grown(overhang, overhang)
        inside = points @ to_space[:3, :3].T + to_space[:3, 3]
        low = (left, front, -OVERHANG - overhang)
        high = (right, back, self.height + headroom)
        return np.asarray(((inside >= low) & (inside <= high)).all(axis=1))


def spaces_of(rooms: Sequence[Room]) -> dict[object, FloorSpace]:
    """Returns the inside of each room, by the room."""
    spaces: dict[object, FloorSpace] = {}
    for room in rooms:
        left, right, depth, height = layout_of(room.puzzle, room.look).extent()
        spaces[room] = FloorSpace(room.root, Area(left, right, -depth, 0), height)
    return spaces


def is_near(point: Vector, corners: Sequence[Vector], distance: float) -> bool:
    """Returns whether a point is within a distance of the upright box around some corners."""
    spans = zip(point[:], zip(*(corner[:] for corner in corners)))
    return all(min(span) - distance < value < max(span) + distance for value, span in spans)


def loose_objects(scene_index: SceneIndex) -> list[Object]:
    """Returns the objects that a render shows, and that belong to no room or level by their parents."""
    scene = scene_index.scene
    shown = set[Object]().union(*map(shown_in, scene.view_layers))
    owned = {obj for room in scene_index.rooms if (own := scene_index.own_collection(room)) for obj in own.all_objects}
    return [obj for obj in shown - owned if not (obj.hide_render or level_of(obj) or room_of(obj))]


class Contents:
    """Notes what stands wholly inside which space. Once the spaces have moved, `follow` moves each with its own."""

    def __init__(self, spaces: Mapping[object, FloorSpace], level: Level | None, scene_index: SceneIndex) -> None:
        self._before = {key: world_matrix(space.root) for key, space in spaces.items()}
        self._scene_index = scene_index
        self._places = dict[Object, tuple[object, Stance]]()
        objects = scene_index.scene.objects
        bound = [obj for obj in objects if is_bound(obj) and not obj.library]
        if bound:
            evaluate(scene_index.scene)
            self._note_bound_dressing(spaces, set(bound))
        cutters = cutters_of(objects)
        targets = {target for obj in bound for target in targets_of(obj)}
        of_level = level.members(scene_index).dressing if level else ()
        free = [obj for obj in {*loose_objects(scene_index), *of_level, *cutters, *targets} if _is_free(obj, level)]
        if free:
            self._note_inside(spaces, free, cutters)

    def _note_bound_dressing(self, spaces: Mapping[object, FloorSpace], bound: set[Object]) -> None:
        """Notes a room's dressing that has constraints or drivers, since a parent alone may not carry that."""
        for room in (key for key in spaces if isinstance(key, Room)):
            for obj in bound.intersection(self._scene_index.members(room).dressing):
                self._places[obj] = room, Stance.of(obj)

    def _note_inside(self, spaces: Mapping[object, FloorSpace], free: list[Object], cutters: set[Object]) -> None:
        points = [np.array(self._points(obj)) for obj in free]
        # A gate reaches into walls and ceilings, so only its middle counts.
        points = [each.mean(axis=0, keepdims=True) if GATE in obj else each for obj, each in zip(free, points)]
        middles = np.array([each.mean(axis=0) for each in points])
        # The space that has an object's middle comes before its neighbour.
        for reach, (key, space) in product((0, OVERHANG), spaces.items()):
            for at in np.flatnonzero(space.holds(middles, reach, 0)):
                overhang = CUTTER_OVERHANG if free[at] in cutters else OVERHANG
                if free[at] not in self._places and space.holds(points[at], overhang, overhang).all():
                    self._note(free[at], key)

    def _note(self, obj: Object, key: object) -> None:
        """Notes an object, and those below it that it may fail to carry."""
        self._places[obj] = key, Stance.of(obj)
        below = list(self._scene_index.children[obj])
        for each in below:
            below += self._scene_index.children[each]
            if is_bound(each) and not each.library:
                self._places.setdefault(each, (key, Stance.of(each)))

    def _points(self, obj: Object) -> list[Vector]:
        below = [at for child in self._scene_index.children[obj] for at in self._points(child)]
        if below and obj.type == "EMPTY":
            return below
        return below + corners_around(obj, world_matrix(obj))

    def follow(self, roots: Mapping[object, Object]) -> None:
        """Moves each object as its space has moved. What stood in a space that is gone stays where it is."""
        wanted = []
        for key, stance in self._places.values():
            if key in roots and (after := world_matrix(roots[key])) != self._before[key]:
                wanted.append(stance.moved(after @ self._before[key].inverted_safe()))
        carry(wanted, self._scene_index.scene)


def _is_free(obj: Object, level: Level | None) -> bool:
    """Returns whether an object may go with the space that it stands in. A sun shines on all of them."""
    if obj.library or getattr(obj.data, "type", "") == "SUN" or room_of(obj) or ANCHOR in obj:
        return False
    holder = obj.parent.parent if obj.parent and ANCHOR in obj.parent else obj.parent
    if holder:
        return level is not None and holder == level.root
    return not level_of(obj)


def adopt_dressing(members: RoomObjects) -> None:
    """Parents to a room or a level what only lies in its collection. `Contents` moves what has constraints."""
    for obj in members.dressing:
        if obj.parent is None and not obj.constraints and not obj.library:
            obj.parent = members.root
            obj.matrix_parent_inverse = world_matrix(members.root).inverted_safe()
