"""Keeps the add-on's props on an artist's gates in step with their wiring and with the level's style.

Seals hang on holders, which are Empties that the artist may move. A gate without a holder gets one on each broad face.
"""

import json
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress

import bpy
from bpy.types import Collection, Object
from mathutils import Matrix, Vector

from ..kit.mesh_cache import MeshCache
from ..kit.meshes.checksums import remove_unused
from ..kit.meshes.materials import KEY
from ..kit.models.props import SLOTS, Prop
from ..layouts.architecture.gates import SEAL_PITCH, SEALS_IN_A_ROW, seal_parts, seal_poses
from ..layouts.parts import Pose
from ..rooms.building.removal import remove
from ..rooms.changes.user_edits import PART_DISPLAY, is_edited_copy
from ..rooms.nearest import RoomFinder
from ..rooms.room import Room
from ..rooms.scene_index import RoomObjects, SceneIndex, relative_matrix, world_matrix
from ..rooms.solid import SOLID
from .gate import SEAL, SEAL_LIGHT, Gate, gate_node_of, gates_among
from .leaves import corners_of_family, rigid

HOLDER = "puzzle_seals"  # on a holder: how many seals fit in a row
PROP = "puzzle_prop"  # on a seal or a part of a ready gate: its slot and details, as JSON
EYE_HEIGHT = 1.5
UP = Vector((0, 0, 1))


def fit_seals(own: RoomObjects, keys: Sequence[str], rooms: Sequence[Room], scene_index: SceneIndex) -> None:
    """Gives each of the artist's gates in a level the seals of its rooms, and removes those that are left over."""
    gates = gates_among(own, keys)
    marked = [obj for obj in own.dressing if (PROP in obj or is_seal_part(obj)) and not obj.library]
    if not gates and not marked:
        return
    meshes_at = _mesh_finder(rooms, scene_index)
    old_data = [obj.data for obj in marked if obj.data]
    holders = defaultdict(list)
    for obj in marked:
        if HOLDER in obj:
            holders[gate_node_of(obj)].append(obj)
    in_use = set()
    for gate in (gate for gate in gates if not gate.node.library):
        for holder in holders[gate.node] or _new_holders(gate, own.root):
            named = {room: keys[room] for room in gate.rooms}
            in_use |= {holder, *_fill(holder, named, meshes_at(holder), scene_index)}
    spare = [obj for obj in marked if obj not in in_use and is_seal_part(obj)]
    for obj in set(marked).difference(spare):
        _restyle(obj, meshes_at(obj))
    remove(spare, scene_index, heir=own.root)
    remove_unused(old_data)


def _mesh_finder(rooms: Sequence[Room], scene_index: SceneIndex) -> Callable[[Object], MeshCache]:
    """Returns what gives a prop the first room's kit, and the theme of the room nearest to its gate or piece."""
    finder = RoomFinder(rooms) if len({room.look.theme for room in rooms}) > 1 else None

    def meshes_at(obj: Object) -> MeshCache:
        top = gate_node_of(obj) or obj
        while top.parent and PROP in top.parent:
            top = top.parent
        room = finder.nearest(world_matrix(top).translation) if finder else rooms[0]
        return scene_index.mesh_caches[room.look.theme, rooms[0].style.kit]

    return meshes_at


def is_seal_part(obj: Object) -> bool:
    return HOLDER in obj or SEAL in obj or SEAL_LIGHT in obj


def new_prop(
    name: str, prop: Prop | None, pose: Pose, holder: Object | Collection, meshes: MeshCache | None = None
) -> Object:
    """Makes an object on a parent or in a collection, which shows a prop in the level's style, or else is an Empty."""
    obj = bpy.data.objects.new(name, meshes.data_for(prop) if prop else None)
    if isinstance(holder, Object):
        obj.parent = holder
        holder = holder.users_collection[0]
    holder.objects.link(obj)
    obj.location, obj.rotation_euler, obj.scale = pose
    if prop:
        obj[PROP] = json.dumps([prop.slot, prop.details])
    else:
        obj.empty_display_size = PART_DISPLAY[1]
    return obj


