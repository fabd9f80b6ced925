"""Makes, changes and removes the artist's gates. The level then fits their seals, as it follows its rooms."""

from collections.abc import Sequence
from math import pi
from uuid import uuid4

from bpy.types import Collection, Object
from mathutils import Matrix, Vector

from ...solver_core.labels import counted
from ..layouts.architecture.gates import GateModel
from ..layouts.architecture.shell import SHELL
from ..layouts.reading import matrix_of
from ..rooms import keyframes
from ..rooms.changes.user_edits import FORMER_PART, disown
from ..rooms.cutaway import set_cutaway
from ..rooms.level import Level, keys_of
from ..rooms.room import LEVEL, PUZZLE, Room, SceneError, room_of
from ..rooms.scene_index import PART, ROLE, SceneIndex, objects_in, relative_matrix, world_matrix
from .gate import GATE, Wiring
from .leaves import OPENING, Leaf, corners_of_family, is_driven, rigid, store_leaf, stored_leaf
from .seals import is_seal_part, new_holder, new_prop

CLEARANCE = 0.02  # by which a gate that sinks ends under the floor that it stood on


def family_of(obj: Object, scene_index: SceneIndex) -> list[Object]:
    """Lists an object and all that hangs on it."""
    family = [obj]
    for member in family:
        family += scene_index.children[member]
    return family


def check_can_be_gate(obj: Object, scene_index: SceneIndex) -> None:
    """Raises SceneError, with the reason, if an object cannot become a gate."""
    family = family_of(obj, scene_index)
    room = room_of(obj)
    if any(PUZZLE in each or LEVEL in each for each in family):
        raise SceneError(f"{obj.name} is a room or holds one; select the rooms first, and last the object that opens")
    if obj.library or obj.override_library:
        raise SceneError(
            f"{obj.name} is linked from another file; make it local, or parent it to an Empty and use that"
        )
    if room and PART in obj and (ROLE in obj or not scene_index.members(room).is_shell(obj)):
        raise SceneError(f"{obj.name} is part of the puzzle of {room.root.name}; use a wall, or an object of your own")
    if PART in obj and (obj[PART] == SHELL or obj.type == "EMPTY" or ROLE in obj):
        raise SceneError(f"{obj.name} holds the level together; use a wall, or an object of your own")
    if inner := next((each for each in family[1:] if GATE in each), None):
        raise SceneError(f"The gate {inner.name} hangs on {obj.name}, and one gate cannot carry another")
    if is_driven(obj):
        raise SceneError(f"{obj.name} has keys, drivers or constraints; clear them, since a gate moves by itself")


def take_into_level(obj: Object, level: Level, scene_index: SceneIndex) -> None:
    """Makes an object the artist's own in a level, where it stands. A wall that the add-on built is not built again."""
    family = family_of(obj, scene_index)
    room = room_of(obj)
    if room or PART in obj or obj not in level.members(scene_index).dressing or obj.parent_type != "OBJECT":
        matrix = world_matrix(level.root).inverted_safe() @ world_matrix(obj)
        obj.parent = level.root
        obj.parent_type = "OBJECT"
        obj.matrix_parent_inverse.identity()
        obj.matrix_basis = matrix
        if PART in obj and not room:
            obj[FORMER_PART] = obj[PART]  # so that Join Rooms does not bring it back
        for each in (each for each in family if PART in each):
            disown(each)
            set_cutaway(each, False)
    in_collection = set(objects_in(level.collection))
    for each in family:
        if room or each not in in_collection:  # so that appending the level brings its gates
            _move_to(each, level.collection)
    matrix = obj.matrix_basis.copy()
    obj.rotation_mode = "XYZ"  # which Animate Solution keys
    obj.delta_location = obj.delta_rotation_euler = (0, 0, 0)
    obj.delta_scale = (1, 1, 1)
    obj.matrix_basis = matrix
    scene_index.refresh()


def _move_to(obj: Object, collection: Collection) -> None:
    for holder in obj.users_collection:
        if not holder.library:
            holder.objects.unlink(obj)
    collection.objects.link(obj)


def wire(node: Object, rooms: Sequence[Room], needed: int, level: Level, scene_index: SceneIndex) -> None:
    """Makes an object a gate that `needed` of these rooms open, or all of them if that is 0."""
    members = level.rooms(scene_index)
    keys = dict(zip(members, keys_of(members)))
    for room in rooms:
        if not keys[room]:
            keys[room] = uuid4().hex[:12]
            room.set_metadata(key=keys[room])
    Wiring([keys[room] for room in rooms], needed).store(node)


