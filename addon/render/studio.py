"""The camera, lights and settings with which previews are rendered. They leave nothing behind in an exported file."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from math import pi, radians
from pathlib import Path
from typing import Any

import bpy
from bpy.types import Collection, Object, Scene

from ..common.quiet import quiet
from ..kit.atmosphere import MOODS, SUN_TURN
from ..kit.geometry.paints import linear
from ..kit.meshes.checksums import seems_untouched
from ..kit.meshes.materials import KEY
from ..kit.theme import Theme
from ..kit.themes import THEMES
from ..rooms.collider_names import collider_engine
from ..settings.preview import Preview
from .gpu import has_gpu
from .puzzle_light import PuzzleLight

KEY_SUN = 2.1  # watts for each unit of a mood's sun
FILL_SUN = 1.2  # watts for each unit of its ambient light
LEAST_SUN_HEIGHT = 35  # degrees; walls would shade the puzzle from a lower sun
AMBIENT = 1.1
AMBIENT_INDOORS = 2.0  # where it comes only from above
PUZZLE_STRENGTH = 0.8  # as in Godot; the sun stands in for some of it
LAMP_SHARE = 0.65  # of their watts, so that the walls beside them are not brighter than the puzzle
LAMP_WHITENING = 0.12
SAMPLES_WITHOUT_DENOISER = 6  # times as many, in the builds of Blender that lack it


class Studio:
    """The camera of a picture, and the changes to the scene that are undone once it is taken."""

    def __init__(self, theme: Theme, mood: str, undo: ExitStack) -> None:
        self.undo = undo
        self._atmosphere = theme.atmosphere
        self._mood = MOODS[mood]
        self._shade = linear(theme.atmosphere.shade[mood])
        self._is_indoors = False
        self.camera = self._add(bpy.data.cameras.new("Preview"))
        height = max(LEAST_SUN_HEIGHT, self._mood.sun_height)
        self._suns = [
            self._add_sun(linear(self._mood.sun), KEY_SUN * self._mood.sun_strength, height, SUN_TURN, softness=14),
            self._add_sun(self._shade, FILL_SUN * self._mood.ambient, 28, 50, softness=50),
        ]
        world, self._ambient = _world(theme)
        undo.callback(bpy.data.worlds.remove, world)
        self._set_ambient(AMBIENT)
        bpy.context.scene.world = world
        bpy.context.scene.camera = self.camera

    def _add(self, data: Any) -> Object:
        obj: Object = bpy.data.objects.new(data.name, data)
        self.undo.callback(bpy.data.batch_remove, [obj, data])
        bpy.context.scene.collection.objects.link(obj)
        return obj

    def _add_sun(self, colour: Sequence[float], watts: float, height: float, turn: float, softness: float) -> Object:
        """Adds a sun. The angles are in degrees."""
        sun: Any = bpy.data.lights.new("Preview Sun", "SUN")
        sun.color = colour
        sun.energy = watts
        sun.angle = radians(softness)
        obj = self._add(sun)
        obj.rotation_euler = (radians(90 - height), 0, radians(turn))
        return obj

    def _set_ambient(self, strength: float) -> None:
        self._ambient.default_value = (*(strength * self._mood.ambient * share for share in self._shade), 1)

    def light_as_indoors(self, shell: Iterable[Object]) -> None:
        """Takes the suns away. These ceilings and walls are seen, but let the ambient light in."""
        self._is_indoors = True
        self.hide(self._suns)
        self._set_ambient(AMBIENT_INDOORS * self._atmosphere.exposure)
        for obj in shell:
            self.set(obj, visible_shadow=False, visible_diffuse=False)

    def light_puzzle(self, place: PuzzleLight, share: float = 1) -> None:
        strength = share * PUZZLE_STRENGTH * (1 if self._is_indoors else 1 - 0.7 * self._mood.sun_strength)
        spot: Any = bpy.data.lights.new("Preview Spot", "SPOT")
        spot.color = linear(self._atmosphere.puzzle)
        spot.energy = strength * (2 * pi * place.distance) ** 2
        spot.spot_size = radians(2 * place.angle)
        spot.spot_blend = 0.35
        spot.shadow_soft_size = 0.25
        self._add(spot).matrix_world = place.matrix

    def tint_lamps(self, objects: Iterable[Object]) -> None:
        """Gives the built-in lamps that nobody has edited the colours and strengths of the mood."""
        lamps: dict[Any, Object] = {obj.data: obj for obj in objects if obj.type == "LIGHT"}
        for light, obj in lamps.items():
            if not seems_untouched(light):
                continue
            if "Ceiling_Lamp" in obj.name:
                self._tint(light, self._atmosphere.ceiling_lamps, self._mood.ceiling_lamps)
            else:
                self._tint(light, self._atmosphere.fires, self._mood.fires)

    def _tint(self, light: Any, colour: str, strength: float) -> None:
        self.undo.callback(setattr, light, "color", light.color[:])
        light.color = [share + (1 - share) * LAMP_WHITENING for share in linear(colour)]
        self.set(light, energy=light.energy * strength * LAMP_SHARE)

    def set(self, owner: object, **values: object) -> None:
        """Sets attributes until the studio closes."""
        for name, value in values.items():
            self.undo.callback(setattr, owner, name, getattr(owner, name))
            setattr(owner, name, value)

    def hide(self, objects: Iterable[Object]) -> None:
        for obj in objects:
            self.set(obj, hide_render=True)

    def save_picture(self, path: Path) -> None:
        render_scene(bpy.context.scene)
        result = next(image for image in bpy.data.images if image.type == "RENDER_RESULT")
        with quiet():
            result.save_render(str(path), scene=bpy.context.scene)


@contextmanager
def open_studio(collection: Collection, theme: str, options: Preview, mood: str = "day") -> Iterator[Studio]:
    """Yields a studio that lights the objects of this collection in a mood, before a theme's backdrop."""
    scene = bpy.context.scene
    configure(scene, options)
    with ExitStack() as undo:
        studio = Studio(THEMES[theme], mood, undo)
        scene.view_layers[0].update()
        studio.tint_lamps(collection.objects)
        studio.hide(obj for obj in collection.objects if collider_engine(obj.name))
        for material in bpy.data.materials:
            if KEY in material and scene.cycles.use_denoising:  # the few samples are better spent on the lamps
                studio.set(material.cycles, emission_sampling="NONE")
        yield studio


