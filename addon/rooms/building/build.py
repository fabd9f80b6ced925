"""Makes a root's objects agree with a list of parts, touching only what the add-on made."""

from collections.abc import Collection as Names
from collections.abc import Sequence
from math import dist

import bpy
from bpy.types import ID, Collection, Mesh, Object

from ....solver_core.interface.roles import Role
from ...common.steps import Steps, finished
from ...kit.mesh_cache import MeshCaches
from ...kit.meshes.checksums import Data, remove_unused
from ...kit.meshes.materials import KEY
from ...kit.models.props import GROUP, PICTURES
from ...layouts.architecture.dressing import DECOR
from ...layouts.architecture.shell import SHELL
from ...layouts.parts import Part, Pose
from .. import keyframes
from ..changes.part_faults import PartFaults
from ..changes.user_edits import (
    FORMER_PART,
    PART_DISPLAY,
    disown_copies_and_strays,
    is_edited_copy,
    is_worked_on,
    release_moved_decor,
)
from ..cutaway import set_cutaway
from ..room import METADATA_VERSION, Room, RoomMetadata, Structure, Style
from ..scene_index import INDEX, PART, ROLE, BuildRecord, RoomObjects, SceneIndex
from .leftovers import gathering_leftovers, remove_leftovers
from .openings import clear_of_openings
from .removal import dismiss, set_aside
from .suiting import suited_to_kit

AT_REST = Pose()


def building(
    room: Room, collection: Collection, prefix: str, mesh_caches: MeshCaches, planned: Sequence[Part] = ()
) -> Steps[dict[str, Object]]:
    """Builds the parts of a new room, one in each step, and returns them by name. They may be `planned` already."""
    members = RoomObjects(room.root, BuildRecord(prefix), {}, [])
    meshes = mesh_caches[room.look.theme, room.style.kit]
    faults = PartFaults(suited_to_kit(planned or room.planned_parts(), meshes, room.metadata), members)
    unposed = {name: part._replace(pose=AT_REST) for name, part in faults.planned.items()}
    objects = yield from _fit(faults, unposed, room.style, collection, mesh_caches)
    _pose_together(collection, {objects[name]: part.pose for name, part in faults.planned.items()})
    return objects


def _pose_together(collection: Collection, poses: dict[Object, Pose]) -> None:
    """Poses the objects of a new room, whose root is at rest.

    Each single assignment would queue a notifier. Without a window these pile up, and every deletion searches them.
    """
    channels = zip(*(poses.get(obj, AT_REST) for obj in collection.objects))
    for name, values in zip(("location", "rotation_euler", "scale"), channels):
        collection.objects.foreach_set(name, [number for value in values for number in value])


def modelling(parts: Sequence[Part], style: Style, metadata: RoomMetadata, mesh_caches: MeshCaches) -> Steps[None]:
    """Makes the meshes that these parts will need, one in each step, and changes nothing in the scene."""
    for part in suited_to_kit(parts, mesh_caches[style.look.theme, style.kit], metadata):
        if part.prop:
            mesh_caches[_cache_key(part, style)].data_for(part.prop, metadata.seed_for(part.name))
            yield None


def rebuild(room: Room, scene_index: SceneIndex, restore: bool = False) -> None:
    """Makes a room's parts agree with its puzzle and look. With `restore`, deleted parts of the shell come back."""
    room.set_metadata(
        animated=False, version=METADATA_VERSION, variant_seed=room.metadata.variant_seed or room.puzzle.id
    )
    planned = room.planned_parts()
    collection = scene_index.own_collection(room) or room.root.users_collection[0]
    build_parts(room.root, planned, room.style, collection, scene_index, prefix_for(room), restore)


