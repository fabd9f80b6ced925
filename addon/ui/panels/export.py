"""Export: models for an engine, previews, and packs."""

import bpy
from bpy.types import Context

from ...settings.output import Output
from ...settings.preview import Preview
from ...window.properties import settings_of
from .settings import draw_settings
from .widgets import Sidebar, button, large_row

OF_PREVIEWS = ("previews", "contact_sheet", "video")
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
        layout.prop(panel, "export_folder", text="", placeholder="Folder")
        column = layout.column(align=True)
        row = large_row(column)
        button(row, "export_rooms", "Export All", "EXPORT", scope="ALL")
        button(row, "export_rooms", "Selected", scope="SELECTED")
        column.menu("PUZZLE_ROOMS_MT_save", icon="FILE_TICK")
        names = [name for name in Output.declared() if name not in OF_PREVIEWS]
        draw_settings(layout.column(), panel.output, Output, names)


class PUZZLE_ROOMS_PT_previews(Sidebar):
    bl_label = "Previews"
    job = "EXPORT"

    def draw(self, context: Context) -> None:
        layout = self.layout
        panel = settings_of(context)
        row = layout.row(align=True)
        button(row, "render_preview", "Render Preview", "RENDER_STILL")
        row.popover("PUZZLE_ROOMS_PT_preview_options", text="", icon="PREFERENCES")
        draw_settings(layout.column(), panel.preview, Preview, IN_SIGHT)
        row = layout.row()
        row.prop(panel.output, "previews", text="In Exports")
        sheet = row.row()
        video = layout.column()
        sheet.active = panel.output.previews
        video.active = panel.output.previews
        sheet.prop(panel.output, "contact_sheet")
        draw_settings(video, panel.output, Output, ["video"])


class PUZZLE_ROOMS_PT_preview_options(bpy.types.Panel):
    """The size and quality of previews and videos"""

    bl_label = "Preview Options"
    bl_space_type = "VIEW_3D"
    bl_region_type = "HEADER"
    bl_ui_units_x = 12

    def draw(self, context: Context) -> None:
        names = [name for name in Preview.declared() if name not in IN_SIGHT]
        draw_settings(self.layout.column(), settings_of(context).preview, Preview, names)
