"""Groups of rooms and pieces that are arranged in a space of their own, and then moved as one to where they fit."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from ..architecture.walls import Area
from .heading import Heading

MARGIN = 0.6  # between walls that are not joined
FAR = 100_000.0
USUAL_HALL = Area(-11, 11, 0, 12)  # with its rooms
LANE = Area(-1.5, 1.5, 0, FAR)  # what a corridor of any length covers


class Block(NamedTuple):
    """A room or a piece that is not laid yet."""

    at: Heading
    area: Area  # with its walls, from `at`
    lay: Callable[[Heading], object]


class Cluster(NamedTuple):
    """Blocks that are entered along +y at the origin."""

    blocks: list[Block]
    exit: Heading | None = None  # where the level goes on

    def moved(self, to: Heading) -> "Cluster":
        blocks = [block._replace(at=to.then(block.at)) for block in self.blocks]
        return Cluster(blocks, to.then(self.exit) if self.exit else None)

    @property
    def areas(self) -> list[Area]:
        return [block.at.covers(block.area) for block in self.blocks]


def bounds_of(areas: Iterable[Area]) -> Area:
    """Returns the least area that holds all of these."""
    lefts, rights, fronts, backs = zip(*areas)
    return Area(min(lefts), max(rights), min(fronts), max(backs))


class Ground:
    """Knows what is taken, on whichever storey, so that nothing stands over anything else and a map shows it all."""

    def __init__(self) -> None:
        self._groups: list[tuple[Area, Sequence[Area]]] = []  # each with its bounds, which spare most comparisons

    def take(self, areas: Sequence[Area]) -> None:
        self._groups.append((bounds_of(areas), areas))

    def crowding(self, cluster: Cluster) -> float:
        """Returns how long a corridor a hall of the usual size would need at the exit of a cluster that is in place."""
        if not cluster.exit:
            return 0
        own = Ground()
        own.take(cluster.areas)
        follower = Cluster([Block(Heading(), USUAL_HALL, lambda at: None)])
        return max(ground.distance_to_fit(follower, cluster.exit, 1) for ground in (self, own))

    def distance_to_fit(self, cluster: Cluster, at: Heading, least: float) -> float:
        """Returns how far ahead of a heading a cluster is clear of what is taken, and has a free lane at its exit."""
        areas = [area.grown(MARGIN, MARGIN) for area in cluster.areas]
        distance = least
        while True:
            there = at.moved(0, distance)
            lanes = [there.then(cluster.exit).covers(LANE.grown(MARGIN, 0))] if cluster.exit else []
            if self._is_free([there.covers(area) for area in areas]) and (not lanes or self._is_free(lanes)):
                return distance
            distance += 1

    def _is_free(self, areas: Sequence[Area]) -> bool:
        around = bounds_of(areas)
        near = (taken for bounds, group in self._groups if bounds.overlaps(around) for taken in group)
        return not any(taken.overlaps(area) for taken in near for area in areas)
