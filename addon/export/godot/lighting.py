"""The light and air of a Godot scene, which come from the lamps and parts that a room or a level has.

A built-in lamp that nobody has edited takes its colour and strength from the theme and the mood. Any other shines as it
does in Blender. Lamps on a ceiling are spots and the rest are omni lights, because the Compatibility renderer gives a
mesh eight of each kind. A room also gets a spot on its puzzle, which is the one lamp that casts shadows there.
"""

from collections.abc import Iterator, Sequence
from math import hypot, radians, sqrt
from typing import NamedTuple

import bpy
from bpy.types import Object
from mathutils import Color, Euler, Matrix, Vector

from ...blockout.covers import DROP
from ...kit.atmosphere import MOODS, SUN_TURN, Atmosphere
from ...kit.geometry.paints import linear
from ...kit.meshes.checksums import seems_untouched
from ...kit.meshes.materials import KEY
from ...kit.models.props import LIGHT
from ...kit.themes import THEMES
from ...render.puzzle_light import PuzzleLight, puzzle_light
from ...settings.look import Look
from ...settings.output import Output
from ..materials.lamps import lamp_of
from ..names import distinct
from ..outdoors import Colour, Lamp, Outdoors
from ..staging.staged import Staged, StagedParts
from .tscn import Call, SceneFile, Value, node_name, numbers, transform

SCRIPT = "puzzle_rooms/lights.gd"
LIGHTS = "Lights"
CLASSES = {"POINT": "OmniLight3D", "SPOT": "SpotLight3D", "SUN": "DirectionalLight3D"}
FACE_DOWN = Matrix.Rotation(radians(-90), 4, "X")  # a light shines along its own -z in both programs
CEILING_ANGLE = 72  # degrees from straight down
CEILING_STRENGTH = 1.2
PASSAGE_ANGLE = 86
PASSAGE_SHARE = 1.3  # of that strength, which a lamp between rooms has besides, since no puzzle is lit there
FIRE_STRENGTH = 1.6
FIRE_REACH = 4.0  # metres
MOST_FIRES = 6
UPRIGHT_STRENGTH = 0.85  # of the light on a puzzle, which also falls on the wall behind it
LYING_STRENGTH = 1.5  # it meets a board on the floor at a slant
LYING_PITCH = 40  # degrees, above which a puzzle is seen from above
SPREAD_PITCH = 25  # degrees, above which it is spread over the floor, as switches round a room are
FILL_STRENGTH = 0.7
FILL_HEIGHT = 2.4
FILL_ANGLE = 48
EVEN_SPOT: dict[str, Value] = {"spot_attenuation": 0.0, "spot_angle_attenuation": 0.45, "light_specular": 0.15}
MOST_CASTERS = 60  # parts of a puzzle; while one moves, the shadows of all are drawn again


class SceneLight(NamedTuple):
    """A lamp, and the properties of its node that a lamp from Blender would not have."""

    lamp: Lamp
    properties: dict[str, Value]


def add_lighting(
    scene: SceneFile,
    staged: StagedParts,
    look: Look,
    output: Output,
    outdoors: Outdoors,
    passages: Sequence[Value] = (),
) -> None:
    """Adds the node `Lights`. If the model holds the lamps itself, they are not added again."""
    lighting = _Lighting(staged, look)
    properties: dict[str, Value] = {"script": scene.resource("Script", SCRIPT)}
    if passages:
        properties["passages"] = list(passages)
    lights = [] if output.lights else list(lighting.lamps())
    lights += [SceneLight(lamp, {}) for lamp in outdoors.lamps]
    if isinstance(staged, Staged):
        properties |= lighting.air() | _sky_of(outdoors, scene)
        if not output.lights:
            lights += [*lighting.unlit_fires(staged), *lighting.on_puzzle(staged)]
        if not (outdoors.sky or any(light.lamp.kind == "SUN" for light in lights) or lighting.has_ceiling()):
            lights.append(lighting.sun())
    scene.node(LIGHTS, "Node3D", properties)
    for name, (lamp, extra) in zip(distinct(node_name(light.lamp.name) for light in lights), lights):
        scene.node(name, CLASSES[lamp.kind], _properties_of(lamp) | extra, LIGHTS)


