"""Level: what Check Level found, and the player that it assumes."""

from bpy.types import Context, UILayout

from ....solver_core.labels import counted
from ....solver_core.levels.player import Player
from ...levels.checking.report import LevelReport, report_of
from ...window.player_settings import shown_level
from ...window.proof_overlay import ProofOverlay
from .level import LevelPanel
from .widgets import Sidebar, button, large_row, paragraph


class PUZZLE_ROOMS_PT_proof(LevelPanel):
    bl_label = "Proof"

    def draw(self, context: Context) -> None:
        layout = self.layout
        report = report_of(shown_level(context).root)
        row = large_row(layout)
        button(row, "check_level", icon="CHECKMARK")
        if report:
            button(row, "toggle_proof", "", "OVERLAY", depress=ProofOverlay.current() is not None)
            _verdict(layout, context, report)
            _findings(layout, context, report)
        else:
            paragraph(layout, context, "Proves that players can finish, and cannot skip a room.")


class PUZZLE_ROOMS_PT_player(Sidebar):
    bl_label = "Player Size and Movement"
    bl_parent_id = "PUZZLE_ROOMS_PT_proof"
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self, context: Context) -> None:
        column = self.layout.column(align=True)
        column.enabled = not shown_level(context).is_linked
        for name in Player.declared():
            column.prop(context.scene.puzzle_rooms_player, name)  # type: ignore[attr-defined]
        paragraph(self.layout, context, "The proof and the exported game both use this player.")


def _verdict(layout: UILayout, context: Context, report: LevelReport) -> None:
    if report.is_outdated:
        paragraph(layout, context, "The scene has changed since this check.", "TIME")
    elif report.faults:
        paragraph(layout, context, f"Not Proven: {counted(len(report.faults), 'fault')}", "CANCEL")
    else:
        paragraph(layout, context, "Proven. Each colour of the floor opens with one more puzzle.", "CHECKMARK")


def _findings(layout: UILayout, context: Context, report: LevelReport) -> None:
    for index, finding in enumerate([*report.faults, *report.warnings]):
        is_fault = index < len(report.faults)
        box = layout.box().column(align=True)
        title = f"Show Fault {index + 1}" if is_fault else "Show Warning"
        is_shown = is_fault and index == report.shown_fault
        button(box, "show_fault", title, "ERROR" if is_fault else "INFO", index=index, depress=is_shown)
        box.separator()
        paragraph(box, context, f"{finding.message}.")