def check_wiring(rooms: Sequence[Room], needed: int, level: Level) -> None:
    """Raises SceneError if these rooms cannot open a gate of this level."""
    level.check_editable()
    if not rooms:
        raise SceneError("Select the rooms that open the gate too: any part of each will do")
    for room in rooms:
        room.check_editable()
        if room.root.parent != level.root:
            raise SceneError(f"{room.root.name} is not a room of {level.root.name}; join it first")
    if needed > len(rooms):
        raise SceneError(f"The gate cannot need {needed} puzzles, since it has only {counted(len(rooms), 'room')}")


def open_by(obj: Object, motion: Matrix) -> None:
    """Makes an object a leaf, whose open pose is where this motion in world space takes it."""
    keyframes.erase([obj])
    shut = obj.matrix_basis.copy()
    frame = world_matrix(obj) @ shut.inverted_safe()
    store_leaf(Leaf(obj, shut, frame.inverted_safe() @ motion @ frame @ shut))


def moving_parts(node: Object, scene_index: SceneIndex) -> list[Object]:
    """Lists what moves when a gate opens. Until that is set, it is the gate's own object."""
    leaves = [obj for obj in family_of(node, scene_index) if OPENING in obj] if GATE in node else []
    return leaves or [node]


def set_motion(node: Object, kind: str, scene_index: SceneIndex) -> None:
    """Has a gate RISE, SINK or SWING. One that swings already swings the other way."""
    for obj in moving_parts(node, scene_index):
        before = stored_leaf(obj)
        motion = _motion_of(kind, obj, scene_index)
        open_by(obj, motion)
        if (
            kind == "SWING"
            and before
            and all(row.length < 1e-3 for row in (before.opened - stored_leaf(obj).opened).row)
        ):
            open_by(obj, motion.inverted())


def _motion_of(kind: str, obj: Object, scene_index: SceneIndex) -> Matrix:
    """Returns the motion in world space by which an object rises or sinks by its height, or swings about a side."""
    corners = corners_of_family([each for each in family_of(obj, scene_index) if not is_seal_part(each)], None)
    heights = [corner.z for corner in corners]
    height = max(heights) - min(heights)
    if kind != "SWING":
        return Matrix.Translation((0, 0, height if kind == "RISE" else -height - CLEARANCE))
    frame = rigid(world_matrix(obj))
    level_axes = [axis.normalized() for axis in (frame.col[index].xy for index in range(3)) if axis.length > 0.5]
    along = max(level_axes, key=lambda axis: _ends(corners, axis)[1] - _ends(corners, axis)[0])
    across = along.orthogonal()
    origin = frame.translation.xy.dot(along)
    side = min(_ends(corners, along), key=lambda end: round(abs(end - origin), 2))  # the hinge is nearer its origin
    hinge = (along * side + across * sum(_ends(corners, across)) / 2).to_3d()
    return Matrix.Translation(hinge) @ Matrix.Rotation(pi / 2, 4, "Z") @ Matrix.Translation(-hinge)


def _ends(corners: Sequence[Vector], axis: Vector) -> tuple[float, float]:
    spread = [corner.xy.dot(axis) for corner in corners]
    return min(spread), max(spread)


def add_ready_gate(model: GateModel, matrix: Matrix, level: Level, scene_index: SceneIndex) -> Object:
    """Builds a ready gate in the level's style, at a transform in world space, and returns its top object."""
    style = level.rooms(scene_index)[0].style
    meshes = scene_index.mesh_caches[style.look.theme, style.kit]
    objects = {"": level.root}
    for part in model.parts:
        objects[part.name] = new_prop(part.name, part.prop, part.pose, objects[part.parent], meshes)
    node = objects[model.parts[0].name]
    node.matrix_basis = rigid(relative_matrix(None, level.root) @ matrix)
    for name, opened in model.opened.items():
        store_leaf(Leaf(objects[name], objects[name].matrix_basis.copy(), matrix_of(opened)))
    for place in model.seal_places:
        new_holder(node, place, model.seals_in_a_row)
    return node


def remove_gate(node: Object, scene_index: SceneIndex) -> None:
    """Makes a gate a plain object again, which stays shut."""
    family = family_of(node, scene_index)
    keyframes.erase(family)
    del node[GATE]
    for obj in family:
        obj.pop(OPENING, None)
