"""The positions of several trays as keys, and the moves between them. This is all that a search knows of a tray.

From the high bits down, a key holds the tray's number, a field for the hero's place, and then the other pieces.
`FieldEncoding` can hold any tray. `LaneEncoding` is quicker for a small Gridlock tray, and `LinkEncoding` for a small
Klotski tray.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ....interface.cells import Cell
from ..board import MAX_SIDE, Piece, SlidingBoard
from .keys import Flags, Ints, Keys, gather

# Bent pieces can share a corner, so a piece is told by its anchor: the first cell that it covers, as y * MAX_SIDE + x.
ANCHORS = MAX_SIDE**2


class Slides(NamedTuple):
    """The moves from some states, as arrays with an entry for each move."""

    sources: Ints  # the index of the key that it starts from
    moves: Ints  # a number for `Encoding.anchor_pairs`
    keys: Keys  # where it leads


def cell_words(cells: Iterable[Cell], width: int, height: int) -> list[int]:
    """Returns a bit for each of these cells, in signed 64-bit words."""
    mask = sum(1 << y * width + x for x, y in cells)
    return [((mask >> low) + 2**63) % 2**64 - 2**63 for low in range(0, width * height, 64)]


class Encoding(ABC):
    """Turns the positions of some trays into keys and back. The trays have one size and one way of counting."""

    words: int  # in a key
    chunk_size: int  # how many states are best expanded at once
    starts: Keys
    skips_spent = False  # whether it has `spent`
    remark = ""  # on what a state is, to follow a number of them

    def __init__(self, trays: Sequence[SlidingBoard], hero_shift: int, hero_bits: int, target_fields: Ints) -> None:
        self.trays = trays
        self.hero_fields = 1 << hero_bits
        self._hero_shift = hero_shift
        self._tray_shift = hero_shift + hero_bits
        self.tray_bits = np.arange(len(trays), dtype=np.int64) << self._tray_shift
        self.targets = (self.tray_bits >> hero_shift) + target_fields
        self._is_target = np.zeros(len(trays) << hero_bits, np.bool_)
        self._is_target[self.targets] = True
        self.has_checkpoints = any(tray.checkpoints for tray in trays)

    @abstractmethod
    def slides(self, keys: Keys, spent: Flags | None = None) -> Slides:
        """Returns every move from each key of a chunk, except perhaps those of `spent` pieces."""

    def spent(self, moves: Ints, targets: Ints, states: int) -> Flags:
        """Tells, by [piece, state], which pieces lead to nothing new, given the moves to some states."""
        raise NotImplementedError

    @abstractmethod
    def anchor_pairs(self, moves: Ints) -> Ints:
        """Returns, for each move, the anchor that it leaves times `ANCHORS`, plus the one that it reaches."""

    @abstractmethod
    def covered(self, keys: Keys) -> Ints:
        """Returns the cells under pieces and walls, by [word, state]."""

    @abstractmethod
    def hero_corners(self, heroes: Ints) -> Ints:
        """Returns the columns and the rows of the hero's top-left cell, for values of `hero_of`."""

    @abstractmethod
    def have_piece(self, keys: Keys, piece: Piece) -> Flags:
        """Tells whether each state has this piece, or a twin of it, in its place, on trays of at most 64 cells."""

    @abstractmethod
    def trays_at(self, keys: Keys) -> list[SlidingBoard]:
        """Returns the trays that start from these states. Each has its hero first, and the rest in no set order."""

    def tray_of(self, keys: Keys) -> Ints:
        """Returns the number of each key's tray."""
        numbers: Ints = keys[0] >> self._tray_shift
        return numbers

    def hero_of(self, keys: Keys) -> Ints:
        """Returns the tray's number times `hero_fields`, plus the hero's field. `targets` is in the same terms."""
        heroes: Ints = keys[0] >> self._hero_shift
        return heroes

    def journeys(self, heroes: Ints, targets: Ints) -> Ints:
        """Returns the number of cells, across and down, from each value of `hero_of` to its target."""
        journeys: Ints = np.abs(self.hero_corners(heroes) - self.hero_corners(targets)).sum(axis=0)
        return journeys

    def sizes(self, keys: Keys) -> Ints:
        """Counts the keys of each tray."""
        if len(self.trays) == 1:
            return np.array(keys.shape[1:], np.int64)
        return np.bincount(self.tray_of(keys), minlength=len(self.trays))

    def chunks(self, keys: Keys) -> Iterator[tuple[int, Keys]]:
        """Cuts keys into parts of a size to work on, and yields each with its offset."""
        return ((at, keys[:, at : at + self.chunk_size]) for at in range(0, keys.shape[1], self.chunk_size))

    def at_target(self, keys: Keys) -> Ints:
        """Returns the indices of the states in which the hero has arrived."""
        return gather(self._is_target, self.hero_of(keys)).nonzero()[0]

    def cover_checkpoints(self, keys: Keys) -> Flags:
        """Tells whether each state covers every checkpoint."""
        wanted = self._masks(tray.checkpoints for tray in self.trays)[:, self.tray_of(keys)]
        covering: Flags = (self.covered(keys) & wanted == wanted).all(axis=0)
        return covering

    def move_ranks(self, moves: Ints) -> Ints:
        """Returns numbers for `played`, which order the moves from one state in the same way in any company."""
        return self.anchor_pairs(moves)

    def played(self, number: int, ranks: Sequence[int]) -> Iterator[int]:
        """Yields the `anchor_pairs` of the moves with these ranks, when they are made in turn from a tray's start."""
        return iter(ranks)

    def _masks(self, cells: Iterable[Iterable[Cell]]) -> Ints:
        """Turns some cells of each tray into bits, by [word, tray]."""
        return np.array([cell_words(each, self.trays[0].width, self.trays[0].height) for each in cells], np.int64).T
