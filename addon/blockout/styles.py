"""The style in which each of the artist's meshes is themed, and how it follows the rooms of its level.

Meshes that touch are one building. A building has one theme, and follows the room that is nearest to its middle.
"""

import json
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import bpy
import numpy as np
from bpy.types import Collection, Object
from mathutils import Vector

from ...solver_core.errors import InputError
from ...solver_core.fields import Json
from ..layouts.modes import with_theme
from ..rooms.bounds import corners_around
from ..rooms.building.placement import metre_in
from ..rooms.level import levels_in
from ..rooms.nearest import RoomFinder, theme_at
from ..rooms.room import Room, Style, room_of
from ..rooms.scene_index import SceneIndex, world_matrix
from ..settings.look import Look
from .covers import can_be_themed

STYLE = "puzzle_cover_style"  # on the objects that hold a cover's tiles, as JSON
FOLLOWED = ("theme", "dressing", "variation")  # the settings of a look that shape a cover
KIT = "kit"
TOUCH = 0.1  # metres


class CoverStyle(NamedTuple):
    """How a mesh is themed, and whether it gets lamps and dressing."""

    look: Look = Look()
    kit: Collection | None = None
    has_lamps: bool = False
    has_dressing: bool = False

    @property
    def furnished_look(self) -> Look:
        """The look with the amount of dressing that the mesh gets."""
        amount = self.look.dressing.replace("none", "light") if self.has_dressing else "none"
        return replace(self.look, dressing=amount)

    def text(self) -> str:
        look = {name: getattr(self.look, name) for name in FOLLOWED}
        return json.dumps([look, self.kit.name_full if self.kit else "", self.has_lamps, self.has_dressing])


def chosen_styles(objects: Sequence[Object], style: CoverStyle, scene_index: SceneIndex) -> dict[Object, CoverStyle]:
    """Gives these meshes a style. In place of `mixed`, each building takes the theme of its room."""
    styles: dict[Object, CoverStyle] = {}
    for middle, building in _buildings(objects, metre_in(scene_index.scene)):
        look = replace(style.look, theme=theme_at(middle, style.look, scene_index))
        styles |= dict.fromkeys(building, style._replace(look=look))
    return styles


def following(
    restyled: Container[Room], chosen: Style, names: Container[str], scene_index: SceneIndex
) -> dict[Object, CoverStyle]:
    """Gives the themed meshes of restyled rooms the named settings of a style, where "kit" names its kit.

    It leaves out those that would look the same.
    """
    values: Json = {name: getattr(chosen.look, name) for name in FOLLOWED if name in names}
    skins = (obj for obj in scene_index.scene.objects if STYLE in obj and obj.parent and can_be_themed(obj.parent))
    stored = {skin.parent: skin[STYLE] for skin in skins}
    kits = {each.name_full: each for each in bpy.data.collections}
    styles = {}
    for obj, room in _rooms_of(list(stored), scene_index).items():
        old = _read_style(stored[obj], kits, room)
        if old is None:
            continue
        look = with_theme(room.puzzle, replace(room.look, **values))
        look = replace(old.look, **{name: getattr(look, name) for name in values})
        new = old._replace(look=look, kit=chosen.kit if KIT in names else old.kit)
        is_kit_applied = KIT in names and new.kit  # its props may have changed under its name
        if room in restyled and (new != old or is_kit_applied):
            styles[obj] = new
    return styles


def _read_style(text: str, kits: Mapping[str, Collection], room: Room) -> CoverStyle | None:
    """Reads a stored style, if it can be read. The room's kit stands in for one that has been renamed since."""
    try:
        look, name, has_lamps, has_dressing = json.loads(text)
        kit = kits.get(name, room.style.kit) if name else None
        return CoverStyle(Look.read(dict(look))[0], kit, has_lamps, has_dressing)
    except (InputError, ValueError, TypeError, RecursionError):
        return None


def _rooms_of(themed: Sequence[Object], scene_index: SceneIndex) -> dict[Object, Room]:
    """Returns the room that each mesh follows: the one that it hangs on, or its building's in a level."""
    rooms = {obj: room for obj in themed if (room := room_of(obj)) and room in scene_index.puzzles}
    for level in levels_in(scene_index.scene) if themed else ():
        own = set(level.members(scene_index).dressing)
        if members := [room for room in level.rooms(scene_index) if room in scene_index.puzzles]:
            finder = RoomFinder(members)
            for middle, building in _buildings([obj for obj in themed if obj in own], metre_in(scene_index.scene)):
                rooms |= dict.fromkeys(building, finder.nearest(middle))
    return rooms


def _buildings(objects: Sequence[Object], metre: float) -> Iterator[tuple[Vector, list[Object]]]:
    """Yields the middle and the meshes of each group whose boxes touch."""
    corners = np.reshape([corners_around(obj, world_matrix(obj)) for obj in objects], (-1, 8, 3))
    lows = corners.min(axis=1)
    highs = corners.max(axis=1) + TOUCH * metre
    is_left = np.ones(len(objects), bool)
    while is_left.any():
        found = [int(is_left.argmax())]
        is_left[found] = False
        for number in found:
            touches = is_left & ((lows <= highs[number]) & (highs >= lows[number])).all(axis=1)
            is_left &= ~touches
            found += np.flatnonzero(touches).tolist()
        middle = (lows[found].min(axis=0) + highs[found].max(axis=0)) / 2
        yield Vector(middle.tolist()), [objects[number] for number in found]
