"""Tracing as work that leaves the window live. Only a source that takes longer than starting a Blender needs this."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from math import prod
from pathlib import Path

import bpy
from bpy.types import ID, Context, Object

from ..export.blender_workers import blender, in_another_blender
from ..export.from_window import copy_scene
from ..shapes.elsewhere import tracing_objects, tracing_picture
from ..shapes.figure import InsideBy
from ..shapes.objects import View
from ..shapes.picture_header import checked_header
from ..shapes.sizing import SizeLimit
from ..shapes.traced import TracedShape
from ..shapes.triangles import drawn_meshes
from ..shapes.unlit import plain_colour
from .work import Outcome, Work

UseShape = Callable[[Context, TracedShape], Outcome]
QUICK_CORNERS = 50_000  # of a model's faces
QUICK_PIXELS = 1500**2
HEADER_BYTES = 2**20
SIMULATIONS = {"CLOTH", "SOFT_BODY", "DYNAMIC_PAINT", "FLUID", "PARTICLE_SYSTEM"}  # types of modifier


def is_slow_picture(path: Path) -> bool:
    """Returns whether a picture has so many pixels that the window would wait for it."""
    with path.open("rb") as file:
        return abs(prod(checked_header(file.read(HEADER_BYTES)).sides)) > QUICK_PIXELS


def is_slow_model(objects: Sequence[Object]) -> bool:
    """Returns whether objects have many faces or colours to bake, and would look the same in a copy of the scene."""
    if any(image.is_dirty for image in bpy.data.images) or any(obj.library for obj in objects):
        return False
    corners = 0
    for drawn in drawn_meshes(objects):
        corners += len(drawn.mesh.loops)
        if corners > QUICK_CORNERS or any(each and plain_colour(each) is None for each in drawn.materials()):
            return not any(map(_may_differ_in_a_copy, _with_what_they_use(objects)))
    return False


def _with_what_they_use(objects: Sequence[Object]) -> list[ID]:
    """Lists objects with their parents, data, materials, and all else that these point at in turn."""
    used = defaultdict(list)
    for block, users in bpy.data.user_map().items():
        for user in users:
            used[user].append(block)
    found: list[ID] = list(objects)
    seen = set(found)
    for block in found:
        new = set(used[block]) - seen
        seen |= new
        found += new
    return found


def _may_differ_in_a_copy(block: ID) -> bool:
    """Returns whether a data-block has keys, drivers or a simulation.

    Another Blender would drop a pose that is not keyed yet, run no Python in a driver, and lack the simulation's cache.
    """
    if any(getattr(owner, "animation_data", None) for owner in (block, getattr(block, "node_tree", None))):
        return True
    if not isinstance(block, Object):
        return False
    is_simulated = any(each.type in SIMULATIONS or getattr(each, "bakes", None) for each in block.modifiers)
    return is_simulated or block.rigid_body is not None


def trace_picture(path: Path, limit: SizeLimit, by: InsideBy, use: UseShape) -> Work:
    """Returns the work of tracing a picture's file in another Blender."""
    task = partial(in_another_blender, blender(), partial(tracing_picture, path.resolve(), limit, by))
    return Work(task, lambda context, results: use(context, results[0]), quick_to_try=False)


def trace_objects(context: Context, objects: Sequence[Object], limit: SizeLimit, view: View, use: UseShape) -> Work:
    """Returns the work of tracing objects in another Blender."""
    scratch, copy = copy_scene(context)
    place = context.scene.name, context.view_layer.name
    tracing = partial(tracing_objects, copy, place, [obj.name for obj in objects], limit, view)

    def apply(context: Context, results: list[TracedShape]) -> Outcome:
        scratch.cleanup()  # or when this function is dropped, if there are no results
        return use(context, results[0])

    return Work(partial(in_another_blender, blender(), tracing), apply, quick_to_try=False)