def build_parts(
    root: Object,
    planned: Sequence[Part],
    style: Style,
    collection: Collection,
    scene_index: SceneIndex,
    prefix: str,
    restore: bool = False,
) -> dict[str, Object]:
    """Builds or rebuilds the parts of any root, which stay the same objects where they can. Returns them by name.

    `prefix` begins their names, unless the root has one from an earlier build.
    """
    members = scene_index.members(Structure(root))
    is_rebuild = bool(members.built.parts)
    if not is_rebuild:
        members = members._replace(built=BuildRecord(prefix))
    keyframes.erase(members.parts.values())
    release_moved_decor(members)
    meshes = scene_index.mesh_caches[style.look.theme, style.kit]
    old_data = [obj.data for obj in members.parts.values() if obj.data]
    disown_copies_and_strays(members)
    suited = suited_to_kit(planned, meshes, Structure(root).metadata)
    faults = PartFaults(suited, members)
    wanted = _wanted(suited, members, restore)
    faults.unapply_fixtures(scene_index)
    # Parts leave before any other moves, so that what hung on them stays where the artist saw it.
    leaving = [name for name in members.parts if name not in wanted and not _outlasts(name, members, scene_index)]
    for name in (name for name in members.parts if members.built.parts[name][0] in leaving):
        faults.is_moved(name)  # asked now, since a light that has lost its lamp would seem to have been moved
    with gathering_leftovers(scene_index) as leftovers:
        leftovers.objects |= set_aside([members.parts.pop(name) for name in leaving], members, scene_index, heir=root)
        leftovers.data.update(old_data)
        objects = finished(_fit(faults, wanted, style, collection, scene_index.mesh_caches))
    members = members._replace(built=BuildRecord.of(Structure(root)), parts=objects)
    if is_rebuild:
        fit_to_openings(members, planned, style, scene_index)
    return objects


def fit_to_openings(members: RoomObjects, planned: Sequence[Part], style: Style, scene_index: SceneIndex) -> None:
    """Takes seeded dressing off the artist's openings, and puts it back where one was closed. No other part changes."""
    structure = Structure(members.root)
    fitting = clear_of_openings(planned, members, scene_index.scene)
    has_openings = fitting != {part.name: part for part in planned if DECOR in part.name}
    if not has_openings and not structure.metadata.has_openings:
        return
    remove_leftovers()
    structure.set_metadata(has_openings=has_openings)
    meshes = scene_index.mesh_caches[style.look.theme, style.kit]
    decor = suited_to_kit(list(fitting.values()), meshes, structure.metadata)
    release_moved_decor(members)
    standing = {name: obj for name, obj in members.parts.items() if DECOR in name}
    old_data = [obj.data for obj in standing.values() if obj.data]
    leaving = [members.parts.pop(name) for name in standing if name not in fitting]
    dismiss(leaving, members, SceneIndex(scene_index.scene, scene_index.mesh_caches), heir=members.root)
    others = [part for part in planned if DECOR not in part.name]
    wanted = _wanted([*others, *decor], members, restore=False)
    for part in decor:
        if part.name in wanted:
            meshes = scene_index.mesh_caches[_cache_key(part, style)]
            _place_decor(part, members, meshes.data_for(part.prop, structure.metadata.seed_for(part.name)))
    _record_decor(decor, members)
    remove_unused(old_data)


def _record_decor(decor: Sequence[Part], members: RoomObjects) -> None:
    """Stores how the seeded dressing was left, and keeps the record of all other parts."""
    built = {name: record for name, record in members.built.parts.items() if DECOR not in name}
    built |= {part.name: (part.parent, list(part.pose.values)) for part in decor}
    keys = {name: key for name, key in members.built.meshes.items() if DECOR not in name}
    keys |= mesh_keys({name: obj for name, obj in members.parts.items() if DECOR in name})
    BuildRecord(members.built.prefix, built, keys).store(Structure(members.root))


def _place_decor(part: Part, members: RoomObjects, data: Data) -> None:
    obj = members.parts.get(part.name)
    parent = members.parts.get(part.parent, members.root)
    if obj is None:
        obj = bpy.data.objects.new(members.built.prefix + part.name, data)
        parent.users_collection[0].objects.link(obj)
        set_up(obj, part, parent)
        members.parts[part.name] = obj
    elif part.prop.slot == "wall_trim" and _needs_other_data(obj, data, part, []):
        _swap_data(obj, data)
        _put_back(obj, parent, part.pose)
    elif dist(obj.location[:], part.pose.location) > 1e-4 and not obj.animation_data:
        _put_back(obj, parent, part.pose)


def mesh_keys(objects: dict[str, Object]) -> dict[str, str]:
    """Returns what the add-on made each object's mesh or light as."""
    return {name: obj.data[KEY] for name, obj in objects.items() if obj.data and KEY in obj.data}


