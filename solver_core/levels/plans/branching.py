"""The plan `branching`: a row of wings, each a hall whose gate is opened by the rooms around it.

The rooms are dealt out in their order, a few to each wing, so the hard ones of a rising level come late. A hall has two
sides to spare besides its entrance and its gate, and each gets a branch: one room with a niche behind it, a loop of
two rooms whose last door opens back into the hall, or a side hall with branches of its own. An optional room has a
treasury in place of a niche, and is the hardest of its wing. Between two wings a room may stand across the way.

No draw can fail. Every required room of a wing is a key of that wing's gate, and lies before it. Ways join only places
of one wing, so nothing leads round a gate. That is why no key is behind its own lock, and no room can be skipped.
"""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from itertools import count, pairwise
from typing import NamedTuple

from ...interface.settings import Declared, setting
from ...stream import Stream
from .graph import FINISH, START, Kind, LevelGraph, Place, room

WING_SIZES = {1: (2, 2), 2: (2, 3), 3: (2, 4), 4: (4, 6), 5: (6, 8)}  # the fewest and most rooms, by `branches`
PASSAGE_CHANCES = {1: 100, 2: 70, 3: 45, 4: 20, 5: 0}  # the percentage of gates with a room right behind them
ROOMS_FOR_EVERYTHING = 8  # from here on a level has an optional room and a second storey, unless it is told not to
LEAST_FOR_STAIRS = 4
ROOMS_FOR_A_LOOP = 3  # the first wing has as many, so that every level has a short cut
STAIRS_CHANCE = 50


@dataclass(frozen=True)
class Branching(Declared):
    """The settings of the plan `branching`."""

    layout: int = setting(0, "Layout", "Another number gives another branching level of the same rooms", 0, 999_999)
    branches: int = setting(
        3, "Branches", "How much a branching level branches: 1 gives a hall two rooms, and 5 up to eight", 1, 5
    )
    optional: int = setting(20, "Optional %", "The percentage of a branching level's rooms that may be skipped", 0, 50)
    storeys: int = setting(2, "Storeys", "The most storeys that a branching level has", 1, 5)


class Wing(NamedTuple):
    """The rooms around one hall, and those that stand across the way behind its gate."""

    rooms: list[int]
    passage: list[int]


def branching(runs: Sequence[Hashable], settings: Branching) -> LevelGraph:
    """Returns a graph for rooms that rise in difficulty. Rooms with equal `runs` can be met only in their order."""
    stream = Stream(f"branching {settings.layout}")
    wings = _deal(runs, settings.branches, stream)
    drawing = _Drawing(stream)
    drawing.graph.optional = _choose_optional(wings, runs, settings.optional, stream)
    drawing.draw(wings, _storeys(len(wings), settings.storeys if len(runs) >= LEAST_FOR_STAIRS else 1, stream))
    return drawing.graph


def _deal(runs: Sequence[Hashable], branches: int, stream: Stream) -> list[Wing]:
    """Deals the rooms out to wings. A wing gets at most one room of a run, since its rooms have no order."""
    left = list(range(len(runs)))
    most = max(3, len(runs) - 3) if len(runs) > LEAST_FOR_STAIRS else len(runs)  # so that there is a second wing
    wings: list[Wing] = []
    while left:
        size = min(most, stream.between(*WING_SIZES[branches]))
        if not wings and branches > 1:
            size = max(size, ROOMS_FOR_A_LOOP)
        rooms = _take(left, runs, size)
        has_passage = len(left) == 1 or (len(left) > 2 and stream.chance(PASSAGE_CHANCES[branches]))
        wings.append(Wing(rooms, _take(left, runs, 1) if has_passage else []))
    return wings


def _take(left: list[int], runs: Sequence[Hashable], size: int) -> list[int]:
    """Removes and returns the first rooms that are left, but only the first of each run."""
    firsts: dict[Hashable, int] = {}
    for number in left:
        firsts.setdefault(runs[number], number)
        if len(firsts) == size:
            break
    for number in firsts.values():
        left.remove(number)
    return list(firsts.values())


