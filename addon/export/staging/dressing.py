"""Makes an artist's objects fit for the exporters: at the origin with their room, and as a render would show them."""

from collections.abc import Iterable, Sequence
from typing import Any

import bpy
from bpy.types import Collection, Mesh, NodeTree, Object
from mathutils import Matrix

from ...kit.meshes.materials import KEY, SHADE
from ...kit.meshes.meshing import read
from ...rooms.building.removal import remove
from ...rooms.level import levels_in
from ...rooms.room import Room
from ...rooms.scene_index import SceneIndex
from ...rooms.solid import SOLID, is_solid
from ...rooms.visibility import Visibility, cutters_of, is_left_out

CONVERTIBLE = ("CURVE", "SURFACE", "FONT", "META")


def hide_with_their_collections(rooms: dict[Room, SceneIndex]) -> None:
    """The objects of a room or a level leave their collections for the export, so they must carry the hiding."""
    visibility = Visibility()
    families = [scene_index.members(room) for room, scene_index in rooms.items()]
    families += [level.members(each) for each in set(rooms.values()) for level in levels_in(each.scene)]
    for obj in [obj for members in families for obj in visibility.hidden(members)]:
        obj.hide_render = True


def bring_to_origin(root: Object, collection: Collection) -> Matrix:
    """Everything keeps its place relative to the root, also what is only referred to, such as a Boolean's cutter.

    Returns where the root was.
    """
    outsiders = {obj for obj in bpy.data.objects if not obj.users_collection}
    outsiders |= cutters_of(collection.objects) - set(collection.objects)
    for obj in outsiders:
        collection.objects.link(obj)
    for obj in collection.objects:
        obj.hide_viewport = obj.hide_select = False  # a hidden object is not evaluated
    bpy.context.view_layer.update()
    worlds = {obj: obj.matrix_world.copy() for obj in collection.objects}
    to_root = worlds[root].inverted_safe()
    outsiders |= set(filter(is_left_out, collection.objects)) - {root}
    inside = worlds.keys() - outsiders
    for obj in inside - {root}:
        if obj.parent not in inside:
            above = worlds[obj.parent] @ obj.matrix_parent_inverse if obj.parent in worlds else Matrix.Identity(4)
            obj.parent = root
            obj.parent_type = "OBJECT"
            obj.matrix_parent_inverse = to_root @ above
            if obj.constraints:  # it follows the room already, and would be shifted twice
                pin(obj, above.inverted_safe() @ worlds[obj])
    for obj in {root, *outsiders}:
        obj.parent = None
        pin(obj, Matrix.Identity(4) if obj == root else to_root @ worlds[obj])
        if obj != root:
            collection.objects.unlink(obj)
    return worlds[root]


def pin(obj: Object, basis: Matrix) -> None:
    """Nothing moves it from there."""
    obj.animation_data_clear()
    obj.constraints.clear()
    obj.matrix_basis = basis


def realise_instances(root: Object, collection: Collection, with_particles: bool) -> None:
    """Instanced objects become nodes with names of their own. They are solid if their instancer is."""
    before = set(collection.objects)
    instancers = {obj for obj in before if obj.instance_type != "NONE" or (with_particles and obj.particle_systems)}
    if not instancers:
        return
    patterns = [obj for obj in before if obj.parent and obj.parent.instance_type in ("VERTS", "FACES")]
    select_only(instancers)
    bpy.ops.object.duplicates_make_real(use_base_parent=True, use_hierarchy=True)
    made = set(collection.objects) - before
    for obj in made:
        instancer = obj.parent
        while instancer in made:
            instancer = instancer.parent
        if instancer and SOLID in instancer and not obj.hide_render:
            obj[SOLID] = instancer[SOLID]
    remove([*patterns, *filter(is_left_out, made)], SceneIndex(bpy.context.scene), heir=root)


def mark_solid(dressing: Iterable[Object]) -> None:
    """A copy of a wall is known by its mesh, which applying its modifiers replaces."""
    for obj in filter(is_solid, dressing):
        obj[SOLID] = True


def apply_modifiers(objects: Sequence[Object]) -> None:
    """Leaves plain meshes that hold their own materials. What an armature bends is left to the exporters."""
    for obj in objects:
        for modifier in obj.modifiers:
            modifier.show_viewport = modifier.show_render
            if isinstance(modifier, bpy.types.SubsurfModifier | bpy.types.MultiresModifier):
                modifier.levels = modifier.render_levels
        if any(modifier.type == "NODES" for modifier in obj.modifiers):  # a mesh cannot hold instances
            realiser = obj.modifiers.new("Realise", "NODES")
            assert isinstance(realiser, bpy.types.NodesModifier)
            realiser.node_group = _realising_tree()
    modified = [obj for obj in objects if obj.type == "MESH" and _needs_a_plain_mesh(obj)]
    others = [obj for obj in objects if obj.type in CONVERTIBLE]
    if not (modified or others):
        return
    graph = bpy.context.evaluated_depsgraph_get()
    meshes = [
        bpy.data.meshes.new_from_object(obj.evaluated_get(graph), preserve_all_data_layers=True, depsgraph=graph)
        for obj in modified
    ]
    if others := [obj for obj in others if (mesh := obj.evaluated_get(graph).to_mesh()) and mesh.polygons]:
        select_only(others)
        bpy.ops.object.convert(target="MESH")
    for obj, mesh in zip(modified, meshes):
        mesh.pop(KEY, None)
        _unshade_new_faces(mesh)
        obj.modifiers.clear()
        for slot in obj.material_slots:
            slot.link = "DATA"
        obj.data = mesh


def _unshade_new_faces(mesh: Mesh) -> None:
    """Blender 5 gives the faces that a Boolean adds a shade of 0, which an engine would draw black."""
    if SHADE in mesh.color_attributes:
        data = mesh.color_attributes[SHADE].data  # type: ignore[attr-defined]
        shades = read(data, "color", 4)
        shades[~shades[:, :3].any(axis=1)] = 1
        data.foreach_set("color", shades.ravel())


def _needs_a_plain_mesh(obj: Object) -> bool:
    if obj.modifiers:
        return not any(modifier.type == "ARMATURE" for modifier in obj.modifiers)
    assert isinstance(obj.data, Mesh)
    return not obj.data.shape_keys and any(slot.link == "OBJECT" for slot in obj.material_slots)


def select_only(objects: Iterable[Object]) -> None:
    layer = bpy.context.view_layer
    chosen = set(objects)
    layer.update()
    for obj in layer.objects:
        obj.select_set(obj in chosen)
    layer.objects.active = min(chosen, key=lambda obj: obj.name)


def _realising_tree() -> NodeTree:
    tree: Any = bpy.data.node_groups.new("Realise", "GeometryNodeTree")
    for side in ("INPUT", "OUTPUT"):
        tree.interface.new_socket("Geometry", in_out=side, socket_type="NodeSocketGeometry")
    first, realise, last = map(tree.nodes.new, ("NodeGroupInput", "GeometryNodeRealizeInstances", "NodeGroupOutput"))
    tree.links.new(first.outputs[0], realise.inputs[0])
    tree.links.new(realise.outputs[0], last.inputs[0])
    made: NodeTree = tree
    return made
