"""The add-on's preferences."""

import bpy
from bpy.types import Context

ADDON = __name__.removesuffix(".addon.window.preferences")


class Preferences(bpy.types.AddonPreferences):
    bl_idname = ADDON
    __annotations__ = {
        "sounds": bpy.props.BoolProperty(
            name="Sounds in Play", description="Sound each move and the win", default=True
        ),
        "godot": bpy.props.StringProperty(
            name="Godot",
            description="Godot's program, for Playtest and Build. If this is empty, GODOT or the PATH must lead to it",
            subtype="FILE_PATH",
        ),
    }

    def draw(self, context: Context) -> None:
        self.layout.prop(self, "sounds")
        self.layout.prop(self, "godot")


def chosen_godot() -> str:
    """Returns the path of the Godot that the preferences name, or nothing."""
    addon: bpy.types.Addon | None = bpy.context.preferences.addons.get(ADDON)
    return bpy.path.abspath(getattr(addon.preferences, "godot", "")) if addon else ""


def wants_sounds() -> bool:
    """Returns whether play should make sounds."""
    # There are no preferences when a script registered the package.
    addon: bpy.types.Addon | None = bpy.context.preferences.addons.get(ADDON)
    return not bpy.app.background and (addon is None or bool(getattr(addon.preferences, "sounds", True)))
