"""The analysis pane. `draw_analysis` draws that of any puzzle; the panel gives it the active room's."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, cast

from bpy.types import Context, Menu, UILayout

from ....solver_core.interface.verdict import Verdict
from ....solver_core.labels import counted, unbroken
from ....solver_core.packs.puzzle import Puzzle
from ...jobs.analysis_state import PAGE, ROOM, Pane, pane_named, room_pane
from ...layouts.modes import with_theme
from ...rooms.rest_poses import PlayedRoom
from ...window.properties import settings_of
from ...window.room_list import current_row
from .figures import draw_figure
from .widgets import Icon, Sidebar, button, paragraph, usable_width, wrapped

if TYPE_CHECKING:
    from ....solver_core.analysis.solution_stepper import SolutionStepper
    from ....solver_core.interface.analysis_items import Item

TRIAL = "Try the board"
REWORDED = ("Rules", "Reasoning", "Hints")  # the sections that name things as the room shows them
NAME_SHARE = 0.46  # of the width of a fact
MOST_SPELLED = 12  # moves of the best solution, from the one that is next
LONG_PATH = 30  # moves; a longer one gets buttons that leap


def draw_analysis(layout: UILayout, context: Context, puzzle: Puzzle, pane: str, proven: Verdict | None = None) -> None:
    """Draws a puzzle's analysis in the pane of this name, in the look that the panel would build it in."""
    look = with_theme(puzzle, settings_of(context).read_style().look)
    pane_named(pane).show(puzzle, proven, look=look)
    _draw_pane(layout, context, pane_named(pane))


def _draw_pane(layout: UILayout, context: Context, pane: Pane) -> None:
    if PlayedRoom.current():
        paragraph(layout, context, "Hidden while you play, so that it gives nothing away", "HIDE_ON")
        return
    if pane.task:
        _progress(layout.row(align=True), pane)
    elif pane.stepper:
        _section_menu(layout.row(align=True), pane)
    if pane.stepper:
        _SectionView(context, pane, pane.stepper).draw(layout.column())
    _offer_full_analysis(layout, context, pane)


def _section_menu(row: UILayout, pane: Pane) -> None:
    row.menu(SectionMenu.of(pane), text=_titled(_shown(pane)), icon=_warning(pane, *_sections(pane)))
    button(row, "copy_analysis", "", "COPYDOWN", pane=pane.name)


def _offer_full_analysis(layout: UILayout, context: Context, pane: Pane) -> None:
    """Draws Analyse in Full if the analysis is incomplete and a longer search could complete it."""
    request = pane.request
    if not request or pane.waiting or (pane.stepper and pane.stepper.analysis.complete):
        return
    if pane.failure:
        paragraph(layout, context, pane.failure, "CANCEL")
    had_full_budget = request.proven and request.proven.solvable is None
    if not had_full_budget:
        button(layout, "analyse", icon="VIEWZOOM", pane=pane.name)


def _progress(row: UILayout, pane: Pane) -> None:
    states = pane.task.progress.states if pane.task and pane.task.progress else 0
    row.label(text=f"Analysing… {counted(states, 'state')}" if states else "Analysing…", icon="SORTTIME")
    button(row, "stop_analysis", "", "X", pane=pane.name)


def _sections(pane: Pane) -> list[str]:
    if not pane.stepper:
        return []
    titles = list(pane.stepper.analysis.sections)
    return [*titles, TRIAL] if pane.stepper.trial else titles


def _shown(pane: Pane) -> str:
    return pane.section if pane.section in _sections(pane) else _sections(pane)[0]


def _titled(section: str) -> str:
    return section.title().replace(" The ", " the ")


def _warning(pane: Pane, *titles: str) -> Icon:
    items = (item for title in titles if pane.stepper for item in pane.stepper.analysis.sections.get(title, ()))
    return "ERROR" if any(getattr(item, "warning", False) for item in items) else "NONE"


class SectionMenu(Menu):
    """Lists the sections of an analysis. A pane shows one section at a time, so that it fits the screen."""

    bl_label = "Section"
    pane = ""

    @classmethod
    def of(cls, pane: Pane) -> str:
        return next(each.__name__ for each in cls.__subclasses__() if each.pane == pane.name)

    def draw(self, context: Context) -> None:
        pane = pane_named(self.pane)
        for title in _sections(pane):
            button(self.layout, "show_section", _titled(title), _warning(pane, title), pane=pane.name, section=title)


class PUZZLE_ROOMS_MT_room_sections(SectionMenu):
    """Choose what to see of the analysis"""

    pane = ROOM


