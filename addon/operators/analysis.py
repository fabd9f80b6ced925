"""The buttons of an analysis pane. Only Load Settings changes the file, so only it is an undo step."""

from typing import TYPE_CHECKING, Any, ClassVar

import bpy
from bpy.props import IntProperty, StringProperty
from bpy.types import Context

from ...solver_core.errors import PuzzleError
from .. import viewport
from ..inspection import ROOM, Pane, pane_named, room_pane
from ..properties import settings_of
from ..rooms.room import SceneError
from .base import NO_ROOM, choice, chosen_description

if TYPE_CHECKING:
    from ...solver_core.analysis.scratch import Scratch


class HasPane:
    """Blender inherits properties only from a class that is not one of its own."""

    pane: StringProperty(default=ROOM, options={"HIDDEN", "SKIP_SAVE"})


class InPane(HasPane, bpy.types.Operator):
    """Subclasses implement `act`, which may return a message. A script waits for the analysis; a click does not."""

    bl_options = {"INTERNAL"}
    described_by: ClassVar[str] = ""  # the enum whose item's description is the tooltip

    @classmethod
    def description(cls, context: Context, properties: Any) -> str:
        return chosen_description(properties, cls.described_by) if cls.described_by else cls.__doc__ or ""

    def act(self, context: Context, pane: Pane) -> str | None:
        raise NotImplementedError

    def execute(self, context: Context) -> set[Any]:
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


def scratch_of(pane: Pane) -> "Scratch":
    if pane.scratch is None or pane.outdated:
        raise SceneError("The analysis is not ready yet")
    return pane.scratch


class Analyse(InPane):
    """Search this board with the full budget of states, in the background"""

    bl_idname, bl_label = "puzzle_rooms.analyse", "Analyse in Full"

    def act(self, context: Context, pane: Pane) -> None:
        assert pane.request
        pane.ask(pane.request._replace(modest=False))


class Stop(InPane):
    """Stop analysing"""

    bl_idname, bl_label = "puzzle_rooms.stop_analysis", "Stop Analysing"

    def act(self, context: Context, pane: Pane) -> None:
        pane.stop()


class Step(InPane):
    """Step through the best solution"""

    bl_idname, bl_label = "puzzle_rooms.preview_step", "Preview Step"
    step: IntProperty(description="How many moves of the best solution are made", options={"SKIP_SAVE"})

    def act(self, context: Context, pane: Pane) -> None:
        scratch_of(pane).go_to(self.step)


class Page(InPane):
    """Turn the page of solutions"""

    bl_idname, bl_label = "puzzle_rooms.solutions_page", "Page of Solutions"
    page: IntProperty(description="From 0", options={"SKIP_SAVE"})

    def act(self, context: Context, pane: Pane) -> None:
        pane.turn_to(self.page)


class Try(InPane):
    bl_idname, bl_label = "puzzle_rooms.try_board", "Try the Board"
    described_by = "action"
    action: choice(
        "Action",
        PRESS="Press this, as a player would. The puzzle does not change",
        APPLY_ALL="Make every press that is still wanted",
        RESET="Go back to the start",
    )
    move: IntProperty(description="The cell or lever, from 0", options={"SKIP_SAVE"})

    def act(self, context: Context, pane: Pane) -> None:
        scratch = scratch_of(pane)
        if self.action == "PRESS":
            scratch.press(self.move)
        elif self.action == "APPLY_ALL":
            scratch.apply_all()
        else:
            scratch.reset()


class Lamp(bpy.types.Operator):
    """A state, highlighted while it is on"""

    bl_idname, bl_label, bl_options = "puzzle_rooms.lamp", "State", {"INTERNAL"}

    def execute(self, context: Context) -> set[Any]:
        return {"CANCELLED"}  # only a button can be drawn highlighted


class Copy(InPane):
    bl_idname, bl_label = "puzzle_rooms.copy_analysis", "Copy Analysis"
    described_by = "part"
    part: choice(
        "Part",
        ANALYSIS="Copy the whole analysis as text, for a design document",
        HINTS="Copy the hints, one on each line",
        SEED="Copy the seed",
    )

    def act(self, context: Context, pane: Pane) -> str:
        analysis = scratch_of(pane).analysis
        texts = {"ANALYSIS": str(analysis), "HINTS": "\n".join(analysis.hints), "SEED": analysis.puzzle.seed}
        if not texts[self.part]:
            raise SceneError(f"This puzzle has no {self.part.lower()}")
        context.window_manager.clipboard = texts[self.part]
        return f"Copied the {self.part.lower()}"


class LoadSettings(InPane):
    """Put this puzzle's mode and settings into the generator"""

    bl_idname, bl_label, bl_options = "puzzle_rooms.load_settings", "Load Settings", {"UNDO"}

    def act(self, context: Context, pane: Pane) -> str:
        assert pane.request
        puzzle, panel = pane.request.puzzle, settings_of(context)
        settings = puzzle.recipe()
        panel.mode = puzzle.mode.name.upper()
        panel.write(settings.to_json())
        return f"Loaded the settings of {puzzle.id or 'this puzzle'}"


CLASSES = (Analyse, Stop, Step, Page, Try, Lamp, Copy, LoadSettings)
