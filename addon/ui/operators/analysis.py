"""The buttons of an analysis pane. Only Load Settings changes the file, so only it is an undo step."""

from typing import TYPE_CHECKING, ClassVar

import bpy
from bpy.props import IntProperty, StringProperty
from bpy.types import Context, OperatorProperties

from ....solver_core.errors import PuzzleError
from ...jobs.analysis_state import ROOM, Pane, pane_named, room_pane
from ...rooms.room import SceneError
from ...window import viewport
from ...window.properties import settings_of
from .base import NO_ROOM, OperatorResult, choice, chosen_description

if TYPE_CHECKING:
    from ....solver_core.analysis.solution_stepper import SolutionStepper


class HasPane:
    """Gives an operator the name of its pane.

    Blender inherits properties only from a class that is not one of its own.
    """

    pane: StringProperty(default=ROOM, options={"HIDDEN", "SKIP_SAVE"})


class PaneOperator(HasPane, bpy.types.Operator):
    """Acts on an analysis pane.

    Subclasses implement `act`, which may return a message. A script waits for the analysis; a click does not.
    """

    bl_options = {"INTERNAL"}
    described_by: ClassVar[str] = ""  # the enum whose item's description is the tooltip

    @classmethod
    def description(cls, context: Context, properties: OperatorProperties) -> str:
        return chosen_description(properties, cls.described_by) if cls.described_by else cls.__doc__ or ""

    def act(self, context: Context, pane: Pane) -> str | None:
        raise NotImplementedError

    def execute(self, context: Context) -> OperatorResult:
        pane = room_pane(context) if self.pane == ROOM else pane_named(self.pane)
        try:
            if pane.request is None:
                raise SceneError(NO_ROOM)
            self._wait_for(pane)
            message = self.act(context, pane)
            self._wait_for(pane)
        except PuzzleError as error:
            self.report({"ERROR"}, str(error))
            return {"CANCELLED"}
        if message:
            self.report({"INFO"}, message)
        viewport.redraw()
        return {"FINISHED"}

    def _wait_for(self, pane: Pane) -> None:
        if bpy.app.background or not self.options.is_invoke:
            pane.finish()


def stepper_of(pane: Pane) -> "SolutionStepper":
    if pane.stepper is None or pane.outdated:
        raise SceneError("The analysis is not ready yet")
    return pane.stepper


class PUZZLE_ROOMS_OT_analyse(PaneOperator):
    """Search this board with the full budget of states, in the background"""

    bl_idname = "puzzle_rooms.analyse"
    bl_label = "Analyse in Full"

    def act(self, context: Context, pane: Pane) -> None:
        assert pane.request
        pane.ask(pane.request._replace(modest=False))


class PUZZLE_ROOMS_OT_stop_analysis(PaneOperator):
    """Stop analysing"""

    bl_idname = "puzzle_rooms.stop_analysis"
    bl_label = "Stop Analysing"

    def act(self, context: Context, pane: Pane) -> None:
        pane.stop()


class PUZZLE_ROOMS_OT_show_section(PaneOperator):
    """Show this part of the analysis"""

    bl_idname = "puzzle_rooms.show_section"
    bl_label = "Show Section"
    section: StringProperty(options={"SKIP_SAVE"})

    def act(self, context: Context, pane: Pane) -> None:
        pane.section = self.section


class PUZZLE_ROOMS_OT_preview_step(PaneOperator):
    """Step through the best solution"""

    bl_idname = "puzzle_rooms.preview_step"
    bl_label = "Preview Step"
    step: IntProperty(description="How many moves of the best solution are made", options={"SKIP_SAVE"})

    def act(self, context: Context, pane: Pane) -> None:
        stepper_of(pane).go_to(self.step)


class PUZZLE_ROOMS_OT_solutions_page(PaneOperator):
    """Turn the page of solutions"""

    bl_idname = "puzzle_rooms.solutions_page"
    bl_label = "Page of Solutions"
    page: IntProperty(description="From 0", options={"SKIP_SAVE"})

    def act(self, context: Context, pane: Pane) -> None:
        pane.turn_to(self.page)


class PUZZLE_ROOMS_OT_try_board(PaneOperator):
    bl_idname = "puzzle_rooms.try_board"
    bl_label = "Try the Board"
    described_by = "action"
    action: choice(
        "Action",
        PRESS="Press this, as a player would. The puzzle does not change",
        APPLY_ALL="Make every press that is still wanted",
        RESET="Go back to the start",
    )
    move: IntProperty(description="The cell or lever, from 0", options={"SKIP_SAVE"})

    def act(self, context: Context, pane: Pane) -> None:
        stepper = stepper_of(pane)
        if self.action == "PRESS":
            stepper.press(self.move)
        elif self.action == "APPLY_ALL":
            stepper.apply_all()
        else:
            stepper.reset()


class PUZZLE_ROOMS_OT_lamp(bpy.types.Operator):
    """A state, highlighted while it is on"""

    bl_idname = "puzzle_rooms.lamp"
    bl_label = "State"
    bl_options = {"INTERNAL"}

    def execute(self, context: Context) -> OperatorResult:
        return {"CANCELLED"}  # only a button can be drawn highlighted


class PUZZLE_ROOMS_OT_copy_analysis(PaneOperator):
    bl_idname = "puzzle_rooms.copy_analysis"
    bl_label = "Copy Analysis"
    described_by = "part"
    part: choice(
        "Part",
        ANALYSIS="Copy the whole analysis as text, for a design document",
        HINTS="Copy the hints, one on each line",
        SEED="Copy the seed",
    )

    def act(self, context: Context, pane: Pane) -> str:
        analysis = stepper_of(pane).analysis
        hints = "\n".join(map(pane.reworded, analysis.hints))
        texts = {"ANALYSIS": str(analysis), "HINTS": hints, "SEED": analysis.puzzle.seed}
        if not texts[self.part]:
            raise SceneError(f"This puzzle has no {self.part.lower()}")
        context.window_manager.clipboard = texts[self.part]
        return f"Copied the {self.part.lower()}"


class PUZZLE_ROOMS_OT_load_settings(PaneOperator):
    """Put this puzzle's mode and settings into the panel"""

    bl_idname = "puzzle_rooms.load_settings"
    bl_label = "Load Settings"
    bl_options = {"UNDO"}

    def act(self, context: Context, pane: Pane) -> str:
        assert pane.request
        puzzle = pane.request.puzzle
        panel = settings_of(context)
        settings = puzzle.reroll_settings()
        panel.mode = puzzle.mode.name.upper()
        panel.mix = False
        panel.write(settings.to_json())
        return f"Loaded the settings of {puzzle.id or 'this puzzle'}"
