"""Renders a room with a camera and lights of its own. Cycles on the CPU needs no GPU and no display."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from math import radians
from pathlib import Path
from typing import Any

import bpy
import numpy as np
from bpy.types import Camera, Collection, Object, Scene
from mathutils import Euler, Vector

from ...solver_core.errors import WorkerError
from ...solver_core.progress import OnProgress
from ...solver_core.workers.job import Job
from ..kit.meshing import Floats
from ..kit.themes import THEMES, Theme, linear
from ..options.look import Preview
from .blender_workers import blender
from .names import collider_engine
from .quiet import quiet
from .staged import Staged

YAW = 14  # degrees to the right of straight on
LENS, SENSOR = 50, 36
MARGIN = 1.14
# Degrees from straight down and around, strength, and softness in degrees
SUNS = {"Key": (42, -32, 2.3, 14), "Fill": (62, 50, 0.7, 50)}
AMBIENT = 0.35
MOST_HIDDEN = 0.25  # the share of the puzzle that one wall or piece of dressing may hide
MOST_TESTED = 100  # of the puzzle's parts, for being hidden
THUMBNAIL = 256  # the side of an asset's preview


def usable(options: Preview) -> Preview:
    """Without a GPU driver the other engines abort the process, so they are tried in one that can be spared."""
    if options.preview_engine != "cycles":
        try:
            with Job(partial(_try, options), blender()) as job:
                job.wait()
        except WorkerError:
            return replace(options, preview_engine="cycles")
    return options


def _try(options: Preview, _: OnProgress) -> Iterator[None]:
    _configure(bpy.context.scene, replace(options, preview_width=16, preview_height=16, samples=1))
    bpy.ops.render.render()
    yield None


def thumbnail_of(options: Preview) -> Preview:
    return replace(options, preview_width=THUMBNAIL, preview_height=THUMBNAIL)


def render(staged: Staged, options: Preview, path: Path) -> None:
    shown = set(staged.layout.subject())
    subject = [obj for part, obj in staged.parts.items() if part.name in shown] or [staged.room.root]

    def aim(camera: Object, lens: Camera) -> list[Object]:
        _aim(camera, lens, subject, staged.layout.view_pitch(), options.preview_width / options.preview_height)
        needed = {obj for part, obj in staged.parts.items() if not part.shell}
        in_the_way = _blocking(camera.location, subject, set(staged.collection.objects) - needed)
        in_the_way += [obj for part, obj in staged.parts.items() if part.cutaway and obj.type != "LIGHT"]
        if not staged.room.look.shell:  # without its wall, a door at the edge of the frame would float
            in_the_way += [obj for obj in staged.parts.values() if obj not in subject]
        return in_the_way

    render_with(aim, staged.collection, staged.room.look.theme, options, path)


def render_with(
    aim: Callable[[Object, Camera], list[Object]], collection: Collection, theme: str, options: Preview, path: Path
) -> None:
    """`aim` places the camera, and returns the objects that must be left out."""
    scene = bpy.context.scene
    _configure(scene, options)
    lens = bpy.data.cameras.new("Preview")
    suns = [bpy.data.lights.new(name, "SUN") for name in SUNS]
    rig = [bpy.data.objects.new(data.name, data) for data in (lens, *suns)]
    scene.world, scene.camera = _world(THEMES[theme]), rig[0]
    in_the_way = []
    try:
        for obj, sun, (tilt, turn, strength, softness) in zip(rig[1:], suns, SUNS.values()):
            assert isinstance(sun, bpy.types.SunLight)
            obj.rotation_euler = (radians(tilt), 0, radians(turn))
            sun.energy, sun.angle = strength, radians(softness)
        for obj in rig:
            scene.collection.objects.link(obj)
        scene.view_layers[0].update()
        colliders = [obj for obj in collection.objects if collider_engine(obj.name)]
        in_the_way = [obj for obj in aim(rig[0], lens) + colliders if not obj.hide_render]
        for obj in in_the_way:
            obj.hide_render = True
        with quiet():
            bpy.ops.render.render(scene=scene.name)
            result = next(image for image in bpy.data.images if image.type == "RENDER_RESULT")
            result.save_render(str(path), scene=scene)
    finally:
        for obj in in_the_way:
            obj.hide_render = False
        bpy.data.batch_remove([*rig, lens, *suns, scene.world])


def _blocking(eye: Vector, subject: Sequence[Object], others: Iterable[Object]) -> list[Object]:
    """Such as a ceiling or a fourth wall."""

    def hides(obj: Object, part: Object) -> bool:
        to_local = obj.matrix_world.inverted_safe()
        start = to_local @ eye
        way = to_local @ part.matrix_world @ Vector(np.mean(part.bound_box, axis=0).tolist()) - start
        hit: Any = obj.ray_cast(start, way.normalized(), distance=way.length)
        return bool(hit[0])

    meshes = (obj for obj in others if obj.type == "MESH" and obj.dimensions.length)
    sample = subject[:: 1 + len(subject) // MOST_TESTED]
    return [obj for obj in meshes if sum(hides(obj, part) for part in sample) > MOST_HIDDEN * len(sample)]


def _configure(scene: Scene, options: Preview) -> None:
    import _cycles  # type: ignore[import-not-found]

    settings: Any = scene.render  # the stubs know neither Cycles nor the view transforms
    view: Any = scene.view_settings
    cycles = scene.cycles
    eevee = "BLENDER_EEVEE_NEXT" if bpy.app.version < (5,) else "BLENDER_EEVEE"
    settings.engine = {"cycles": "CYCLES", "eevee": eevee, "workbench": "BLENDER_WORKBENCH"}[options.preview_engine]
    cycles.device, scene.eevee.taa_render_samples = "CPU", options.samples
    scene.display.shading.show_cavity = True
    settings.resolution_x, settings.resolution_y = options.preview_width, options.preview_height
    settings.resolution_percentage, settings.film_transparent = 100, options.transparent
    settings.image_settings.file_format = "PNG"
    settings.image_settings.color_mode = "RGBA" if options.transparent else "RGB"
    for name in dir(settings):
        if name.startswith("use_stamp"):  # a picture that ships must not carry file paths and the machine's name
            setattr(settings, name, False)
    cycles.use_denoising = _cycles.with_openimagedenoise  # some builds lack it, and need more samples instead
    cycles.samples = options.samples * (1 if cycles.use_denoising else 4)
    cycles.denoising_prefilter, cycles.denoising_quality = "FAST", "FAST"
    cycles.max_bounces, cycles.sample_clamp_indirect, cycles.use_light_tree = 2, 3, False
    cycles.caustics_reflective = cycles.caustics_refractive = False
    with suppress(TypeError):  # a studio's own colour management lacks it, and has a default of its choosing
        view.view_transform = "Khronos PBR Neutral"  # keeps the paints' hues, as game engines do


def _world(theme: Theme) -> bpy.types.World:
    """An even light, with the theme's backdrop for the camera."""
    world = bpy.data.worlds.new("Preview")
    if not world.node_tree:
        world.use_nodes = True
    tree: Any = world.node_tree
    background = next(node for node in tree.nodes if node.type == "BACKGROUND")
    path, mix = tree.nodes.new("ShaderNodeLightPath"), tree.nodes.new("ShaderNodeMixRGB")
    mix.inputs[1].default_value = (AMBIENT * 0.9, AMBIENT * 0.97, AMBIENT * 1.15, 1)
    mix.inputs[2].default_value = (*(share + 0.012 for share in linear(theme.backdrop)), 1)
    world.color = mix.inputs[2].default_value[:3]  # for Workbench
    tree.links.new(path.outputs[0], mix.inputs[0])
    tree.links.new(mix.outputs[0], background.inputs[0])
    return world


