"""The layout of each mode, listed in `table.py`."""

import re
from collections import deque
from collections.abc import Sequence
from dataclasses import replace

from ....solver_core.packs.puzzle import LESSON, PINNED_LOOKS, RUN, Puzzle
from ....solver_core.stream import Stream
from ...kit.themes import THEMES
from ...settings.look import BOX, MIXED, Look
from ..parts import Part
from .base import AnyLayout
from .boards import BoardLayout

ROOMS_OF_A_THEME = 2  # in a row, so that a level of seven rooms shows all four
COUNTED_ID = re.compile(r"(.*?)(?:[-_](\d{1,9}))?(?:-[rt]\d+)*", re.DOTALL)  # a redrawn board's id ends as in -r1

_recent_parts: deque[tuple[object, object, Sequence[Part]]] = deque(maxlen=2)  # of a room before and after an edit


def layout_of(puzzle: Puzzle, look: Look) -> AnyLayout:
    from .table import LAYOUTS  # only now, since the layouts bring the solvers with them

    layout = LAYOUTS[puzzle.mode.name](puzzle.mode.rules, puzzle.board, unmixed(puzzle, look))
    if isinstance(layout, BoardLayout) and isinstance(kept := puzzle.entry.get(PINNED_LOOKS), dict):
        layout.kept_variants = {place: number for place, number in kept.items() if type(number) is int and number >= 0}
    return layout


def parts_of(puzzle: Puzzle, look: Look) -> Sequence[Part]:
    """Returns the parts of a puzzle's layout. The last few are remembered, since a large board has thousands."""
    looks = (puzzle.mode, unmixed(puzzle, look), puzzle.entry.get(PINNED_LOOKS))
    for board, known_looks, parts in _recent_parts:
        if board is puzzle.board and known_looks == looks:
            return parts
    parts = tuple(layout_of(puzzle, look).parts())
    _recent_parts.append((puzzle.board, looks, parts))
    return parts


def unmixed(puzzle: Puzzle, look: Look) -> Look:
    """Returns the look with the puzzle's own theme and form in place of `mixed`."""
    return _with_form(puzzle, with_theme(puzzle, look))


def with_theme(puzzle: Puzzle, look: Look) -> Look:
    """Returns the look with a theme in place of `mixed`. It depends on no other puzzle, so every shard agrees.

    The runs of a course take the themes in turn. So do other puzzles whose ids count up, a few at a time.
    """
    if look.theme != MIXED:
        return look
    run = puzzle.entry.get(RUN)
    if LESSON in puzzle.entry and type(run) is int:
        turn = run - 1
    else:
        series, number = _place_in_batch(puzzle)
        turn = Stream(f"theme {series}").below(len(THEMES)) + (number - 1) // ROOMS_OF_A_THEME
    return replace(look, theme=list(THEMES)[(look.variation + turn) % len(THEMES)])


def _with_form(puzzle: Puzzle, look: Look) -> Look:
    """Returns the look with a form in place of `mixed`: one that suits the puzzle and fits the look's size, or a box.

    Puzzles whose ids count up, as a batch's do, take the forms in turn.
    """
    if look.form != MIXED:
        return look
    box = replace(look, form=BOX)
    forms = layout_of(puzzle, box).suitable_forms
    series, number = _place_in_batch(puzzle)
    first = (Stream(f"{look.variation} {series}").below(len(forms)) + number) % len(forms)
    looks = (replace(look, form=form) for form in forms[first:] + forms[:first])
    return next((each for each in looks if layout_of(puzzle, each).fits), box)


def _place_in_batch(puzzle: Puzzle) -> tuple[str, int]:
    """Splits an id into what the ids of its batch share, whatever their modes, and its number from 1."""
    counted = COUNTED_ID.fullmatch(puzzle.id)
    return counted[1].removeprefix(puzzle.mode.name), int(counted[2] or 1)
