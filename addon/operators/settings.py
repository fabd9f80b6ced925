"""Operators that fill in the panel's settings."""

from typing import Any

from bpy.props import StringProperty
from bpy.types import Context

from ...solver_core.labels import marks, read_rows
from ..properties import settings_of
from ..rooms.room import SceneError
from .base import Action, choice


class Preset(Action):
    bl_idname, bl_label = "puzzle_rooms.preset", "Puzzle Preset"
    changes_scene = False
    preset: StringProperty(description="Empty resets the settings", options={"SKIP_SAVE"})

    @classmethod
    def description(cls, context: Context, properties: Any) -> str:
        mode = settings_of(context).chosen_mode()
        if properties.preset and properties.preset not in mode.presets:
            return "Fill in the settings that you saved under this name"
        values, declared = mode.presets.get(properties.preset, {}), mode.settings.declared()
        lines = (declared[name].label + ("" if value is True else f": {value}") for name, value in values.items())
        return "\n".join(lines) or "Reset this mode's settings to their defaults"

    def act(self, context: Context) -> None:
        panel = settings_of(context)
        panel.write(panel.chosen_mode().read_settings({}, self.preset)[0].to_json())


class Auto(Action):
    """Fill in the rule shape and par with values that suit this size"""

    bl_idname, bl_label = "puzzle_rooms.auto", "Auto"
    changes_scene = False

    def act(self, context: Context) -> None:
        panel = settings_of(context)
        mode = panel.chosen_mode()
        if mode.auto is None:
            raise SceneError(f"{mode.label} has no Auto")
        panel.write(mode.auto(panel.read()[0]))


class Paint(Action):
    """Change every cell of the pattern"""

    bl_idname, bl_label = "puzzle_rooms.paint", "Paint Pattern"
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


CLASSES = (Preset, Auto, Paint)
