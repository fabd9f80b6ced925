"""A form of a board that is the same however it is mirrored, turned, coloured or numbered."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import permutations, product

from ...interface.cells import Cell
from .board import ClearBoard
from .geometry import DIRECTIONS

Symmetry = tuple[int, ...]  # for each direction's number, the direction that becomes it


@cache
def _symmetries(axes: int) -> list[Symmetry]:
    return [
        tuple(2 * axis + (side ^ flip) for axis, flip in zip(order, flips) for side in (0, 1))
        for order, flips in product(permutations(range(axes)), product((0, 1), repeat=axes))
    ]


def standard_form(board: ClearBoard) -> object:
    """Returns the least of the board's 8 forms, or 48 in a lattice.

    Sizes and counts of arrows rule out most of them, which are then never built.
    """
    size = board.grid.size
    arrows = Counter(piece.direction for piece in board.pieces)

    def summary(symmetry: Symmetry) -> list[tuple[int, int]]:
        return [(size[direction_id >> 1], arrows[DIRECTIONS[direction_id]]) for direction_id in symmetry]

    summaries = {symmetry: summary(symmetry) for symmetry in _symmetries(3 if board.depth > 1 else 2)}
    least = min(summaries.values())
    return least, min(_form(board, symmetry) for symmetry, each in summaries.items() if each == least)


def _form(board: ClearBoard, symmetry: Symmetry) -> tuple[list[tuple[int, ...]], list[int], list[int]]:
    # A cell's place in the new reading order is a sum of one term for each of its old coordinates.
    terms = [[0], [0], [0]]
    stride = 1
    for direction_id in symmetry[::2]:
        side = board.grid.size[direction_id >> 1]
        terms[direction_id >> 1] = [at * stride for at in range(side)][:: -1 if direction_id & 1 else 1]
        stride *= side
    xs, ys, zs = terms
    new_direction_id = {DIRECTIONS[old]: new for new, old in enumerate(symmetry)}

    def cell_ids(cells: Iterable[Cell]) -> Iterator[int]:
        return (xs[x] + ys[y] + zs[z] for x, y, z in cells)

    pieces = (
        (new_direction_id[piece.direction], *(cell_ids(piece.cells) if piece.snake else sorted(cell_ids(piece.cells))))
        for piece in board.pieces
    )
    return sorted(pieces), sorted(cell_ids(board.obstacles)), sorted(cell_ids(board.grid.holes))
