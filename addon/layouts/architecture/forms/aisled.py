"""The forms with an arcade and an aisle on each side: a vaulted hall, and a court that is open to the sky."""

from collections.abc import Iterator
from math import pi

from ....kit.models.building import WALL_THICKNESS
from ....kit.models.props import Prop
from ....kit.models.roofs import ARCADE_THICKNESS, ARCH_FOOT
from ...parts import Extent, Part
from ..dressing import DressedSpace
from ..shell import ROOM, SIDES
from ..walls import Area
from .base import COLUMN_RADIUS, WALL_HEIGHT, Form, in_halves, sconce

AISLE = 1.7  # from a side wall to the middle of the columns
WIDENING = 1.5  # on each side; a player walks between the columns too
BAY = 2.6
SCONCE_HEIGHT = 2.1
LEAST_DEPTH = 7.5
ABOVE_PUZZLE = 1.0  # keeps the walls of a court out of reach of a player who climbs the puzzle


class Aisled(Form):
    """A nave, which holds the puzzle, between two low aisles."""

    @property
    def nave(self) -> Area:
        return self.area.grown(-AISLE, 0)

    @property
    def bays(self) -> int:
        return max(2, round(self.extent.depth / BAY))

    def needed(self) -> Extent:
        return self.grown(WIDENING, max(0, LEAST_DEPTH - self.extent.depth), WALL_HEIGHT)

    def column_ys(self) -> list[float]:
        """Returns where the columns of an arcade stand, from the back wall to the front."""
        return [-self.extent.depth * bay / self.bays for bay in range(self.bays + 1)]

    def arcades(self, balustrade: bool) -> Iterator[Part]:
        depth = self.extent.depth
        middle = self.area.middle[1]
        for (name, _), x in zip(SIDES, self.nave):
            members = [ROOM.part("", Prop("column", (ARCH_FOOT,)), (x, y, 0)) for y in self.column_ys()]
            members.append(ROOM.part("", Prop("arcade", (depth, self.bays, self.top)), (x, middle, 0), pi / 2))
            if balustrade:
                members.append(ROOM.part("", Prop("balustrade", (depth,)), (x, middle, self.top + 0.1), pi / 2))
            yield ROOM.group(f"Arcade_{name}", members)

    def aisle_ceilings(self) -> list[Part]:
        outer = self.area.grown(WALL_THICKNESS, 0)
        inner = self.nave.grown(ARCADE_THICKNESS / 4, 0)
        aisles = outer._replace(right=inner.left), outer._replace(left=inner.right)
        return [ROOM.ceiling(aisle, self.top) for aisle in aisles]

    def sconces(self, *columns: int) -> Iterator[Part]:
        """Yields a sconce on these columns of each arcade, which are counted from the back wall."""
        for number, column in enumerate(columns, 1):
            for (name, outwards), x in zip(SIDES, self.nave):
                at = x - outwards * COLUMN_RADIUS, self.column_ys()[column]
                yield from sconce(f"{name}_{number}", at, -outwards * pi / 2, SCONCE_HEIGHT)

    def space(self) -> DressedSpace:
        reach = COLUMN_RADIUS + 0.1
        columns = [Area(x, x, y, y).grown(reach, reach) for x in self.nave[:2] for y in self.column_ys()]
        return super().space()._replace(keep_clear=(*self.clear, *columns))


class Vaulted(Aisled):
    """A hall under a barrel vault, with a round window over its far end."""

    rise = 2.6

    def structure(self) -> Iterator[Part]:
        x, y = self.area.middle
        width = round(self.nave.size[0] - ARCADE_THICKNESS / 2, 3)
        vault = Prop("vault", (width, self.extent.depth, self.rise - 0.2, self.bays))
        window = ROOM.part("", Prop("rose_window"), (x, -0.02, self.top + 1.05))
        gables = [
            ROOM.wall("", *self.nave.grown(0.2, 0).side(side), self.extent.height, self.top, cutaway=side == "Front")
            for side in ("Back", "Front")
        ]
        hanging = self.top + self.rise - 0.3
        yield self.floor()
        yield from self.four_walls([*gables, window])
        yield from self.arcades(balustrade=False)
        roof = [ROOM.part("", vault, (x, y, self.top + 0.1)), *self.aisle_ceilings()]
        yield ROOM.group("Ceiling", roof, cutaway=True)
        yield from self.lamps(hanging)
        yield from self.sconces(1)


class Court(Aisled):
    """A cloister. Its balustrades make the walls too high to climb."""

    entrance_offset = 1.0
    is_roofed = False
    spreads_switches = True
    rise = 1.0

    def needed(self) -> Extent:
        extent = super().needed()
        tall = max(WALL_HEIGHT, in_halves(self.extent.height + ABOVE_PUZZLE) - 0.6)
        return extent._replace(height=tall + self.rise)

    def structure(self) -> Iterator[Part]:
        x, _ = self.area.middle
        balustrade = Prop("balustrade", (self.area.size[0],))
        parapets = [
            ROOM.part("", balustrade, (x, y, self.top + 0.1), cutaway=y < 0)
            for y in (WALL_THICKNESS / 2, self.area.front - WALL_THICKNESS / 2)
        ]
        yield self.floor()
        yield from self.four_walls(parapets)
        yield from self.arcades(balustrade=True)
        yield ROOM.group("Roof", self.aisle_ceilings(), cutaway=True)
        yield from self.sconces(*sorted({1, self.bays - 1}))
