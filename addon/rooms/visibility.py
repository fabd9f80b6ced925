"""Which objects reach an export, and so are there for a player to meet."""

from collections.abc import Iterable

import bpy
from bpy.types import Object, ViewLayer

from .collider_names import names_a_collider
from .scene_index import ROLE, RoomObjects
from .solid import SOLID


class Visibility:
    """What the file's collections and view layers leave out of renders."""

    def __init__(self) -> None:
        scenes = (scene for scene in bpy.data.scenes if not scene.library)
        self._views = [shown_in(layer) for scene in scenes for layer in scene.view_layers]
        self._cutters = cutters_of(bpy.data.objects)

    def hidden(self, members: RoomObjects) -> set[Object]:
        """Returns what no view layer shows with its root. A Boolean's cutter is hidden if any one hides it."""
        views = [view for view in self._views if members.root in view]
        missing = {obj for view in views for obj in members.objects if obj not in view}
        return {obj for obj in missing if obj in self._cutters or not any(obj in view for view in views)}


def shown_in(view_layer: ViewLayer) -> set[Object]:
    layers = [view_layer.layer_collection]
    shown = set[Object]()
    for layer in layers:
        shown.update(layer.collection.objects)
        layers += [child for child in layer.children if not (child.exclude or child.collection.hide_render)]
    return shown


def cutters_of(objects: Iterable[Object]) -> set[Object]:
    found = set[Object]()
    for modifier in (modifier for obj in objects for modifier in obj.modifiers):
        if isinstance(modifier, bpy.types.BooleanModifier):
            found.update(modifier.collection.all_objects if modifier.collection else (), [modifier.object])
    return found - {None}


def is_left_out(obj: Object, is_hidden: bool = False) -> bool:
    """Whether an export lacks an object. A collider is not meant to be seen, so hiding does not remove it."""
    return (is_hidden or obj.hide_render) and ROLE not in obj and not (names_a_collider(obj.name) or obj.get(SOLID))
