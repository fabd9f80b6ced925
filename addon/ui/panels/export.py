"""Export: models for an engine, previews, and packs."""

import bpy
from bpy.types import Context, UILayout

from ...settings.output import Output
from ...settings.preview import Preview
from ...window.properties import SceneSettings, settings_of
from .settings import LABEL_SHARE, draw_settings
from .widgets import Sidebar, button, large_row

OF_PREVIEWS = ("previews", "contact_sheet", "video")
OF_A_GAME = {  # what a game uses, and the choices that allow it
    "engine": ("Godot", ("NONE", "GODOT")),
    "format": ("GLB", ("AUTO", "GLB")),
}
IN_SIGHT = ("view", "own_camera")  # the other settings of a preview are in a popover


class PUZZLE_ROOMS_MT_save(bpy.types.Menu):
    """Save puzzles as a pack, without their models"""

    bl_label = "Save Pack"

    def draw(self, context: Context) -> None:
        self.layout.operator_context = "INVOKE_DEFAULT"
        for scope in ("CURRENT", "ALL", "UNIQUE_ONLY"):
            button(self.layout, "export_pack", f"{scope.replace('_', ' ').title()}…", scope=scope)


class PUZZLE_ROOMS_PT_export(Sidebar):
    bl_label = "Export"
    job = "EXPORT"

    def draw(self, context: Context) -> None:
        layout = self.layout
        panel = settings_of(context)
        layout.prop(panel, "export_folder", text="", placeholder="Choose a folder first")
        layout.prop(panel.output, "game")
        _draw_target(layout.column(), panel)
        row = large_row(layout)
        row.enabled = bool(panel.export_folder)
        button(row, "export_rooms", "Export All", "EXPORT", scope="ALL")
        button(row, "export_rooms", "Selected", scope="SELECTED")


def _draw_target(layout: UILayout, panel: SceneSettings) -> None:
    """Draws the engine and the format. A game implies both, so then only a choice that rules it out is a menu."""
    for name, (implied, allowed) in OF_A_GAME.items():
        row = layout.split(factor=LABEL_SHARE)
        row.label(text=Output.declared()[name].label)
        if panel.output.game and getattr(panel.output, name) in allowed:
            row.label(text=implied)
        else:
            row.alert = panel.output.game
            row.prop(panel.output, name, text="")


class PUZZLE_ROOMS_PT_export_options(Sidebar):
    bl_label = "More Options"
    bl_parent_id = "PUZZLE_ROOMS_PT_export"
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self, context: Context) -> None:
        names = [name for name in Output.declared() if name not in ("game", *OF_A_GAME, *OF_PREVIEWS)]
        draw_settings(self.layout.column(), settings_of(context).output, Output, names)
        self.layout.menu("PUZZLE_ROOMS_MT_save", text="Save Puzzles as a Pack", icon="FILE_TICK")


class PUZZLE_ROOMS_PT_previews(Sidebar):
    bl_label = "Previews"
    bl_order = 1  # below the game
    job = "EXPORT"

    def draw(self, context: Context) -> None:
        layout = self.layout
        panel = settings_of(context)
        row = layout.row(align=True)
        button(row, "render_preview", "Render Preview", "RENDER_STILL")
        row.popover("PUZZLE_ROOMS_PT_preview_options", text="", icon="PREFERENCES")
        draw_settings(layout.column(), panel.preview, Preview, IN_SIGHT)
        layout.prop(panel.output, "previews")
        extras = layout.column()
        extras.active = panel.output.previews
        draw_settings(extras, panel.output, Output, ["contact_sheet", "video"])


class PUZZLE_ROOMS_PT_preview_options(bpy.types.Panel):
    """The size and quality of previews and videos"""

    bl_label = "Preview Options"
    bl_space_type = "VIEW_3D"
    bl_region_type = "HEADER"
    bl_ui_units_x = 12

    def draw(self, context: Context) -> None:
        names = [name for name in Preview.declared() if name not in IN_SIGHT]
        draw_settings(self.layout.column(), settings_of(context).preview, Preview, names)
