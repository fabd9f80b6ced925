"""Where levers and consoles are: on pedestals along an aisle or round the room, or on the wall beside the door."""

from collections.abc import Iterator, Sequence
from math import ceil, copysign, pi, radians, sin, tan
from typing import NamedTuple

from ....solver_core.labels import ordinal
from ...kit.geometry.mesh_builder import Flat, Point
from ...kit.models.clues import SIGN_WIDTH, Cable
from ...kit.models.switches import GATE_WIDTH
from ..architecture.walls import Area
from ..parts import Extent

AISLE = 1.5
PITCH = 0.68
ROW_PITCH = 1.9
FIRST_ROW = 1.7
MOST_IN_A_ROW = 10
BESIDE_DOOR = 2.5  # from the middle of the door to the first switch on the wall, which is then clear of the gate
RING_NEAR = 1.9  # from the way down the middle to the switch of each arc that is nearest to the door
RING_FLARE = 1.6  # by which the last lies further out, so that no sign hides another from the entrance
RING_LENGTH = 4.2  # over which an arc spreads its switches, as far as their pitch allows
RING_PITCHES = (0.9, 1.4)
RING_TURN = radians(42)  # so that whoever faces a switch has the door in view
HALF_VIEW = radians(43)  # the game shows 45 degrees to each side on a screen of 16:10
GATE_Y = -0.45
CABLE_PITCH = 0.09
WIDEST_BUNDLE = 0.5


class SwitchPlaces(NamedTuple):
    """The rows in which a number of switches stand."""

    switches: int
    on_wall: bool

    @property
    def rows(self) -> int:
        return 1 if self.on_wall else ceil(self.switches / MOST_IN_A_ROW)

    @property
    def each_side(self) -> int:
        return ceil(self.switches / self.rows / 2)

    @property
    def outermost(self) -> float:
        return (BESIDE_DOOR if self.on_wall else AISLE) + (self.each_side - 1) * PITCH

    def at(self, index: int) -> Flat:
        row, place = divmod(index, 2 * self.each_side)
        from_middle = place - self.each_side + 0.5
        x = from_middle * PITCH + copysign((BESIDE_DOOR if self.on_wall else AISLE) - PITCH / 2, from_middle)
        return x, 0 if self.on_wall else -FIRST_ROW - row * ROW_PITCH

    def turn(self, index: int) -> float:
        """Returns the angle by which a switch is turned from facing the entrance."""
        return 0

    def in_words(self, index: int, noun: str) -> str:
        """Describes a switch by its place, for a room that shows no letters."""
        row, place = divmod(index, 2 * self.each_side)
        words = f"the {ordinal(place + 1)} {noun} from the left"
        return f"{words} in the {ordinal(row + 1)} row" if self.rows > 1 else words

    def space(self, height: float = 0) -> Extent:
        half = self.outermost + 0.7
        return Extent(-half, half, FIRST_ROW + (self.rows - 1) * ROW_PITCH + 1.4, height)

    def viewing_distance(self) -> float:
        """Returns how far beyond its space a player must stand to have every sign in view."""
        places = map(self.at, range(self.switches))
        return max(((abs(x) + SIGN_WIDTH / 2) / tan(HALF_VIEW) - y for x, y in places), default=0) - self.space().depth

    def keep_clear(self) -> list[Area]:
        """Returns an area for each side, with the room to stand before each switch."""
        front = self.at(self.switches - 1)[1] - 1.5
        back = 0 if self.on_wall else 0.4 - FIRST_ROW
        inner = AISLE - 0.4
        outer = self.outermost + 0.35
        return [Area(-outer, -inner, front, back), Area(inner, outer, front, back)]


class SwitchRing(SwitchPlaces):
    """Switches in an arc at each side of the room. They are counted clockwise, from the entrance."""

    @property
    def rows(self) -> int:
        return 1

    def _from_door(self, index: int) -> tuple[int, int]:
        """Returns a switch's side, which is -1 on the left, and how many on that side are nearer to the door."""
        return (-1, self.each_side - 1 - index) if index < self.each_side else (1, index - self.each_side)

    def at(self, index: int) -> Flat:
        side, number = self._from_door(index)
        pitch = min(max(RING_LENGTH / self.each_side, RING_PITCHES[0]), RING_PITCHES[1])
        out = RING_NEAR + RING_FLARE * sin(pi / 2 * number / max(2, self.each_side - 1))
        return round(side * out, 3), round(-FIRST_ROW - 0.2 - number * pitch, 3)

    def turn(self, index: int) -> float:
        return -self._from_door(index)[0] * RING_TURN

    def in_words(self, index: int, noun: str) -> str:
        side, number = self._from_door(index)
        return f"the {ordinal(number + 1)} {noun} from the door on the {'left' if side < 0 else 'right'}"

    def space(self, height: float = 0) -> Extent:
        half = abs(self.at(0)[0]) + 0.6
        return Extent(-half, half, 1.9 - self.at(0)[1], height)

    def keep_clear(self) -> list[Area]:
        """Returns the aisle, which keeps all the switches on the door's floor, and an area from it to each switch."""
        places = list(map(self.at, range(self.switches)))
        aisle = Area(0, 0, places[0][1] - 0.4, -FIRST_ROW)
        ways = (Area(min(x, 0), max(x, 0), y - 0.4, y) for x, y in places)
        return [area.grown(0.5, 0.5) for area in (aisle, *ways)]


def cable_pitch(lasers: int) -> float:
    return min(CABLE_PITCH, WIDEST_BUNDLE / lasers)


def cables(places: SwitchPlaces, wiring: Sequence[Sequence[int]], heights: Sequence[float]) -> Iterator[Cable]:
    """Yields a cable on each side for each laser, and those by which its levers join it.

    `wiring` has the lasers that each lever flips, and `heights` are those of the lasers.
    """
    pitch = cable_pitch(len(heights))
    for state, z in enumerate(heights):
        lane = (len(heights) - 1 - state) * pitch  # the top laser's cable is outermost, so none crosses another
        aisle = 1.1 - state * pitch
        before_gate = -0.8 - lane
        riser = GATE_WIDTH / 2 + 0.45 + lane
        rows: dict[tuple[float, float], float] = {}  # by side and the y of a row's cable: how far out it starts
        for lever in (lever for lever, flips in enumerate(wiring) if state in flips):
            x, y = places.at(lever)
            side = copysign(1, x)
            branch = before_gate if places.on_wall else y - 0.45 - state * pitch
            x += (sorted(wiring[lever]).index(state) - (len(wiring[lever]) - 1) / 2) * 0.6 * pitch
            drop = [(x, y - 0.06, 1.05), (x, y - 0.06, 0)] if places.on_wall else [(x, y, 0)]
            yield _cable(state, [*drop, (x, branch, 0)])
            rows[side, branch] = max(rows.get((side, branch), 0), abs(x))
        for (side, branch), start in rows.items():
            down_the_aisle = [] if places.on_wall else [(aisle, branch, 0), (aisle, before_gate, 0)]
            up = [(riser, before_gate, 0), (riser, GATE_Y, 0), (riser, GATE_Y, z), (GATE_WIDTH / 2 + 0.3, GATE_Y, z)]
            yield _cable(state, [(side * x, y, z) for x, y, z in [(start, branch, 0), *down_the_aisle, *up]])


def _cable(state: int, path: Sequence[Point]) -> Cable:
    return Cable(state, tuple((round(x, 3), round(y, 3), round(max(z, 0.015), 3)) for x, y, z in path))
