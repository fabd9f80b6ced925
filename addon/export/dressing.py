"""Makes an artist's objects fit for the exporters: at the origin with their room, and as a render would show them."""

from typing import Any

import bpy
from bpy.types import Collection, NodeTree, Object
from mathutils import Matrix

from ..rooms.build import remove
from ..rooms.scene_index import ROLE, SceneIndex


def hide_with_their_collections(scene_index: SceneIndex) -> None:
    """A room's objects leave their collections for the export, so they must carry the hiding themselves."""
    layers, shown = [scene_index.scene.view_layers[0].layer_collection], set[Object]()
    for layer in layers:
        shown.update(layer.collection.objects)
        layers += [child for child in layer.children if not (child.exclude or child.collection.hide_render)]
    for room in scene_index.rooms:
        if room.root in shown:
            for obj in set(scene_index.members(room).objects) - shown:
                obj.hide_render = True


def bring_to_origin(root: Object, collection: Collection) -> None:
    """Everything keeps its place relative to the root, also what is only referred to, such as a boolean's cutter."""
    outsiders = [obj for obj in bpy.data.objects if not obj.users_collection]
    for obj in outsiders:
        collection.objects.link(obj)
    for obj in collection.objects:
        obj.hide_viewport = obj.hide_select = False  # a hidden object is not evaluated
    bpy.context.view_layer.update()
    worlds = {obj: obj.matrix_world.copy() for obj in collection.objects}
    to_root = worlds[root].inverted_safe()
    outsiders += [obj for obj in collection.objects if obj.hide_render and ROLE not in obj and obj != root]
    inside = worlds.keys() - outsiders
    for obj in inside - {root}:
        if obj.parent not in inside:
            above = worlds[obj.parent] @ obj.matrix_parent_inverse if obj.parent in worlds else Matrix.Identity(4)
            obj.parent, obj.parent_type = root, "OBJECT"
            obj.matrix_parent_inverse = to_root @ above
            if obj.constraints:  # it follows the room already, and would be shifted twice
                _pin(obj, above.inverted_safe() @ worlds[obj])
    for obj in {root, *outsiders}:
        obj.parent = None
        _pin(obj, Matrix.Identity(4) if obj == root else to_root @ worlds[obj])
        if obj != root:
            collection.objects.unlink(obj)


def _pin(obj: Object, basis: Matrix) -> None:
    obj.animation_data_clear()
    obj.constraints.clear()
    obj.matrix_basis = basis


def realise_instances(root: Object, collection: Collection, flatten_modifiers: bool) -> None:
    """Instanced objects become nodes with names of their own. The exporters would drop those of geometry nodes."""
    before = set(collection.objects)
    instancers = {obj for obj in before if obj.instance_type != "NONE" or (flatten_modifiers and obj.particle_systems)}
    if instancers:
        patterns = [obj for obj in before if obj.parent and obj.parent.instance_type in ("VERTS", "FACES")]
        bpy.context.view_layer.update()
        for obj in before:
            obj.select_set(obj in instancers)
        bpy.ops.object.duplicates_make_real(use_base_parent=True, use_hierarchy=True)
        hidden = [obj for obj in set(collection.objects) - before if obj.hide_render]
        remove([*patterns, *hidden], SceneIndex(bpy.context.scene), heir=root)
    for obj in collection.objects if flatten_modifiers else ():
        for modifier in obj.modifiers:
            modifier.show_viewport = modifier.show_render
        if any(modifier.type == "NODES" for modifier in obj.modifiers):
            realiser: Any = obj.modifiers.new("Realise", "NODES")
            realiser.node_group = _realising_tree()


def _realising_tree() -> NodeTree:
    tree: Any = bpy.data.node_groups.new("Realise", "GeometryNodeTree")
    for side in ("INPUT", "OUTPUT"):
        tree.interface.new_socket("Geometry", in_out=side, socket_type="NodeSocketGeometry")
    first, realise, last = map(tree.nodes.new, ("NodeGroupInput", "GeometryNodeRealizeInstances", "NodeGroupOutput"))
    tree.links.new(first.outputs[0], realise.inputs[0])
    tree.links.new(realise.outputs[0], last.inputs[0])
    made: NodeTree = tree
    return made
