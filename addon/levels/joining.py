"""Joins rooms into a level, and keeps the level in step when its rooms change."""

from collections.abc import Iterator, Sequence

import bpy
from bpy.types import Collection, Scene
from mathutils import Matrix

from ...solver_core.errors import PuzzleError
from ..kit.checksums import remove_unused
from ..layouts import layout_of
from ..layouts.level import HALL_HEIGHT, LevelLayout
from ..layouts.shell import SHELL
from ..layouts.walls import Area
from ..rooms import collections, lifecycle
from ..rooms.build import build_parts, rebuild
from ..rooms.level import LEVEL_COLLECTION, Level, levels_in
from ..rooms.placement import RoomPlacer
from ..rooms.removal import dismiss
from ..rooms.rest_poses import rest_of
from ..rooms.room import LEVEL, Room, SceneError, checksum
from ..rooms.scene_index import BuildRecord, RoomObjects, SceneIndex, relative_matrix, world_matrix
from ..rooms.stored_board import check_moves_read
from ..rooms.user_edits import PART_DISPLAY, ROOT_DISPLAY
from .plans import PLACED, Member, check_members, joined, layout_for
from .surroundings import Contents, Space, adopt_dressing


def members_of(rooms: Sequence[Room], to_level: Matrix) -> list[Member]:
    return [
        Member(
            room.puzzle.id or room.root.name,
            room.puzzle,
            room.style.look,
            room.metadata.joined if room.is_in_level else {},
            to_level @ world_matrix(room.root),
        )
        for room in rooms
    ]


def level_members(level: Level, scene_index: SceneIndex) -> list[Member]:
    return members_of(level.rooms(scene_index), world_matrix(level.root).inverted_safe())


def gather(
    rooms: Sequence[Room], plan: str, scene_index: SceneIndex, level: Level | None, name: str = "Level"
) -> Level:
    """Makes the rooms the children of a level, or raises with nothing changed. `updating` then does the rest."""
    wanted = {*rooms, *(level.rooms(scene_index) if level else ())}
    rooms, placer = [room for room in scene_index.rooms if room in wanted], RoomPlacer(scene_index, ignore=wanted)
    if level:
        level.check_editable()
    for room in rooms:
        room.check_editable()
        if not room.is_proven:
            raise SceneError(f"The puzzle of {room.root.name} was changed by hand; verify it first")
    metres = Matrix.Scale(placer.metre, 4)
    matrix = world_matrix(level.root) if level else Matrix.Translation(world_matrix(rooms[0].root).translation) @ metres
    members = members_of(rooms, matrix.inverted_safe())
    check_members(plan, members)
    imposed = joined(plan, members)
    for room, old, new in zip(rooms, members, imposed):
        if _needs_rebuild(old, new):
            check_moves_read(room, scene_index)
    bounds = layout_for(plan, imposed).bounds
    if level is None:
        if plan != PLACED:
            matrix = Matrix.Translation(placer.claim_area(bounds)) @ metres
        level = _new_level(name, matrix, scene_index.scene)
    level.store(plan=plan, rooms=0, arranged="")
    for room in rooms:
        _set_parent(room, level, scene_index)
    return level


def _new_level(name: str, matrix: Matrix, scene: Scene) -> Level:
    root = bpy.data.objects.new(collections.as_name(name), None)
    (root.empty_display_type, root.empty_display_size), root.matrix_basis, root[LEVEL] = ROOT_DISPLAY, matrix, "{}"
    collection = bpy.data.collections.new(root.name)
    collection[LEVEL_COLLECTION] = True
    collection.objects.link(root)
    scene.collection.children.link(collection)
    return Level(root)


