"""Where the pieces of many states can go, by the cells that each step enters. `field_encoding.py` has the terms."""

from functools import reduce
from typing import NamedTuple

import numpy as np

from .keys import Ints, gather

NO_STEP = -1  # as the cells that a step enters: all of them


class Moves(NamedTuple):
    """Some moves, as arrays with an entry for each."""

    source: Ints  # the index of the state that it starts from
    origin: Ints  # spots
    end: Ints


def _clear(entered: list[Ints], blocked: list[Ints]) -> Ints:
    """Returns the flat indices of the steps that enter no blocked cell. Both lists go by word; `entered` is used up."""
    for cells, word in zip(entered, blocked):
        cells &= word
    clear: Ints = (reduce(np.bitwise_or, entered) == 0).ravel().nonzero()[0]
    return clear


class MoveTable:
    """Looks up the cells that each step of each piece enters, and so finds the legal moves of many states.

    `bodies` holds the cells of each spot, by [word, slot, tray, field]. The first two directions step within a `run` of
    fields; the others, for pieces off a lane, between runs.
    """

    def __init__(self, bodies: Ints, run: Ints, places: Ints, directions: int) -> None:
        self._fields = bodies.shape[-1]
        self._directions = directions
        fields = np.minimum(np.arange(self._fields, dtype=np.int64), places - 1)
        spots = np.arange(fields.size, dtype=np.int64).reshape(*fields.shape, 1)
        along = fields % run
        steps = [
            np.where(along > 0, -1, 0),
            np.where(along < run - 1, 1, 0),
            np.where(fields >= run, -run, 0),
            np.where(fields + run < places, run, 0),
        ]
        onward = spots + np.stack(steps[:directions], axis=-1)
        flat = bodies.reshape(len(bodies), -1)
        entered = flat.take(onward, axis=1) & ~bodies[..., None]
        self._entered = list(np.where(onward == spots, NO_STEP, entered).reshape(len(bodies), -1))
        self._onward = (onward * directions + np.arange(directions)).ravel()
        self._outside = list(~flat)

    def _open_steps(self, spots: Ints, blocked: list[Ints]) -> tuple[Ints, Ints]:
        """Returns which `spots` can step, as flat indices, and which way. `blocked` goes with their last axis."""
        directions = self._directions
        rows = [table.reshape(-1, directions).take(spots, axis=0, mode="clip") for table in self._entered]
        by_state = [each.reshape(-1, directions * spots.shape[-1]) for each in rows]
        clear = _clear(by_state, [word.repeat(directions) for word in blocked])
        return clear >> directions // 2, clear & directions - 1

    def _without_piece(self, covered: list[Ints], source: Ints, origin: Ints) -> list[Ints]:
        return [gather(word, source) & gather(outside, origin) for word, outside in zip(covered, self._outside)]

    def slides(self, spots: Ints, covered: list[Ints], bent: bool) -> Moves:
        """Returns the straight slides from `spots`, by [slot, state]. A `bent` piece may enter cells that it left."""
        piece, direction = self._open_steps(spots, covered)
        source = piece - piece // spots.shape[1] * spots.shape[1]
        origin = gather(spots.ravel(), piece)
        step = origin * self._directions + direction
        found = []
        while True:
            step = gather(self._onward, step)
            found.append((source, origin, step))
            blocked = self._without_piece(covered, source, origin) if bent else [gather(w, source) for w in covered]
            clear = _clear([gather(table, step) for table in self._entered], blocked)
            if bent:
                clear = self._short_of_the_edge(clear, gather(step, clear))
            if not len(clear):
                break
            source = gather(source, clear)
            origin = gather(origin, clear)
            step = gather(step, clear)
        if len(found) > 1:
            source, origin, step = map(np.concatenate, zip(*found))
        return Moves(source, origin, step >> self._directions // 2)

    def _short_of_the_edge(self, indices: Ints, steps: Ints) -> Ints:
        """Drops the steps that leave the tray, which no blocked cell stops if a piece is alone on it."""
        return indices.compress(gather(self._onward, steps) != steps)

    def paths(self, spots: Ints, covered: list[Ints]) -> Moves:
        """Returns a move to each place that a piece can get to, by a flood from each piece that can take a step."""
        piece, direction = self._open_steps(spots, covered)
        source = piece - piece // spots.shape[1] * spots.shape[1]
        origin = gather(spots.ravel(), piece)
        end = gather(self._onward, origin * 4 + direction) >> 2
        blocked = self._without_piece(covered, source, origin)
        # Each such piece has a row of `seen`, with an entry for each field. Its first steps are listed side by side.
        is_first = np.ones(len(piece), np.bool_)
        is_first[1:] = piece[1:] != piece[:-1]
        rows = (np.cumsum(is_first) - 1) * self._fields - (origin & -self._fields)
        seen = np.zeros(np.count_nonzero(is_first) * self._fields, np.bool_)
        seen[rows + origin] = True
        seen[rows + end] = True
        first_step = np.arange(len(piece), dtype=np.int64)  # of the path to each end
        found = [(first_step, end)]
        while len(end):
            at, direction = self._open_steps(end, [gather(word, first_step) for word in blocked])
            first_step = gather(first_step, at)
            end = gather(self._onward, gather(end, at) * 4 + direction) >> 2
            entries = gather(rows, first_step) + end
            new = (~gather(seen, entries)).nonzero()[0]
            entries, once = np.unique(gather(entries, new), return_index=True)
            seen[entries] = True
            new = gather(new, once)
            first_step = gather(first_step, new)
            end = gather(end, new)
            found.append((first_step, end))
        first_step, end = map(np.concatenate, zip(*found))
        return Moves(gather(source, first_step), gather(origin, first_step), end)