def _choose_optional(wings: Sequence[Wing], runs: Sequence[Hashable], percent: int, stream: Stream) -> set[int]:
    """Chooses the hardest rooms of some wings, the last wing's first. A gate keeps a key, and a run its lessons."""
    wanted = round(len(runs) * percent / 100)
    if percent and len(runs) >= ROOMS_FOR_EVERYTHING:
        wanted = max(wanted, 1)
    ends_a_run = set({run: number for number, run in enumerate(runs)}.values())
    ranked = []
    for turn, wing in enumerate([wings[-1], *stream.shuffled(wings[:-1])]):
        spare = [number for number in reversed(wing.rooms) if number in ends_a_run][: len(wing.rooms) - 1]
        ranked += [(rank, turn, number) for rank, number in enumerate(spare)]
    return {number for _, _, number in sorted(ranked)[:wanted]}


def _storeys(wings: int, storeys: int, stream: Stream) -> list[int]:
    """Returns the storey of each wing's entrance, and then that of Finish. They climb to the top, and down again."""
    flights = min(storeys - 1, wings)
    first = 1 if wings > flights else 0  # the first hall is level if the others can do the climbing
    climbing = set(stream.sample(range(first, wings), flights))
    result = [0]
    step = 1
    for wing in range(wings):
        here = result[-1]
        if here in (0, storeys - 1):
            step = -1 if here else 1
        is_extra = bool(climbing) and wing > max(climbing) and stream.chance(STAIRS_CHANCE)
        result.append(here + step if wing in climbing or is_extra else here)
    return result


class _Drawing:
    """Adds the ways of one wing after another to a graph."""

    def __init__(self, stream: Stream) -> None:
        self.graph = LevelGraph()
        self._stream = stream
        self._halls = (Place(Kind.HALL, number) for number in count())

    def draw(self, wings: Sequence[Wing], storeys: Sequence[int]) -> None:
        hall = self.graph.join(START, next(self._halls))
        for wing, arrival, departure in zip(wings, storeys, storeys[1:]):
            low, high = sorted((arrival, departure))
            for rooms, storey in zip(self._split(wing.rooms, 2), (low, high)):
                self._branch(hall, rooms, storey, may_loop=storey == low)  # a gallery is too short for two doorways
            keys = [number for number in wing.rooms if number not in self.graph.optional]
            here = hall
            for place in (*map(room, wing.passage), FINISH if wing is wings[-1] else next(self._halls)):
                here = self.graph.join(here, place, keys, departure)
            hall = here

    def _split(self, rooms: list[int], most: int) -> list[list[int]]:
        """Divides rooms among the sides of a hall, evenly. Optional ones come last, so that the others form loops."""
        rooms = sorted(rooms, key=lambda number: number in self.graph.optional)
        sides = min(most, len(rooms))
        ends = [-(-len(rooms) * side // sides) for side in range(sides + 1)]
        return [rooms[start:end] for start, end in pairwise(ends)]

    def _branch(self, hall: Place, rooms: list[int], storey: int, may_loop: bool = True) -> None:
        graph = self.graph
        if len(rooms) == 1:
            [number] = rooms
            end = Place(Kind.TREASURY if number in graph.optional else Kind.NICHE, number)
            graph.join(graph.join(hall, room(number), storey=storey), end, storey=storey)
        elif may_loop and len(rooms) == 2 and graph.optional.isdisjoint(rooms):
            here = hall
            for place in (*map(room, rooms), hall):
                here = graph.join(here, place, storey=storey)
        else:
            side_hall = graph.join(hall, next(self._halls), storey=storey)
            for some in self._split(rooms, self._stream.between(2, 3) if len(rooms) == 3 else 3):
                self._branch(side_hall, some, storey)
