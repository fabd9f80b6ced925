"""The upper panels: Generate and Save first, so that they stay in sight, and then the settings."""

import bpy
from bpy.types import Context, UILayout

from ...solver_core.generation.presets import own_presets
from ...solver_core.interface.settings import Declared
from ..jobs import background
from ..jobs.background import BackgroundState
from ..jobs.work import Outcome
from ..options.look import Look
from ..ui.properties import settings_of
from .widgets import LEVEL_ICONS, Sidebar, button, paragraph, settings

# A slider, because Blender's progress bar leaves its colour on another label if it goes away under the pointer.
PROGRESS = bpy.props.FloatProperty(
    name="Progress",
    subtype="PERCENTAGE",
    min=0,
    max=100,
    precision=0,
    get=background.percent_done,
    set=lambda _, __: None,
)


class PUZZLE_ROOMS_MT_presets(bpy.types.Menu):
    bl_label = "Presets"

    def draw(self, context: Context) -> None:
        layout, mode = self.layout, settings_of(context).chosen_mode()
        layout.operator_context = "INVOKE_DEFAULT"
        for names in filter(None, (mode.presets, own_presets(mode))):
            for name in names:
                button(layout, "preset", _title(name), preset=name)
            layout.separator()
        button(layout, "save_preset", "Save as Preset…", "ADD")
        if own_presets(mode):
            layout.menu("PUZZLE_ROOMS_MT_delete_preset", icon="REMOVE")


class PUZZLE_ROOMS_MT_delete_preset(bpy.types.Menu):
    bl_label = "Delete Preset"

    def draw(self, context: Context) -> None:
        layout = self.layout
        layout.operator_context = "INVOKE_DEFAULT"
        for name in own_presets(settings_of(context).chosen_mode()):
            layout.operator("puzzle_rooms.delete_preset", text=_title(name)).name = name


def _title(name: str) -> str:
    return name.replace("_", " ").title()


class PUZZLE_ROOMS_MT_save(bpy.types.Menu):
    bl_label = "Save"

    def draw(self, context: Context) -> None:
        self.layout.operator_context = "INVOKE_DEFAULT"
        for scope in ("CURRENT", "ALL", "UNIQUE_ONLY"):
            button(self.layout, "export_pack", f"{scope.replace('_', ' ').title()}…", scope=scope)


class PUZZLE_ROOMS_PT_generate(Sidebar):
    bl_label = "Puzzle Rooms"

    def draw(self, context: Context) -> None:
        layout, panel = self.layout, settings_of(context)
        row = layout.row(align=True)
        single = row.row(align=True)
        single.active = not panel.mix
        single.prop(panel, "mode", text="")
        row.prop(panel, "mix", text="", icon="OUTLINER_COLLECTION")
        if panel.mix:
            mode_toggles(layout, context)
        row = layout.row(align=True)
        row.prop(panel, "seed", text="", placeholder="Random seed")
        row.prop(panel, "count")
        row = layout.row(align=True)
        row.scale_y = 1.5
        if not progress_bar(row):
            button(row, "generate", "Generate", "PLAY")
        row = layout.row(align=True)
        row.menu("PUZZLE_ROOMS_MT_save", icon="FILE_TICK")
        button(row, "import_pack", "Import…", "IMPORT")
        button(row, "paste_board", "", "PASTEDOWN")
        row = layout.row()
        row.prop(panel, "clear_on_generate")
        ramp = row.row()
        ramp.alignment, ramp.active = "RIGHT", panel.count > 1
        ramp.prop(panel, "ramp")
        status(layout, context)


def mode_toggles(layout: UILayout, context: Context) -> None:
    grid = layout.grid_flow(row_major=True, columns=2, even_columns=True, align=True)
    grid.prop(settings_of(context), "modes", expand=True)
    grid.prop(settings_of(context), "mixed_stars")


def progress_bar(row: UILayout) -> bool:
    """Draws nothing unless work is running."""
    if BackgroundState.get().running:
        row.prop(bpy.context.window_manager, "puzzle_rooms_progress", text="", slider=True)
        button(row, "cancel", icon="X")
    return bool(BackgroundState.get().running)


def status(layout: UILayout, context: Context) -> None:
    """Two lines at least, which most messages fit, so that no button below moves under the pointer."""
    running, outcome = BackgroundState.get().running, BackgroundState.get().outcome or Outcome("")
    column = layout.column()
    if running:
        text = str(running.progress or "Starting")
        if running.task.done and context.mode != "OBJECT":
            text = "Waiting for Object Mode"
        elif running.applying and not running.work.in_place:
            text += ", building rooms"
        paragraph(column, context, text, "SORTTIME", 2)
    elif context.mode != "OBJECT":
        paragraph(column, context, "Rooms are changed in Object Mode", "INFO", 2)
    else:
        column.alert = outcome.level == "ERROR"
        paragraph(column, context, outcome.message, LEVEL_ICONS[outcome.level] if outcome.message else "NONE", 2)


def _names(declared: type[Declared], advanced: bool) -> list[str]:
    return [name for name, each in declared.declared().items() if each.advanced == advanced]


class Settings(Sidebar):
    advanced = False

    def draw(self, context: Context) -> None:
        panel = settings_of(context)
        declared = panel.chosen_mode().settings
        settings(self.layout.column(), panel.group(), declared, _names(declared, self.advanced))


class PUZZLE_ROOMS_PT_settings(Settings):
    bl_label = "Settings"

    def draw(self, context: Context) -> None:
        row = self.layout.row(align=True)
        row.menu("PUZZLE_ROOMS_MT_presets")
        if settings_of(context).chosen_mode().auto:
            button(row, "auto")
        button(row, "preset", "Reset")
        super().draw(context)


class PUZZLE_ROOMS_PT_advanced(Settings):
    bl_label, bl_parent_id, bl_options = "Advanced", "PUZZLE_ROOMS_PT_settings", {"DEFAULT_CLOSED"}
    advanced = True


class PUZZLE_ROOMS_PT_look(Sidebar):
    bl_label, bl_options = "Look", {"DEFAULT_CLOSED"}

    def draw(self, context: Context) -> None:
        layout, panel = self.layout, settings_of(context)
        settings(layout.column(), panel.look, Look, _names(Look, advanced=False))
        row = layout.row(align=True)
        row.prop(panel, "kit", text="", placeholder="Built-in kit")
        button(row, "new_kit", "", "ADD")
        row = layout.row(align=True)
        button(row, "restyle", "Restyle Selected", scope="SELECTED")
        button(row, "restyle", "Restyle All", scope="ALL")
        column = layout.column(align=True)
        button(column, "apply_kit", "Apply Kit to Selected", scope="SELECTED")
        button(column, "apply_kit", "Apply Kit to All", scope="ALL")


class PUZZLE_ROOMS_PT_size(Sidebar):
    bl_label, bl_parent_id, bl_options = "Size", "PUZZLE_ROOMS_PT_look", {"DEFAULT_CLOSED"}

    def draw(self, context: Context) -> None:
        settings(self.layout.column(), settings_of(context).look, Look, _names(Look, advanced=True))


def add_menu_entry(menu: bpy.types.Menu, context: Context) -> None:
    column = menu.layout.column()
    column.operator_context = "INVOKE_DEFAULT"
    button(column, "generate", f"Puzzle Room ({settings_of(context).chosen_mode().label})", "MESH_GRID")
