"""Fits a room's lights to an engine, where a light that has no range reaches for kilometres."""

from math import cos, radians, sin

import bpy
import numpy as np
from bpy.types import Light, Object
from mathutils import Vector

from ...engines.engine import Engine
from ...kit.meshes.checksums import seems_untouched
from ...kit.meshes.materials import KEY
from .export_scene import give_name
from .staged import Staged, StagedParts

SHORTEST = 6.0
LONGEST = 30.0  # ranges, in metres
RANGE_PER_ROOT_WATT = 1.5
# In Godot, a built-in lamp at full strength and tint bleaches the walls and hides the colours of pieces.
DIMMING = 0.65
WHITENING = 0.25
PUZZLE_LIGHT = "Light_Puzzle"
WATTS_PER_METRE = 12  # of its distance from the puzzle, since Godot's lights fade with the distance, not its square
STANDING_BACK = 2.5  # metres from the puzzle, at least


def fit_lights(staged: StagedParts, engine: Engine) -> None:
    """A range that the artist has set stays."""
    if isinstance(staged, Staged) and PUZZLE_LIGHT not in staged.collection.objects:
        _light_the_puzzle(staged)
    for obj in staged.collection.objects:
        if isinstance(light := obj.data, Light) and not light.use_custom_distance:
            is_built_in = seems_untouched(light)
            obj.data = light = light.copy()  # later rooms share the original
            if is_built_in and not engine.physical_lights and isinstance(light, bpy.types.PointLight):
                light.energy *= DIMMING
                light.color = [share + (1 - share) * WHITENING for share in light.color[:]]
            light.pop(KEY, None)
            light.name = obj.name
            reach = RANGE_PER_ROOT_WATT * abs(getattr(light, "energy", 0)) ** 0.5
            light.use_custom_distance = True
            light.cutoff_distance = min(LONGEST, max(SHORTEST, reach))


def _light_the_puzzle(staged: Staged) -> None:
    """From where a player looks at it. The lamps of a ceiling leave an upright board dim, and open rooms have none."""
    played = [obj for part, obj in staged.parts.items() if part.role and not part.name.startswith("Door")]
    if not played:
        return
    places = np.array([obj.matrix_world.translation for obj in played])
    middle = Vector(((places.min(axis=0) + places.max(axis=0)) / 2).tolist())
    radius = float(np.ptp(places, axis=0).max()) / 2
    extent = staged.layout.extent()
    pitch = radians(staged.layout.view_pitch() + 15)
    at = middle + max(STANDING_BACK, 1.3 * radius) * Vector((0, -cos(pitch), sin(pitch)))
    if staged.room.look.shell:
        at.y, at.z = max(at.y, 0.8 - extent.depth), min(at.z, extent.height - 0.8)
    distance = (at - middle).length
    light = bpy.data.lights.new(PUZZLE_LIGHT, "POINT")
    assert isinstance(light, bpy.types.PointLight)
    light.energy = WATTS_PER_METRE * distance * (0.55 if staged.layout.encloses else 1)
    light.use_custom_distance = True
    light.cutoff_distance = 2 * (distance + radius)
    obj: Object = bpy.data.objects.new(PUZZLE_LIGHT, light)
    give_name(obj, PUZZLE_LIGHT)
    obj.parent = staged.root
    obj.location = at
    staged.collection.objects.link(obj)
