"""Joins rooms into a level, and keeps the level in step when its rooms change."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

import bpy
from bpy.types import Collection, Object, Scene
from mathutils import Matrix

from ...solver_core.errors import PuzzleError
from ..gates.gate import gates_among
from ..gates.seals import fit_seals
from ..kit.meshes.checksums import remove_unused
from ..layouts.architecture.dressing import DECOR
from ..layouts.modes import layout_of
from ..layouts.parts import Part
from ..layouts.plans.base import LevelLayout
from ..rooms import collections
from ..rooms.building import lifecycle
from ..rooms.building.build import rebuild
from ..rooms.building.leftovers import gathering_leftovers
from ..rooms.building.placement import RoomPlacer
from ..rooms.building.removal import free, remove, set_aside
from ..rooms.building.stored_board import check_moves_read
from ..rooms.changes.user_edits import PART_DISPLAY, ROOT_DISPLAY
from ..rooms.level import LEVEL_COLLECTION, PLAIN_VERSION, VERSION, Level, level_of, levels_in
from ..rooms.room import LEVEL, Room, SceneError, checksum
from ..rooms.scene_index import OWN_COLLECTION, BuildRecord, SceneIndex, world_matrix
from ..settings.level import BRANCHING, Plan
from .animating import animate_level
from .by_hand import make_placed
from .laying import lay
from .members import level_members, members_of
from .ordering import order_for
from .plans import PLACED, Member, check_members, joined, layout_for, sealed_by, shapes_of, with_symbols
from .surroundings import Contents, adopt_dressing, spaces_of

# Deleting costs a scan of the file, however few objects go.
OPENED_AT_ONCE = 12
REBUILT_AT_ONCE = 4


def planned_parts(level: Level, scene_index: SceneIndex) -> list[Part]:
    """Lists the parts that a level's plan puts between its rooms."""
    members = level_members(level, scene_index)
    return layout_for(level.plan, members).parts if members else []


def gather(
    rooms: Sequence[Room], plan: Plan, scene_index: SceneIndex, level: Level | None, name: str = "Level"
) -> Level:
    """Makes the rooms the children of a level, or raises with nothing changed. `updating` then does the rest."""
    wanted = set(rooms)
    if level:
        level.check_editable()
        wanted.update(level.rooms(scene_index))
    rooms = [room for room in scene_index.rooms if room in wanted]
    placer = RoomPlacer(scene_index, ignore=wanted)
    metres = Matrix.Scale(placer.metre, 4)
    matrix = world_matrix(level.root) if level else Matrix.Translation(world_matrix(rooms[0].root).translation) @ metres
    listed = rooms
    if level and level.data.plan == BRANCHING and plan.name == PLACED:  # without its gates it would be no level
        _checked_layout(rooms, plan, matrix, scene_index)
        make_placed(level, scene_index)
        scene_index.refresh()
    if level and level.data.plan == plan.name == PLACED:
        plan = level.plan  # with the corridors that it keeps
    elif not level or level.data.plan != plan.name:
        rooms = _in_order_for(plan, rooms, matrix)
    bounds = _checked_layout(rooms, plan, matrix, scene_index).bounds
    if rooms != listed:
        _reorder(listed, rooms, scene_index)
    if level is None:
        if plan.name != PLACED:
            matrix = Matrix.Translation(placer.claim_area(bounds)) @ metres
        level = _new_level(name, matrix, scene_index.scene)
    level.store_plan(plan)
    level.store(rooms=0, arranged="")
    _set_parents(rooms, level, scene_index)
    return level


def _in_order_for(plan: Plan, rooms: Sequence[Room], matrix: Matrix) -> list[Room]:
    members = members_of(rooms, matrix.inverted_safe())
    check_members(plan.name, members)
    return [rooms[place] for place in order_for(plan.name, members)]


def _reorder(listed: Sequence[Room], wanted: Sequence[Room], scene_index: SceneIndex) -> None:
    """Gives these rooms each other's places in the list."""
    swapped = dict(zip(listed, wanted))
    lifecycle.set_list_order([swapped.get(room, room) for room in scene_index.rooms], scene_index)
    scene_index.refresh()


