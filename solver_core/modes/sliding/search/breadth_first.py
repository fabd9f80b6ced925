"""Breadth-first search, a whole layer at a time, over every tray of an encoding at once.

Moves can be undone, so a repeat can only be in the last two layers or in the new one. A hash table drops most repeats,
comparing whole keys, and sorting removes the rest. A large layer is expanded in chunks that fit the cache, and their
successors are merged whenever too many wait.
"""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from ....interface.rules import Pulse
from .encoding import Encoding, Slides
from .keys import Flags, Ints, Keys, alongside, distinct, find, merged, thinned

PENDING_WORDS = 2**24  # successors that may wait to be merged into a layer
FEW_WORDS = 1500  # successors that are quicker to sort than to thin first


class BreadthFirstSearch:
    """A search whose layer n holds the states that are n moves from the nearest source.

    A tray over its budget drops out. With `lookahead` it drops out sooner: when so many layers like its newest would
    take it over.
    """

    def __init__(self, encoding: Encoding, sources: Keys, budget: int, pulse: Pulse, lookahead: int = 1) -> None:
        self.encoding = encoding
        self._budget = budget
        self._pulse = pulse
        self._lookahead = lookahead
        self.layers = [sources]
        self.frontier = sources  # the last layer, less the trays that were retired
        self._behind = sources[:, :0]
        self.states = self._sizes(sources)  # for each tray
        self.overran: Flags = np.zeros(len(encoding.trays), np.bool_)
        self._seen = sources.shape[1]
        # A search with a small budget stays small, so that several jobs fit where one large search does.
        self._most_pending = min(PENDING_WORDS, max(2**19, budget * len(encoding.trays) * encoding.words // 2))

    def pulse(self) -> None:
        self._pulse(self._seen)

    def chunks(self, keys: Keys) -> Iterator[tuple[int, Keys]]:
        for chunk in self.encoding.chunks(keys):
            self.pulse()
            yield chunk

    def count(self, states: int) -> None:
        """Adds states that another search of its one tray has found."""
        self.states += states
        self._seen += states

    def won(self, members: Keys) -> Keys:
        """Returns the states of a set that win."""
        arrived = self.encoding.at_target(members)
        if not self.encoding.has_checkpoints or not arrived.size:
            return arrived
        return np.concatenate([self.encoding.covering_checkpoints(chunk) for _, chunk in self.chunks(arrived)], axis=1)

    def retire(self, trays: Flags) -> None:
        """Stops expanding the states of these trays."""
        self.frontier = self._without(self.frontier, trays)

    def narrow(self, kept: Flags) -> None:
        """Forgets some states of the last layer."""
        self.frontier = self.frontier.compress(kept, axis=1)
        self.layers[-1] = self.frontier

    def run(self, deepest: int) -> BreadthFirstSearch:
        """Searches until no state is left to expand, or until layer `deepest` is complete."""
        while self.frontier.size and len(self.layers) <= deepest:
            self.advance()
        return self

    def advance(self) -> None:
        """Adds the next layer."""
        known = (self._behind, self.frontier)  # moves can be undone, so nothing older is ever met again
        if not self.frontier.size:
            return
        if self.frontier.shape[1] <= self.encoding.chunk_size:
            self.pulse()
            successors = self.encoding.slides(self.frontier).keys
            is_few = successors.size < FEW_WORDS
            layer = distinct([successors], known) if is_few else distinct([thinned(successors, known)], known)
        else:
            layer = self._merged_chunks(known)
        sizes = self._sizes(layer)
        may_overrun = self._seen + self._lookahead * layer.shape[1] > self._budget
        if may_overrun:
            over = self.states + self._lookahead * sizes > self._budget
            if over.any():
                self.overran |= over
                layer = self._without(layer, over)
                sizes[over] = 0
        self.states += sizes
        self._seen += layer.shape[1]
        self._behind = self.frontier
        self.frontier = layer
        if layer.size:
            self.layers.append(layer)

    def _merged_chunks(self, known: tuple[Keys, Keys]) -> Keys:
        """Returns the next layer, or as much of it as shows that every tray has overrun its budget."""
        layer = self.frontier[:, :0]
        pending = []
        words = 0
        for _, chunk in self.chunks(self.frontier):
            successors = self.encoding.slides(chunk).keys
            pending.append(distinct([thinned(successors, [chunk, alongside(self._behind, chunk)])]))
            words += pending[-1].size
            if words > self._most_pending:
                layer = merged([layer, *pending], known, self.pulse)
                pending = []
                words = 0
                if (self.states + self._sizes(layer) > self._budget).all():
                    break
        return merged([layer, *pending], known, self.pulse) if pending else layer

    def _sizes(self, members: Keys) -> Ints:
        bounds = self.encoding.bounds(members)
        return bounds[1:] - bounds[:-1]

    def _without(self, members: Keys, trays: Flags) -> Keys:
        if trays.all():
            return members[:, :0].copy()
        return members.compress((~trays).repeat(self._sizes(members)), axis=1)

    def links(self, keys: Keys, depth: int) -> Iterator[tuple[Ints, Ints, Slides, Ints]]:
        """Yields the moves from `keys` into a layer, a chunk at a time.

        Each item has their indices in `keys`, their indices in the layer, all the chunk's slides, and which of those
        they are.
        """
        for offset, chunk in self.chunks(keys):
            slides = self.encoding.slides(chunk)
            found, places = find(self.layers[depth], slides.keys)
            yield slides.source.take(found) + offset, places, slides, found

    def routes(self) -> list[Ints]:
        """Counts the shortest ways to each state of each layer: 1, or 2 for any more."""
        routes = [np.ones(self.layers[0].shape[1], np.int64)]
        for depth, layer in enumerate(self.layers[1:], 1):
            ways = np.full(layer.shape[1], 2, np.int64)
            if (routes[-1] == 1).any():
                ways[:] = 0
                for sources, places, _, _ in self.links(self.layers[depth - 1], depth):
                    np.add.at(ways, places, routes[-1].take(sources))
            routes.append(np.minimum(ways, 2))
        return routes
