"""Make: Generate, and the settings of the chosen mode."""

import bpy
from bpy.types import Context, UILayout

from ....solver_core.generation.presets import own_presets
from ...jobs import background
from ...window.properties import settings_of
from ...window.room_list import current_row
from .settings import draw_settings, names_of
from .shape import draw_shape
from .widgets import Sidebar, button, large_row, paragraph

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
        layout = self.layout
        mode = settings_of(context).chosen_mode()
        layout.operator_context = "INVOKE_DEFAULT"
        for names in filter(None, (mode.presets, own_presets(mode))):
            for name in names:
                button(layout, "preset", _title(name), preset=name)
            layout.separator()
        if mode.auto:
            button(layout, "auto", icon="AUTO")
        button(layout, "preset", "Reset to Defaults", "LOOP_BACK")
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


class PUZZLE_ROOMS_MT_generate(bpy.types.Menu):
    """Other ways to get a puzzle"""

    bl_label = "More Ways to Make"

    def draw(self, context: Context) -> None:
        layout = self.layout
        panel = settings_of(context)
        layout.operator_context = "INVOKE_DEFAULT"
        button(layout, "use_settings", f"New {panel.chosen_mode().label} Puzzle in This Room", "FILE_REFRESH")
        button(layout, "blank_board", "New Blank Board…", "FILE_NEW")
        layout.separator()
        button(layout, "import_pack", "Import Pack…", "IMPORT")
        button(layout, "paste_board", icon="PASTEDOWN")
        button(layout, "browse_pack", "Browse Pack…", "FILEBROWSER")
        layout.separator()
        layout.prop(panel, "clear_on_generate")


class PUZZLE_ROOMS_PT_generate(Sidebar):
    bl_label = "Generate"
    job = "MAKE"

    def draw(self, context: Context) -> None:
        layout = self.layout
        panel = settings_of(context)
        single = layout.row()
        single.active = not panel.mix
        single.prop(panel, "mode", text="")
        column = layout.column(align=True)
        seed_and_count(column.row(align=True), context)
        row = column.row(align=True)
        row.prop(panel, "mix", toggle=True)
        ramp = row.row(align=True)
        ramp.active = panel.count > 1 and not panel.teach
        ramp.prop(panel, "ramp", toggle=True)
        row.prop(panel, "teach", toggle=True)
        column = layout.column(align=True)
        row = large_row(column)
        button(row, "generate", "Replace Unkept Rooms" if panel.clear_on_generate else "Generate", "PLAY")
        row.menu("PUZZLE_ROOMS_MT_generate", text="", icon="DOWNARROW_HLT")
        button(column, "generate_from_objects", icon="MESH_MONKEY")


def seed_and_count(row: UILayout, context: Context) -> None:
    row.prop(settings_of(context), "seed", text="", placeholder="Random seed")
    row.prop(settings_of(context), "count")


def mode_toggles(layout: UILayout, context: Context) -> None:
    grid = layout.grid_flow(row_major=True, columns=2, even_columns=True, align=True)
    grid.prop(settings_of(context), "modes", expand=True)
    layout.prop(settings_of(context), "mixed_stars")


class PUZZLE_ROOMS_PT_settings(Sidebar):
    bl_label = "Puzzle Settings"
    job = "MAKE"

    def draw(self, context: Context) -> None:
        layout = self.layout
        panel = settings_of(context)
        if panel.mix:
            mode_toggles(layout, context)
            return
        if panel.teach:
            paragraph(layout, context, "Teach is on, so the course sets each room's size and difficulty", "INFO")
            layout.prop(panel, "mixed_stars")
            return
        row = layout.split(factor=0.42, align=True)
        room = current_row(context)
        row.menu("PUZZLE_ROOMS_MT_presets")
        load = row.row(align=True)
        load.enabled = bool(room and room.puzzle)
        button(load, "load_settings", "Load from Room")
        declared = panel.chosen_mode().settings
        names = names_of(declared, advanced=False)
        if "shape" in names:
            names = draw_shape(layout, context, names)
        draw_settings(layout.column(), panel.group(), declared, names)
        if "par_min" in names:
            paragraph(layout, context, "Par is the fewest moves that win. At 0, par and stars are left open.")


class PUZZLE_ROOMS_PT_advanced(Sidebar):
    bl_label = "Advanced"
    bl_parent_id = "PUZZLE_ROOMS_PT_settings"
    bl_options = {"DEFAULT_CLOSED"}

    @classmethod
    def poll(cls, context: Context) -> bool:
        return not settings_of(context).mix and not settings_of(context).teach

    def draw(self, context: Context) -> None:
        panel = settings_of(context)
        declared = panel.chosen_mode().settings
        typed = ["shape"] if "shape" in declared.declared() else []
        draw_settings(self.layout.column(), panel.group(), declared, typed + names_of(declared, advanced=True))


def add_menu_entry(menu: bpy.types.Menu, context: Context) -> None:
    column = menu.layout.column()
    column.operator_context = "INVOKE_DEFAULT"
    button(column, "generate", f"Puzzle Room ({settings_of(context).chosen_mode().label})", "MESH_GRID")
