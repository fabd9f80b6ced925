"""The Export panel."""

from bpy.types import Context

from ..jobs.background import BackgroundState
from ..operators.export import PUZZLE_ROOMS_OT_export_rooms
from ..options.output import Output
from ..options.preview import Preview
from ..ui.properties import settings_of
from .generator import progress_bar, status
from .widgets import Sidebar, button, settings

OF_PREVIEWS = ("previews", "contact_sheet")


class PUZZLE_ROOMS_PT_export(Sidebar):
    bl_label, bl_options = "Export", {"DEFAULT_CLOSED"}

    def draw(self, context: Context) -> None:
        layout, panel = self.layout, settings_of(context)
        layout.prop(panel, "export_folder", text="", placeholder="Folder")
        settings(layout.column(), panel.output, Output, [name for name in Output.declared() if name not in OF_PREVIEWS])
        row = layout.row(align=True)
        row.scale_y = 1.5
        if not progress_bar(row):
            button(row, "export_rooms", "Export All", "EXPORT", scope="ALL")
            button(row, "export_rooms", "Selected", scope="SELECTED")
        state = BackgroundState.get()
        if (state.running or state).label == PUZZLE_ROOMS_OT_export_rooms.bl_label:
            status(layout, context)


class PUZZLE_ROOMS_PT_previews(Sidebar):
    bl_label, bl_parent_id, bl_options = "Previews", "PUZZLE_ROOMS_PT_export", {"DEFAULT_CLOSED"}

    def draw_header(self, context: Context) -> None:
        self.layout.prop(settings_of(context).output, "previews", text="")

    def draw(self, context: Context) -> None:
        panel, column = settings_of(context), self.layout.column()
        column.active = panel.output.previews
        settings(column, panel.preview, Preview)
        settings(column, panel.output, Output, ["contact_sheet"])
