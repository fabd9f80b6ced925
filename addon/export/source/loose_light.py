"""Finds the artist's World, and the lamps that they have put in a scene without attaching them to anything."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import bpy
import numpy as np
from bpy.types import Object, Scene, World
from mathutils import Euler, Matrix, Vector

from ...kit.meshes.meshing import Floats
from ...render.cameras import standing_in
from ...render.images import pixels_of, png_of
from ...render.studio import render_scene
from ...rooms.level import levels_in
from ...rooms.room import Room
from ...rooms.scene_index import SceneIndex, world_matrix
from ..materials.lamps import lamp_of
from ..materials.nodes import source_of, tree_of, value_of
from ..outdoors import Lamp, Outdoors, Sky

FACTORY_LAMP = Vector((4.076, 1.005, 5.904))  # a new file has one here, which nobody has aimed
FACTORY_GREY = 0.0509  # of a new file's World
PANORAMA = (1024, 512)
UNCLIPPED = 98  # the percentage of a sky that its picture holds at full brightness; a sun is far beyond the rest


class LooseLight:
    """The World and the loose lamps of one scene."""

    def __init__(self, scene_index: SceneIndex) -> None:
        self._scene_index = scene_index
        scene = scene_index.scene
        self.world = scene.world if scene.world and not _is_factory_world(scene.world) else None
        self._lamps = _loose_lamps(scene_index)
        self._sky: Sky | None = None

    def lamps_on(self, room: Room) -> list[Object]:
        """Lists the suns, and the lamps that stand in a room."""
        if not self._lamps:
            return []
        inside = standing_in(room, self._lamps) if room in self._scene_index.rooms else []
        return [obj for obj in self._lamps if _is_sun(obj) or obj in inside]

    def lamps_between_rooms(self) -> list[Object]:
        """Lists the lamps that no room takes."""
        taken = {obj for room in self._scene_index.rooms for obj in self.lamps_on(room)}
        return [obj for obj in self._lamps if obj not in taken]

    def outdoors_of(self, room: Room) -> Outdoors:
        if self.world and not self._sky:
            self._sky = _sky_of(self.world)
        to_room = world_matrix(room.root).inverted_safe()
        if to_room.is_negative:  # a mirrored room is exported with mirrored meshes
            to_room.row[0].negate()
        return Outdoors(self._sky, seen_from(to_room, self.lamps_on(room)))


def seen_from(to_local: Matrix, lamps: list[Object]) -> tuple[Lamp, ...]:
    """Describes lamps in the space to which this matrix leads from the world."""
    return tuple(lamp_of(obj, to_local @ world_matrix(obj), []) for obj in lamps)


def _is_sun(obj: Object) -> bool:
    return isinstance(obj.data, bpy.types.SunLight)


def _loose_lamps(scene_index: SceneIndex) -> list[Object]:
    """Lists the lamps that render, and that belong to no room or level."""
    scene = scene_index.scene
    lamps = {obj for obj in scene.objects if obj.type == "LIGHT" and not obj.hide_render}
    for structure in (*scene_index.rooms, *levels_in(scene)):
        lamps.difference_update(scene_index.members(structure).objects)
    shown = (obj for obj in lamps if any(not each.hide_render for each in obj.users_collection))
    placed = (obj for obj in shown if _is_sun(obj) or (obj.location - FACTORY_LAMP).length > 0.01)
    in_a_layer = (obj for obj in placed if any(obj.name in layer.objects for layer in scene.view_layers))
    return sorted(in_a_layer, key=lambda obj: obj.name_full)


def _is_factory_world(world: World) -> bool:
    tree: Any = tree_of(world)
    output = tree.get_output_node("CYCLES") if tree else None
    shader = source_of(output.inputs["Surface"]) if output else None
    if shader is None:
        return bool(tree) or np.allclose(world.color[:], FACTORY_GREY, atol=0.002)
    if shader.type != "BACKGROUND" or any(socket.is_linked for socket in shader.inputs):
        return False
    colour = np.multiply(value_of(shader.inputs["Color"])[:3], value_of(shader.inputs["Strength"]))
    return np.allclose(colour, FACTORY_GREY, atol=0.002)


def _sky_of(world: World) -> Sky:
    """Renders a World in all directions."""
    scene = _panorama_scene(world)
    with TemporaryDirectory(prefix="puzzle-rooms-") as scratch:
        path = Path(scratch, "sky.exr")
        render_scene(scene)
        next(image for image in bpy.data.images if image.type == "RENDER_RESULT").save_render(str(path), scene=scene)
        light = np.nan_to_num(pixels_of(path, *PANORAMA)[..., :3])
    bpy.data.batch_remove([scene.camera.data, scene.camera, scene])
    strength = max(1, float(np.percentile(light.max(axis=2), UNCLIPPED)))
    return Sky(png_of(_to_srgb((light / strength).clip(0, 1))), strength)


def _panorama_scene(world: World) -> Scene:
    scene = bpy.data.scenes.new("Sky")
    lens: Any = bpy.data.cameras.new("Sky")
    lens.type = "PANO"
    lens.panorama_type = "EQUIRECTANGULAR"
    scene.camera = bpy.data.objects.new("Sky", lens)
    scene.camera.rotation_euler = Euler((np.pi / 2, 0, np.pi))  # Godot has the picture's seam straight ahead
    scene.collection.objects.link(scene.camera)
    scene.world = world
    settings: Any = scene.render
    settings.engine = "CYCLES"
    settings.resolution_x, settings.resolution_y = PANORAMA
    settings.resolution_percentage = 100
    settings.image_settings.file_format = "OPEN_EXR"
    scene.cycles.samples = 1
    scene.cycles.use_denoising = False
    return scene


def _to_srgb(light: Floats) -> Floats:
    encoded: Floats = np.where(light < 0.0031308, 12.92 * light, 1.055 * light ** (1 / 2.4) - 0.055)
    return encoded.astype(np.float32)
