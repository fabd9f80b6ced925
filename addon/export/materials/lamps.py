"""Turns lamps into the point, spot and sun lights that files can hold, with a range and a plain colour.

Exposure, temperature and nodes are multiplied into each light's colour and power here, because Blender's exporters
each read only some of them, and write colours above 1, which glTF forbids.
"""

from math import cos, degrees, pi, radians
from typing import Any

import bpy
import numpy as np
from bpy.types import Light, Object
from mathutils import Matrix

from ...kit.meshes.mesh_memo import MeshMemo
from ...kit.meshes.meshing import Floats
from ..outdoors import Lamp
from .baking import tint_of_nodes
from .nodes import source_of, tree_of, value_of
from .surfaces import artists_properties

SHORTEST_RANGE = 6.0  # metres
LONGEST_RANGE = 30.0
RANGE_PER_ROOT_WATT = 1.5
WIDEST_SPOT = radians(170)  # engines cannot draw the shadows of a half sphere
LEAST_BLEND = 0.01  # glTF wants the inner cone of a spot to be narrower than the outer one


def lamp_of(obj: Object, matrix: Matrix, problems: list[str]) -> Lamp:
    """Describes a lamp that stands at `matrix` for an engine's scene, in which it is as bright as in Blender."""
    light = plain_light(obj.data, positive_power(obj, problems))
    set_range(light, obj.data)
    lamp = Lamp(
        obj.name,
        light.type,
        tuple(row[:] for row in matrix.row),
        light.color[:],
        light.energy / (pi if light.type == "SUN" else 4 * pi**2),
        light.cutoff_distance,
        degrees(getattr(light, "spot_size", 0)) / 2,
        light.use_shadow,
    )
    bpy.data.lights.remove(light)
    return lamp


def positive_power(obj: Object, problems: list[str]) -> Floats:
    power = _power_of(obj)
    if power.min() < 0:
        problems.append(f"its lamp {obj.name} takes light away, which a model cannot do, so it is dark")
    return power.clip(0)


def _power_of(obj: Object) -> Floats:
    """Returns a lamp's watts in red, green and blue. Exposure, temperature and Normalize came with Blender 4.5."""
    light: Any = obj.data
    power: Floats = np.array(light.color) * light.energy * _tint_of(light)
    if bpy.app.version >= (4, 5):
        power *= 2**light.exposure
        if light.use_temperature:
            power *= np.clip(light.temperature_color, 0, None)
        if not light.normalize:
            power *= light.area(matrix_world=obj.matrix_world)
    return power


def _tint_of(light: Light) -> Floats:
    """Returns the colour by which a light's nodes multiply it."""
    tree: Any = tree_of(light)
    output = tree.get_output_node("CYCLES") if tree else None
    shader = source_of(output.inputs["Surface"]) if output else None
    if shader is None:
        return np.ones(3, np.float32)
    if shader.type == "EMISSION" and not any(socket.is_linked for socket in shader.inputs):
        tint: Floats = np.array(value_of(shader.inputs["Color"])[:3]) * value_of(shader.inputs["Strength"])
        return tint
    return MeshMemo.get().remember(("tint", light.session_uid), lambda: tint_of_nodes(light))


def plain_light(original: Any, power: Floats) -> Any:
    """Returns a new light of this power. An area lamp becomes a soft spot, which lights the same side as brightly."""
    light: Any = bpy.data.lights.new(original.name, "SPOT" if original.type == "AREA" else original.type)
    if light.node_tree:  # the glTF exporter would take a sun's strength from them
        light.node_tree.nodes.clear()
    brightest_share = min(1, max(original.color)) or 1
    watts = float(power.max()) / brightest_share
    light.color = (power / (watts or 1)).tolist()
    light.energy = watts
    light.use_shadow = original.use_shadow
    if original.type == "SPOT":
        light.spot_size = original.spot_size
        light.spot_blend = max(LEAST_BLEND, original.spot_blend)
    elif original.type == "AREA":
        light.spot_size = min(WIDEST_SPOT, original.spread)
        light.spot_blend = 1
        light.energy *= 4 / (1 - cos(max(original.spread, light.spot_size) / 2))  # a spot's watts are a whole sphere's
    for key, value in artists_properties(original).items():
        light[key] = value
    return light


def set_range(light: Any, original: Any) -> None:
    """Limits a light's reach, which in an engine would be kilometres. A range that the artist has set stays."""
    if light.type == "SUN":
        return
    light.use_custom_distance = True
    if original.use_custom_distance and original.cutoff_distance > 0:
        light.cutoff_distance = original.cutoff_distance
    else:
        reach = RANGE_PER_ROOT_WATT * light.energy**0.5
        light.cutoff_distance = min(LONGEST_RANGE, max(SHORTEST_RANGE, reach))
