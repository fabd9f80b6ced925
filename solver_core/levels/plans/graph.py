"""A level as a graph: places, the ways between them, and the puzzles that open those ways."""

from collections import defaultdict
from collections.abc import Collection
from enum import Enum
from typing import NamedTuple


class Kind(Enum):
    """What a place is for."""

    START = "holds Spawn"
    ROOM = "holds a puzzle"
    HALL = "is where ways meet"
    NICHE = "lies behind the door of a room that leads nowhere else"
    TREASURY = "holds the reward of an optional room"
    FINISH = "holds Finish"


class Place(NamedTuple):
    """A node of the graph. `number` counts the places of its kind from 0, so a room's is its index in the level."""

    kind: Kind
    number: int = 0


START = Place(Kind.START)
FINISH = Place(Kind.FINISH)


class Way(NamedTuple):
    """A passage from one place to another, which can be walked both ways once all of its `keys` are solved."""

    start: Place
    end: Place
    keys: tuple[int, ...] = ()  # rooms; a room's door has that room alone
    storey: int = 0  # a hall whose ways lie on two storeys has stairs

    @property
    def is_gate(self) -> bool:
        """Whether it is shut by something other than a room's own door."""
        return bool(self.keys) and self.start.kind is not Kind.ROOM


class LevelGraph:
    """The ways of a level, in the order in which a player meets them, and the rooms that may be left unsolved."""

    def __init__(self) -> None:
        self.ways: list[Way] = []
        self.optional: set[int] = set()
        self._out_of = defaultdict[Place, list[Way]](list)

    def join(self, start: Place, end: Place, keys: Collection[int] = (), storey: int = 0) -> Place:
        """Adds a way, and returns its end. The way out of a room is its door, so the room is its key."""
        way = Way(start, end, (start.number,) if start.kind is Kind.ROOM else tuple(keys), storey)
        self.ways.append(way)
        self._out_of[start].append(way)
        return end

    def out_of(self, place: Place) -> list[Way]:
        return self._out_of.get(place, [])

    def follow(self, way: Way) -> tuple[list[int], Place]:
        """Returns the rooms that a way leads through, one after the other, and the place that lies behind them."""
        rooms = []
        while way.end.kind is Kind.ROOM:
            rooms.append(way.end.number)
            [way] = self.out_of(way.end)
        return rooms, way.end

    @property
    def gates(self) -> list[Way]:
        return [way for way in self.ways if way.is_gate]


def room(number: int) -> Place:
    """Returns the place of the room with this index."""
    return Place(Kind.ROOM, number)
