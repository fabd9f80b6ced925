"""What can be set about play: two settings of the scene, and one preference."""

from dataclasses import dataclass

import bpy
from bpy.types import Context

from ...solver_core.settings import Declared, setting

ADDON = __name__.removesuffix(".addon.play.options")


@dataclass(frozen=True)
class PlayOptions(Declared):
    time_limit: int = setting(0, "Time Limit", "The seconds that a player has for a room; 0 is no limit", 0, 3600)
    auto_delay: float = setting(0.8, "Auto-solve Delay", "The seconds between the moves of an auto-solve", 0.05, 5)


class Preferences(bpy.types.AddonPreferences):
    bl_idname = ADDON
    __annotations__ = {
        "sounds": bpy.props.BoolProperty(name="Sounds in Play", description="Sound each move and the win", default=True)
    }

    def draw(self, context: Context) -> None:
        self.layout.prop(self, "sounds")


def wants_sounds() -> bool:
    # There is none when a script registered the package.
    addon: bpy.types.Addon | None = bpy.context.preferences.addons.get(ADDON)
    return not bpy.app.background and (addon is None or bool(getattr(addon.preferences, "sounds", True)))
