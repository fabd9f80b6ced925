"""The add-on's preferences."""

import bpy
from bpy.types import Context

ADDON = __name__.removesuffix(".addon.window.preferences")


class Preferences(bpy.types.AddonPreferences):
    bl_idname = ADDON
    __annotations__ = {
        "sounds": bpy.props.BoolProperty(name="Sounds in Play", description="Sound each move and the win", default=True)
    }

    def draw(self, context: Context) -> None:
        self.layout.prop(self, "sounds")


def wants_sounds() -> bool:
    # There are no preferences when a script registered the package.
    """Returns whether play should make sounds."""
    addon: bpy.types.Addon | None = bpy.context.preferences.addons.get(ADDON)
    return not bpy.app.background and (addon is None or bool(getattr(addon.preferences, "sounds", True)))
