"""The camera, lights and settings with which previews are rendered. They leave nothing behind in an exported file."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from math import radians
from pathlib import Path
from typing import Any

import bpy
from bpy.types import Collection, Object, Scene

from ..common.quiet import quiet
from ..kit.geometry.paints import linear
from ..kit.meshes.materials import KEY
from ..kit.theme import Theme
from ..kit.themes import THEMES
from ..rooms.collider_names import collider_engine
from ..settings.preview import Preview
from .gpu import has_gpu

# Degrees from straight down and around, strength, and softness in degrees
SUNS = {"Key": (42, -32, 2.3, 14), "Fill": (62, 50, 0.7, 50)}
AMBIENT = 0.35
SAMPLES_WITHOUT_DENOISER = 6  # times as many, in the builds of Blender that lack it


class Studio:
    """The camera of a picture, and the changes to the scene that are undone once it is taken."""

    def __init__(self, camera: Object, undo: ExitStack) -> None:
        self.camera = camera
        self.undo = undo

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
def open_studio(collection: Collection, theme: str, options: Preview) -> Iterator[Studio]:
    """Yields a studio that lights the objects of this collection before a theme's backdrop."""
    scene = bpy.context.scene
    configure(scene, options)
    camera = bpy.data.objects.new("Preview", bpy.data.cameras.new("Preview"))
    rig = [camera, *(_sun(name, *values) for name, values in SUNS.items())]
    scene.world = _world(THEMES[theme])
    scene.camera = camera
    with ExitStack() as undo:
        undo.callback(bpy.data.batch_remove, [*rig, *(obj.data for obj in rig), scene.world])
        for obj in rig:
            scene.collection.objects.link(obj)
        scene.view_layers[0].update()
        studio = Studio(camera, undo)
        studio.hide(obj for obj in collection.objects if collider_engine(obj.name))
        for material in bpy.data.materials:
            if KEY in material and scene.cycles.use_denoising:  # the few samples are better spent on the lamps
                studio.set(material.cycles, emission_sampling="NONE")
        yield studio


def _sun(name: str, tilt: float, turn: float, strength: float, softness: float) -> Object:
    sun = bpy.data.lights.new(name, "SUN")
    assert isinstance(sun, bpy.types.SunLight)
    sun.energy = strength
    sun.angle = radians(softness)
    obj = bpy.data.objects.new(name, sun)
    obj.rotation_euler = (radians(tilt), 0, radians(turn))
    return obj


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


def _world(theme: Theme) -> bpy.types.World:
    """Returns a world that gives an even light, with the theme's backdrop for the camera."""
    world = bpy.data.worlds.new("Preview")
    if not world.node_tree:
        world.use_nodes = True
    tree: Any = world.node_tree
    background = next(node for node in tree.nodes if node.type == "BACKGROUND")
    path = tree.nodes.new("ShaderNodeLightPath")
    mix = tree.nodes.new("ShaderNodeMixRGB")
    mix.inputs[1].default_value = (AMBIENT * 0.9, AMBIENT * 0.97, AMBIENT * 1.15, 1)
    mix.inputs[2].default_value = (*(share + 0.012 for share in linear(theme.backdrop)), 1)
    world.color = mix.inputs[2].default_value[:3]  # for Workbench
    tree.links.new(path.outputs[0], mix.inputs[0])
    tree.links.new(mix.outputs[0], background.inputs[0])
    return world
