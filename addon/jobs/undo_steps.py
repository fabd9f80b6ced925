"""Undo steps for work that ends in a timer.

A plain `undo_push` leaves Adjust Last Operation open for the artist's last action. Adjusting that would undo the work
for good. Blender closes the panel only when an operator makes the step, and it names the step after that operator.
"""

from typing import Any

import bpy

from ..common.state import State, Until


class StepOperators(State):
    """An operator that does nothing, for each label that has been pushed."""

    until = Until.UNREGISTER

    def __init__(self) -> None:
        self.by_label: dict[str, Any] = {}

    def close(self) -> None:
        for each in self.by_label.values():
            bpy.utils.unregister_class(each)


def push_from_timer(label: str) -> None:
    """Pushes an undo step of this name. Inside another operator or an undo handler it would push none."""
    known = StepOperators.get().by_label
    if label not in known:
        known[label] = _new_operator(label, len(known))
    group, name = known[label].bl_idname.split(".")
    getattr(getattr(bpy.ops, group), name)("EXEC_DEFAULT", True)


def _new_operator(label: str, number: int) -> type:
    class UndoStep(bpy.types.Operator):
        """Record finished work as an undo step"""

        bl_idname = f"puzzle_rooms.undo_step_{number}"
        bl_label = label
        bl_options = {"UNDO", "INTERNAL"}

        def execute(self, context: bpy.types.Context) -> Any:
            return {"FINISHED"}

    bpy.utils.register_class(UndoStep)
    return UndoStep


def push(label: str) -> None:
    """Pushes an undo step of this name, from anywhere."""
    bpy.ops.ed.undo_push(message=label)
