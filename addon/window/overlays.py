"""Keeps the viewport's overlays from burying rooms.

A room has a hundred parts, each with a dashed line to its parent, and its lamps are drawn as wires.
So the first time that a screen shows a room, Relationship Lines and Extras are switched off in its views. Extras come
back as soon as the artist picks a lamp, a camera or an Empty of their own, which could not be seen without them.

A Clip Start that is still Blender's own is raised too, or from afar the joints of masonry flicker through its tiles.
"""

from collections.abc import Iterator
from math import isclose

import bpy
from bpy.app.handlers import persistent
from bpy.types import Object, Screen, SpaceView3D, View3DOverlay

from ..rooms.room import LEVEL, PUZZLE
from ..rooms.scene_index import PART

HIDES_EXTRAS = "puzzle_hides_extras"  # on a screen that was tidied: whether Extras are still off for that reason
BLENDERS_CLIP_START = 0.01
CLIP_START = 0.1


def tidy(screen: Screen | None) -> None:
    """Switches the overlays off, once for each screen, so that the artist's later choice stays."""
    if screen and not bpy.app.background and HIDES_EXTRAS not in screen:
        screen[HIDES_EXTRAS] = any(overlay.show_extras for overlay in _overlays(screen))
        for overlay in _overlays(screen):
            overlay.show_relationship_lines = False
            overlay.show_extras = False
        for space in _spaces(screen):
            if isclose(space.clip_start, BLENDERS_CLIP_START, rel_tol=1e-3):
                space.clip_start = CLIP_START


@persistent
def on_update(_: bpy.types.Scene, depsgraph: bpy.types.Depsgraph) -> None:
    if _needs_extras(depsgraph.view_layer.objects.active):
        for screen in bpy.data.screens:
            if screen.get(HIDES_EXTRAS):
                screen[HIDES_EXTRAS] = False
                for overlay in _overlays(screen):
                    overlay.show_extras = True


def _needs_extras(obj: Object | None) -> bool:
    if obj is None or not obj.select_get():
        return False
    is_own_empty = obj.type == "EMPTY" and not any(key in obj for key in (PUZZLE, LEVEL, PART))
    return is_own_empty or obj.type in ("LIGHT", "CAMERA", "LIGHT_PROBE", "LATTICE", "SPEAKER")


def _overlays(screen: Screen) -> Iterator[View3DOverlay]:
    return (space.overlay for space in _spaces(screen))


def _spaces(screen: Screen) -> Iterator[SpaceView3D]:
    return (area.spaces.active for area in screen.areas if isinstance(area.spaces.active, SpaceView3D))
