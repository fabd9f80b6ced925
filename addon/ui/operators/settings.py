"""Operators that fill in the panel's settings, and save or delete the user's presets, which undo does not cover."""

import bpy
from bpy.props import StringProperty
from bpy.types import Context, Event, OperatorProperties

from ....solver_core.generation.presets import delete_preset, own_presets, read_settings, save_preset, standard_name
from ....solver_core.labels import marks, read_rows
from ...jobs.work import Outcome
from ...rooms.room import SceneError
from ...window.properties import settings_of
from ...window.sidebar import JOBS, sidebar_of
from .base import BaseOperator, OperatorResult, choice


class PUZZLE_ROOMS_OT_show_job(bpy.types.Operator):
    """Go to the tab that has this"""

    bl_idname = "puzzle_rooms.show_job"
    bl_label = "Show Job"
    bl_options = {"INTERNAL"}
    job: choice("Job", **{name.upper(): tip for name, (_, tip) in JOBS.items()})

    def execute(self, context: Context) -> OperatorResult:
        sidebar_of(context).job = self.job
        return {"FINISHED"}


class PUZZLE_ROOMS_OT_preset(BaseOperator):
    bl_idname = "puzzle_rooms.preset"
    bl_label = "Puzzle Preset"
    changes_scene = False
    preset: StringProperty(description="Empty resets the settings", options={"SKIP_SAVE"})

    @classmethod
    def description(cls, context: Context, properties: OperatorProperties) -> str:
        mode = settings_of(context).chosen_mode()
        if properties.preset and properties.preset not in mode.presets:
            return "Fill in the settings that you saved under this name"
        values = mode.presets.get(properties.preset, {})
        declared = mode.settings.declared()
        lines = (declared[name].label + ("" if value is True else f": {value}") for name, value in values.items())
        return "\n".join(lines) or "Reset this mode's settings to their defaults"

    def act(self, context: Context) -> None:
        panel = settings_of(context)
        panel.write(read_settings(panel.chosen_mode(), {}, self.preset)[0].to_json())


class PUZZLE_ROOMS_OT_auto(BaseOperator):
    """Fill in the rule shape and par with values that suit this size"""

    bl_idname = "puzzle_rooms.auto"
    bl_label = "Auto"
    changes_scene = False

    def act(self, context: Context) -> None:
        panel = settings_of(context)
        mode = panel.chosen_mode()
        if mode.auto is None:
            raise SceneError(f"{mode.label} has no Auto")
        panel.write(mode.auto(panel.read()[0]))


class PUZZLE_ROOMS_OT_paint(BaseOperator):
    """Change every cell of the pattern"""

    bl_idname = "puzzle_rooms.paint"
    bl_label = "Paint Pattern"
    changes_scene = False
    action: choice("Action", FILL="", CLEAR="", INVERT="")
    setting: StringProperty(default="pattern", options={"HIDDEN"})

    def act(self, context: Context) -> None:
        panel = settings_of(context)
        if self.setting not in panel.chosen_mode().settings.declared():
            raise SceneError(f"{panel.chosen_mode().label} has no {self.setting}")
        becomes = {"FILL": (1, 1), "CLEAR": (0, 0), "INVERT": (1, 0)}[self.action]
        rows = read_rows(getattr(panel.group(), self.setting), self.setting)
        panel.write({self.setting: "/".join(marks(becomes[lit] for lit in row) for row in rows)})


class PUZZLE_ROOMS_OT_save_preset(BaseOperator):
    """Save these settings under a name, for every file and for --preset on the command line"""

    bl_idname = "puzzle_rooms.save_preset"
    bl_label = "Save Preset"
    bl_options = set()
    bl_property = "name"
    changes_scene = False
    name: StringProperty(name="Name", options={"SKIP_SAVE", "TEXTEDIT_UPDATE"})

    def invoke(self, context: Context, event: Event) -> OperatorResult:
        self.taken = own_presets(settings_of(context).chosen_mode())
        return set(context.window_manager.invoke_props_dialog(self, confirm_text="Save"))

    def draw(self, context: Context) -> None:
        self.layout.activate_init = True
        self.layout.prop(self, "name")
        if standard_name(self.name) in self.taken:
            self.layout.label(text="This replaces your preset of that name", icon="ERROR")

    def act(self, context: Context) -> Outcome:
        panel = settings_of(context)
        save_preset(panel.chosen_mode(), self.name, panel.read()[0])
        return Outcome(f"Saved the preset; on the command line it is --preset {standard_name(self.name)}")


class PUZZLE_ROOMS_OT_delete_preset(BaseOperator):
    """Delete this preset of yours"""

    bl_idname = "puzzle_rooms.delete_preset"
    bl_label = "Delete Preset"
    bl_options = set()
    changes_scene = False
    name: StringProperty(options={"HIDDEN", "SKIP_SAVE"})

    def invoke(self, context: Context, event: Event) -> OperatorResult:
        message = f"Undo cannot bring {self.name} back"
        return set(context.window_manager.invoke_confirm(self, event, message=message, confirm_text="Delete"))

    def act(self, context: Context) -> Outcome:
        delete_preset(settings_of(context).chosen_mode(), self.name)
        return Outcome(f"Deleted the preset {self.name}")
