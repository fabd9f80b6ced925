"""Every shortest solution of a tray at once, as the moves that lie on one."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ....interface.cells import Cell
from ..board import SlidingBoard
from .breadth_first import BreadthFirstSearch
from .keys import Flags, Ints, Keys


class Steps(NamedTuple):
    """The moves from one depth to the next. States are numbered within their depth; pieces as in `Encoding.anchors`."""

    sources: Ints
    targets: Ints
    leaves: Ints
    arrives: Ints


class ShortestPaths:
    """`sweep` has run as deep as par."""

    def __init__(self, tray: SlidingBoard, sweep: BreadthFirstSearch) -> None:
        self._tray = tray
        self._sweep = sweep
        encoding = sweep.encoding
        keys = self._wins(len(sweep.layers) - 1, set(tray.checkpoints))
        self._steps: list[Steps] = []
        for depth in reversed(range(len(sweep.layers) - 1)):
            found = [
                (places, targets, encoding.anchors[slides.end[at]], encoding.anchors[slides.origin[at]])
                for targets, places, slides, at in sweep.links(keys, depth)
            ]
            places, *rest = map(np.concatenate, zip(*found))
            on_route, sources = np.unique(places, return_inverse=True)
            self._steps.insert(0, Steps(sources, *rest))
            keys = sweep.layers[depth][:, on_route]

    def _wins(self, depth: int, checkpoints: set[Cell]) -> Keys:
        encoding = self._sweep.encoding
        keys = encoding.at_target(self._sweep.layers[depth])
        if not keys.size or not checkpoints:
            return keys
        self._sweep.pulse()
        covered = encoding.covered(keys)
        bits = (divmod(y * self._tray.width + x, 64) for x, y in checkpoints)
        return keys[:, np.all([covered[word] >> bit & 1 for word, bit in bits], axis=0)]

    def onward(self, state: int, depth: int) -> Iterator[tuple[int, int, int]]:
        """From which anchor to which a piece may go, and the state that follows."""
        steps = self._steps[depth]
        for at in (steps.sources == state).nonzero()[0]:
            yield steps.leaves.item(at), steps.arrives.item(at), steps.targets.item(at)

    def use_of(self, anchor: int) -> tuple[bool, bool]:
        """Whether some solution, and whether every one, moves the piece that starts there.

        The first move from that anchor is that piece's, so this holds although twins have no identity in the search.
        """
        ever = False
        spared = np.ones(1, np.bool_)  # the states that can be reached without moving it
        for steps in self._steps:
            self._sweep.pulse()
            moves_it: Flags = steps.leaves == anchor
            ever = ever or bool(moves_it.any())
            reached = steps.targets[spared[steps.sources] & ~moves_it]
            spared = np.zeros(steps.targets.max() + 1, np.bool_)
            spared[reached] = True
        return ever, not spared.any()

    def is_idle(self, checkpoint: Cell) -> bool:
        """Whether par would be the same without it."""
        others = set(self._tray.checkpoints) - {checkpoint}
        return not any(self._wins(depth, others).size for depth in range(len(self._steps)))
