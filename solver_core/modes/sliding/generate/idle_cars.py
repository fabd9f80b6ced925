"""Takes out the cars of a Gridlock board whose removal changes nothing.

Every car that the solution leaves alone is taken out at once, and those in the way of a shortcut are put back. On a
tray of up to 6x6 the cars that were put back are then tried one by one. On a larger one that takes too long, so some
idle cars stay.
"""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from ....interface.cells import Cell
from ....interface.rules import Limits, Pulse
from ..board import STEPS, Move, Piece, SlidingBoard
from ..search.choosing import encoding_for
from ..search.solver import SearchOutcome, search, solve_all
from .policy import POLICY


class Trial(NamedTuple):
    """What a tray must keep when cars are taken out, and the means to find out."""

    par: int
    unique: bool
    budget: int
    pulse: Pulse

    def holds(self, outcome: SearchOutcome) -> bool:
        return outcome.par == self.par and (outcome.ways <= 1 or not self.unique)


def trimmed(tray: SlidingBoard, unique: bool, pulse: Pulse, pinned: Collection[Piece] = ()) -> SlidingBoard:
    """Returns the tray without its idle, unpinned cars. It has the same par, and still one solution if `unique`."""
    is_small = tray.width * tray.height <= POLICY.card_cells
    [whole] = solve_all([tray], Limits(pulse=pulse))
    trial = Trial(whole.par, unique, POLICY.small_trim_budget if is_small else POLICY.large_trim_budget, pulse)
    on_checkpoints = map(tray.owners(tray.start).get, tray.checkpoints)
    used = {tray.hero, *on_checkpoints, *(move.piece for move in whole.solution)}
    idle = [piece for index, piece in enumerate(tray.pieces) if index not in used and piece not in pinned]
    gone = _spare_together(tray, idle, trial)
    tray = _without(tray, gone)
    put_back = [car for car in idle if car not in gone]
    if len(put_back) == 1 or not is_small:  # a single car was already shown to be needed
        return tray
    return _trimmed_singly(tray, put_back, trial)


def _spare_together(tray: SlidingBoard, cars: list[Piece], trial: Trial) -> list[Piece]:
    """Returns the cars that can go at once: all but those in the way of the shortcuts that open up without them."""
    while cars:
        bare = _without(tray, cars)
        [outcome] = search(encoding_for([bare]), trial.budget, trial.pulse)
        if trial.holds(outcome):
            break
        shortcut = _swept(bare.pieces, outcome.solution)
        aside = [car for car in cars if shortcut.isdisjoint(car.cells())]
        cars = aside if aside != cars else []
    return cars


def _trimmed_singly(tray: SlidingBoard, cars: list[Piece], trial: Trial) -> SlidingBoard:
    """Returns the tray without as many of these cars as it can spare."""
    while cars:
        # Each car alone says which are needed; the first two, three and so on together save rounds.
        most = min(len(cars), POLICY.most_trimmed_together)
        groups = [[car] for car in cars] + [cars[:size] for size in range(2, most + 1)]
        encoding = encoding_for([_without(tray, group) for group in groups])
        outcomes = search(encoding, trial.budget, trial.pulse, counted=trial.unique)
        spare = [group for group, outcome in zip(groups, outcomes) if trial.holds(outcome)]
        dropped = max(spare, key=len, default=[])
        tray = _without(tray, dropped)
        cars = [car for car in cars if [car] in spare and car not in dropped]
    return tray


def _without(tray: SlidingBoard, cars: Collection[Piece]) -> SlidingBoard:
    return replace(tray, pieces=tuple(piece for piece in tray.pieces if piece not in cars))


def _swept(pieces: Sequence[Piece], solution: Iterable[Move]) -> set[Cell]:
    """Returns the cells that the moves enter."""
    corners = [(piece.x, piece.y) for piece in pieces]
    cells = set()
    for index, direction, distance in solution:
        for _ in range(distance):
            x, y = corners[index]
            dx, dy = STEPS[direction]
            corners[index] = x + dx, y + dy
            cells.update(pieces[index].cells(corners[index]))
    return cells
