"""Stands a level's rooms in their places and builds the way between them, around the artist's work."""

from collections.abc import Sequence

from bpy.types import Object, Scene
from mathutils import Matrix, Vector

from ..colliders.game_start import has_surface
from ..layouts.architecture.shell import SHELL
from ..layouts.parts import Part
from ..layouts.plans.base import HALL_HEIGHT, LevelLayout
from ..layouts.reading import matrix_of
from ..rooms.bounds import corners_around
from ..rooms.building.build import build_parts
from ..rooms.building.placement import RoomPlacer
from ..rooms.level import Level, levels_in
from ..rooms.rest_poses import rest_of
from ..rooms.room import Structure
from ..rooms.scene_index import PART, RoomObjects, SceneIndex, relative_matrix, world_matrix
from .plans import Member
from .surroundings import Contents, FloorSpace, adopt_dressing, is_near, spaces_of

# The slots that a level cannot spare: those for which the artist's own architecture can stand in, and the others
REPLACEABLE = ("floor", "wall", "ceiling")
IRREPLACEABLE = ("door", "doorway", "seal", "seal_light")
SMALLEST_STAND_IN = 2.5  # metres across; what is smaller is a prop, and no floor or wall


def lay(
    level: Level, members: Sequence[Member], layout: LevelLayout, before: SceneIndex, rearrange: bool, afresh: bool
) -> None:
    """Builds the level's own parts, and with `rearrange` first stands its rooms in their places.

    `afresh` is for Join Rooms: what the level needs and lacks comes back, and it makes way for its neighbours.
    """
    scene = before.scene
    contents = None
    scene_index = SceneIndex(scene, before.mesh_caches)
    rooms = level.rooms(scene_index)
    if rearrange:
        if afresh:
            _restore(level, layout, scene_index)
        own = level.members(scene_index)
        contents = _note_contents(level, own, scene_index)
        if afresh and layout.rooms:
            _make_way(level, own, layout, scene_index)
        for room, member, pose in zip(rooms, members, layout.rooms):
            room.root.matrix_parent_inverse.identity()
            room.root.matrix_basis = member.standing_at(pose).matrix
        _forget_moves(own, layout)
        scene_index = SceneIndex(scene, before.mesh_caches)
    parts = build_parts(level.root, layout.parts, rooms[0].style, level.collection, scene_index, _prefix(level, scene))
    if contents:
        roots: dict[object, Object] = {room: room.root for room in rooms}
        contents.follow(roots | parts)


def _note_contents(level: Level, own: RoomObjects, scene_index: SceneIndex) -> Contents:
    """Notes what stands in the level's rooms and pieces, before they move."""
    rooms = level.rooms(scene_index)
    for room in rooms:
        adopt_dressing(scene_index.members(room))
    spaces = spaces_of(rooms)
    for name, area in level.floors.items():
        if name in own.parts:
            spaces[name] = FloorSpace(own.parts[name], area, HALL_HEIGHT)
    return Contents(spaces, level, scene_index)


def _restore(level: Level, layout: LevelLayout, scene_index: SceneIndex) -> None:
    """Forgets that a part was deleted, if it is needed and the artist has put nothing in its place."""
    own = level.members(scene_index)
    built = own.built.parts | _take_back_orphans(own, scene_index)
    stand_ins = _stand_ins(own)
    places = {"": Matrix.Identity(4)}
    restored = set()
    for part in layout.parts:
        if part.name in own.parts:
            places[part.name] = relative_matrix(own.parts[part.name], own.root)
            continue
        places[part.name] = places[part.parent] @ matrix_of(part.pose)
        if part.parent in restored or _is_needed(part, places[part.name].translation, stand_ins):
            restored.add(part.name)
            built.pop(part.name, None)
    own.built._replace(parts=built).store(level)


def _take_back_orphans(own: RoomObjects, scene_index: SceneIndex) -> dict[str, tuple[str, list[float]]]:
    """Hangs on the root the parts that Blender's Delete of their parent left behind, and returns their records."""
    records = {}
    for obj in own.dressing:
        name = str(obj.get(PART))
        is_missing = name in own.built.parts and name not in own.parts
        if is_missing and not obj.parent and obj.name == own.built.prefix + name:
            matrix = relative_matrix(obj, own.root)
            obj.parent = own.root
            obj.matrix_basis = matrix
            scene_index.children[own.root].append(obj)
            own.parts[name] = obj
            records[name] = "", rest_of(obj)
    return records


def _stand_ins(own: RoomObjects) -> list[list[Vector]]:
    """Returns the corners of the artist's objects that are large enough to replace a floor, a wall or a ceiling."""
    others = (obj for obj in own.dressing if has_surface(obj) and not obj.hide_render and PART not in obj)
    boxes = (corners_around(obj, relative_matrix(obj, own.root)) for obj in others)
    return [box for box in boxes if max((corner - box[0]).length for corner in box) > SMALLEST_STAND_IN]


def _is_needed(part: Part, place: Vector, stand_ins: Sequence[Sequence[Vector]]) -> bool:
    if part.prop is None:
        return True
    slot = part.prop.slot.removeprefix("corridor_")
    if slot in REPLACEABLE:
        return not any(is_near(place, box, 0.3) for box in stand_ins)
    return slot in IRREPLACEABLE


def _make_way(level: Level, own: RoomObjects, layout: LevelLayout, scene_index: SceneIndex) -> None:
    """Moves a level that would grow into other rooms to free ground, unless it is turned or has a parent."""
    root = level.root
    matrix = world_matrix(level.root)
    if level.bounds is None or root.parent or matrix.to_quaternion().angle > 1e-4:
        return
    placer = RoomPlacer(scene_index, ignore={level, *level.rooms(scene_index)})
    if placer.is_free(level.bounds, matrix) and not all(placer.is_free(area, matrix) for area in layout.areas):
        adopt_dressing(own)
        root.location.xy = placer.claim_area(layout.bounds).xy


def _forget_moves(own: RoomObjects, layout: LevelLayout) -> None:
    """Makes a piece that was moved go back in line as the rooms do, and a part that the plan hangs elsewhere."""
    built = dict(own.built.parts)
    for part in layout.parts:
        if obj := own.parts.get(part.name):
            is_piece = part.name == SHELL or part.name in layout.floors
            if built[part.name][0] != part.parent or (is_piece and own.is_moved(part.name)):
                matrix = relative_matrix(obj, own.root)
                obj.parent = own.root
                obj.rotation_mode = "XYZ"
                obj.delta_location = (0, 0, 0)
                obj.matrix_parent_inverse.identity()
                obj.matrix_basis = matrix
                built[part.name] = "", rest_of(obj)
    own.built._replace(parts=built).store(Structure(own.root))


def _prefix(level: Level, scene: Scene) -> str:
    """Returns how the names of a level's parts start. They sort after those of rooms, which Blender files quickly."""
    return f"Way{levels_in(scene).index(level) + 1}_"
