"""Quicker moves for small trays on which every car keeps to its lane. The keys and the terms are `field_encoding.py`'s.

A car has only a few other places, so a table lists each slide from each spot, with all the cells that it sweeps. A
slide is legal if none of those is covered, however long it is. That solves the presets about 1.4 times as fast.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np

from ..board import SlidingBoard
from .encoding import Slides
from .field_encoding import FieldEncoding
from .keys import Ints, Keys, gather, scrambled
from .move_table import NO_STEP

LONGEST_SIDE = 8  # then the cells fit one word
CHUNK_SLIDES = 2**18


def fits_lanes(tray: SlidingBoard) -> bool:
    """Tells whether a tray is small Gridlock with no square block."""
    is_small = max(tray.width, tray.height) <= LONGEST_SIDE
    return is_small and tray.exit is not None and all(piece.w != piece.h for piece in tray.pieces)


@cache
def _slides(fields: int, count: int) -> tuple[Ints, Ints]:
    """Returns the field on which each slide starts and the one on which it ends, by [field, slide]."""
    origins, others = np.indices((fields, count), np.int64)
    return origins, others + (others >= origins)


class LaneEncoding(FieldEncoding):
    """The keys of `FieldEncoding` with a table of whole slides, for trays that pass `fits_lanes`."""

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
        values = self.values.reshape(self.words, -1, self._fields)
        anchors = self.anchors.reshape(-1, self._fields)
        self._changes = (gather(values, ends) - values[..., None]).reshape(self.words, -1)
        self.anchors = np.concatenate([gather(anchors, origins), gather(anchors, ends)]).ravel()
        self.chunk_size = CHUNK_SLIDES // (len(self.places) * self._count)

    def slides(self, keys: Keys) -> Slides:
        plain = scrambled(keys)
        spots = self._spots(plain)
        count = self._count
        [covered] = self._covered(spots)
        swept = self._swept.take(spots, axis=0, mode="clip").reshape(len(spots), -1)
        swept &= covered.repeat(count)
        legal = (swept == 0).ravel().nonzero()[0]
        piece = legal // count
        moves = legal + (gather(spots.ravel(), piece) - piece) * count
        source = piece - piece // keys.shape[1] * keys.shape[1]
        after = gather(plain, source)
        after += gather(self._changes, moves)
        return Slides(source, moves, moves + self._swept.size, scrambled(after))