def _checked_layout(rooms: Sequence[Room], plan: Plan, matrix: Matrix, scene_index: SceneIndex) -> LevelLayout:
    """Returns the layout of these rooms in a level at `matrix`, or raises if they cannot be joined."""
    for room in rooms:
        room.check_editable()
        if not room.is_proven:
            raise SceneError(f"The puzzle of {room.root.name} was changed by hand; verify it first")
    members = members_of(rooms, matrix.inverted_safe())
    check_members(plan.name, members)
    imposed = joined(plan, members)
    for room, old, new in zip(rooms, members, imposed):
        if _needs_rebuild(old, new):
            check_moves_read(room, scene_index)
    return layout_for(plan, imposed)


def _new_level(name: str, matrix: Matrix, scene: Scene) -> Level:
    root = bpy.data.objects.new(collections.as_name(name), None)
    root.empty_display_type, root.empty_display_size = ROOT_DISPLAY
    root.matrix_basis = matrix
    root[LEVEL] = "{}"
    collection = bpy.data.collections.new(root.name)
    collection[LEVEL_COLLECTION] = True
    collection.objects.link(root)
    scene.collection.children.link(collection)
    return Level(root)


def _set_parents(rooms: Sequence[Room], level: Level | None, scene_index: SceneIndex) -> None:
    """Puts rooms into a level, or into none, where they stand.

    Their collections go with them, so that appending the level brings its rooms.
    """
    parent = level.root if level else None
    owned = []
    for room in rooms:
        root = room.root
        if root.parent != parent:
            matrix = world_matrix(parent).inverted_safe() @ world_matrix(root)
            root.parent = parent
            root.matrix_parent_inverse.identity()
            root.matrix_basis = matrix
            room.set_metadata(joined={}, keep=True)
        if own := scene_index.own_collection(room) or _split_off(room, scene_index):
            owned.append(own)
    if owned:
        scene = scene_index.scene
        home = level.collection if level else collections.group_collection(scene, collections.KEPT)
        _move_collections(owned, home, scene)


def _move_collections(owned: Sequence[Collection], home: Collection, scene: Scene) -> None:
    at_home = set(home.children)
    arriving = [each for each in owned if each not in at_home]
    holders = dict.fromkeys([scene.collection, *scene.collection.children_recursive])
    links = [(holder, child) for holder in holders if not holder.library for child in holder.children]
    for own in arriving:
        home.children.link(own)
    moved = set(arriving)
    for holder, child in links:
        if child in moved:
            holder.children.unlink(child)
    collections.remove_empty_groups(scene)


def _split_off(room: Room, scene_index: SceneIndex) -> Collection | None:
    """Gives a collection of its own to a copy that Shift+D left in its original's."""
    shared = [each for each in room.root.users_collection if OWN_COLLECTION in each and not each.library]
    if not shared:
        return None
    own = collections.own_collection(room.root.name)
    for obj in (room.root, *scene_index.members(room).objects):
        if shared[0] in obj.users_collection:
            own.objects.link(obj)
            shared[0].objects.unlink(obj)
    return own


def updating(level: Level, scene_index: SceneIndex, restyle: bool = False, afresh: bool = False) -> Iterator[int]:
    """Does what is out of date, and yields the number of rooms done after each that it changed.

    It may be dropped there and begun again with a fresh index, and goes on where it was. `afresh` is as in `lay`.
    """
    plan = level.plan
    rooms = level.rooms(scene_index)
    before = level_members(level, scene_index)
    members = joined(plan, before)
    arranged = _arrangement_checksum(plan, rooms, members)
    styled, as_first_room = _style_checksums(rooms)
    is_outdated = restyle or arranged != level.data.arranged or level.data.styled not in (styled, as_first_room)
    layout = layout_for(plan, members) if is_outdated else None
    sealed = sealed_by(layout) if layout else level.data.sealed
    keys = [member.key for member in members]
    gates = gates_among(level.members(scene_index), keys)
    members = with_symbols(members, [*sealed, *(room for gate in gates for room in gate.rooms)])
    yield from _imposing(rooms, before, members, scene_index)
    if layout:
        lay(level, members, layout, scene_index, rearrange=arranged != level.data.arranged, afresh=afresh)
        floors = {name: list(area) for name, area in layout.floors.items()}
        bounds = list(layout.bounds)
        level.store(rooms=len(rooms), arranged=arranged, styled=styled, bounds=bounds, floors=floors, sealed=sealed)
        scene_index = SceneIndex(scene_index.scene, scene_index.mesh_caches)
    fit_seals(level.members(scene_index), keys, rooms, scene_index)
    is_plain = not (gates or sealed or any(member.optional for member in members))
    if (version := PLAIN_VERSION if is_plain else VERSION) != level.data.version:
        level.store(version=version)


