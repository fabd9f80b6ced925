"""Keys of `link_encoding.py` in which a position and its mirror image are one state, which halves a search.

If the walls and the goal are the same from left to right, so is the number of moves that are left, and the number of
ways to make them. The lower of the two keys stands for both. Two moves from it may lead to one state, and then both
count, so the number of solutions stays exact. A solution is played on the tray itself by mirroring each move that is
made where the tray's own key is the higher one.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np

from ..board import Piece, SlidingBoard
from .encoding import Slides
from .keys import Flags, Ints, Keys, gather
from .link_encoding import EMPTY_SHIFT, HERO_BITS, HERO_SHIFT, LinkEncoding, frame_of, link_bits

PART_BITS = 13  # a key is mirrored in five parts, of which the last begins with the hero's field
PART_SHIFTS = np.arange(5, dtype=np.int64)[:, None] * PART_BITS
PART_STARTS = np.arange(5, dtype=np.int64)[:, None] << PART_BITS


def folds(tray: SlidingBoard) -> bool:
    """Tells whether a tray fits a `MirrorEncoding`."""
    is_central = 2 * tray.target[0] + tray.pieces[tray.hero].w == tray.width
    if not is_central or frame_of(tray) is None or any(piece.shape for piece in tray.pieces):
        return False
    return all((tray.width - 1 - x, y) in cells for cells in (tray.walls, tray.checkpoints) for x, y in cells)


@lru_cache(16)
def _part_images(width: int, height: int, hero_width: int) -> Ints:
    """Returns the mirror image of each value of each part of a key. Those of a key's parts add up to its own."""
    bits = {frozenset(pair): bit for pair, bit in link_bits(width, height).items()}
    bits |= {frozenset([cell]): EMPTY_SHIFT + at for at, cell in enumerate(Piece(0, 0, width, height).cells())}
    weights = np.zeros(len(PART_SHIFTS) * PART_BITS, np.int64)
    for cells, bit in bits.items():
        weights[bit] = 1 << bits[frozenset((width - 1 - x, y) for x, y in cells)]
    images = np.zeros((len(PART_SHIFTS), 1), np.int64)
    for weight in weights.reshape(-1, PART_BITS).T:
        images = np.hstack([images, images + weight[:, None]])
    last = np.arange(2 ** (63 - HERO_SHIFT), dtype=np.int64)
    columns = last % 2**HERO_BITS % width
    images[-1, : len(last)] = last - columns + np.maximum(0, width - hero_width - columns) << HERO_SHIFT
    return images.ravel()


class MirrorEncoding(LinkEncoding):
    """The encoding that solves trays which pass `folds`. Its states are no longer single positions."""

    remark = ", with mirror images counted once"

    def __init__(self, trays: Sequence[SlidingBoard]) -> None:
        super().__init__(trays)
        images = self.mirrored(self.starts)
        self._starts_and_images = np.concatenate([self.starts, images]).T.tolist()
        self.starts = np.minimum(self.starts, images)

    def mirrored(self, keys: Keys) -> Keys:
        """Returns the keys of the states' mirror images, from left to right."""
        frame = self._frame
        parts = keys >> PART_SHIFTS
        parts &= 2**PART_BITS - 1
        parts += PART_STARTS
        images: Keys = np.add.reduce(
            gather(_part_images(frame.width, frame.height, frame.hero.w), parts), keepdims=True
        )
        return images

    def slides(self, keys: Keys, spent: Flags | None = None) -> Slides:
        slides = super().slides(keys)
        images = gather(self.mirrored(keys), slides.sources)
        images += gather(self._table.image_changes, slides.moves)
        np.minimum(slides.keys, images, out=slides.keys)
        return slides

    def move_ranks(self, moves: Ints) -> Ints:
        """Returns the moves as they are: the table lists those from one state in the same order in any company."""
        return moves

    def played(self, number: int, ranks: Sequence[int]) -> Iterator[int]:
        table = self._table
        key, image = self._starts_and_images[number]
        for move in ranks:
            if key <= image:
                yield table.pairs.item(move)
                key += table.changes.item(move)
                image += table.image_changes.item(move)
            else:
                yield table.image_pairs.item(move)
                key += table.image_changes.item(move)
                image += table.changes.item(move)
