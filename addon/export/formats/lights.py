"""Gives a model its lights, on the scale of its engine, and one more on its puzzle."""

from math import cos, pi, radians, sin
from typing import Any

import bpy
import numpy as np
from bpy.types import Light, Object
from mathutils import Vector

from ...kit.meshes.checksums import seems_untouched
from ...kit.meshes.materials import KEY
from ...settings.output import Output
from ..materials.lamps import plain_light, positive_power, set_range
from ..staging.export_scene import give_name
from ..staging.staged import Staged, StagedParts

RANGE = "puzzle_range"  # on a light's node in an FBX, which has no range of its own: metres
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
        light = plain_light(original, positive_power(obj, staged.problems))
        if KEY in original and not output.target.physical_lights:
            _soften(light, whiten=seems_untouched(original))
        set_range(light, original)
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


def _soften(light: Any, whiten: bool) -> None:
    light.energy *= DIMMING
    if whiten:
        light.color = [share + (1 - share) * WHITENING for share in light.color]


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
