"""What marks a laser or a lamp, and names it on a clue: its number, or a symbol in its own colour.

A mark is the text of a label, so a studio's prop carries a symbol wherever it would carry a number.
"""

from ....solver_core.labels import counted
from .outlines import (
    BOLT,
    CIRCLE,
    CROWN,
    DIAMOND,
    DROP,
    HEART,
    HOURGLASS,
    MOON,
    PLUS,
    SQUARE,
    STAR,
    TRIANGLE,
    stretched,
)
from .paints import PIECE_PAINTS

SYMBOL = "§"  # followed by a state's index, it is the text of that state's symbol
SYMBOLS = {
    "circle": stretched(CIRCLE, 0.9, 0.9),
    "triangle": TRIANGLE,
    "square": stretched(SQUARE, 0.76, 0.76),
    "star": STAR,
    "moon": MOON,
    "diamond": stretched(DIAMOND, 0.76, 1),
    "cross": PLUS,
    "heart": HEART,
    "bolt": BOLT,
    "drop": DROP,
    "hourglass": HOURGLASS,
    "crown": CROWN,
}
SEAL_FIGURES = len(SYMBOLS) - 1  # all but the circle, which on a round seal would look like a lamp
SIZE = 1.4  # as a multiple of a capital's height


def mark_of(state: int, numbered: bool) -> str:
    return str(state + 1) if numbered else f"{SYMBOL}{state}"


def symbol_in(text: str) -> int | None:
    """Returns the state whose symbol a label shows, if it shows one."""
    return int(text[1:]) if text[:1] == SYMBOL and text[1:].isdecimal() else None


def symbol_name(state: int) -> str:
    """Names a state's symbol, such as "moon" or "moon with 2 dots"."""
    dots, figure = divmod(state, len(SYMBOLS))
    name = list(SYMBOLS)[figure]
    return f"{name} with {counted(dots, 'dot')}" if dots else name


def seal_figure(room: int) -> int:
    """Returns the state whose symbol is on the seals of the room at this place in a level."""
    return 1 + room % SEAL_FIGURES


def state_paint(state: int) -> str:
    return PIECE_PAINTS[state % len(PIECE_PAINTS)]


def mark_paint(text: str, usual: str) -> str:
    return usual if (state := symbol_in(text)) is None else state_paint(state)


def symbol_outlines(state: int) -> list[list[tuple[float, float]]]:
    """Returns the outlines of a state's symbol. Once the figures run out, they come again with dots under them."""
    dots, figure = divmod(state, len(SYMBOLS))
    size = 0.72 * SIZE if dots else SIZE
    lift = 0.2 if dots else 0
    row = [[(0.36 * (dot - (dots - 1) / 2) + x / 4, y / 4 - 0.58) for x, y in SQUARE] for dot in range(dots)]
    return [[(x * size, y * size + lift) for x, y in list(SYMBOLS.values())[figure]], *row]
