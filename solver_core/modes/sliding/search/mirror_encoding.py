"""Keys of `link_encoding.py` in which a position and its mirror image are one state, which halves a search.

If the walls and the goal are the same from left to right, so is the number of moves that are left, and the number of
ways to make them. The lower of the two keys stands for both. Two moves from it may lead to one state, and then both
count, so the number of solutions stays exact. A solution is played on the tray itself by mirroring each move that is
made where the tray's own key is the higher one.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from ..board import SlidingBoard
from .encoding import Slides
from .keys import Flags, Ints, Keys, gather
from .link_encoding import LinkEncoding, frame_of


def folds(tray: SlidingBoard) -> bool:
    """Tells whether a tray fits a `MirrorEncoding`."""
    is_central = 2 * tray.target[0] + tray.pieces[tray.hero].w == tray.width
    if not is_central or frame_of(tray) is None or any(piece.shape for piece in tray.pieces):
        return False
    return all((tray.width - 1 - x, y) in cells for cells in (tray.walls, tray.checkpoints) for x, y in cells)


class MirrorEncoding(LinkEncoding):
    """The encoding that solves trays which pass `folds`. Its states are no longer single positions."""

    remark = ", with mirror images counted once"

    def __init__(self, trays: Sequence[SlidingBoard]) -> None:
        super().__init__(trays)
        images = self.mirrored(self.starts)
        self._starts_and_images = np.concatenate([self.starts, images]).T.tolist()
        self.starts = np.minimum(self.starts, images)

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