def new_holder(node: Object, pose: Pose, in_a_row: int) -> Object:
    holder = new_prop(f"{node.name}_Seals", None, pose, node)
    holder[HOLDER] = in_a_row
    return holder


def _new_holders(gate: Gate, root: Object) -> list[Object]:
    """Hangs a holder on each broad face of a gate: at eye height if it stands, and in the middle if it lies."""
    placed = relative_matrix(gate.node, root)
    corners = corners_of_family(gate.family, root)
    axes = [rigid(placed).col[axis].xyz for axis in range(3)]
    normal, *in_face = sorted(axes, key=lambda axis: _length_along(corners, axis))
    up = max(in_face, key=lambda axis: (round(abs(axis.dot(UP)), 2), _length_along(corners, axis)))
    if up.dot(UP) < -0.01:
        up = -up
    width = _length_along(corners, up.cross(normal))
    height = _length_along(corners, up)
    rise = min(EYE_HEIGHT - height / 2, 0.2) if up.dot(UP) > 0.7 and height > EYE_HEIGHT + SEAL_PITCH else 0
    middle = sum(corners, Vector()) / len(corners)
    for axis in axes:
        spread = [corner.dot(axis) for corner in corners]
        middle += axis * ((min(spread) + max(spread)) / 2 - middle.dot(axis))
    holders = []
    for outwards in (normal, -normal):
        holder = new_holder(gate.node, Pose(), max(1, min(int(width / SEAL_PITCH), SEALS_IN_A_ROW)))
        turn = Matrix([up.cross(outwards)[:], (-outwards)[:], up[:]]).transposed()
        place = middle + up * rise + outwards * _length_along(corners, normal) / 2
        holder.matrix_parent_inverse = placed.inverted_safe()  # so that the gate's scale does not stretch the seals
        holder.matrix_basis = Matrix.LocRotScale(place, turn, None)
        holders.append(holder)
    return holders


def _length_along(corners: Sequence[Vector], axis: Vector) -> float:
    spread = [corner.dot(axis) for corner in corners]
    return max(spread) - min(spread)


def _fill(holder: Object, keys: dict[int, str], meshes: MeshCache, scene_index: SceneIndex) -> list[Object]:
    """Returns a holder's seals and their lights. They are made anew unless it has just those of these rooms."""
    seals = [obj for obj in scene_index.children[holder] if SEAL in obj]
    lights = [obj for seal in seals for obj in scene_index.children[seal] if SEAL_LIGHT in obj]
    shown = sorted((str(light.parent[SEAL]), str(light[SEAL_LIGHT])) for light in lights)
    if len(seals) == len(lights) and shown == sorted((str(room), key) for room, key in keys.items()):
        return [*seals, *lights]
    made = []
    in_a_row = holder[HOLDER] if isinstance(holder[HOLDER], int) else SEALS_IN_A_ROW
    for (room, key), pose in zip(keys.items(), seal_poses(len(keys), max(1, in_a_row))):
        parent = holder
        for part in seal_parts(f"{gate_node_of(holder).name}_Seal_{room + 1}", room, pose, ""):
            parent = new_prop(part.name, part.prop, part.pose, parent, meshes)
            parent[SOLID] = False
            made.append(parent)
        made[-2][SEAL] = room
        made[-1][SEAL_LIGHT] = key
    return made


def _restyle(obj: Object, meshes: MeshCache) -> None:
    """Gives a prop its mesh in this style, unless the artist has given it one of their own."""
    if PROP in obj and obj.data and KEY in obj.data and not is_edited_copy(obj.data):
        with suppress(ValueError, TypeError):  # a damaged mark leaves the mesh as it is
            slot, details = json.loads(obj[PROP])
            if slot in SLOTS and obj.data != (data := meshes.data_for(Prop(slot, tuple(details)))):
                obj.data = data