def _set_parent(room: Room, level: Level | None, scene_index: SceneIndex) -> None:
    """The room stays where it is. Its collection goes with it, so that appending the level brings its rooms."""
    root, parent = room.root, level and level.root
    if root.parent != parent:
        matrix = world_matrix(parent).inverted_safe() @ world_matrix(root)
        root.parent = parent
        root.matrix_parent_inverse.identity()
        root.matrix_basis = matrix
        room.set_metadata(joined={}, keep=True)
    if own := scene_index.own_collection(room):
        scene = scene_index.scene
        home = level.collection if level else collections.group_collection(scene, collections.KEPT)
        if own.name not in home.children:
            holders = [each for each in (scene.collection, *scene.collection.children_recursive) if _holds(each, own)]
            home.children.link(own)
            for holder in holders:
                holder.children.unlink(own)
            collections.remove_empty_groups(scene)


def _holds(holder: Collection, child: Collection) -> bool:
    return not holder.library and holder.children.get(child.name) == child


def updating(level: Level, scene_index: SceneIndex, restyle: bool = False, restore: bool = False) -> Iterator[int]:
    """Does what is out of date, and yields the number of rooms done after each that it changed.

    It may be dropped there and begun again with a fresh index, and goes on where it was. With `restore`, parts
    of the level that were deleted come back.
    """
    plan, rooms, before = level.data.plan, level.rooms(scene_index), level_members(level, scene_index)
    members = joined(plan, before)
    for done, (room, old, new) in enumerate(zip(rooms, before, members), 1):
        if old.joined != new.joined:
            room.check_editable()
            if _needs_rebuild(old, new):
                check_moves_read(room, scene_index)
            room.set_metadata(joined=new.joined)
            if _needs_rebuild(old, new):
                rebuild(room, scene_index)
            elif _open_ends(old) != _open_ends(new):
                _open(room, scene_index)
            yield done
    style, ends = rooms[0].style, [members[0].matrix, members[-1].matrix] * (plan == PLACED)
    order = [BuildRecord.of(room).prefix for room in rooms]  # which tells rooms apart, and outlasts renaming
    arranged = checksum(repr((plan, order, [member.layout.extent() for member in members], ends)))
    styled = checksum(repr((style.look.theme, style.look.dressing, style.look.variation, style.kit and style.kit.name)))
    if restyle or (arranged, styled) != (level.data.arranged, level.data.styled):
        layout, scene_index = layout_for(plan, members), SceneIndex(scene_index.scene, scene_index.mesh_caches)
        contents = _stand(level, members, layout, scene_index) if arranged != level.data.arranged else None
        prefix, scene_index = _prefix(level, scene_index.scene), SceneIndex(scene_index.scene, scene_index.mesh_caches)
        parts = build_parts(level.root, layout.parts, style, level.collection, scene_index, prefix, restore)
        if contents:
            contents.follow(dict([*((room, room.root) for room in rooms), *parts.items()]))
        floors = {name: list(area) for name, area in layout.floors.items()}
        level.store(rooms=len(rooms), arranged=arranged, styled=styled, bounds=list(layout.bounds), floors=floors)


def _needs_rebuild(old: Member, new: Member) -> bool:
    """Otherwise the room only loses the parts that shut its ends."""
    same_walls = (old.layout.extent(), old.layout.encloses) == (new.layout.extent(), new.layout.encloses)
    return not same_walls or any(was > now for was, now in zip(_open_ends(old), _open_ends(new)))


def _open_ends(member: Member) -> tuple[bool, bool]:
    return member.built_look.open_entrance, member.built_look.open_exit


def _open(room: Room, scene_index: SceneIndex) -> None:
    members, planned = scene_index.members(room), {part.name for part in room.planned_parts()}
    prefix, parts, meshes = members.built
    leaving = [obj for name, obj in members.parts.items() if name not in planned]
    data = [obj.data for obj in leaving if obj.data]
    dismiss(leaving, members, scene_index, heir=room.root)
    remove_unused(data)
    kept = [name for name in parts if name in planned]
    meshes = {name: meshes[name] for name in kept if name in meshes}
    BuildRecord(prefix, {name: parts[name] for name in kept}, meshes).store(room)


def _spaces(rooms: Sequence[Room]) -> dict[object, Space]:
    extents = {room: layout_of(room.puzzle, room.look).extent() for room in rooms}
    return {room: Space(room.root, Area(*each[:2], -each.depth, 0), each.height) for room, each in extents.items()}


