"""Breadth-first search, a whole layer at a time, over every tray of an encoding at once.

Moves can be undone, so a repeat can only be in the last two layers or in the new one. While the layers are small, a
hash table finds the repeats, comparing whole keys, and a layer is in no order. That also tells where each move leads,
so the moves between layers can be kept for counting solutions. Once a layer has too many successors for that, the
layers are sorted sets: each is expanded in chunks that fit the cache, and their successors are merged whenever too many
wait. Moves that were not kept are found again when they are asked for.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ....interface.rules import Pulse
from .encoding import Encoding, Slides
from .keys import Flags, Ints, Keys, alongside, distinct, find, gather, merged, not_among, unseen

HASHED_WORDS = 2**20  # successors that one hash table takes
PENDING_WORDS = 2**24  # successors that may wait to be merged into a layer; as many words of links may be kept


class Links(NamedTuple):
    """Moves from one layer to the next, as arrays with an entry for each."""

    sources: Ints  # indices in the earlier layer
    targets: Ints  # indices in the later one
    moves: Ints  # as in `Slides`


class BreadthFirstSearch:
    """A search whose layer n holds the states that are n moves from the nearest source.

    A tray over its budget drops out. With `lookahead` it drops out sooner: when so many layers like its newest would
    take it over. `keeps_links` spends memory to make `links` quicker.
    """

    def __init__(
        self,
        encoding: Encoding,
        sources: Keys,
        budget: int,
        pulse: Pulse,
        lookahead: int = 1,
        keeps_links: bool = False,
    ) -> None:
        self.encoding = encoding
        self._budget = budget
        self._pulse = pulse
        self._lookahead = lookahead
        self.layers = [sources]
        self.frontier = sources  # the last layer, less the trays that were retired
        self._frontier_places: Ints | None = None  # its indices in that layer, if any tray was retired
        self._spent: Flags | None = None  # for the frontier, as in `Encoding.spent`
        self._behind = sources[:, :0]
        self._sorted_from: int | None = None  # the depth of the first layer that is a sorted set
        self.states = encoding.sizes(sources)  # for each tray
        self.overran: Flags = np.zeros(len(encoding.trays), np.bool_)
        self._seen = sources.shape[1]
        # A search with a small budget stays small, so that several jobs fit where one large search does.
        self._most_pending = min(PENDING_WORDS, max(2**19, budget * len(encoding.trays) * encoding.words // 2))
        self._links: dict[int, Links] = {}  # by the depth to which they lead
        self._room_for_links = self._most_pending // len(Links._fields) if keeps_links else 0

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

    def won(self, keys: Keys) -> Ints:
        """Returns the indices of the states that win."""
        arrived = self.encoding.at_target(keys)
        if not self.encoding.has_checkpoints or not arrived.size:
            return arrived
        covering = [self.encoding.cover_checkpoints(chunk) for _, chunk in self.chunks(gather(keys, arrived))]
        return arrived.compress(np.concatenate(covering))

    def retire(self, trays: Flags) -> None:
        """Stops expanding the states of these trays."""
        self._frontier_places = self._outside(trays)
        self._expand_only(self._frontier_places)

    def narrow(self, kept: Ints) -> None:
        """Forgets the states of the last layer, except those with these indices."""
        self._expand_only(kept)
        self.layers[-1] = self.frontier
        self._links.pop(len(self.layers) - 1, None)

    def _expand_only(self, kept: Ints) -> None:
        self.frontier = gather(self.frontier, kept)
        if self._spent is not None:
            self._spent = gather(self._spent, kept)

    def keep_sorted(self) -> None:
        """Makes each later layer a sorted set."""
        if self._sorted_from is None:
            self._sorted_from = len(self.layers)
            self._spent = None
            self._behind = distinct([self._behind])
            self.frontier = distinct([self.frontier])

    def run(self, deepest: int) -> BreadthFirstSearch:
        """Searches until no state is left to expand, or until layer `deepest` is complete."""
        while self.frontier.size and len(self.layers) <= deepest:
            self.advance()
        return self

    def advance(self) -> None:
        """Adds the next layer."""
        if not self.frontier.size:
            return
        slides = self._few_slides() if self._sorted_from is None else None
        layer = self._merged_layer() if slides is None else self._hashed_layer(slides)
        self._behind = self.frontier
        self.frontier = layer
        self._frontier_places = None
        self.layers.append(layer)
        sizes = self.encoding.sizes(layer)
        may_overrun = self._seen + self._lookahead * layer.shape[1] > self._budget
        if may_overrun:
            over = self.states + self._lookahead * sizes > self._budget
            if over.any():
                self.overran |= over
                self.narrow(self._outside(over))
                sizes[over] = 0
        self.states += sizes
        self._seen += self.frontier.shape[1]
        if not self.frontier.size:
            self.layers.pop()

    def _few_slides(self) -> Slides | None:
        """Returns the moves from the frontier, or None if they are too many for a hash table."""
        spent = self._spent
        if self.frontier.shape[1] <= self.encoding.chunk_size:
            self.pulse()
            return self.encoding.slides(self.frontier, spent)
        parts = []
        words = 0
        for offset, chunk in self.chunks(self.frontier):
            part = None if spent is None else spent[:, offset : offset + chunk.shape[1]]
            sources, moves, keys = self.encoding.slides(chunk, part)
            parts.append((sources + offset, moves, keys))
            words += keys.size
            if words > HASHED_WORDS:
                return None
        return Slides(*(np.concatenate(each, axis=-1) for each in zip(*parts)))

    def _hashed_layer(self, slides: Slides) -> Keys:
        """Returns the next layer, and keeps the links into it if there is room."""
        onward, copies = not_among(slides.keys, (self.frontier, self._behind))
        new = onward.compress(copies == onward)
        has_room = len(onward) <= self._room_for_links
        if has_room or self.encoding.skips_spent:
            places = np.empty(len(slides.moves), np.int64)
            places[new] = np.arange(len(new))
            targets = gather(places, copies)
            moves = gather(slides.moves, onward)
            if self.encoding.skips_spent:
                self._spent = self.encoding.spent(moves, targets, len(new))
            if has_room:
                self._keep(Links(gather(slides.sources, onward), targets, moves))
        return gather(slides.keys, new)

    def _keep(self, links: Links) -> None:
        """Keeps the links from the frontier into the next layer."""
        if self._frontier_places is not None:
            links = links._replace(sources=gather(self._frontier_places, links.sources))
        self._links[len(self.layers)] = links
        self._room_for_links -= len(links.moves)

    def _merged_layer(self) -> Keys:
        """Returns the next layer as a set, or as much of it as shows that every tray has overrun its budget."""
        self.keep_sorted()
        known = (self._behind, self.frontier)
        layer = self.frontier[:, :0]
        pending = []
        words = 0
        for _, chunk in self.chunks(self.frontier):
            pending.append(unseen(self.encoding.slides(chunk).keys, [chunk, alongside(self._behind, chunk)]))
            words += pending[-1].size
            if words > self._most_pending:
                layer = merged([layer, *pending], known, self.pulse)
                pending = []
                words = 0
                if (self.states + self.encoding.sizes(layer) > self._budget).all():
                    break
        return merged([layer, *pending], known, self.pulse) if pending else layer

    def _outside(self, trays: Flags) -> Ints:
        """Returns the indices of the frontier's states that belong to none of these trays."""
        if trays.all():
            return np.zeros(0, np.int64)
        return gather(~trays, self.encoding.tray_of(self.frontier)).nonzero()[0]

    def links(self, depth: int, wanted: Flags) -> Iterator[Links]:
        """Yields, in parts, the moves from the layer before to the `wanted` states of a layer, and perhaps others."""
        if depth in self._links:
            yield self._links[depth]
            return
        # Where mirror images are one state, the moves back are not as many as the moves forwards.
        is_parent = np.zeros(self.layers[depth - 1].shape[1], np.bool_)
        for links in self._found_links(depth, wanted, depth - 1):
            is_parent[links.targets] = True
        yield from self._found_links(depth - 1, is_parent, depth)

    def _found_links(self, depth: int, chosen: Flags, into: int) -> Iterator[Links]:
        """Yields the moves from the `chosen` states of one layer into another, a chunk at a time."""
        members = self.layers[into]
        order = None
        if self._sorted_from is None or into < self._sorted_from:
            order = members[0].argsort()
            members = gather(members, order)
        places = chosen.nonzero()[0]
        for offset, chunk in self.chunks(gather(self.layers[depth], places)):
            slides = self.encoding.slides(chunk)
            found, targets = find(members, slides.keys)
            sources = places.take(slides.sources.take(found) + offset)
            yield Links(sources, targets if order is None else order.take(targets), slides.moves.take(found))

    def routes(self) -> list[Ints]:
        """Counts the shortest ways to each state of each layer: 1, or 2 for any more."""
        routes = [np.ones(self.layers[0].shape[1], np.int64)]
        for depth, layer in enumerate(self.layers[1:], 1):
            ways = np.full(layer.shape[1], 2, np.int64)
            if (routes[-1] == 1).any():
                ways[:] = 0
                for links in self.links(depth, np.ones(len(ways), np.bool_)):
                    np.add.at(ways, links.targets, routes[-1].take(links.sources))
            routes.append(np.minimum(ways, 2))
        return routes
