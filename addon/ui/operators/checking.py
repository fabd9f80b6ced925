"""Operators that prove a level, and show what the proof found."""

from bpy.props import IntProperty
from bpy.types import Context, OperatorProperties

from ...jobs.work import Work
from ...levels.checking.report import Finding, report_of
from ...rooms.room import SceneError
from ...window.player_settings import shown_level
from ...window.proof_overlay import ProofOverlay
from .base import BaseOperator
from .levels import current_level


class OnlyLooks(BaseOperator):
    """An operator that changes nothing in the file, and so is no undo step."""

    bl_options = set()
    changes_scene = False


class PUZZLE_ROOMS_OT_check_level(OnlyLooks):
    """Prove that a player can walk from Spawn to Finish, cannot skip a required room, and cannot get stranded"""

    bl_idname = "puzzle_rooms.check_level"
    bl_label = "Check Level"

    @classmethod
    def poll_failure(cls, context: Context) -> str:
        return "" if context.mode == "OBJECT" else "Switch to Object Mode first, so that your edits are checked"

    def act(self, context: Context) -> Work:
        from ...jobs.checking import check

        return check(context, current_level(context))


class PUZZLE_ROOMS_OT_show_fault(OnlyLooks):
    bl_idname = "puzzle_rooms.show_fault"
    bl_label = "Show Fault"
    index: IntProperty(name="Index", description="Counts the faults and then the warnings, from 0", min=0)

    @classmethod
    def description(cls, context: Context, properties: OperatorProperties) -> str:
        return "Select the cause, and frame the place in the viewport"

    def act(self, context: Context) -> None:
        from ...jobs.checking import show_finding

        level = shown_level(context)
        report = report_of(level.root) if level else None
        findings: list[Finding] = [*report.faults, *report.warnings] if report else []
        if self.index >= len(findings):
            raise SceneError("There is no such fault; press Check Level")
        report.shown_fault = self.index
        show_finding(context, level, findings[self.index])
        ProofOverlay.show(level.root)


class PUZZLE_ROOMS_OT_toggle_proof(OnlyLooks):
    """Show or hide the route, and the floor in a colour for each stage at which it opens"""

    bl_idname = "puzzle_rooms.toggle_proof"
    bl_label = "Show Proof"

    def act(self, context: Context) -> None:
        if ProofOverlay.current():
            ProofOverlay.drop()
        elif level := shown_level(context):
            ProofOverlay.show(level.root)
