"""The form `sunken`: a lower floor inside a gallery, with steps down from the entrance and up to the door."""

from collections.abc import Iterator
from math import pi

from ....kit.models.building import WALL_THICKNESS
from ....kit.models.halls import STEP, TREAD
from ....kit.models.props import Prop
from ...parts import Extent, Part
from ..dressing import DressedSpace
from ..shell import ROOM, SIDES
from ..walls import SIDE_TURNS, Area
from .base import COLUMN_RADIUS, WALL_HEIGHT, Form, in_halves, sconce

STEPS = 4  # and the gallery is one more
FLIGHT = STEPS * TREAD
GALLERY = 1.5  # along the side walls
LANDING = 2.0  # along the front and back walls
STAIRS_WIDTHS = {"Front": 3.2, "Back": 2.2}
LEAST_PIT = 2 * FLIGHT + 1.6
BEFORE_PUZZLE = 0.3  # between a puzzle that stays upstairs and the balustrade
SCONCE_HEIGHT = 1.9
KERB = 0.01  # by which the pit's walls stand over the gallery's floor
SHORTEST_BALUSTRADE = 0.6


class Sunken(Form):
    """A board or a lattice stands in the pit. Any other puzzle stays on a deeper landing at the door."""

    setback = LANDING + FLIGHT - 0.2
    drop = (STEPS + 1) * STEP

    @property
    def back_landing(self) -> float:
        upstairs = [-area.front for area in self.clear if area.back > -LANDING - FLIGHT / 2]
        return max(LANDING, in_halves(max(upstairs, default=0) + BEFORE_PUZZLE))

    @property
    def pit(self) -> Area:
        return self.area.grown(-GALLERY, -LANDING)._replace(back=-self.back_landing)

    def needed(self) -> Extent:
        puzzle = max(-area.front for area in self.clear)
        holds_puzzle = puzzle > self.back_landing
        depth = in_halves(max(puzzle + FLIGHT - 0.2, self.back_landing + LEAST_PIT) + LANDING)
        across = GALLERY if holds_puzzle else max(0, 4 - self.area.size[0] / 2)
        least_depth = max([0, *(each.metres + LANDING for each in self.doorways if each.is_in_side_wall)])
        if not holds_puzzle:  # it is seen from the entrance as in a box
            depth = max(depth, self.extent.depth)
        return self.grown(across, max(depth, in_halves(least_depth)) - self.extent.depth, WALL_HEIGHT)

    def structure(self) -> Iterator[Part]:
        yield ROOM.group("Floor", self._floors())
        for side in STAIRS_WIDTHS:
            yield self._stairs(side)
        yield ROOM.group("Balustrades", self._balustrades())
        line = self.pit.grown(WALL_THICKNESS / 2, WALL_THICKNESS / 2)
        column = Prop("column", (self.top - 0.1,))
        columns = [ROOM.part("", column, (*line.side(side)[0], 0)) for side in SIDE_TURNS]
        yield from self.four_walls(columns)
        yield ROOM.ceiling(self.area.grown(WALL_THICKNESS, WALL_THICKNESS), self.top)
        yield from self.lamps(self.top)
        for (name, _), x in zip(SIDES, line):
            yield from sconce(name, (x, line.back - COLUMN_RADIUS), 0, SCONCE_HEIGHT)

    def _floors(self) -> Iterator[Part]:
        """Yields the four floors of the gallery, and the pit's floor and walls."""
        outer = self.area.grown(WALL_THICKNESS, WALL_THICKNESS)
        rim = self.pit.grown(WALL_THICKNESS, WALL_THICKNESS)
        yield ROOM.floor(outer._replace(back=rim.front))
        yield ROOM.floor(outer._replace(front=rim.back))
        yield ROOM.floor(rim._replace(left=outer.left, right=rim.left))
        yield ROOM.floor(rim._replace(left=rim.right, right=outer.right))
        around = {side: self.pit.grown(WALL_THICKNESS if side in STAIRS_WIDTHS else 0, 0) for side in SIDE_TURNS}
        top = round(self.drop - 0.1 + KERB, 3)  # a wall's coping is 0.1 high
        for part in (ROOM.floor(rim), *(ROOM.wall("", *area.side(side), top) for side, area in around.items())):
            yield part._replace(pose=part.pose._replace(location=(*part.pose.location[:2], -self.drop)))

    def _stairs_span(self, side: str) -> tuple[float, float]:
        """Returns the left and right edges of a flight, which lies before the entrance or the door if it can."""
        half = STAIRS_WIDTHS[side] / 2
        wanted = self.entrance if side == "Front" else 0
        x = min(max(wanted, self.pit.left + half), self.pit.right - half)
        if x - half - self.pit.left < SHORTEST_BALUSTRADE:
            x = self.pit.left + half
        elif self.pit.right - x - half < SHORTEST_BALUSTRADE:
            x = self.pit.right - half
        return x - half, x + half

    def _stairs(self, side: str) -> Part:
        x = sum(self._stairs_span(side)) / 2
        y, turn = (self.pit.front + FLIGHT, pi) if side == "Front" else (self.pit.back - FLIGHT, 0)
        return ROOM.part(f"Stairs_{side}", Prop("stairs", (STAIRS_WIDTHS[side], STEPS)), (x, y, -self.drop), turn)

    def _balustrades(self) -> Iterator[Part]:
        line = self.pit.grown(WALL_THICKNESS / 2, WALL_THICKNESS / 2)
        for x in line[:2]:
            yield ROOM.part("", Prop("balustrade", (self.pit.size[1],)), (x, line.middle[1], 0), pi / 2)
        for side, y in (("Front", line.front), ("Back", line.back)):
            left, right = self._stairs_span(side)
            for start, end in ((self.pit.left - WALL_THICKNESS, left), (right, self.pit.right + WALL_THICKNESS)):
                if end - start > SHORTEST_BALUSTRADE:
                    yield ROOM.part("", Prop("balustrade", (round(end - start, 3),)), ((start + end) / 2, y, 0))

    def space(self) -> DressedSpace:
        return super().space()._replace(keep_clear=(*self.clear, self.pit.grown(1, 1)), inlaid=False)
