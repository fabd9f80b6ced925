"""Making a kit to start from, and loading one from a file."""

from functools import partial
from pathlib import Path
from typing import Any

import bpy
from bpy.types import Collection, Scene

from ...solver_core.errors import FileError, InputError
from .checksums import store_checksum
from .custom_kit import IS_KIT, props_in
from .materials import material
from .meshing import mesh_of
from .props import SLOTS, Prop, build_model
from .themes import THEMES

ROW_LENGTH, GAP = 16, 0.6


def new_kit(scene: Scene, theme: str) -> Collection:
    """A copy of every built-in prop, laid out on the floor to the left of the 3D cursor."""
    kit = bpy.data.collections.new("Puzzle Kit")
    kit[IS_KIT], kit.hide_render = True, True
    x = y = row_depth = 0.0
    for slot in SLOTS:
        model = build_model(Prop(slot), THEMES[theme])
        (left, right), (front, back) = ((min(along), max(along)) for along in list(zip(*model.points))[:2])
        if x + right - left > ROW_LENGTH:
            x, y, row_depth = 0, y + row_depth + 2 * GAP, 0
        model.labels.clear()  # a room stamps its own
        mesh = mesh_of(model, slot, partial(material, theme))
        store_checksum(mesh, f"kit_{slot}")
        obj = bpy.data.objects.new(slot, mesh)
        obj.location, obj.show_name = scene.cursor.location, True
        obj.location.x += x - left - ROW_LENGTH - 10
        obj.location.y += y - front
        kit.objects.link(obj)
        x, row_depth = x + right - left + GAP, max(row_depth, back - front)
    scene.collection.children.link(kit)
    return kit


def link_kit(path: Path, name: str | None = None) -> Collection:
    """The collection of that name, or else the file's only kit."""
    libraries: Any = bpy.data.libraries
    try:
        with libraries.load(str(path.resolve()), link=True) as (available, wanted):
            wanted.collections = [each for each in available.collections if name in (None, each)]
    except OSError:
        raise FileError(f"{path}: {'it is not a .blend file' if path.exists() else 'there is no such file'}") from None
    kits = [each for each in wanted.collections if props_in(each)]
    outermost = [each for each in kits if not any(each in other.children_recursive for other in kits)]
    kits = [each for each in kits if IS_KIT in each] or outermost
    if not kits:
        which = f"no collection of its own{f' called {name}' if name else ''}"
        raise InputError(f"{path}: {which} has an object named after a slot; if it links its kit, give that library")
    if len(kits) > 1:
        raise InputError(f"{path}: it has the kits {', '.join(each.name for each in kits)}; choose with --kit-name")
    found: Collection = kits[0]
    return found