def haze_of(theme: str, mood: str) -> dict[str, Value]:
    """Gives the ambient light and the fog of a theme in a mood."""
    atmosphere = THEMES[theme].atmosphere
    return {
        "ambient": _colour(linear(atmosphere.shade[mood])),
        "ambient_energy": round(MOODS[mood].ambient * atmosphere.exposure, 3),
        "fog_density": round(MOODS[mood].fog * atmosphere.fog, 4),
    }


class _Lighting:
    """Makes the lights of one room or level in a theme and a mood."""

    def __init__(self, staged: StagedParts, look: Look) -> None:
        self.staged = staged
        self.look = look
        self.theme = THEMES[look.theme]
        self.atmosphere = self.theme.atmosphere
        self.mood = MOODS[look.mood]
        self.slots = {obj: part.prop.slot for part, obj in staged.parts.items() if part.prop}

    def air(self) -> dict[str, Value]:
        return haze_of(self.look.theme, self.look.mood) | {
            "is_indoors": self.has_ceiling(),
            "zenith": _colour(linear(self.mood.zenith)),
            "horizon": _colour(linear(self.mood.horizon)),
        }

    def has_ceiling(self) -> bool:
        return any(
            part.name == "Ceiling" or (part.prop and part.prop.slot == "ceiling" and not part.name.startswith("Porch_"))
            for part in self.staged.parts
        )

    def lamps(self) -> Iterator[SceneLight]:
        """Yields a light for each of Blender's."""
        for obj in sorted(self.staged.collection.objects, key=lambda obj: obj.name):
            if not isinstance(obj.data, bpy.types.Light) or obj.hide_render:
                continue
            if not seems_untouched(obj.data):
                yield self._artists(obj)
                continue
            theme = THEMES.get(obj.data[KEY].rpartition(f"_{LIGHT}_")[0], self.theme)  # a level's corridors may differ
            if "Ceiling_Lamp" in obj.name or self.slots.get(obj.parent) == "ceiling_light" or DROP in obj:
                yield self._ceiling_lamp(obj, obj.data.energy / theme.watts, theme.atmosphere)  # type: ignore[attr-defined]
            else:
                yield self._fire(obj.name, obj.parent, obj.matrix_world.translation, theme.atmosphere)

    def _artists(self, obj: Object) -> SceneLight:
        """Gives a light that moves with whatever its lamp hangs on, such as a door."""
        lamp = lamp_of(obj, obj.matrix_world, self.staged.problems)
        return SceneLight(lamp, {"metadata/hangs_on": obj.parent.name} if obj.parent else {})

    def _ceiling_lamp(self, obj: Object, strength: float, atmosphere: Atmosphere) -> SceneLight:
        """Gives a wide spot. `strength` grows with the area that the lamp must light."""
        at = obj.matrix_world.translation
        drop = max(2.5, obj.get(DROP) or at.z - self._floor_under(obj))
        is_room = isinstance(self.staged, Staged)
        share = self.mood.ceiling_lamps if is_room else PASSAGE_SHARE + self.mood.ceiling_lamps
        energy = CEILING_STRENGTH * share * atmosphere.exposure * drop / 2.5
        reach = 1.4 * hypot(drop, 2 * sqrt(strength))
        lamp = _lamp(obj.name, "SPOT", Matrix.Translation(at), atmosphere.ceiling_lamps, energy, reach)
        shape: dict[str, Value] = {"spot_attenuation": 1.0, "spot_angle_attenuation": 0.6, "light_specular": 0.3}
        return SceneLight(lamp._replace(angle=CEILING_ANGLE if is_room else PASSAGE_ANGLE), shape)

    def _floor_under(self, lamp: Object) -> float:
        """Returns the height of the piece of a level, or of the shell, that a ceiling lamp's fixture hangs on."""
        return float((lamp.parent.parent or self.staged.root).matrix_world.translation.z)

    def _fire(self, name: str, fixture: Object | None, at: Vector, atmosphere: Atmosphere) -> SceneLight:
        energy = FIRE_STRENGTH * self.mood.fires * atmosphere.exposure
        lamp = _lamp(name, "POINT", Matrix.Translation(at), atmosphere.fires, energy, FIRE_REACH)
        shape: dict[str, Value] = {"omni_attenuation": 1.1, "light_specular": 0.2}
        if fixture:
            shape["metadata/fixture"] = fixture.name
        return SceneLight(lamp, shape | {"metadata/flicker": atmosphere.flicker})

    def unlit_fires(self, room: Staged) -> Iterator[SceneLight]:
        """Yields lights for the glowing decor that has no lamp in Blender, where every object costs time."""
        if room.room.style.kit:
            return
        sockets = {decor.name: decor.light for decor in self.theme.dressing if decor.light}
        glowing = [part for part in room.parts if part.prop and not sockets.keys().isdisjoint(part.prop.details[:1])]
        for part in glowing[1 : MOST_FIRES - 1]:  # the first has one, and two more are on the walls
            at = room.parts[part].matrix_world @ room.node_point(sockets[str(part.prop.details[0])])
            yield self._fire(f"{part.name}_Light", room.parts[part], at, self.atmosphere)

    def on_puzzle(self, room: Staged) -> Iterator[SceneLight]:
        """Yields the puzzle's spot. What is spread over the floor gets a second, from the entrance."""
        spot = puzzle_light(room)
        if spot is None:
            return
        is_lying = room.layout.view_pitch() > LYING_PITCH
        key = self._spot("Light_Puzzle", spot, LYING_STRENGTH if is_lying else UPRIGHT_STRENGTH)
        has_shadow = sum(not part.shell for part in room.parts) <= MOST_CASTERS
        yield SceneLight(key._replace(has_shadow=has_shadow), EVEN_SPOT | {"metadata/is_key": True})
        if room.layout.view_pitch() > SPREAD_PITCH:
            at = room.node_point(room.layout.entrance().location) + Vector((0, 0, FILL_HEIGHT))
            fill = PuzzleLight.aimed(at, spot.target, FILL_ANGLE)
            yield SceneLight(self._spot("Light_Puzzle_Fill", fill, FILL_STRENGTH), EVEN_SPOT)

    def _spot(self, name: str, place: PuzzleLight, strength: float) -> Lamp:
        energy = strength * self.atmosphere.exposure
        return _lamp(name, "SPOT", place.matrix, self.atmosphere.puzzle, energy, place.reach)._replace(
            angle=place.angle
        )

    def sun(self) -> SceneLight:
        turn = Euler((radians(90 - self.mood.sun_height), 0, radians(SUN_TURN))).to_matrix().to_4x4()
        lamp = Lamp("Sun", "SUN", _rows(turn), linear(self.mood.sun), self.mood.sun_strength, has_shadow=True)
        return SceneLight(lamp, {"metadata/is_local": True})


