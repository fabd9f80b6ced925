"""What a player would call the same board or position: without labels or the order of pieces, mirrored or turned."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from typing import NamedTuple

from ...interface.cells import Cell
from .board import STEPS, Move, Piece, SlidingBoard

Outline = tuple[int, ...]  # x, y, w and h, and for a bent piece then x, y, 1, 1 for each of its cells


class View(NamedTuple):
    """One of the eight mirror images of a tray: flipped across, down, or over its diagonal, or several of these."""

    width: int
    height: int
    across: bool
    down: bool
    diagonal: bool

    def box(self, x: int, y: int, w: int = 1, h: int = 1) -> Outline:
        x = self.width - x - w if self.across else x
        y = self.height - y - h if self.down else y
        return (y, x, h, w) if self.diagonal else (x, y, w, h)

    def cells(self, cells: Iterable[Cell]) -> list[Outline]:
        return sorted(self.box(*cell) for cell in cells)

    def piece(self, piece: Piece, corner: Cell) -> Outline:
        box = self.box(corner[0], corner[1], piece.w, piece.h)
        return sum(self.cells(piece.cells(corner)), box) if piece.shape else box


def _views(tray: SlidingBoard) -> Iterator[View]:
    return (View(tray.width, tray.height, a, b, c) for a, b, c in product((False, True), repeat=3))


def identity(tray: SlidingBoard) -> object:
    """Returns a value that is equal for boards that a player would call the same: the least of the mirror images."""
    hero = tray.pieces[tray.hero]
    others = [piece for piece in tray.pieces if not piece.hero]

    def frame(view: View) -> list[list[Outline]]:
        heroes = ([view.piece(hero, corner)] for corner in ((hero.x, hero.y), tray.target))
        return [[view.box(0, 0, tray.width, tray.height)], *heroes]

    def contents(view: View) -> list[list[Outline]]:
        marks = [tray.obstacles, tray.checkpoints]
        if tray.shape:
            marks.append(tray.holes)
        return [sorted(view.piece(piece, (piece.x, piece.y)) for piece in others), *map(view.cells, marks)]

    frames = {view: frame(view) for view in _views(tray)}
    least = min(frames.values())
    seen = least, min(contents(view) for view, shown in frames.items() if shown == least)
    return (*seen, tray.counting) if tray.counts_paths else seen


def positions_along(tray: SlidingBoard, solution: Sequence[Move]) -> Iterator[frozenset[frozenset[Outline]]]:
    """Yields the position after each slide, as the set of its mirror images."""
    views = [view for view in _views(tray) if tray.width == tray.height or not view.diagonal]
    corners = list(tray.start)
    images = [list(map(view.piece, tray.pieces, corners)) for view in views]
    for index, direction, distance in solution:
        x, y = corners[index]
        dx, dy = STEPS[direction]
        corners[index] = x + dx * distance, y + dy * distance
        for view, image in zip(views, images):
            image[index] = view.piece(tray.pieces[index], corners[index])
        yield frozenset(map(frozenset, images))