def _stand(level: Level, members: Sequence[Member], layout: LevelLayout, scene_index: SceneIndex) -> Contents:
    """Puts the rooms in their places, and readies the rest of the level to follow them."""
    rooms, own = level.rooms(scene_index), level.members(scene_index)
    pieces = {
        name: Space(own.parts[name], area, HALL_HEIGHT) for name, area in level.floors.items() if name in own.parts
    }
    adopt_dressing(rooms, scene_index)
    contents = Contents(_spaces(rooms) | pieces, level, scene_index)
    for room, member, pose in zip(rooms, members, layout.rooms):
        room.root.matrix_parent_inverse.identity()
        room.root.matrix_basis = member.standing_at(pose).matrix
    _forget_moves(own, layout)
    return contents


def _forget_moves(own: RoomObjects, layout: LevelLayout) -> None:
    """A piece that was moved goes back in line as the rooms do, and so does a part that the plan hangs elsewhere."""
    built = dict(own.built.parts)
    for part in layout.parts:
        if obj := own.parts.get(part.name):
            is_piece = part.name == SHELL or part.name in layout.floors
            if built[part.name][0] != part.parent or (is_piece and own.is_moved(part.name)):
                matrix = relative_matrix(obj, own.root)
                obj.parent, obj.rotation_mode, obj.delta_location = own.root, "XYZ", (0, 0, 0)
                obj.matrix_parent_inverse.identity()
                obj.matrix_basis = matrix
                built[part.name] = "", rest_of(obj)
    own.built._replace(parts=built).store(Room(own.root))


def _prefix(level: Level, scene: Scene) -> str:
    """Names that sort after those of rooms, which Blender files quickly."""
    return f"Way{levels_in(scene).index(level) + 1}_"


def follow_rooms(scene: Scene, restyle: bool = False) -> list[str]:
    """Brings every level in step with its rooms, and says which could not follow."""
    warnings = []
    for level in levels_in(scene) if any(LEVEL_COLLECTION in each for each in bpy.data.collections) else ():
        scene_index = SceneIndex(scene)
        try:
            if level.root.library or level.root.override_library:
                continue
            level.check_editable()
            if level.rooms(scene_index):
                list(updating(level, scene_index, restyle))
            else:
                dissolve(level, scene_index)
        except PuzzleError as error:
            warnings.append(f"{level.root.name} could not follow: {error}")
        warnings += scene_index.mesh_caches.warnings
    return warnings


def leave(rooms: Sequence[Room], scene_index: SceneIndex, step_aside: bool = True) -> None:
    """Each is a room of its own again. Unless it stays where it is, it goes to free ground."""
    for room in rooms:
        room.check_editable()
        check_moves_read(room, scene_index)
    placer, contents = RoomPlacer(scene_index), None
    if step_aside:
        adopt_dressing(rooms, scene_index)
        contents = Contents(_spaces(rooms), None, scene_index)
    for room in rooms:
        _set_parent(room, None, scene_index)
        rebuild(room, scene_index)
        if step_aside:
            ground, metre = placer.claim(layout_of(room.puzzle, room.look).extent()), placer.metre
            scale = (-metre if room.root.matrix_basis.is_negative else metre, metre, metre)
            room.root.matrix_basis = Matrix.Translation(ground)
            room.root.scale = scale
    if contents:
        contents.follow({room: room.root for room in rooms})


def dissolve(level: Level, scene_index: SceneIndex) -> None:
    """Removes the level's own parts. Its rooms and its dressing stay where they are."""
    level.check_editable()
    leave(level.rooms(scene_index), scene_index, step_aside=False)
    collection = level.collection
    del level.root[LEVEL]
    level.root.empty_display_type, level.root.empty_display_size = PART_DISPLAY  # or it would pass for the artist's
    lifecycle.delete([Room(level.root)], SceneIndex(scene_index.scene))
    if any(LEVEL in obj for obj in collection.objects):  # a copy by Shift+D still needs it
        return
    if collection.pop(LEVEL_COLLECTION, None) and not collection.objects and not collection.children:
        bpy.data.collections.remove(collection)