def prefix_for(room: Room) -> str:
    """Returns how the names of a room's parts start. Blender files a new name quickly only if it sorts late."""
    return f"Room{room.metadata.order:03}_"


def _wanted(planned: Sequence[Part], members: RoomObjects, restore: bool) -> dict[str, Part]:
    """Returns the planned parts but for what the artist has deleted of the shell or taken over, and its children."""
    wanted: dict[str, Part] = {}
    taken_over = {str(obj.get(FORMER_PART)) for obj in members.dressing}
    for part in planned:
        was_deleted = part.name in taken_over or (part.shell and part.name in members.built.parts and not restore)
        if part.name in members.parts or not (was_deleted or (part.parent and part.parent not in wanted)):
            wanted[part.name] = part
    return wanted


def _outlasts(name: str, members: RoomObjects, scene_index: SceneIndex) -> bool:
    """Returns whether a part is a wall that was moved or worked on, which outlasts the rest of the shell."""
    is_wall = members.built.parts[name][0] == SHELL
    return is_wall and (members.is_moved(name) or is_worked_on(members.parts[name], members, scene_index))


def outlasting_walls(members: RoomObjects, planned: Sequence[Part]) -> list[Object]:
    """Lists the walls and columns that stand only because the artist has worked on them."""
    unplanned = sorted(members.parts.keys() - {part.name for part in planned})
    return [members.parts[name] for name in unplanned if members.built.parts[name][0] == SHELL and DECOR not in name]


def _fit(
    faults: PartFaults, parts: dict[str, Part], style: Style, collection: Collection, mesh_caches: MeshCaches
) -> Steps[dict[str, Object]]:
    """Gives each of the parts an object with the right mesh and pose, records that, and returns the objects."""
    members = faults.members
    structure = Structure(members.root)
    metadata = structure.metadata
    objects = {}
    given = set()
    wrong = {name for name in members.parts if name in parts and faults.has_wrong_mesh(parts[name])}
    adjusted = _adjusted(faults, wrong)
    for name in wrong:
        _set_aside(members.parts[name].data, _cache_key(parts[name], style), mesh_caches)
    for name in sorted(parts, reverse=True):  # in this order Blender files hundreds of like names four times as fast
        obj = members.parts.get(name)
        data = _data_for(parts[name], metadata.seed_for(name), faults, style, mesh_caches)
        if obj is None:
            obj = bpy.data.objects.new(members.built.prefix + name, data)
            collection.objects.link(obj)
            given.add(data)
        elif data and (name in wrong or _needs_other_data(obj, data, parts[name], mesh_caches.notices)):
            _swap_data(obj, data)
            given.add(data)
        objects[name] = obj
        yield None
    for name, part in parts.items():
        parent = objects.get(part.parent, members.root)
        _pose(objects[name], part, parent, faults, name in adjusted, mesh_caches.notices)
    objects = _record(faults, objects)
    if edits := [edit for meshes in mesh_caches.values() for data, edit in meshes.edits.items() if data in given]:
        structure.set_metadata(inherited=sorted({*edits, *map(str, structure.metadata.inherited)}))
    return objects


def _pose(obj: Object, part: Part, parent: Object, faults: PartFaults, is_adjusted: bool, notices: list[str]) -> None:
    """Puts a part in its place, unless the artist has adjusted it, and marks it with its role."""
    before = faults.members.built.parts
    if part.name not in faults.members.parts:
        set_up(obj, part, parent)
    elif not is_adjusted:
        if faults.is_moved(part.name) or before[part.name] != (part.parent, list(part.pose.values)):
            _put_back(obj, parent, part.pose)  # only then, since Blender evaluates again whatever is set
    elif not part.fixture:
        _carry_adjustment(obj, Pose.of(before[part.name][1]), part.pose)
    elif dist(before[part.name][1][:3], part.pose.location) > 0.01:
        notices.append(f"{obj.name} stays where you put it, but the room around it has changed")
    if part.role:
        obj[ROLE] = part.role.value
        obj[INDEX] = part.number


def _record(faults: PartFaults, fitted: dict[str, Object]) -> dict[str, Object]:
    """Stores how the parts were left, and returns them all, with those that outlast their plan."""
    members = faults.members
    objects = dict(fitted)
    built = {name: (part.parent, list(part.pose.values)) for name, part in faults.planned.items()}
    for name in members.parts.keys() - fitted.keys():
        objects[name] = members.parts[name]
        built[name] = members.built.parts[name]
    BuildRecord(members.built.prefix, built, mesh_keys(objects)).store(Structure(members.root))
    return objects


