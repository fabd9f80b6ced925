"""The moves on shortest solutions, as a graph."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ....interface.analysis_items import SolutionRole
from ....interface.cells import Cell
from ..board import SlidingBoard
from .breadth_first import BreadthFirstSearch
from .encoding import ANCHORS
from .keys import Flags, Ints


class Steps(NamedTuple):
    """The moves from one depth to the next. States are indices in their layer, and pieces are told by anchors."""

    sources: Ints
    targets: Ints
    leaves: Ints
    arrives: Ints


class ShortestPaths:
    """The graph of all shortest solutions of one tray, taken from a `sweep` that has run as deep as par."""

    def __init__(self, tray: SlidingBoard, sweep: BreadthFirstSearch) -> None:
        self._tray = tray
        self._sweep = sweep
        on_path = np.zeros(sweep.layers[-1].shape[1], np.bool_)
        on_path[self._wins(len(sweep.layers) - 1, set(tray.checkpoints))] = True
        self._steps: list[Steps] = []
        for depth in reversed(range(1, len(sweep.layers))):
            found = [np.array(links).compress(on_path[links.targets], axis=1) for links in sweep.links(depth, on_path)]
            sources, targets, moves = np.concatenate(found, axis=1)
            self._steps.insert(0, Steps(sources, targets, *np.divmod(sweep.encoding.anchor_pairs(moves), ANCHORS)))
            on_path = np.zeros(sweep.layers[depth - 1].shape[1], np.bool_)
            on_path[sources] = True

    def _wins(self, depth: int, checkpoints: set[Cell]) -> Ints:
        """Returns the indices of the states of a layer that would win with these checkpoints."""
        encoding = self._sweep.encoding
        layer = self._sweep.layers[depth]
        arrived = encoding.at_target(layer)
        if not arrived.size or not checkpoints:
            return arrived
        self._sweep.pulse()
        covered = encoding.covered(layer[:, arrived])
        bits = (divmod(y * self._tray.width + x, 64) for x, y in checkpoints)
        return arrived.compress(np.all([covered[word] >> bit & 1 for word, bit in bits], axis=0))

    def onward(self, state: int, depth: int) -> Iterator[tuple[int, int, int]]:
        """Yields each best move from a state: the anchor that it leaves, the one it reaches, and the next state."""
        steps = self._steps[depth]
        for at in (steps.sources == state).nonzero()[0]:
            yield steps.leaves.item(at), steps.arrives.item(at), steps.targets.item(at)

    def role_of(self, anchor: int) -> SolutionRole:
        """Tells whether every solution, only some or none moves the piece that starts there.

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
        if not spared.any():
            return "required"
        return "optional" if ever else "idle"

    def is_idle(self, checkpoint: Cell) -> bool:
        """Tells whether par would be the same without this checkpoint."""
        others = set(self._tray.checkpoints) - {checkpoint}
        return not any(self._wins(depth, others).size for depth in range(len(self._steps)))
