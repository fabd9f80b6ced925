"""Counts the moves that are left in every position of a tray, for the hints in an exported game.

A first search spreads out from all the positions of one solution, and stops at wins, as play does. It finds every
position that a player can reach or, on a larger tray, those within so many moves of the solution as fit. A second
search goes back from the wins through those positions alone. So on a larger tray a distance is that of a way which
stays near the solution, and may not be the shortest.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby

import numpy as np

from ..board import MAX_SIDE, STEPS, Move, SlidingBoard
from .breadth_first import BreadthFirstSearch
from .encoding import ANCHORS
from .field_encoding import FieldEncoding, slots_of
from .keys import Ints, Keys, distinct, find
from .lane_encoding import LaneEncoding, fits_lanes

UNKNOWN = -1


class TrayDistances:
    """Up to `most` positions of a tray, in which twins are alike, and the `moves_left` in each."""

    def __init__(self, tray: SlidingBoard, solution: Sequence[Move], most: int) -> None:
        self._tray = tray
        self._encoding = LaneEncoding([tray]) if fits_lanes(tray) else FieldEncoding([tray])
        self.pieces = slots_of(tray)
        self._keys, wins = self._surroundings(distinct(list(self._along(solution))), most)
        self.moves_left = self._back_from(wins)

    def corners(self, slot: int) -> tuple[Ints, Ints]:
        """Returns the column and the row of the top-left cell of `pieces[slot]`, in each position."""
        [fields] = self._encoding.fields(self._keys, [slot])
        spots = self._encoding.spot(slot, np.zeros(1, np.int64), fields)
        rows, columns = np.divmod(self._encoding.corners.take(spots), MAX_SIDE)
        return columns, rows

    def _along(self, solution: Sequence[Move]) -> Iterator[Keys]:
        """Yields the start, and the position after each of the solution's moves as par counts them."""
        encoding = self._encoding
        anchors = [piece.anchor for piece in self._tray.pieces]
        key = encoding.starts
        yield key
        # No shortest solution repeats a slide, so grouping by the slide leaves each alone.
        for _, run in groupby(solution, lambda move: move.piece if self._tray.counts_paths else move):
            moves = list(run)
            piece = moves[0].piece
            leaves = anchors[piece]
            for move in moves:
                across, down = STEPS[move.direction]
                anchors[piece] += (down * MAX_SIDE + across) * move.distance
            slides = encoding.slides(key)
            is_made = encoding.anchor_pairs(slides.moves) == leaves * ANCHORS + anchors[piece]
            key = slides.keys[:, is_made]
            yield key

    def _surroundings(self, sources: Keys, most: int) -> tuple[Keys, Keys]:
        """Returns the positions in as many whole layers round the sources as fit, and those of them that win."""
        # The search does not go on from a win, so it may meet one again, and count it twice.
        sweep = BreadthFirstSearch(self._encoding, sources, 2 * most, lambda states: None)
        layers = []
        unwon = 0
        wins = sources[:, :0]
        while sweep.frontier.size:
            won = sweep.won(sweep.frontier)
            more_wins = wins
            if won.size:
                more_wins = distinct([wins, sweep.frontier[:, won]], kind="stable")
                sweep.narrow(np.delete(np.arange(sweep.frontier.shape[1]), won))
                sweep.count(-len(won))
            unwon += sweep.frontier.shape[1]
            if unwon + more_wins.shape[1] > most:
                break
            wins = more_wins
            layers.append(sweep.frontier)
            sweep.advance()
        return distinct([wins, *layers], kind="stable"), wins

    def _back_from(self, wins: Keys) -> Ints:
        """Counts the moves from each position to a win. Moves can be undone, so it makes them from the wins."""
        moves_left = np.full(self._keys.shape[1], UNKNOWN, np.int64)
        layer = find(self._keys, wins)[1]
        moves_left[layer] = 0
        depth = 0
        while layer.size:
            depth += 1
            fresh = []
            for _, chunk in self._encoding.chunks(self._keys.take(layer, axis=1)):
                places = find(self._keys, distinct([self._encoding.slides(chunk).keys]))[1]
                fresh.append(places[moves_left[places] == UNKNOWN])
                moves_left[fresh[-1]] = depth
            layer = np.concatenate(fresh)
        return moves_left
