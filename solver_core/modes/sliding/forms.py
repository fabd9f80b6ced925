"""The forms of pieces, and what bent ones need besides."""

from functools import cache
from typing import NamedTuple

from ...interface.cells import CellGrid
from .board import STEPS, Piece, place

BENT_FORMS = {"corner": "#./##", "L": "#./#./##", "T": "###/.#.", "S": ".##/##."}


class PieceForm(NamedTuple):
    """A piece without a place."""

    w: int
    h: int
    shape: str = ""


SINGLE = PieceForm(1, 1)
WIDE = PieceForm(2, 1)
TALL = PieceForm(1, 2)
SQUARE = PieceForm(2, 2)
BAR = PieceForm(3, 1)
POST = PieceForm(1, 3)


def form_of(piece: Piece) -> PieceForm:
    return PieceForm(piece.w, piece.h, piece.shape)


def turned(piece: Piece) -> Piece:
    """Returns the piece after a quarter turn clockwise, with its box at the origin."""
    return Piece.covering([(piece.h - 1 - y, x) for x, y in piece.cells((0, 0))])


def mirrored(piece: Piece) -> Piece:
    """Returns the piece mirrored from left to right, with its box at the origin."""
    return Piece.covering([(piece.w - 1 - x, y) for x, y in piece.cells((0, 0))])


@cache
def orientations(shape: str) -> tuple[Piece, ...]:
    """Returns each different way in which a piece of this shape can lie."""
    first = Piece.covering(CellGrid.from_text(shape).cells)
    pieces = [first]
    for _ in range(3):
        pieces.append(turned(pieces[-1]))
    return tuple(dict.fromkeys([*pieces, *map(mirrored, pieces)]))


def fault_of(piece: Piece, is_car: bool) -> str:
    """Says what is wrong with a piece's shape, if anything, as the rest of a sentence that starts with its name."""
    if not piece.shape:
        return ""
    if is_car:
        return "is not a rectangle; only Klotski takes bent pieces"
    first, *rest = piece.cells()
    joined = [first]
    apart = set(rest)
    for x, y in joined:
        beside = apart.intersection((x + dx, y + dy) for dx, dy in STEPS.values())
        joined += beside
        apart -= beside
    if apart:
        return f"is torn: no side joins its cell at {place(min(apart))} to the one at {place(first)}"
    tight = Piece.covering(joined)
    if tight.w * tight.h < piece.w * piece.h:
        return f"has an empty row or column at the edge of its shape; its box should be {tight.w}x{tight.h}"
    return ""
