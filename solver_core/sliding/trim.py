"""Takes out the cars whose removal changes nothing."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace

from ..mode import Pulse
from .board import Piece, Tray
from .solver import search
from .space import Space

TRIM_BUDGET = 40_000  # states for one trial; a car whose removal opens up more than this stays


def trimmed(tray: Tray, par: int, unique: bool, pulse: Pulse) -> Tray:
    """With the same par, and still one solution if `unique`."""
    [outcome] = search(Space([tray]), 2 * TRIM_BUDGET, pulse)
    moved = {move.piece for move in outcome.solution}  # without one of these, the same solution would be shorter
    idle = [piece for index, piece in enumerate(tray.pieces) if not piece.hero and index not in moved]
    while idle:
        # Each car alone says which are needed; the first two, three and so on together save rounds.
        groups = [[car] for car in idle] + [idle[:size] for size in range(2, min(len(idle), 4) + 1)]
        outcomes = search(Space([_without(tray, group) for group in groups]), TRIM_BUDGET, pulse, counted=unique)
        spare = [group for group, each in zip(groups, outcomes) if each.par == par and each.ways <= 1]
        dropped = max(spare, key=len, default=[])
        tray, idle = _without(tray, dropped), [car for car in idle if [car] in spare and car not in dropped]
    return tray


def _without(tray: Tray, cars: Collection[Piece]) -> Tray:
    return replace(tray, pieces=tuple(piece for piece in tray.pieces if piece not in cars))
