"""Quicker moves for small trays on which every car keeps to its lane. The keys and the terms are `field_encoding.py`'s.

A car has only a few other places, so a table lists each slide from each spot, with all the cells that it sweeps. A
slide is legal if none of those is covered, however long it is. The table is asked only about cars that have an empty
cell at one end, and that made none of the moves to the state: two slides of one car can be made as one.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np

from ..board import SlidingBoard
from .encoding import ANCHORS, Slides
from .field_encoding import FieldEncoding
from .keys import Flags, Ints, Keys, gather, scrambled
from .move_table import NO_STEP

LONGEST_SIDE = 8  # then the cells fit one word
CHUNK_SPOTS = 2**17


def fits_lanes(tray: SlidingBoard) -> bool:
    """Tells whether a tray is small Gridlock with no square block."""
    return max(tray.width, tray.height) <= LONGEST_SIDE and tray.keeps_lanes


@cache
def _slides(fields: int, count: int) -> tuple[Ints, Ints]:
    """Returns the field on which each slide starts and the one on which it ends, by [field, slide]."""
    origins, others = np.indices((fields, count), np.int64)
    return origins, others + (others >= origins)


class LaneEncoding(FieldEncoding):
    """The keys of `FieldEncoding` with a table of whole slides, for trays that pass `fits_lanes`."""

    skips_spent = True

    def __init__(self, trays: Sequence[SlidingBoard]) -> None:
        super().__init__(trays)
        self._count = max(1, int(self.places.max()) - 1)  # of the slides from one spot
        origins, ends = _slides(self._fields, self._count)
        exists = ends < self.places[..., None, None]
        ends = np.minimum(ends, self._fields - 1)
        [bodies] = self._bodies
        up_to = np.bitwise_or.accumulate(bodies, axis=-1)
        onwards = np.bitwise_or.accumulate(bodies[..., ::-1], axis=-1)[..., ::-1]
        swept = gather(up_to, np.maximum(origins, ends)) & gather(onwards, np.minimum(origins, ends))
        self._swept = np.where(exists, swept & ~bodies[..., None], NO_STEP).reshape(-1, self._count)
        beside = np.where(exists & (abs(ends - origins) == 1), swept, 0)
        self._beside = (np.bitwise_or.reduce(beside, axis=-1) & ~bodies).ravel()  # the cells at the ends of each spot
        self._slot_of = np.arange(len(self.places)).repeat(swept[0].size)  # by move
        values = self.values.reshape(self.words, -1, self._fields)
        anchors = self._anchors.reshape(-1, self._fields)
        self._changes = (gather(values, ends) - values[..., None]).reshape(self.words, -1)
        self._pairs = (anchors[..., None] * ANCHORS + gather(anchors, ends)).ravel()
        self.chunk_size = CHUNK_SPOTS // len(self.places)

    def slides(self, keys: Keys, spent: Flags | None = None) -> Slides:
        plain = scrambled(keys)
        spots = self._spots(plain)
        count = self._count
        [covered] = self._covered(spots)
        room = gather(self._beside, spots)
        room &= ~covered
        is_free = room.astype(np.bool_)
        cars = (is_free if spent is None else is_free > spent).ravel().nonzero()[0]
        sources = cars - cars // len(covered) * len(covered)
        spots = gather(spots.ravel(), cars)
        swept = self._swept.take(spots, 0, None, "clip").ravel()
        swept &= gather(covered, sources).repeat(count)
        legal = np.logical_not(swept).nonzero()[0]
        car = legal // count
        moves = legal + (gather(spots, car) - car) * count
        sources = gather(sources, car)
        after = gather(plain, sources)
        after += gather(self._changes, moves)
        return Slides(sources, moves, scrambled(after))

    def spent(self, moves: Ints, targets: Ints, states: int) -> Flags:
        spent = np.zeros((len(self.places), states), np.bool_)
        spent.ravel()[gather(self._slot_of, moves) * states + targets] = True
        return spent

    def anchor_pairs(self, moves: Ints) -> Ints:
        return gather(self._pairs, moves)
