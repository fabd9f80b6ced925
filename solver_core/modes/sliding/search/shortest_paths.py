"""The moves on shortest solutions: all of them as a graph, and one at a time as slides of numbered pieces."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ....interface.analysis_items import SolutionRole
from ....interface.cells import Cell
from ..bit_board import BitBoard
from ..board import MAX_SIDE, Move, SlidingBoard
from .breadth_first import BreadthFirstSearch
from .keys import Flags, Ints, Keys


class Steps(NamedTuple):
    """The moves from one depth to the next. States are numbered within their depth; pieces as in `Encoding.anchors`."""

    sources: Ints
    targets: Ints
    leaves: Ints
    arrives: Ints


class ShortestPaths:
    """The graph of all shortest solutions of one tray, taken from a `sweep` that has run as deep as par."""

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


class Replay:
    """Turns the moves of a search, which knows places but not pieces, into slides of numbered pieces."""

    def __init__(self, tray: SlidingBoard) -> None:
        self._piece_on = {piece.anchor: index for index, piece in enumerate(tray.pieces)}
        self._bits = BitBoard(tray) if tray.counts_paths else None
        self._bodies = list(self._bits.start if self._bits else ())

    def move(self, leaves: int, arrives: int) -> tuple[Move, ...]:
        """Takes the piece on one anchor to another, in the fewest slides."""
        piece = self._piece_on.pop(leaves)
        self._piece_on[arrives] = piece
        across = arrives % MAX_SIDE - leaves % MAX_SIDE
        down = arrives // MAX_SIDE - leaves // MAX_SIDE
        if self._bits:
            body = self._bodies[piece]
            goal = self._bits.shifted(body, across, down)
            self._bodies[piece] = goal
            if abs(across) + abs(down) > 1:
                others = sum(self._bodies) - goal
                return self._bits.path(piece, body, self._bits.walls | others, goal)
        if across:
            return (Move(piece, "right" if across > 0 else "left", abs(across)),)
        return (Move(piece, "down" if down > 0 else "up", abs(down)),)
