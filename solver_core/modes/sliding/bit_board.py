"""A tray in Python integers with a bit for each cell, for work that follows one position at a time."""

from collections.abc import Iterable, Iterator

from ...interface.cells import Cell
from .board import STEPS, Move, SlidingBoard, axis_of


class BitBoard:
    """The cells of a tray as bits, within a ring of wall, so that a slide is a shift with no check for the edge."""

    def __init__(self, tray: SlidingBoard) -> None:
        stride = tray.width + 1
        self._stride = stride
        floor = sum((1 << tray.width) - 1 << stride * y for y in range(1, tray.height + 1))
        self.walls = ~floor | self.mask(tray.walls)
        self.start = tuple(self.mask(piece.cells()) for piece in tray.pieces)
        shifts = [(direction, axis_of(direction), dx + dy * stride) for direction, (dx, dy) in STEPS.items()]
        self._ways = [
            [(direction, shift) for direction, axis, shift in shifts if axis in axes]
            for axes in map(tray.axes, range(len(tray.pieces)))
        ]

    def mask(self, cells: Iterable[Cell]) -> int:
        return sum(1 << (y + 1) * self._stride + x for x, y in cells)

    def first_cell(self, body: int) -> Cell:
        row, x = divmod((body & -body).bit_length() - 1, self._stride)
        return x, row - 1

    def shifted(self, body: int, across: int, down: int) -> int:
        shift = across + down * self._stride
        return body << shift if shift > 0 else body >> -shift

    def slides(self, piece: int, body: int, blocked: int) -> Iterator[tuple[str, int, int]]:
        """Yields the direction, the distance and the cells covered afterwards, for each slide of a piece."""
        for direction, shift in self._ways[piece]:
            moved = body
            distance = 1
            while True:
                moved = moved << shift if shift > 0 else moved >> -shift
                if moved & blocked:
                    break
                yield direction, distance, moved
                distance += 1

    def path(self, piece: int, body: int, blocked: int, goal: int) -> tuple[Move, ...]:
        """Returns the fewest slides that take a piece to `goal`, which it must be able to reach."""
        paths: dict[int, tuple[Move, ...]] = {body: ()}
        queue = [body]
        for here in queue:
            for direction, distance, moved in self.slides(piece, here, blocked):
                if moved not in paths:
                    paths[moved] = (*paths[here], Move(piece, direction, distance))
                    if moved == goal:
                        return paths[moved]
                    queue.append(moved)
        raise AssertionError("the search made a move that the rules do not allow")
