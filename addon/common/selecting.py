"""Selects objects for an operator that acts on the selection."""

from collections.abc import Iterable

import bpy
from bpy.types import Object


def select_only(objects: Iterable[Object]) -> None:
    """Selects these objects and no others. The first by name becomes active."""
    layer = bpy.context.view_layer
    chosen = set(objects)
    layer.update()
    for obj in layer.objects:
        obj.select_set(obj in chosen)
    layer.objects.active = min(chosen, key=lambda obj: obj.name)
