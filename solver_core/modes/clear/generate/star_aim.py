"""Steers the plans of successive attempts towards a band of looks."""

from .plan import EASIEST, HARDEST, Planner
from .requirements import Requirements

LOOKS_PER_PIECE = 5  # on a usual board, rounded up
SMALLEST_STEP = 5
NEAR = 15  # percent; a board this close to the band is a sign that luck can still reach it
PATIENCE = 96  # near boards in a row at an end of the hardness, after which it gives up
FAR_WEIGHT = 8  # a board that is not near counts as this many


class StarAim:
    """Bisects the planner's hardness. The step never shrinks to nothing, because each board is only a sample."""

    def __init__(self, requirements: Requirements, low: int, high: int) -> None:
        self.requirements = requirements
        self.low = low
        self.high = high
        self.usual_pieces = high // LOOKS_PER_PIECE
        self.planner = Planner(requirements, 0, self.usual_pieces)
        self.step = 60
        self.failures = 0

    def percent_off(self, looks: int) -> int:
        return 100 * max(self.low - looks, looks - self.high, 0) // looks

    @property
    def is_hopeless(self) -> bool:
        return self.failures >= PATIENCE

    def correct(self, looks: int) -> None:
        before = self.planner
        change = 0
        if looks < self.low:
            change = self.step
        elif looks > self.high:
            change = -self.step
        hardness = max(EASIEST, min(before.hardness + change, HARDEST))
        if hardness == before.hardness:
            weight = FAR_WEIGHT if self.percent_off(looks) > NEAR else 1
            self.failures = self.failures + weight if change else 0
            return
        self.planner = Planner(self.requirements, hardness, self.usual_pieces)
        self.planner.pace_index = before.pace_index
        self.step = max(self.step // 2, SMALLEST_STEP)