def _lamp(name: str, kind: str, matrix: Matrix, colour: str, energy: float, reach: float) -> Lamp:
    return Lamp(name, kind, _rows(matrix), linear(colour), energy, reach)


def _sky_of(outdoors: Outdoors, scene: SceneFile) -> dict[str, Value]:
    """Gives the properties with which the artist's World replaces the mood's sky."""
    sky = outdoors.sky
    if sky is None:
        return {}
    return {"panorama": scene.resource("Texture2D", sky.file_name), "panorama_energy": round(sky.strength, 4)}


def _properties_of(lamp: Lamp) -> dict[str, Value]:
    properties: dict[str, Value] = {
        "transform": transform(Matrix(lamp.matrix).normalized() @ FACE_DOWN),
        "light_color": _colour(lamp.colour),
        "light_energy": round(lamp.energy, 3),
        "shadow_enabled": lamp.has_shadow,
    }
    if lamp.kind == "POINT":
        properties |= {"omni_range": round(lamp.reach, 2), "omni_attenuation": 2.0}
    elif lamp.kind == "SPOT":
        properties |= {"spot_range": round(lamp.reach, 2), "spot_attenuation": 2.0, "spot_angle": round(lamp.angle, 1)}
    return properties


def _colour(colour: Colour) -> Call:
    return numbers("Color", (*Color(colour).from_scene_linear_to_srgb()[:], 1))


def _rows(matrix: Matrix) -> tuple[tuple[float, ...], ...]:
    return tuple(row[:] for row in matrix.row)
