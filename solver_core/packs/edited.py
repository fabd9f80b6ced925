"""What an edit does to a puzzle's entry in a pack."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from ..fields import Json
from ..interface.editing.editor import Change, Origins
from ..progress import OnProgress
from .puzzle import Puzzle
from .verify import Checked, verify


class ProvenEdit(NamedTuple):
    """The result of an edit."""

    origins: Origins
    checked: Checked | None  # None if the board is as it was, and so keeps its seed and its proof


def proving_edit(puzzle: Puzzle, make_change: Callable[[], Change], on_progress: OnProgress) -> Iterator[ProvenEdit]:
    """Makes a change to a puzzle and proves the new board, as a task for a worker."""
    change = make_change()
    if change.board == puzzle.board:
        yield ProvenEdit(change.origins, None)
    else:
        for checked in verify([edited(puzzle, change)], on_progress):
            yield ProvenEdit(change.origins, checked)


def edited(puzzle: Puzzle, change: Change) -> Puzzle:
    """Returns the puzzle with its new board, checked as a typed one is.

    It has no seed or report, and its verdict is yet to be proven.
    """
    entry = {key: value for key, value in puzzle.entry.items() if key not in ("seed", "report")}
    entry["verdict"] = puzzle.verdict_notes
    result = Puzzle.read(entry | {"board": _board_with_notes(puzzle, change), "edited": True})
    result = result.with_pins(_pins_after(puzzle, change))
    return result.with_keys(settings=_settings_for(puzzle, result.board)) if entry.get("settings") else result


def _pins_after(puzzle: Puzzle, change: Change) -> list[int]:
    """Returns the indices that the pinned parts have after a change. A pin goes with a part that is removed."""
    if not puzzle.pinned:
        return []
    steering = puzzle.mode.parts.steering
    held = steering.held(change.board)
    origins = change.origins.get(steering.role)
    if origins is None:
        return [index for index in puzzle.pinned if index in held]
    indices = (origins.index(index) for index in puzzle.pinned if index in origins)  # a duplicate comes later
    return [index for index in indices if index in held]


def _board_with_notes(puzzle: Puzzle, change: Change) -> Json:
    """Returns the new board's JSON with the user's own keys, which follow their piece or switch to its new index."""
    rules = puzzle.mode.rules
    stored = puzzle.entry["board"]
    before = rules.write_board(puzzle.board)
    after = rules.write_board(change.board)

    def noted(new: Json, old: Json, typed: Json) -> Json:
        ours = {*old, *new, "shape", "counting"}  # a full shape and the usual counting are not written
        return new | {key: value for key, value in typed.items() if key not in ours}

    for key, value in after.items():
        if isinstance(value, dict):
            after[key] = noted(value, before[key], stored[key])
    for role, key in puzzle.mode.parts.editor.records.items():
        origins = change.origins.get(role, range(len(after[key])))
        after[key] = [
            item if origin is None else noted(item, before[key][origin], stored[key][origin])
            for item, origin in zip(after[key], origins)
        ]
    return noted(after, before, stored)


def _settings_for(puzzle: Puzzle, board: object) -> Json:
    """Returns the settings with which Re-roll replaces an edited board.

    If the size or kind changed, the new one is asked for, at the difficulty that was asked before.
    """
    mode = puzzle.mode
    stored: Json = puzzle.entry["settings"]
    like = mode.rules.settings_like(board)
    if like == mode.rules.settings_like(puzzle.board):
        return stored
    difficulty = ("unique", "stars", "max_attempts", *mode.settings().window.moved_to(0, 0))
    kept = {key: value for key, value in stored.items() if key in difficulty or key not in mode.settings.declared()}
    return mode.settings.read(like)[0].to_json() | kept