class _SectionView:
    """Draws the section of an analysis that its pane shows."""

    def __init__(self, context: Context, pane: Pane, stepper: SolutionStepper) -> None:
        self.context = context
        self.pane = pane
        self.stepper = stepper

    def draw(self, layout: UILayout) -> None:
        title = _shown(self.pane)
        layout.enabled = not self.pane.outdated
        if title == TRIAL:
            self.trial(layout)
        else:
            self.items(layout, self.stepper.analysis.sections[title])
            self.footer(layout, title)

    def button(
        self, layout: UILayout, name: str, text: str, icon: Icon = "NONE", on: bool = True, **values: object
    ) -> None:
        holder = layout.row(align=True)
        holder.enabled = on
        button(holder, name, text, icon, pane=self.pane.name, **values)

    def items(self, layout: UILayout, items: Sequence[Item]) -> None:
        from ....solver_core.interface import analysis_items

        for item in items:
            match item:
                case analysis_items.Fact(name, value):
                    self.fact(layout, name, value)
                case analysis_items.Note(text, warning):
                    words = self.pane.reworded(text) if _shown(self.pane) in REWORDED else text
                    paragraph(layout, self.context, words, "ERROR" if warning else "NONE")
                    layout.separator(factor=0.3)
                case analysis_items.Figure():
                    draw_figure(layout, self.context, item, self.pane)
                case analysis_items.Path(names):
                    self.path(layout, names)
                case analysis_items.Listing(lines, more):
                    self.listing(layout, lines, more)
                case analysis_items.Seed(text):
                    row = layout.row(align=True)
                    self.fact(row, "Seed", text)
                    self.button(row, "copy_analysis", "", "COPYDOWN", part="SEED")

    def footer(self, layout: UILayout, title: str) -> None:
        if title == "Hints":
            self.button(layout, "copy_analysis", "Copy Hints", "COPYDOWN", part="HINTS")
        elif title == "Generation":
            self.button(layout, "load_settings", "Load Settings", "PREFERENCES")

    def fact(self, layout: UILayout, name: str, value: str, share: float = NAME_SHARE) -> None:
        split = layout.split(factor=share)
        split.scale_y = 0.8
        left = split.column()
        right = split.column(align=True)
        left.active = False
        left.label(text=name, translate=False)
        for line in wrapped(value, usable_width(self.context) * (1 - share)):
            right.label(text=line, translate=False)

    def path(self, layout: UILayout, names: Sequence[str]) -> None:
        step = self.stepper.step
        last = len(names)
        draw_figure(layout, self.context, self.stepper.preview, self.pane)
        row = layout.row(align=True)
        leap = last // 10 if last > LONG_PATH else 0
        self.step_buttons(row, step > 0, REW=0, PREV_KEYFRAME=step - leap, TRIA_LEFT=step - 1)
        row.progress(factor=step / last, text=f"{step} of {last}")
        self.step_buttons(row, step < last, TRIA_RIGHT=step + 1, NEXT_KEYFRAME=step + leap, FF=last)
        ahead = ", ".join(names[step : step + MOST_SPELLED])
        if step + MOST_SPELLED < last:
            ahead += ", …"
        paragraph(layout, self.context, unbroken(ahead) or "Solved", "FORWARD" if ahead else "CHECKMARK")

    def step_buttons(self, row: UILayout, on: bool, **steps: int) -> None:
        for icon, step in steps.items():
            if step != self.stepper.step or not icon.endswith("KEYFRAME"):
                self.button(row, "preview_step", "", cast("Icon", icon), on, step=step)

    def listing(self, layout: UILayout, lines: Sequence[str], more: bool) -> None:
        page = min(self.pane.page, (len(lines) - 1) // PAGE)
        first = page * PAGE
        last = min(len(lines), (page + 1) * PAGE)
        if more or len(lines) > PAGE:
            row = layout.row(align=True)
            self.button(row, "solutions_page", "", "TRIA_LEFT", page > 0, page=page - 1)
            self.button(row, "solutions_page", "", "TRIA_RIGHT", more or last < len(lines), page=page + 1)
            count = self.stepper.analysis.verdict.count_in_words().removesuffix(" solutions")
            row.label(text=f" {first + 1:,}–{last:,} of {count}")
        for number in range(first, last):
            self.fact(layout, f"{number + 1}.", unbroken(lines[number]), 0.16)

    def trial(self, layout: UILayout) -> None:
        stepper = self.stepper
        for figure in stepper.trial:
            draw_figure(layout, self.context, figure, self.pane)
        made = counted(len(stepper.played), "press")
        if stepper.solved:
            layout.label(text=f"SOLVED in {made}", icon="KEYTYPE_JITTER_VEC")
        else:
            layout.label(text=f"{made}   ● wanted   ○ made")
        row = layout.row(align=True)
        can_finish = bool(stepper.analysis.verdict.solvable) and not stepper.solved
        self.button(row, "try_board", "Apply All", on=can_finish, action="APPLY_ALL")
        self.button(row, "try_board", "Reset", on=bool(stepper.played), action="RESET")


class PUZZLE_ROOMS_PT_analysis(Sidebar):
    bl_label = "Analysis"
    job = "INSPECT"

    @classmethod
    def poll(cls, context: Context) -> bool:
        return super().poll(context) and room_pane(context).request is not None

    def draw(self, context: Context) -> None:
        if (row := current_row(context)) and row.trouble:
            paragraph(self.layout, context, "This is a fresh proof; Verify, above, stores it", "INFO")
        _draw_pane(self.layout, context, room_pane(context))
