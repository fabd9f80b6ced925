"""Remembers the neighbours of the places that flights pass, since many flights pass the same ones, again and again."""

from collections.abc import Iterator

import numpy as np

from ..world import Indices, Mask
from .arrays import expand, starts_of
from .grid import CORNERS, SIDES
from .places import Places

OFFSETS = (*SIDES, *CORNERS)


class Neighbours:
    """What `Places.beside` gives in each of eight directions, among the places that `is_wanted` marks."""

    def __init__(self, places: Places, is_wanted: Mask) -> None:
        self._places = places
        self._is_wanted = is_wanted
        self._is_known = np.zeros(len(places), bool)
        self._ranges = np.zeros((len(places), len(OFFSETS), 2), np.int32)  # a start in `_found`, and a count
        self._found = np.zeros(0, np.intp)
        self._used = 0  # of `_found`

    def of(self, places: Indices, with_corners: bool) -> Iterator[tuple[Indices, Indices]]:
        """Yields for each direction the neighbours of some places, each after a position in `places`."""
        self._look_up(np.unique(places[~self._is_known[places]]))
        ranges = self._ranges.take(places, axis=0)
        for direction in range(len(OFFSETS if with_corners else SIDES)):
            which, positions = expand(*ranges[:, direction].T)
            yield which, self._found[positions]

    def _look_up(self, places: Indices) -> None:
        self._is_known[places] = True
        for direction, offset in enumerate(OFFSETS):
            which, others = self._places.beside(places, offset)
            wanted = np.flatnonzero(self._is_wanted[others])
            starts = starts_of(which[wanted], len(places))
            self._ranges[places, direction, 0] = self._used + starts[:-1]
            self._ranges[places, direction, 1] = np.diff(starts)
            self._append(others[wanted])

    def _append(self, others: Indices) -> None:
        end = self._used + len(others)
        if end > len(self._found):
            self._found = np.resize(self._found, 2 * end)
        self._found[self._used : end] = others
        self._used = end
