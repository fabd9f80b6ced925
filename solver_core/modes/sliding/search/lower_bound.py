"""How many moves a Gridlock position needs at least: as many as it needs with most of the cars taken out."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ....interface.rules import Pulse
from ..board import Piece, SlidingBoard
from .breadth_first import BreadthFirstSearch
from .field_encoding import FieldEncoding, slots_of
from .keys import Ints, Keys, distinct, gather

TABLE_STATES = 200_000
TABLE_BITS = 24  # of an index into a table
FARTHEST = 255  # a table holds bytes; a distance that is cut short is still a lower bound


class DistanceTable:
    """The par of every position that the hero and a few `cars` can reach on an otherwise empty tray."""

    def __init__(self, tray: SlidingBoard, cars: list[Piece], pulse: Pulse) -> None:
        self.cars = cars
        self._encoding = FieldEncoding([replace(tray, pieces=tuple(cars), checkpoints=())])
        bits = np.array([(places - 1).bit_length() for places in self._encoding.places[:, 0].tolist()], np.int64)
        self._shifts = (np.cumsum(bits) - bits)[:, None]
        self._slots = [slots_of(tray).index(car) for car in slots_of(self._encoding.trays[0])]
        self.is_filled = bool(bits.sum() <= TABLE_BITS) and self._fill(1 << int(bits.sum()), pulse)

    def _fill(self, size: int, pulse: Pulse) -> bool:
        """Fills a table of this size, and tells whether the cars' positions were few enough for that."""
        encoding = self._encoding
        reached = BreadthFirstSearch(encoding, encoding.starts, TABLE_STATES, pulse).run(TABLE_STATES)
        if reached.overran.any():
            return False
        won = distinct([layer[:, encoding.at_target(layer)] for layer in reached.layers])
        self._distances = np.zeros(size, np.uint8)
        backwards = BreadthFirstSearch(encoding, won, TABLE_STATES, pulse).run(TABLE_STATES)
        for distance, layer in enumerate(backwards.layers):
            self._distances[self._indices(encoding.fields(layer))] = min(distance, FARTHEST)
        return True

    def _indices(self, fields: Ints) -> Ints:
        indices: Ints = np.bitwise_or.reduce(fields << self._shifts, axis=0)
        return indices

    def distances(self, whole: FieldEncoding, keys: Keys) -> Ints:
        """Returns a lower bound on the moves left, for each state of the whole tray."""
        return gather(self._distances, self._indices(whole.fields(keys, self._slots))).astype(np.int64)

    def swept(self) -> Iterator[Piece]:
        """Yields the rectangle that each move of one shortest solution crosses."""
        encoding = self._encoding
        key = self._encoding.starts
        for _ in range(self._distances[self._indices(encoding.fields(key))].item()):
            following = encoding.slides(key).keys
            nearest = following[:, [self._distances[self._indices(encoding.fields(following))].argmin()]]
            before, after = encoding.trays_at(np.concatenate([key, nearest], axis=1))
            for old, new in zip(before.pieces, after.pieces):
                if old != new:
                    w = old.w + abs(new.x - old.x)
                    h = old.h + abs(new.y - old.y)
                    yield Piece(min(old.x, new.x), min(old.y, new.y), w, h)
            key = nearest


def distance_tables(tray: SlidingBoard, pulse: Pulse) -> list[DistanceTable]:
    """Returns two tables: one keeps adding the first car in the way of its solution, and the other the last."""
    return [_grown(tray, choice, pulse) for choice in (0, -1)]


def _grown(tray: SlidingBoard, choice: int, pulse: Pulse) -> DistanceTable:
    table = DistanceTable(tray, [tray.pieces[tray.hero]], pulse)
    owners = tray.owners(tray.start)
    while True:
        crossed = (tray.pieces[owners[cell]] for box in table.swept() for cell in box.cells() if cell in owners)
        in_the_way = [car for car in crossed if car not in table.cars]
        if not in_the_way:
            return table
        larger = DistanceTable(tray, [*table.cars, in_the_way[choice]], pulse)
        if not larger.is_filled:
            return table
        table = larger