def _aim(camera: Object, lens: bpy.types.Camera, subject: Iterable[Object], pitch: float, aspect: float) -> None:
    """Comes as close as it can with every corner of the subject in the frame."""
    rotation = Euler((radians(90 - pitch), 0, radians(YAW)))
    to_view = rotation.to_matrix().transposed()
    corners = np.array([to_view @ (obj.matrix_world @ Vector(at)) for obj in subject for at in obj.bound_box])
    slope = SENSOR / 2 / LENS / MARGIN
    centre, distance = [], []
    for axis, tangent in enumerate((slope, slope / aspect)):  # where the two sides of the view touch the subject
        high, low = ((sign * corners[:, axis] + tangent * corners[:, 2]).max() for sign in (1, -1))
        centre.append((high - low) / 2)
        distance.append((high + low) / 2 / tangent)
    camera.location, camera.rotation_euler = rotation.to_matrix() @ Vector((*centre, max(distance))), rotation
    lens.lens, lens.sensor_width, lens.sensor_fit = LENS, SENSOR, "HORIZONTAL"
    lens.clip_end = 4 * (max(distance) - corners[:, 2].min()) + 100


def pixels_of(path: Path, width: int, height: int) -> Floats:
    """A picture, scaled to fit that size: rows of RGBA from the bottom up."""
    image = bpy.data.images.load(str(path))
    try:
        ratio = min(width / image.size[0], height / image.size[1])
        image.scale(*(max(1, round(side * ratio)) for side in image.size))
        pixels = np.empty((image.size[1], image.size[0], 4), np.float32)
        image.pixels.foreach_get(pixels.ravel())  # type: ignore[attr-defined]
        return pixels
    finally:
        bpy.data.images.remove(image)