def render_scene(scene: Scene, animation: bool = False) -> None:
    """Renders the scene. If the GPU fails, as when its memory is too small, the CPU takes over."""
    try:
        with quiet():
            bpy.ops.render.render(animation=animation, scene=scene.name)
    except RuntimeError:
        if scene.cycles.device == "CPU":
            raise
        scene.cycles.device = "CPU"
        scene.cycles.denoising_use_gpu = False
        render_scene(scene, animation)


def configure(scene: Scene, options: Preview) -> None:
    """Gives a scene the render settings of a preview."""
    settings: Any = scene.render  # the stubs know neither Cycles nor the view transforms
    eevee = "BLENDER_EEVEE_NEXT" if bpy.app.version < (5,) else "BLENDER_EEVEE"
    settings.engine = {"cycles": "CYCLES", "eevee": eevee, "workbench": "BLENDER_WORKBENCH"}[options.preview_engine]
    scene.eevee.taa_render_samples = options.samples
    scene.display.shading.show_cavity = True
    _configure_cycles(scene.cycles, options)
    _configure_picture(settings, options)
    view: Any = scene.view_settings
    with suppress(TypeError):  # a studio's own colour management lacks it, and has a default of its choosing
        view.view_transform = "Khronos PBR Neutral"  # keeps the paints' hues, as game engines do


def _configure_cycles(cycles: Any, options: Preview) -> None:
    import _cycles  # type: ignore[import-not-found]

    on_gpu = options.preview_engine == "cycles" and options.gpu and has_gpu()
    cycles.device = "GPU" if on_gpu else "CPU"
    cycles.denoising_use_gpu = on_gpu
    cycles.use_denoising = _cycles.with_openimagedenoise
    cycles.samples = options.samples if cycles.use_denoising else options.samples * SAMPLES_WITHOUT_DENOISER
    cycles.denoising_prefilter = "FAST"
    cycles.denoising_quality = "BALANCED"
    cycles.max_bounces = 2
    cycles.sample_clamp_indirect = 3
    cycles.use_light_tree = False
    cycles.use_adaptive_sampling = False
    cycles.caustics_reflective = False
    cycles.caustics_refractive = False


def _configure_picture(settings: Any, options: Preview) -> None:
    settings.resolution_x = options.preview_width
    settings.resolution_y = options.preview_height
    settings.resolution_percentage = 100
    settings.film_transparent = options.transparent
    settings.image_settings.file_format = "PNG"
    settings.image_settings.color_mode = "RGBA" if options.transparent else "RGB"
    for name in dir(settings):
        if name.startswith("use_stamp"):  # a picture that ships must not carry file paths and the machine's name
            setattr(settings, name, False)


def _world(theme: Theme) -> tuple[bpy.types.World, Any]:
    """Returns a world that shows the camera the theme's backdrop, and the socket for the even light that it gives."""
    world = bpy.data.worlds.new("Preview")
    if not world.node_tree:
        world.use_nodes = True
    tree: Any = world.node_tree
    background = next(node for node in tree.nodes if node.type == "BACKGROUND")
    path = tree.nodes.new("ShaderNodeLightPath")
    mix = tree.nodes.new("ShaderNodeMixRGB")
    mix.inputs[2].default_value = (*(share + 0.012 for share in linear(theme.backdrop)), 1)
    world.color = mix.inputs[2].default_value[:3]  # for Workbench
    tree.links.new(path.outputs[0], mix.inputs[0])
    tree.links.new(mix.outputs[0], background.inputs[0])
    return world, mix.inputs[1]