def _imposing(
    rooms: Sequence[Room], before: Sequence[Member], after: Sequence[Member], scene_index: SceneIndex
) -> Iterator[int]:
    """Gives each room the ends and the size that its level imposes, and yields as `updating` does."""
    opening: list[tuple[Room, Member]] = []
    rebuilding: list[tuple[Room, Member]] = []
    for done, (room, old, new) in enumerate(zip(rooms, before, after), 1):
        if old.joined != new.joined:
            room.check_editable()
            (rebuilding if _needs_rebuild(old, new) else opening).append((room, new))
        for waiting, most, change in ((rebuilding, REBUILT_AT_ONCE, _rebuild), (opening, OPENED_AT_ONCE, _open)):
            if waiting and (len(waiting) == most or done == len(rooms)):
                change(waiting, scene_index)
                waiting.clear()
                yield done


def _arrangement_checksum(plan: Plan, rooms: Sequence[Room], members: Sequence[Member]) -> str:
    """Returns a checksum of all that decides where the rooms, Spawn and Finish stand."""
    ends = [members[0].matrix, members[-1].matrix] if plan.name == PLACED else []
    order = [BuildRecord.of(room).prefix for room in rooms]  # which tells rooms apart, and outlasts renaming
    deciding: list[object] = [plan.name, order, [member.layout.extent() for member in members], ends]
    shapes = [(shape.entrance, shape.look.door, shape.run) for shape in shapes_of(members)]
    if plan.name == BRANCHING or any(entrance or not door for entrance, door, _ in shapes):
        deciding += [plan.settings, shapes]  # only then, so that a level of an earlier release keeps its checksum
    return checksum(repr(tuple(deciding)))


def _style_checksums(rooms: Sequence[Room]) -> tuple[str, str]:
    """Returns a checksum of what a level's own parts take from the styles of its rooms.

    The second is that of release 0.2, which looked only at the first room. A level that has it stays as it is.
    """
    kit = rooms[0].style.kit
    looks = [(look.theme, look.dressing, look.variation) for look in (room.style.look for room in rooms)]
    kit_name = kit.name if kit else None
    return checksum(repr((looks, kit_name))), checksum(repr((*looks[0], kit_name)))


def _needs_rebuild(old: Member, new: Member) -> bool:
    """Returns whether a room must be rebuilt, and not only lose the parts that shut its ends."""
    same_walls = (old.layout.extent(), old.layout.encloses) == (new.layout.extent(), new.layout.encloses)
    same_parts = (old.built_look.symbol, old.built_look.door) == (new.built_look.symbol, new.built_look.door)
    return not (same_walls and same_parts) or any(was > now for was, now in zip(_open_ends(old), _open_ends(new)))


def _open_ends(member: Member) -> tuple[bool, bool]:
    return member.built_look.open_entrance, member.built_look.open_exit


def _rebuild(rooms: Sequence[tuple[Room, Member]], scene_index: SceneIndex) -> None:
    """Rebuilds these rooms with what their level imposes."""
    with gathering_leftovers(scene_index):
        for room, member in rooms:
            check_moves_read(room, scene_index)
            room.set_metadata(joined=member.joined)
            rebuild(room, scene_index)


def _open(rooms: Sequence[tuple[Room, Member]], scene_index: SceneIndex) -> None:
    """Takes away the parts that shut the ends of these rooms."""
    doomed = set[Object]()
    for room, member in rooms:
        ends = room.look.open_entrance, room.look.open_exit
        room.set_metadata(joined=member.joined)
        if ends != _open_ends(member):
            doomed |= _set_aside_unplanned(room, scene_index)
    data = {obj.data for obj in doomed if obj.data}
    free(doomed, scene_index)
    remove_unused(data)


