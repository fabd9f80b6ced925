"""The form `round`: eight walls under a dome."""

from collections.abc import Iterator
from functools import cached_property
from math import floor, pi

from ....kit.geometry.mesh_builder import Flat
from ....kit.models.props import Prop
from ....kit.models.roofs import octagon
from ...parts import Extent, Part
from ..doorways import FurtherDoorway
from ..dressing import DressedSpace
from ..shell import ROOM, SIDES
from ..walls import JAMB
from .base import COLUMN_RADIUS, WALL_HEIGHT, Form, in_halves, sconce

REGULAR_CUT = 0.293  # the share of its width that a regular octagon cuts off each corner of its square
LEAST_CUT = 0.24
LEAST_WIDTH = 8.0
LEAST_DEPTH = 0.7  # of its width, so that a wide puzzle on the back wall is not far from the entrance
BESIDE_DOORWAY = JAMB + 0.45  # from its middle to the end of its wall
BESIDE_PUZZLE = 0.3  # between a corner and what hangs on the back wall
SHAVED = 0.7  # the corners of the walkway round a puzzle that a slanting wall may take, along each side
LAMP_ROD = 1.5


class Round(Form):
    """A rectangle whose corners are cut off as far as the puzzle and the doorways allow."""

    setback = 1.0
    rise = 2.4
    spreads_switches = True

    @cached_property
    def cut(self) -> float:
        """The length that each corner takes off each side."""
        left, right, front, _ = self.area
        ends = [0, self.entrance, *(each.metres for each in self.doorways if not each.is_in_side_wall)]
        limits = [REGULAR_CUT * min(self.area.size)]
        limits += [min(x - left, right - x) - BESIDE_DOORWAY for x in ends]
        limits += [(-front - each.metres - BESIDE_DOORWAY) / 2 for each in self.doorways if each.is_in_side_wall]
        for area in self.clear:
            across = min(area.left - left, right - area.right)
            along = min(-area.back, area.front - front)
            limits.append(across + along + SHAVED if area.back < 0 else across - BESIDE_PUZZLE)
        return floor(10 * min(limits)) / 10

    def needed(self) -> Extent:
        width, depth = self.area.size
        side = max(LEAST_WIDTH, width, in_halves(0.85 * depth))
        while True:
            deep = max(depth, LEAST_WIDTH, in_halves(LEAST_DEPTH * side))
            extent = self.grown((side - width) / 2, deep - depth, WALL_HEIGHT)
            cut = Round(extent, self.entrance, self.look, self.clear, self.doorways).cut
            if cut >= LEAST_CUT * min(side, deep):
                return extent
            side += 0.5

    def place_of(self, doorway: FurtherDoorway) -> float:
        """Counts the metres along a side wall from that wall's own front end."""
        return super().place_of(doorway) + (self.cut if doorway.is_in_side_wall else 0)

    @property
    def corners(self) -> list[Flat]:
        """The corners, clockwise from the left end of the back wall."""
        x, y = self.area.middle
        return [(x + across, y + along) for across, along in octagon(*self.area.size, self.cut)]

    def lamp_places(self) -> list[Flat]:
        return [self.area.middle]

    def structure(self) -> Iterator[Part]:
        corners = self.corners
        ends = [(corners[at], corners[(at + 1) % len(corners)]) for at in range(len(corners))]
        straight = dict(zip(("Back", "Right", "Front", "Left"), ends[::2]))
        column = Prop("column", (self.top,))
        columns = [ROOM.part("", column, (x, y, 0), cutaway=y < self.area.front + 0.01) for x, y in corners]
        dome = Prop("dome", (*self.area.size, self.cut, self.rise - 0.1))
        hanging = self.extent.height - LAMP_ROD
        yield self.floor()
        yield from self.walls(straight, columns)
        for name, (start, end) in zip(("Back_Right", "Front_Right", "Front_Left", "Back_Left"), ends[1::2]):
            yield ROOM.wall(f"Wall_Slant_{name}", start, end, self.top, cutaway=name.startswith("Front"))
        rod = ROOM.part("", Prop("lamp_rod", (LAMP_ROD - 0.1,)), (*self.area.middle, hanging))
        roof = [ROOM.part("", dome, (*self.area.middle, self.top)), rod]
        yield ROOM.group("Ceiling", roof, cutaway=True)
        yield from self.lamps(hanging)
        for (name, outwards), (x, y) in zip(SIDES, (corners[7], corners[2])):
            yield from sconce(name, (x - outwards * COLUMN_RADIUS, y), -outwards * pi / 2)

    def space(self) -> DressedSpace:
        return super().space()._replace(is_round=True)