def _adjusted(faults: PartFaults, wrong: Names[str]) -> set[str]:
    """Names the parts that the artist moved, and that may stay so."""
    members = faults.members
    moved = (name for name in members.parts if name in faults.planned and name not in wrong and faults.is_moved(name))
    return {name for name in moved if not faults.is_misplaced(faults.planned[name])}


def _data_for(part: Part, seed: str, faults: PartFaults, style: Style, mesh_caches: MeshCaches) -> Data | None:
    if part.prop is None:
        return None
    key = _cache_key(part, style)
    meshes = mesh_caches[key]
    data = meshes.data_for(part.prop, seed)
    if data in meshes.edits and isinstance(data, Mesh) and faults.shows_other_board(part, data):
        _set_aside(data, key, mesh_caches)
        return mesh_caches[key].data_for(part.prop, seed)
    return data


def _cache_key(part: Part, style: Style) -> tuple[str, Collection | None]:
    """Returns the theme and the kit from which a part takes its mesh."""
    return part.theme or style.look.theme, style.kit


def _set_aside(mesh: ID, key: tuple[str, Collection | None], mesh_caches: MeshCaches) -> None:
    """Renames an edited mesh. Shared meshes are found by name, so a new one is then made in its place."""
    if mesh.name == mesh[KEY] and not mesh.library:
        mesh.name += "_Edited"
        mesh_caches.pop(key, None)


def _needs_other_data(obj: Object, data: Data, part: Part, notices: list[str]) -> bool:
    """Returns whether a part must get this mesh or light in place of the one that it has.

    An artist's own mesh stays, and so does their copy of a fixture's, unless that would show another puzzle.
    """
    if obj.data and KEY not in obj.data:
        if part.role == Role.PIECE:
            notices.append(f"{obj.name} keeps your own mesh, whatever its size is now")
        elif part.prop.slot in PICTURES:
            notices.append(f"{obj.name} keeps your own mesh, which may not show this puzzle")
        return False
    keeps_a_copy = part.fixture and part.prop.slot not in PICTURES
    differs = bool(obj.data and obj.data[KEY] != data[KEY])
    is_kept = differs and keeps_a_copy and is_edited_copy(obj.data)
    if is_kept and part.prop.slot == GROUP:
        notices.append(f"{obj.name} keeps your edited mesh, which may not fit the room any more")
    return differs and not is_kept


def _swap_data(obj: Object, data: Data) -> None:
    """Gives an object other data, and keeps in the file any material that loses its slot."""
    own = [slot.material for slot in obj.material_slots if slot.link == "OBJECT" and slot.material]
    obj.data = data
    for material in own:
        material.use_fake_user |= not material.users


def set_up(obj: Object, part: Part, parent: Object) -> None:
    """Makes a new object a part, in its place."""
    obj[PART] = part.name
    obj.parent = parent
    location, rotation, scale = part.pose
    if location != AT_REST.location:  # each assignment costs as much as the test many times over
        obj.location = location
    if rotation != AT_REST.rotation:
        obj.rotation_euler = rotation
    if scale != AT_REST.scale:
        obj.scale = scale
    if part.prop is None:
        obj.empty_display_size = PART_DISPLAY[1]
    if part.cutaway:
        set_cutaway(obj, True)


def _put_back(obj: Object, parent: Object, pose: Pose) -> None:
    if obj.parent != parent:
        obj.parent = parent
    obj.matrix_parent_inverse.identity()
    obj.rotation_mode = "XYZ"
    obj.location, obj.rotation_euler, obj.scale = pose
    obj.delta_location, obj.delta_rotation_euler, obj.delta_scale = AT_REST


def _carry_adjustment(obj: Object, old: Pose, new: Pose) -> None:
    """Gives a handle or a light its new pose, from which it then differs as it did from the old one."""
    for axis in range(3):
        obj.location[axis] += new.location[axis] - old.location[axis]
        obj.rotation_euler[axis] += new.rotation[axis] - old.rotation[axis]
        obj.scale[axis] *= new.scale[axis] / old.scale[axis]
