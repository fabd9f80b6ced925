"""Walls, floors and lit ceilings, from which rooms, corridors and halls are put together."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from math import atan2, ceil, dist, pi
from string import ascii_uppercase
from typing import NamedTuple

from ...kit.geometry.mesh_builder import ORIGIN, Flat, Point
from ...kit.models.building import DOOR_HEIGHT, DOOR_POST, DOOR_WIDTH, WALL_THICKNESS
from ...kit.models.props import GROUP, LIGHT, Member, Prop
from ..parts import Part, Pose, socket_pose

JAMB = DOOR_WIDTH / 2 + DOOR_POST  # from the middle of a doorway to the wall beside it
LINTEL = DOOR_HEIGHT + 0.2
SIDE_TURNS = {"Back": 0, "Right": -1, "Front": 2, "Left": 1}  # the quarter turns to the left that face each wall
LAMP_SPACING = 5.5
MOST_LAMPS_IN_A_ROW = 2  # an engine lights one mesh with only a few lamps
LAMP_AREA = 9  # the square metres that a lamp of the theme's own strength lights


class Area(NamedTuple):
    """The floor between four walls."""

    left: float
    right: float
    front: float
    back: float

    @property
    def size(self) -> Flat:
        return round(self.right - self.left, 3), round(self.back - self.front, 3)

    @property
    def middle(self) -> Flat:
        return (self.left + self.right) / 2, (self.front + self.back) / 2

    def grown(self, across: float, along: float) -> "Area":
        """Returns the area with a margin added on each side."""
        return Area(self.left - across, self.right + across, self.front - along, self.back + along)

    def side(self, name: str) -> tuple[Flat, Flat]:
        """Returns the ends of a side, clockwise from above, so that the area lies to the right."""
        left, right, front, back = self
        corners = [(left, back), (right, back), (right, front), (left, front), (left, back)]
        at = ("Back", "Right", "Front", "Left").index(name)
        return corners[at], corners[at + 1]

    def point_on(self, side: str, at: float) -> Flat:
        """Returns the point of the front or back side that has this x, or of another side that has this y."""
        x, y = self.side(side)[0]
        return (at, y) if side in ("Front", "Back") else (x, at)

    def overlaps(self, other: "Area") -> bool:
        """Returns whether two areas share more than a centimetre in both directions."""
        across = min(self.right, other.right) - max(self.left, other.left)
        return across > 0.01 and min(self.back, other.back) - max(self.front, other.front) > 0.01


def light_on(lamp: Part, name: str, *strength: float) -> Part:
    """Returns the light that sits in the socket of a lamp."""
    pose = socket_pose(lamp.prop.slot, "light")
    return Part(name, Prop(LIGHT, strength), pose, lamp.name, fixture=True, shell=True, socket="light")


class PartMaker(NamedTuple):
    """Makes the parts of a shell that hang on one parent."""

    parent: str
    prefix: str = ""  # of their names
    slots: str = ""  # what their floor, wall and ceiling slots start with

    def part(self, name: str, prop: Prop | None, at: Point = ORIGIN, turn: float = 0, cutaway: bool = False) -> Part:
        pose = Pose(at, (0, 0, turn))
        return Part(self.prefix + name, prop, pose, self.parent, fixture=True, shell=True, cutaway=cutaway)

    def group(self, name: str, parts: Iterable[Part], cutaway: bool = False) -> Part:
        """Makes one part of several. Those that are solid must stand square, since each gets an upright box.

        Its origin is on the floor below the first, so that equal groups share a mesh wherever they stand.
        """
        own = list(parts)
        origin = (*own[0].pose.location[:2], 0) if own else ORIGIN
        members = []
        for part in own:
            x, y, z = (round(at - start, 3) + 0.0 for at, start in zip(part.pose.location, origin))
            members.append(Member(part.prop, (x, y, z), round(part.pose.rotation[2], 6) + 0.0))
        return self.part(name, Prop(GROUP, tuple(members)), origin, cutaway=cutaway)

    def wall(self, name: str, start: Flat, end: Flat, *heights: float, cutaway: bool = False) -> Part:
        """Makes a wall whose face is to the right of the way from `start` to `end`.

        `heights` are its top, and perhaps its bottom.
        """
        x, y = start
        end_x, end_y = end
        prop = Prop(f"{self.slots}wall", (round(dist(start, end), 3), *heights))
        return self.part(name, prop, ((x + end_x) / 2, (y + end_y) / 2, 0), atan2(end_y - y, end_x - x), cutaway)

    def wall_with_doorway(
        self, names: Sequence[str], start: Flat, end: Flat, middle: Flat, height: float, cutaway: bool = False
    ) -> Iterator[Part]:
        """Yields three walls: before the doorway, over it and after it."""
        x, y = ((b - a) / dist(start, end) * JAMB for a, b in zip(start, end))
        near = (middle[0] - x, middle[1] - y)
        far = (middle[0] + x, middle[1] + y)
        yield self.wall(names[0], start, near, height, cutaway=cutaway)
        yield self.wall(names[1], near, far, height, LINTEL, cutaway=cutaway)
        yield self.wall(names[2], far, end, height, cutaway=cutaway)

    def pierced_wall(self, area: Area, side: str, doorways: Sequence[float], height: float) -> Iterator[Part]:
        """Yields the wall on one side of an area, with any number of doorways, which are given as for `point_on`."""
        start, end = area.side(side)
        yield from self.pierced(f"Wall_{side}", start, end, [area.point_on(side, at) for at in doorways], height)

    def pierced(
        self, name: str, start: Flat, end: Flat, middles: Sequence[Flat], height: float, cutaway: bool = False
    ) -> Iterator[Part]:
        """Yields the stretches of a wall with doorways at these points. The last stretch has the wall's own name."""
        x, y = ((b - a) / dist(start, end) * JAMB for a, b in zip(start, end))
        for letter, middle in zip(ascii_uppercase, sorted(middles, key=partial(dist, start))):
            near = (middle[0] - x, middle[1] - y)
            far = (middle[0] + x, middle[1] + y)
            yield self.wall(f"{name}_{letter}", start, near, height, cutaway=cutaway)
            yield self.wall(f"{name}_Over_{letter}", near, far, height, LINTEL, cutaway=cutaway)
            start = far
        yield self.wall(name, start, end, height, cutaway=cutaway)

    def frames(self, area: Area, side: str, doorways: Sequence[float], cutaway: bool = False) -> Iterator[Part]:
        """Yields a frame for each doorway in one side of an area."""
        for number, at in enumerate(doorways, 1):
            place = (*area.point_on(side, at), 0)
            yield self.part(f"Frame_{side}_{number}", Prop("entrance"), place, SIDE_TURNS[side] * pi / 2, cutaway)

    def floor(self, area: Area) -> Part:
        return self.part("Floor", Prop(f"{self.slots}floor", (*area.size, 0)), (*area.middle, 0))

    def ceiling(self, area: Area, height: float) -> Part:
        return self.part("Ceiling", Prop(f"{self.slots}ceiling", area.size), (*area.middle, height), cutaway=True)

    def lamps(self, area: Area, height: float) -> Iterator[Part]:
        """Yields ceiling lamps and their lights, spread evenly and together as strong as the area needs."""
        width, depth = area.size
        columns, rows = (min(MOST_LAMPS_IN_A_ROW, ceil(side / LAMP_SPACING)) for side in area.size)
        strength = max(1, round(width * depth / columns / rows / LAMP_AREA))
        for number in range(columns * rows):
            row, column = divmod(number, columns)
            x = area.left + (column + 0.5) * width / columns
            y = area.front + (row + 0.5) * depth / rows
            lamp = self.part(f"Ceiling_Lamp_{number + 1}", Prop("ceiling_light"), (x, y, height), cutaway=True)
            yield lamp
            yield light_on(lamp, f"{lamp.name}_Light", strength)

    def column(self, name: str, corner: Flat, area: Area, height: float, cutaway: bool = False) -> Part:
        """Makes a column that stands where two walls of `area` meet, and hides their ends."""
        x, y = (at + WALL_THICKNESS / 2 * (1 if at > middle else -1) for at, middle in zip(corner, area.middle))
        return self.part(name, Prop("column", (height,)), (x, y, 0), cutaway=cutaway)
