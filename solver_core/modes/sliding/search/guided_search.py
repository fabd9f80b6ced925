"""Finishes the search of a large Gridlock board, leaving out positions that cannot be on a shortest solution.

This is A* with buckets. A bucket holds the states at one depth that have one lower bound on the moves left, and buckets
are expanded in the order of the sum of the two. So every state of every shortest solution is met before the win is,
and the count stays exact. A state always has the same bound, so its repeats are in the two buckets just before its own.
"""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from .breadth_first import PENDING_WORDS, BreadthFirstSearch
from .field_encoding import FieldEncoding
from .keys import Keys, alongside, distinct, merged, unseen
from .lower_bound import distance_tables

Bucket = tuple[int, int]  # the depth, and the lower bound


class GuidedSearch:
    """Takes over from a `sweep` of one tray, whose cars keep to lanes, and leaves its results in that sweep."""

    def __init__(self, sweep: BreadthFirstSearch, budget: int) -> None:
        encoding = sweep.encoding
        assert isinstance(encoding, FieldEncoding)
        self._sweep = sweep
        self._encoding = encoding
        self._budget = budget
        self._tables = distance_tables(encoding.trays[0], lambda states: sweep.pulse())
        self._closed: dict[Bucket, Keys] = {}
        self._open: defaultdict[Bucket, list[Keys]] = defaultdict(list)
        self._depth = len(sweep.layers) - 1
        sweep.keep_sorted()
        for depth in (self._depth - 1, self._depth):
            for _, chunk in sweep.chunks(distinct([sweep.layers[depth]])):
                self._add(chunk, depth)
        for bucket in [bucket for bucket in self._open if bucket[0] < self._depth]:
            self._closed[bucket] = np.concatenate(self._open.pop(bucket), axis=1)

    def run(self) -> None:
        """Adds layers to the sweep up to that of the first win. It adds none if the states or the budget run out."""
        sweep = self._sweep
        while self._open:
            bucket = min(self._open, key=lambda bucket: (sum(bucket), bucket[0]))
            depth, bound = bucket
            keys = self._new(bucket)
            self._closed[bucket] = keys
            if depth > self._depth:
                sweep.count(keys.shape[1])
            if bound == 0 and sweep.won(keys).size:
                self._store_layers(depth)
                return
            if not all(self._expand(bucket)):
                sweep.overran[0] = True
                return

    def _add(self, keys: Keys, depth: int) -> None:
        """Puts states into the open buckets of their lower bounds."""
        bounds = np.maximum.reduce([table.distances(self._encoding, keys) for table in self._tables])
        for bound in np.bincount(bounds).nonzero()[0].tolist():
            self._open[depth, bound].append(keys.compress(bounds == bound, axis=1))

    def _new(self, bucket: Bucket) -> Keys:
        """Takes an open bucket's states, without repeats."""
        depth, bound = bucket
        known = [self._closed[earlier, bound] for earlier in (depth - 2, depth - 1) if (earlier, bound) in self._closed]
        return merged(self._open.pop(bucket), known, self._sweep.pulse)

    def _expand(self, bucket: Bucket) -> Iterator[bool]:
        """Adds the successors of a bucket, and yields now and then whether the search is within its budget."""
        depth, bound = bucket
        keys = self._closed[bucket]
        words = 0
        behind = self._closed.get((depth - 1, bound), keys[:, :0])
        for offset, chunk in self._sweep.chunks(keys):
            successors = unseen(self._encoding.slides(chunk).keys, [chunk, alongside(behind, chunk)])
            self._add(successors, depth + 1)
            words += successors.size
            if words > min(PENDING_WORDS, self._budget) // 2 or offset + chunk.shape[1] == keys.shape[1]:
                for later in [(depth + 1, each) for each in (bound - 1, bound, bound + 1)]:
                    if later in self._open:
                        self._open[later] = [self._new(later)]
                words = 0
                waiting = sum(part.shape[1] for parts in self._open.values() for part in parts)
                yield self._sweep.states.item() + waiting <= self._budget

    def _store_layers(self, par: int) -> None:
        """Hands the closed buckets to the sweep as layers, so that solutions are counted as usual."""
        self._open.clear()
        for depth in range(self._depth + 1, par + 1):
            buckets = [self._closed.pop(bucket) for bucket in list(self._closed) if bucket[0] == depth]
            self._sweep.layers.append(merged(buckets, [], self._sweep.pulse))
