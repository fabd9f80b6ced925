"""Makes an artist's objects fit for the exporters: at the origin with their room, and as a render would show them."""

from collections.abc import Iterable, Sequence
from typing import Any

import bpy
from bpy.types import Collection, Depsgraph, Mesh, NodeTree, Object
from mathutils import Matrix

from ...colliders.game_start import FIRST_FRAME
from ...common.selecting import select_only
from ...kit.meshes.materials import KEY
from ...rooms.building.removal import remove
from ...rooms.scene_index import SceneIndex
from ...rooms.solid import SOLID, is_solid
from ...rooms.visibility import cutters_of, is_left_out

CONVERTIBLE = ("CURVE", "SURFACE", "FONT", "META")


def bring_to_origin(root: Object, collection: Collection) -> Matrix:
    """Moves a root to the origin, and returns where it was.

    Everything keeps its place relative to the root, also what is only referred to, such as a Boolean's cutter.
    """
    outsiders = _link_outsiders(collection)
    for obj in collection.objects:
        obj.hide_viewport = False  # a hidden object is not evaluated
        obj.hide_select = False
    if any(obj.animation_data for obj in collection.objects):  # a file holds keyed objects as they were when saved
        bpy.context.scene.frame_set(FIRST_FRAME)
    bpy.context.view_layer.update()
    worlds = {obj: obj.matrix_world.copy() for obj in collection.objects}
    to_root = worlds[root].inverted_safe()
    outsiders |= set(filter(is_left_out, collection.objects)) - {root}
    inside = worlds.keys() - outsiders
    for obj in inside - {root}:
        if obj.parent not in inside:
            _hang_on_root(obj, root, worlds)
    root.parent = None
    pin(root, Matrix.Identity(4))
    for obj in outsiders:
        obj.parent = None
        pin(obj, to_root @ worlds[obj])
        collection.objects.unlink(obj)
    return worlds[root]


def _link_outsiders(collection: Collection) -> set[Object]:
    """Links the objects that those of a collection only refer to, so that they are evaluated, and returns them."""
    outsiders = {obj for obj in bpy.data.objects if not obj.users_collection}
    outsiders |= cutters_of(collection.objects) - set(collection.objects)
    for obj in outsiders:
        collection.objects.link(obj)
    return outsiders


def _hang_on_root(obj: Object, root: Object, worlds: dict[Object, Matrix]) -> None:
    """Makes the root an object's parent. The object keeps its place in `worlds`, and its own keys stay valid."""
    above = worlds[obj.parent] @ obj.matrix_parent_inverse if obj.parent in worlds else Matrix.Identity(4)
    obj.parent = root
    obj.parent_type = "OBJECT"
    obj.matrix_parent_inverse = worlds[root].inverted_safe() @ above
    if obj.constraints:  # it follows the room already, and would be shifted twice
        pin(obj, above.inverted_safe() @ worlds[obj])


def pin(obj: Object, basis: Matrix) -> None:
    """Gives an object this transform, and removes the keys and constraints that would move it."""
    obj.animation_data_clear()
    obj.constraints.clear()
    obj.matrix_basis = basis


def realise_instances(root: Object, collection: Collection, with_particles: bool) -> None:
    """Turns instanced objects into nodes with names of their own. They are solid if their instancer is."""
    before = set(collection.objects)
    instancers = {obj for obj in before if obj.instance_type != "NONE" or (with_particles and obj.particle_systems)}
    if not instancers:
        return
    patterns = [obj for obj in before if obj.parent and obj.parent.instance_type in ("VERTS", "FACES")]
    select_only(instancers)
    bpy.ops.object.duplicates_make_real(use_base_parent=True, use_hierarchy=True)
    made = set(collection.objects) - before
    _inherit_solidity(made)
    remove([*patterns, *filter(is_left_out, made)], SceneIndex(bpy.context.scene), heir=root)


