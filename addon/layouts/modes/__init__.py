"""The layout of each mode, listed in `table.py`."""

import re
from dataclasses import replace

from ....solver_core.packs.puzzle import PINNED_LOOKS, Puzzle
from ....solver_core.stream import Stream
from ...settings.look import BOX, MIXED, Look
from .base import AnyLayout
from .boards import BoardLayout


def layout_of(puzzle: Puzzle, look: Look) -> AnyLayout:
    from .table import LAYOUTS  # only now, since the layouts bring the solvers with them

    layout = LAYOUTS[puzzle.mode.name](puzzle.mode.rules, puzzle.board, with_form(puzzle, look))
    if isinstance(layout, BoardLayout) and isinstance(kept := puzzle.entry.get(PINNED_LOOKS), dict):
        layout.kept_variants = {place: number for place, number in kept.items() if type(number) is int and number >= 0}
    return layout


def with_form(puzzle: Puzzle, look: Look) -> Look:
    """Returns the look with a form in place of `mixed`: one that suits the puzzle and fits the look's size, or a box.

    Puzzles whose ids count up, as a batch's do, take the forms in turn.
    """
    if look.form != MIXED:
        return look
    box = replace(look, form=BOX)
    forms = layout_of(puzzle, box).suitable_forms
    counted = re.fullmatch(r"(.*?)(?:[-_](\d{1,9}))?", puzzle.id, re.DOTALL)
    series = counted[1].removeprefix(puzzle.mode.name)  # which a batch of several modes then shares
    first = (Stream(f"{look.variation} {series}").below(len(forms)) + int(counted[2] or 1)) % len(forms)
    looks = (replace(look, form=form) for form in forms[first:] + forms[:first])
    return next((each for each in looks if layout_of(puzzle, each).fits), box)
