"""Keeps the paint of pinned pieces when the board around them changes."""

from dataclasses import replace

from ....solver_core.packs.puzzle import PINNED_LOOKS, Puzzle
from ...layouts.modes import layout_of
from ...layouts.modes.boards import BoardLayout
from ...settings.look import Look
from ..room import Room


def with_pinned_looks(room: Room, puzzle: Puzzle) -> Puzzle:
    """Returns a room's next puzzle, with a note of how its pinned pieces look now wherever that would change."""
    if not puzzle.pinned or not room.puzzle.pinned or puzzle.mode is not room.puzzle.mode:
        return puzzle
    plain = replace(puzzle, entry={key: value for key, value in puzzle.entry.items() if key != PINNED_LOOKS})
    now = _variants(room.puzzle, room.look)
    usual = _variants(plain, room.look)
    kept = {place: now[place] for place in usual if place in now}
    return plain if kept.items() <= usual.items() else plain.with_keys(**{PINNED_LOOKS: kept})


def _variants(puzzle: Puzzle, look: Look) -> dict[str, int]:
    layout = layout_of(puzzle, look)
    return layout.variants(puzzle.pinned) if isinstance(layout, BoardLayout) else {}