def _inherit_solidity(instances: set[Object]) -> None:
    for obj in instances:
        instancer = obj.parent
        while instancer in instances:
            instancer = instancer.parent
        if instancer and SOLID in instancer and not obj.hide_render:
            obj[SOLID] = instancer[SOLID]


def mark_solid(dressing: Iterable[Object]) -> None:
    """Marks what is solid. A copy of a wall is known only by its mesh, which applying its modifiers replaces."""
    for obj in filter(is_solid, dressing):
        obj[SOLID] = True


def apply_modifiers(objects: Sequence[Object]) -> None:
    """Leaves plain meshes that hold their own materials. What an armature bends is left to the exporters."""
    for obj in objects:
        _use_render_settings(obj)
    meshes = [obj for obj in objects if obj.type == "MESH"]
    modified = [obj for obj in meshes if obj.modifiers and not _is_rigged(obj)]
    others = [obj for obj in objects if obj.type in CONVERTIBLE]
    if modified or others:
        graph = bpy.context.evaluated_depsgraph_get()
        results = {obj: _evaluated_mesh(obj, graph) for obj in modified}  # all first, since one may cut another
        _convert_to_meshes(others, graph)
        for obj, mesh in results.items():
            obj.modifiers.clear()
            _set_own_mesh(obj, mesh)
    for obj in meshes:
        _move_materials_to_mesh(obj)


def _use_render_settings(obj: Object) -> None:
    """Makes the viewport evaluate an object's modifiers as a render does."""
    for modifier in obj.modifiers:
        modifier.show_viewport = modifier.show_render
        if isinstance(modifier, bpy.types.SubsurfModifier | bpy.types.MultiresModifier):
            modifier.levels = modifier.render_levels
    if any(modifier.type == "NODES" for modifier in obj.modifiers):  # a mesh cannot hold instances
        realiser = obj.modifiers.new("Realise", "NODES")
        assert isinstance(realiser, bpy.types.NodesModifier)
        realiser.node_group = _realising_tree()


def _is_rigged(obj: Object) -> bool:
    return any(modifier.type == "ARMATURE" for modifier in obj.modifiers)


def _evaluated_mesh(obj: Object, graph: Depsgraph) -> Mesh:
    return bpy.data.meshes.new_from_object(obj.evaluated_get(graph), preserve_all_data_layers=True, depsgraph=graph)


def _convert_to_meshes(objects: Sequence[Object], graph: Depsgraph) -> None:
    """Converts the curves, texts and metaballs that have faces."""
    with_faces = [obj for obj in objects if (mesh := obj.evaluated_get(graph).to_mesh()) and mesh.polygons]
    if with_faces:
        select_only(with_faces)
        bpy.ops.object.convert(target="MESH")


def _move_materials_to_mesh(obj: Object) -> None:
    """Gives an object whose materials are linked to the object a mesh that holds them."""
    if any(slot.link == "OBJECT" for slot in obj.material_slots):
        assert isinstance(obj.data, Mesh)
        mesh = obj.data.copy()
        for number, slot in enumerate(obj.material_slots):
            mesh.materials[number] = slot.material
        _set_own_mesh(obj, mesh)


def _set_own_mesh(obj: Object, mesh: Mesh) -> None:
    mesh.pop(KEY, None)
    for slot in obj.material_slots:
        slot.link = "DATA"
    obj.data = mesh


def _realising_tree() -> NodeTree:
    tree: Any = bpy.data.node_groups.new("Realise", "GeometryNodeTree")
    for side in ("INPUT", "OUTPUT"):
        tree.interface.new_socket("Geometry", in_out=side, socket_type="NodeSocketGeometry")
    first = tree.nodes.new("NodeGroupInput")
    realise = tree.nodes.new("GeometryNodeRealizeInstances")
    last = tree.nodes.new("NodeGroupOutput")
    tree.links.new(first.outputs[0], realise.inputs[0])
    tree.links.new(realise.outputs[0], last.inputs[0])
    made: NodeTree = tree
    return made
