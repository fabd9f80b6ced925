"""The panel's view of the player of the current level. The values are stored on the level, and not in the scene."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

import bpy
from bpy.props import FloatProperty
from bpy.types import Context, PropertyGroup

from ...solver_core.errors import InputError
from ...solver_core.interface.settings import Setting
from ...solver_core.levels.player import Player
from ..levels.player import player_of, store_player
from ..rooms.level import Level, level_of, levels_in
from .room_list import cached_rooms


def scene_levels(context: Context) -> list[Level]:
    """Returns the scene's levels, without searching it again until it changes."""
    return cached_rooms(context).remembered(Level, lambda: levels_in(context.scene))


def shown_level(context: Context) -> Level | None:
    """Returns the level that the panels show: that of the active object, or else the scene's first."""
    levels = scene_levels(context)
    level = level_of(context.view_layer.objects.active)
    return level if level in levels else next(iter(levels), None)


def _shown_player() -> Player:
    if level := shown_level(bpy.context):
        with suppress(InputError):  # Check Level says what is wrong with it
            return player_of(level.root)
    return Player()


def _property(name: str, each: Setting) -> Any:
    def get(_: PropertyGroup) -> float:
        return float(getattr(_shown_player(), name))

    def put(_: PropertyGroup, value: float) -> None:
        if (level := shown_level(bpy.context)) and not level.is_linked:
            store_player(level.root, replace(_shown_player(), **{name: round(value, 4)}))

    limits = {"min": each.low, "max": each.high, "default": each.default}
    return FloatProperty(name=each.label, description=each.help, get=get, set=put, options=set(), **limits)


class PlayerSettings(PropertyGroup):
    __annotations__ = {name: _property(name, each) for name, each in Player.declared().items()}