def _set_aside_unplanned(room: Room, scene_index: SceneIndex) -> set[Object]:
    """Takes the parts that are no longer planned out of a room, and returns those that can be deleted."""
    members = scene_index.members(room)
    prefix, parts, meshes = members.built
    planned = {part.name for part in room.planned_parts()}
    # Trim that an opening has split is in no plan.
    kept = {name: record for name, record in parts.items() if name in planned or DECOR in name}
    leaving = {name: obj for name, obj in members.parts.items() if name not in kept}
    moved = [obj for name, obj in leaving.items() if members.is_moved(name)]
    doomed = set_aside(list(leaving.values()), members, scene_index, room.root, moved)
    BuildRecord(prefix, kept, {name: meshes[name] for name in kept if name in meshes}).store(room)
    return doomed


def follow_rooms(scene: Scene, restyle: bool = False) -> list[str]:
    """Brings every level in step with its rooms, and returns warnings about those that could not follow."""
    warnings = shut_strays(scene)
    if not any(LEVEL_COLLECTION in each for each in bpy.data.collections):
        return warnings
    for level in levels_in(scene):
        if level.is_linked:
            continue
        scene_index = SceneIndex(scene)
        try:
            _follow(level, scene_index, restyle)
        except PuzzleError as error:
            warnings.append(f"{level.root.name} could not follow: {error}")
        warnings += scene_index.mesh_caches.warnings
    return warnings


def _follow(level: Level, scene_index: SceneIndex, restyle: bool) -> None:
    level.check_editable()
    rooms = level.rooms(scene_index)
    if not rooms:
        dissolve(level, scene_index)
        return
    scene = scene_index.scene
    arranged = level.data.arranged
    was_animated = all(room.metadata.animated for room in rooms)
    list(updating(level, scene_index, restyle))
    if was_animated and level.data.arranged != arranged:  # the rooms take their turns in a new order
        scene.frame_end = max(scene.frame_end, animate_level(level, SceneIndex(scene)))


def shut_strays(scene: Scene) -> list[str]:
    """Shuts the open ends of rooms that have lost their level, and returns any warnings.

    Blender's own Clear Parent and Delete take a room out of its level. So does appending or pasting the room alone.
    """
    joined_rooms = [room for room in SceneIndex(scene).rooms if room.metadata.joined]
    parents = {room.root.parent for room in joined_rooms if room.is_in_level}
    for level in map(Level, parents):
        if level.is_remnant and not level.is_linked:
            _remove_remnant(level, SceneIndex(scene))
    scene_index = SceneIndex(scene)
    for room in joined_rooms:
        if not level_of(room.root) and room.is_proven:
            with suppress(PuzzleError):  # it is tried again after the next action
                room.check_editable()
                check_moves_read(room, scene_index)
                room.set_metadata(joined={})
                rebuild(room, scene_index)
    return scene_index.mesh_caches.warnings


def _remove_remnant(level: Level, scene_index: SceneIndex) -> None:
    """Removes the Empty that came along with a room. What hung on it stays where it is."""
    holders = level.root.users_collection
    remove([level.root], scene_index, heir=None)
    emptied = [each for each in holders if each.name.startswith("Appended Data") and not each.all_objects]
    bpy.data.batch_remove(emptied)


def leave(rooms: Sequence[Room], scene_index: SceneIndex, step_aside: bool = True) -> None:
    """Makes each room a room of its own again. With `step_aside` it goes to free ground."""
    for room in rooms:
        room.check_editable()
        check_moves_read(room, scene_index)
    placer = RoomPlacer(scene_index)
    contents = None
    if step_aside:
        for room in rooms:
            adopt_dressing(scene_index.members(room))
        contents = Contents(spaces_of(rooms), None, scene_index)
    _set_parents(rooms, None, scene_index)
    for room in rooms:
        rebuild(room, scene_index)
        if step_aside:
            ground = placer.claim(layout_of(room.puzzle, room.look).extent())
            metre = placer.metre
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
    lifecycle.delete([level], SceneIndex(scene_index.scene))
    if any(LEVEL in obj for obj in collection.objects):  # a copy by Shift+D still needs it
        return
    if collection.pop(LEVEL_COLLECTION, None) and not collection.objects and not collection.children:
        bpy.data.collections.remove(collection)
