"""What the solution of a Gridlock layout says about the changes that are likely to make it harder.

A car that is added, or made longer, can only take moves away. So if the board can still be won its par has not fallen,
and its search has not grown. The hardest start leaves room for few such changes, and the positions along its solution
for several more. A car that the solution leaves alone can be replaced without spoiling what the climb has gained.
"""

from collections.abc import Collection, Iterator
from dataclasses import replace

from ....interface.rules import Limits
from ..board import STEPS, Piece, SlidingBoard
from ..forms import PieceForm
from ..search.solver import solve_alone
from .policy import POLICY
from .random_trays import cell_mask, corners_within


class SolvedLayout:
    """A layout, and the corners of its `idle` cars. Its `pinned` cars stay where they are in every change."""

    def __init__(self, tray: SlidingBoard, pinned: Collection[Piece]) -> None:
        self.tray = tray
        self._pinned = pinned
        self._solution = solve_alone(tray, Limits(POLICY.listed_budget_factor * POLICY.largest_budget)).solution
        moved = {move.piece for move in self._solution}
        self.idle = {(car.x, car.y) for index, car in enumerate(tray.pieces) if index not in moved}

    def tightened(self, forms: Collection[PieceForm], empty: int, may_add: bool) -> Iterator[SlidingBoard]:
        """Yields a layout for each car that can be a cell longer, and each lane that can take one more of a form."""
        growing = {index for index, car in enumerate(self.tray.pieces) if self._may_grow(car, forms)}
        lanes = set()
        for cars, room in self._stages(empty):
            for index in sorted(growing):
                if longer := self._lengthened(cars[index], room):
                    growing.remove(index)
                    yield replace(self.tray, pieces=(*cars[:index], longer, *cars[index + 1 :]))
            for form in forms if may_add else ():
                for x, y in self._corners(form, room):
                    lane = form, y if form.w > form.h else x
                    if lane not in lanes:
                        lanes.add(lane)
                        yield replace(self.tray, pieces=(*cars, Piece(x, y, form.w, form.h)))

    def _stages(self, empty: int) -> Iterator[tuple[list[Piece], int]]:
        """Yields the cars and the empty cells before each move of the solution, while the pinned cars are in place."""
        cars = list(self.tray.pieces)
        for index, direction, distance in self._solution:
            if all(car in cars for car in self._pinned):
                yield cars, empty
            old = cars[index]
            across, down = STEPS[direction]
            cars[index] = Piece(old.x + across * distance, old.y + down * distance, old.w, old.h, old.hero)
            empty ^= self._cells(old) ^ self._cells(cars[index])

    def _may_grow(self, car: Piece, forms: Collection[PieceForm]) -> bool:
        return not car.hero and car.w != car.h and car not in self._pinned and _longer_form(car) in forms

    def _lengthened(self, car: Piece, empty: int) -> Piece | None:
        """Returns the car with an empty cell added at one end, if there is one."""
        form = _longer_form(car)
        for x, y in self._corners(form, empty | self._cells(car)):
            if x <= car.x <= x + form.w - car.w and y <= car.y <= y + form.h - car.h:
                return Piece(x, y, form.w, form.h)
        return None

    def _cells(self, car: Piece) -> int:
        return cell_mask(self.tray.width, car.x, car.y, car.w, car.h)

    def _corners(self, form: PieceForm, cells: int) -> Iterator[tuple[int, int]]:
        """Yields each top-left cell at which a form lies within these cells."""
        corners = corners_within(self.tray.width, self.tray.height, form, cells)
        while corners:
            y, x = divmod((corners & -corners).bit_length() - 1, self.tray.width)
            yield x, y
            corners &= corners - 1


def _longer_form(car: Piece) -> PieceForm:
    return PieceForm(car.w + 1, car.h) if car.w > car.h else PieceForm(car.w, car.h + 1)
