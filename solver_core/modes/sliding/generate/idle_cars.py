"""Takes out the cars whose removal changes nothing."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from ....interface.cells import Cell
from ....interface.rules import Limits, Pulse
from ..board import STEPS, Move, Piece, SlidingBoard
from ..search.choosing import encoding_for
from ..search.solver import Outcome, search, solve_all

# States for one trial; a car whose removal opens up more stays. Up to 6x6 that hardly ever happens.
SMALL_TRAY_BUDGET = 400_000
LARGE_TRAY_BUDGET = 25_000


def trimmed(tray: SlidingBoard, unique: bool, pulse: Pulse) -> SlidingBoard:
    """With the same par, and still one solution if `unique`."""
    is_small = tray.width * tray.height <= 36
    budget = SMALL_TRAY_BUDGET if is_small else LARGE_TRAY_BUDGET
    [whole] = solve_all([tray], Limits(pulse=pulse))
    on_checkpoints = map(tray.owners(tray.start).get, tray.checkpoints)
    used = {tray.hero, *on_checkpoints, *(move.piece for move in whole.solution)}
    idle = [piece for index, piece in enumerate(tray.pieces) if index not in used]

    def holds(outcome: Outcome) -> bool:
        return outcome.par == whole.par and (outcome.ways <= 1 or not unique)

    # Most idle cars can go at once: all but those in the way of the shortcuts that open up without them.
    gone = idle
    while gone:
        bare = _without(tray, gone)
        [outcome] = search(encoding_for([bare]), budget, pulse)
        if holds(outcome):
            break
        shortcut = _swept(bare.pieces, outcome.solution)
        aside = [car for car in gone if shortcut.isdisjoint(car.cells())]
        gone = aside if aside != gone else []
    tray = _without(tray, gone)
    idle = [car for car in idle if car not in gone]
    if len(idle) == 1 or not is_small:  # the first trial showed that it is needed; or the trials below take too long
        return tray
    while idle:
        # Each car alone says which are needed; the first two, three and so on together save rounds.
        groups = [[car] for car in idle] + [idle[:size] for size in range(2, min(len(idle), 4) + 1)]
        outcomes = search(encoding_for([_without(tray, group) for group in groups]), budget, pulse, counted=unique)
        spare = [group for group, each in zip(groups, outcomes) if holds(each)]
        dropped = max(spare, key=len, default=[])
        tray = _without(tray, dropped)
        idle = [car for car in idle if [car] in spare and car not in dropped]
    return tray


def _without(tray: SlidingBoard, cars: Collection[Piece]) -> SlidingBoard:
    return replace(tray, pieces=tuple(piece for piece in tray.pieces if piece not in cars))


def _swept(pieces: Sequence[Piece], solution: Iterable[Move]) -> set[Cell]:
    """The cells that the moves enter."""
    corners = [(piece.x, piece.y) for piece in pieces]
    cells = set()
    for index, direction, distance in solution:
        for _ in range(distance):
            (x, y) = corners[index]
            (dx, dy) = STEPS[direction]
            corners[index] = x + dx, y + dy
            cells.update(pieces[index].cells(corners[index]))
    return cells
