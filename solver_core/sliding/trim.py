"""Takes out the cars whose removal changes nothing."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace

from ..mode import Limits, Pulse
from .board import Piece, Tray
from .solver import search, solve_all
from .space import Space

# States for one trial; a car whose removal opens up more stays. Up to 6x6 that hardly ever happens.
SMALL_TRAY_BUDGET, LARGE_TRAY_BUDGET = 400_000, 40_000


def trimmed(tray: Tray, par: int, unique: bool, pulse: Pulse) -> Tray:
    """With the same par, and still one solution if `unique`."""
    budget = SMALL_TRAY_BUDGET if tray.width * tray.height <= 36 else LARGE_TRAY_BUDGET
    [outcome] = solve_all([tray], Limits(pulse=pulse))
    moved = {move.piece for move in outcome.solution}  # without one of these, the same solution would be shorter
    idle = [piece for index, piece in enumerate(tray.pieces) if not piece.hero and index not in moved]
    while idle:
        # Each car alone says which are needed; the first two, three and so on together save rounds.
        groups = [[car] for car in idle] + [idle[:size] for size in range(2, min(len(idle), 4) + 1)]
        outcomes = search(Space([_without(tray, group) for group in groups]), budget, pulse, counted=unique)
        spare = [group for group, each in zip(groups, outcomes) if each.par == par and each.ways <= 1]
        dropped = max(spare, key=len, default=[])
        tray, idle = _without(tray, dropped), [car for car in idle if [car] in spare and car not in dropped]
    return tray


def _without(tray: Tray, cars: Collection[Piece]) -> Tray:
    return replace(tray, pieces=tuple(piece for piece in tray.pieces if piece not in cars))
