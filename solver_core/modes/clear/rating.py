"""How hard a player finds a board: the looks that it takes, and whether any are needed.

No move is a mistake, so the work lies in finding a piece that is free. A *look* is the check of one piece's way out,
and a click costs as much as two. More pieces, fewer free ones and longer gaps between a piece and its blocker all raise
the stars. The sums are in whole hundredths, so that every machine agrees.

The formula rests on a model player (`tests/clear_player.py`), not on people's times. On 72 generated boards, from 6x6
to 20x20 and lattices up to 6x6x6, the rank correlation of that player's looks was 0.99 with the formula and 0.37 with
the chain depth. Neither counts the turning of a lattice, or the ease of a long run of one arrow.
"""

from collections.abc import Callable, Iterator, Sequence
from graphlib import CycleError, TopologicalSorter
from itertools import permutations, product

from ...interface.cells import Cell
from ...interface.verdict import StarBands, stars_for
from .board import ClearBoard
from .geometry import DIRECTIONS

LOOK_BANDS: StarBands = (50, 125, 300, 600)  # 30, 75, 180 and 360 seconds, at 0.6 seconds for a look
LOOKS_PER_CLICK = 2
MINDLESS_STARS = 2  # the most for a board that can be cleared without looking


def looks_to_clear(board: ClearBoard) -> int:
    """Estimates the looks that a solvable board takes a player who searches outwards from each piece that leaves.

    The next piece is found in one of two ways, and the rates of the two add up. By luck, it takes (pieces left + 1) /
    (free pieces + 1) looks. By following the piece that was last in its way, it takes a look at every piece that is
    nearer to that one.
    """
    centres = [_doubled_centre(piece.cells[-1:] if piece.snake else piece.cells) for piece in board.pieces]
    left = len(centres)
    cells = len(board.grid.cells)
    hundredths = 0
    before: set[int] = set()
    for pieces in board.rounds:
        others = left - (len(pieces) + 1) // 2  # half way through the round
        by_luck = 100 * (others + 2) // (len(pieces) + 1)
        for piece in pieces:
            looks = by_luck
            if before:
                x, y, z = centres[piece]
                blockers = map(centres.__getitem__, board.blockers[piece] & before)
                distance = min(abs(x - a) + abs(y - b) + abs(z - c) for a, b, c in blockers) // 2
                by_following = 100 + 100 * others * _cells_within(distance, board.depth > 1) // cells
                looks = by_luck * by_following // (by_luck + by_following)
            hundredths += 100 * LOOKS_PER_CLICK + max(100, looks)
        left = left - len(pieces)
        before = set(pieces)
    return hundredths // 100


def looks_range(fewest_pieces: int, most_pieces: int) -> tuple[int, int]:
    """Returns the fewest and most looks that boards of so many pieces take. The worst has one piece free at a time."""
    least = LOOKS_PER_CLICK + 1
    return least * fewest_pieces, least * most_pieces + most_pieces * (most_pieces - 1) // 4


def stars_of(board: ClearBoard, looks: int) -> int:
    stars = stars_for(looks, LOOK_BANDS)
    return MINDLESS_STARS if stars > MINDLESS_STARS and mindless_strategy(board) else stars


def _doubled_centre(cells: Sequence[Cell]) -> Cell:
    x, y, z = min(cells)
    far_x, far_y, far_z = max(cells)  # opposite corners of a box
    return x + far_x, y + far_y, z + far_z


def _cells_within(distance: int, in_a_lattice: bool) -> int:
    if in_a_lattice:
        return (2 * distance + 1) * (2 * distance * (distance + 1) + 3) // 3
    return 2 * distance * (distance + 1) + 1


def mindless_strategy(board: ClearBoard) -> str:
    """Names an order that clears a solvable board without checking any way out; empty if there is none.

    It tries any order, one arrow at a time, from the rim inwards, and each sweep across the board line by line.
    """
    if len(board.rounds) == 1:
        return "clicking the pieces in any order"
    if _clears_by_arrow(board):
        return "clicking all the pieces of one arrow, front first, and then those of the next arrow"
    heads = [piece.leading_cells for piece in board.pieces]
    for words, rank in _click_orders(board):

        def turn(piece: int, rank: Callable[[Cell], Cell] = rank) -> Cell:
            return min(map(rank, heads[piece]))

        if all(turn(blocker) < turn(piece) for piece, blockers in enumerate(board.blockers) for blocker in blockers):
            return words
    return ""


def _clears_by_arrow(board: ClearBoard) -> bool:
    """Whether the board can be cleared one direction at a time, each with its front pieces first."""
    waits_for: dict[str, set[str]] = {direction: set() for direction in DIRECTIONS}
    for piece, blockers in zip(board.pieces, board.blockers):
        for blocker in map(board.pieces.__getitem__, blockers):
            if blocker.direction != piece.direction:
                waits_for[piece.direction].add(blocker.direction)
            elif blocker.snake:  # its head may lie further back than the piece that its body blocks
                axis, is_rising = divmod(DIRECTIONS.index(piece.direction), 2)
                if (blocker.cells[-1][axis] - piece.leading_cells[0][axis]) * (1 if is_rising else -1) <= 0:
                    return False
    try:
        TopologicalSorter(waits_for).prepare()
    except CycleError:
        return False
    return True


def _click_orders(board: ClearBoard) -> Iterator[tuple[str, Callable[[Cell], Cell]]]:
    """Yields orders of clicking: each in words, with a function that gives the turn of a cell."""
    sides = [(axis, side) for axis, side in enumerate(board.grid.size) if side > 1]

    def from_the_rim(cell: Cell) -> Cell:
        return (min(min(cell[axis], side - 1 - cell[axis]) for axis, side in sides),)

    def sweep(axes: Sequence[int], signs: Sequence[int]) -> Callable[[Cell], Cell]:
        return lambda cell: tuple(cell[axis] * sign for axis, sign in zip(axes, signs))

    yield "clicking every piece from the rim inwards", from_the_rim
    for axes, signs in product(permutations(axis for axis, _ in sides), product((1, -1), repeat=len(sides))):
        yield "clicking every piece in one sweep across the board, line by line", sweep(axes, signs)
