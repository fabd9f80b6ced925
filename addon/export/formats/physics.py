"""Movable bodies and triggers for Godot, whose name suffixes have neither. It reads them from two glTF extensions."""

from collections.abc import Sequence

from ....solver_core.fields import Json
from ...colliders.shapes import MOVABLE, STATIC
from ..staging.colliders import Collider

BODY = "OMI_physics_body"
SHAPE = "OMI_physics_shape"


def add_physics(gltf: Json, colliders: Sequence[Collider]) -> None:
    """Marks the nodes of the colliders that move or only sense, and adds their shapes."""
    nodes = {node["name"]: node for node in gltf["nodes"]}
    shapes: list[Json] = []
    for collider in colliders:
        if collider.kind != STATIC:
            node = nodes[collider.node.name]
            (x, y, z) = collider.size[:]
            node.pop("scale", None)  # physics wants the size in the shape
            node["extensions"] = {BODY: {"collider" if collider.kind == MOVABLE else "trigger": {"shape": len(shapes)}}}
            shapes.append({"type": "box", "box": {"size": [x, z, y]}})
            if collider.kind == MOVABLE:
                _make_body(nodes[collider.part.name], gltf["nodes"])
    if shapes:
        gltf.setdefault("extensions", {})[SHAPE] = {"shapes": shapes}
        gltf.setdefault("extensionsUsed", []).extend((BODY, SHAPE))


def _make_body(node: Json, nodes: list[Json]) -> None:
    """The part itself is the body, so that moving it moves its shape. A Godot node is a body or a mesh, never both.

    It is static, because Godot's kinematic body stays behind when its parent moves, and ignores animated positions.
    """
    node.setdefault("extensions", {})[BODY] = {"motion": {"type": "static"}}
    if "mesh" in node:
        node["children"].append(len(nodes))
        nodes.append({"name": f"{node['name']}_Mesh", "mesh": node.pop("mesh")})
