"""Turns a room's lamps into the point, spot and sun lights that files can hold, with a range and a plain colour.

Exposure, temperature and nodes are multiplied into each light's colour and power here, because Blender's exporters
each read only some of them, and write colours above 1, which glTF forbids.
"""

from math import cos, pi, radians, sin
from typing import Any

import bpy
import numpy as np
from bpy.types import Light, Object
from mathutils import Vector

from ...kit.meshes.checksums import seems_untouched
from ...kit.meshes.materials import KEY
from ...kit.meshes.mesh_memo import MeshMemo
from ...kit.meshes.meshing import Floats
from ...settings.output import Output
from ..materials.baking import tint_of_nodes
from ..materials.nodes import source_of, tree_of, value_of
from ..materials.surfaces import artists_properties
from ..staging.export_scene import give_name
from ..staging.staged import Staged, StagedParts

SHORTEST_RANGE = 6.0  # metres
LONGEST_RANGE = 30.0
RANGE_PER_ROOT_WATT = 1.5
RANGE = "puzzle_range"  # on a light's node in an FBX, which has no range of its own: metres
WIDEST_SPOT = radians(170)  # engines cannot draw the shadows of a half sphere
LEAST_BLEND = 0.01  # glTF wants the inner cone of a spot to be narrower than the outer one
# In Godot, a built-in lamp at full strength and tint bleaches the walls and hides the colours of pieces.
DIMMING = 0.65
WHITENING = 0.25
# Unity takes the watts in an FBX for its own intensity, which is 1 for a sun and whose slider ends at 8.
WATTS_PER_INTENSITY = 20
SUN_PER_INTENSITY = pi
MOST_INTENSITY = 8
PUZZLE_LIGHT = "Light_Puzzle"
WATTS_PER_METRE = 12  # of its distance from the puzzle, since Godot's lights fade with the distance, not its square
SHARE_INDOORS = 0.55  # of those watts, where the ceiling has lamps too
STANDING_BACK = 2.5  # metres from the puzzle, at least
FROM_WALLS = 0.8  # metres


def fit_lights(staged: StagedParts, output: Output) -> None:
    """Gives each lamp a light of its own. One that takes light away cannot be held, and is reported."""
    if isinstance(staged, Staged) and PUZZLE_LIGHT not in staged.collection.objects:
        _light_the_puzzle(staged)
    for obj in [obj for obj in staged.collection.objects if obj.type == "LIGHT"]:
        original: Any = obj.data
        power = _power_of(obj)
        if power.min() < 0:
            staged.problems.append(f"its lamp {obj.name} takes light away, which a model cannot do, so it is dark")
        light = _plain_light(original, power.clip(0))
        if KEY in original and not output.target.physical_lights:
            _soften(light, whiten=seems_untouched(original))
        _set_range(light, original)
        if output.model_format == "fbx" and output.target.unitless_fbx_lights:
            _to_intensity(light, obj)
        obj.data = light
        _name_after(light, obj)


def _name_after(light: Light, obj: Object) -> None:
    """Gives a light the name of its object. Whatever holds that name steps aside."""
    holder: Light | None = bpy.data.lights.get((obj.name, None))
    if holder and holder != light:
        holder.name = f"{obj.name}.001"
    light.name = obj.name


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


def _plain_light(original: Any, power: Floats) -> Any:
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


def _soften(light: Any, whiten: bool) -> None:
    light.energy *= DIMMING
    if whiten:
        light.color = [share + (1 - share) * WHITENING for share in light.color]


def _set_range(light: Any, original: Any) -> None:
    """Limits a light's reach, which in an engine would be kilometres. A range that the artist has set stays."""
    if light.type == "SUN":
        return
    light.use_custom_distance = True
    if original.use_custom_distance and original.cutoff_distance > 0:
        light.cutoff_distance = original.cutoff_distance
    else:
        reach = RANGE_PER_ROOT_WATT * light.energy**0.5
        light.cutoff_distance = min(LONGEST_RANGE, max(SHORTEST_RANGE, reach))


def _to_intensity(light: Any, obj: Object) -> None:
    if light.type == "SUN":
        light.energy = min(MOST_INTENSITY, light.energy / SUN_PER_INTENSITY)
    else:
        light.energy = min(MOST_INTENSITY, light.energy / WATTS_PER_INTENSITY)
        obj[RANGE] = light.cutoff_distance


def _light_the_puzzle(staged: Staged) -> None:
    """Adds a lamp on the player's side. Those of a ceiling leave an upright board dim, and open rooms have none."""
    played = [obj for part, obj in staged.parts.items() if part.role and not part.name.startswith("Door")]
    if not played:
        return
    places = np.array([obj.matrix_world.translation for obj in played])
    middle = Vector(((places.min(axis=0) + places.max(axis=0)) / 2).tolist())
    radius = float(np.ptp(places, axis=0).max()) / 2
    location = _place_before(middle, radius, staged)
    distance = (location - middle).length
    light = bpy.data.lights.new(PUZZLE_LIGHT, "POINT")
    assert isinstance(light, bpy.types.PointLight)
    light.energy = WATTS_PER_METRE * distance
    if staged.layout.encloses:
        light.energy *= SHARE_INDOORS
    light.use_custom_distance = True
    light.cutoff_distance = 2 * (distance + radius)
    obj: Object = bpy.data.objects.new(PUZZLE_LIGHT, light)
    give_name(obj, PUZZLE_LIGHT)
    obj.parent = staged.root
    obj.location = location
    staged.collection.objects.link(obj)


def _place_before(middle: Vector, radius: float, staged: Staged) -> Vector:
    """Returns a place inside the room, a little above the line from which a puzzle of this size is seen."""
    pitch = radians(staged.layout.view_pitch() + 15)
    location = middle + max(STANDING_BACK, 1.3 * radius) * Vector((0, -cos(pitch), sin(pitch)))
    if staged.room.look.shell:
        extent = staged.layout.extent()
        location.y = max(location.y, FROM_WALLS - extent.depth)
        location.z = min(location.z, extent.height - FROM_WALLS)
    return location
