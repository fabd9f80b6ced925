"""The further doorways of an enclosed room: where they go, how large they make it, and the walls around them."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from math import ceil, dist
from typing import NamedTuple

from ....solver_core.errors import InputError
from ...settings.doorways import AskedDoorway
from ..parts import Extent, Part
from .dressing import Wall
from .walls import JAMB, SIDE_TURNS, Area, PartMaker

FROM_CORNER = 1.5  # to the middle of a doorway
FROM_SCONCE_CORNER = 2.2
APART = 2 * JAMB + 0.3  # between the middles of two doorways


class FurtherDoorway(NamedTuple):
    """A doorway with its place settled."""

    side: str
    metres: float

    @property
    def is_in_side_wall(self) -> bool:
        return self.side in ("Left", "Right")

    def along(self, area: Area) -> float:
        """Returns its y in a side wall of a room, and its x in the others."""
        return area.front + self.metres if self.is_in_side_wall else self.metres


def settled(asked: Iterable[AskedDoorway], keep_clear: Sequence[Area]) -> list[FurtherDoorway]:
    """Gives each doorway that lacks a place one that is clear of the puzzle."""
    beside_puzzle = ceil(2 * (max([JAMB, *(area.right for area in keep_clear)]) + JAMB + 0.3)) / 2
    usual = {"Left": FROM_CORNER, "Right": FROM_CORNER, "Front": 2.5, "Back": beside_puzzle}
    return [FurtherDoorway(side, usual[side] if metres is None else metres) for side, metres in asked]


def shifted(doorways: Iterable[FurtherDoorway], front: float, back: float) -> list[FurtherDoorway]:
    """Returns the doorways with those in the front wall and in the back wall moved this far to the right."""
    shifts = {"Front": front, "Back": back}
    return [FurtherDoorway(side, metres + shifts.get(side, 0)) for side, metres in doorways]


def holding(extent: Extent, doorways: Iterable[FurtherDoorway]) -> Extent:
    """Returns the extent of an enclosed room, grown so that its walls are long enough for these doorways."""
    left, right, depth, height = extent
    for doorway in doorways:
        if doorway.is_in_side_wall:
            depth = max(depth, ceil(2 * (doorway.metres + FROM_SCONCE_CORNER)) / 2)
        else:
            half = ceil(2 * (abs(doorway.metres) + FROM_CORNER)) / 2
            left = min(left, -half)
            right = max(right, half)
    return Extent(left, right, depth, height)


def check_doorways(doorways: Sequence[FurtherDoorway], keep_clear: Sequence[Area]) -> None:
    """Raises InputError if a doorway cuts into a corner, a door, the puzzle or another doorway."""
    for doorway in doorways:
        side, metres = doorway
        name = f"the doorway '{AskedDoorway(side, metres)}'"
        if doorway.is_in_side_wall and metres < FROM_CORNER:
            raise InputError(f"{name} must be at least {FROM_CORNER:g} m from the front wall")
        if not doorway.is_in_side_wall and abs(metres) < APART:
            raise InputError(f"{name} must be at least {ceil(10 * APART) / 10:g} m from the middle of its wall")
        if side == "Back" and any(map(Area(metres - JAMB, metres + JAMB, -0.3, 0).overlaps, keep_clear)):
            raise InputError(f"{name} would cut into the puzzle; move it, or give only 'back'")
    for first, second in combinations(doorways, 2):
        if first.side == second.side and abs(first.metres - second.metres) < APART:
            apart = f"{ceil(10 * APART) / 10:g} m apart"
            raise InputError(f"the doorways '{AskedDoorway(*first)}' and '{AskedDoorway(*second)}' must be {apart}")


def with_doorways(
    shell: Iterable[Part], maker: PartMaker, area: Area, doorways: Sequence[FurtherDoorway]
) -> Iterator[Part]:
    """Yields the parts of a shell, with each wall that has a doorway in stretches, and then the frames."""
    points = [area.point_on(doorway.side, doorway.along(area)) for doorway in doorways]
    for part in shell:
        yield from _pierced(part, maker, points) if points and part.name.startswith("Wall_") else [part]
    for side in SIDE_TURNS:
        places = [doorway.along(area) for doorway in doorways if doorway.side == side]
        yield from maker.frames(area, side, places, cutaway=side == "Front")


def _pierced(part: Part, maker: PartMaker, points: Sequence[tuple[float, float]]) -> Iterable[Part]:
    wall = Wall.of(part)
    start = wall.at(-wall.length / 2, 0)
    end = wall.at(wall.length / 2, 0)
    on_wall = (point for point in points if dist(start, point) + dist(point, end) < wall.length + 0.005)
    middles = [point for point in on_wall if min(dist(start, point), dist(point, end)) > JAMB]
    if not middles:
        return [part]
    top = part.prop.details[1]
    assert isinstance(top, int | float)
    return maker.pierced(part.name, start, end, middles, top, part.cutaway)
