"""Operators that save and delete the user's own presets. Those are files, which undo does not cover."""

from bpy.props import StringProperty
from bpy.types import Context, Event

from ....solver_core.generation.presets import delete_preset, own_presets, save_preset, standard_name
from ...jobs.work import Outcome
from ...window.properties import settings_of
from .base import BaseOperator, OperatorResult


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
