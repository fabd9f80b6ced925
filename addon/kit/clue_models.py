"""Models that show the rules in the room, in metres: a symbol for each state, plates for them, and cables."""

from .mesh_builder import ALONG_X, MeshBuilder, rectangle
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
from .themes import Theme

SYMBOL_PITCH = 0.1
CABLE_RADIUS = 0.022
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


def symbol_name(state: int) -> str:
    """For a hint in a room without numbers, such as "moon" or "moon with 2 dots"."""
    dots, figure = divmod(state, len(SYMBOLS))
    return list(SYMBOLS)[figure] + (f" with {dots} dot{'s' * (dots > 1)}" if dots else "")


def state_paint(state: int) -> str:
    return PIECE_PAINTS[state % len(PIECE_PAINTS)]


def symbol(model: MeshBuilder, theme: Theme, state: int = 0, on: bool = True) -> None:
    """A chip that lies flat. On, it is in the state's colour; off, it is dark and struck through."""
    dots, figure = divmod(state, len(SYMBOLS))
    paint = state_paint(state) if on else "ink"
    ink = theme.ink_on(paint) if on else "body"
    model.tile((0.092, 0.092, 0.008), paint, bevel=0.005)
    model.emblem(list(SYMBOLS.values())[figure], 0.052 if dots else 0.068, ink, (0, 0.009 * bool(dots), 0.008))
    for dot in range(dots):
        model.tile((0.012, 0.012, 0.002), ink, (0.018 * (dot - (dots - 1) / 2), -0.03, 0.008), 0.001)
    if not on:
        with model.placed((0, 0, 0.008), (0, 0, 45)):
            model.tile((0.11, 0.009, 0.005), "hero", bevel=0.001)


def clue_plate(model: MeshBuilder, theme: Theme, columns: int = 3, rows: int = 1) -> None:
    """Symbols stand on z = 0, `SYMBOL_PITCH` apart."""
    width, height = columns * SYMBOL_PITCH + 0.06, rows * SYMBOL_PITCH + 0.05
    model.box((width, height, 0.03), "frame", (0, 0, -0.03), 0.008)
    for corner in rectangle(width - 0.035, height - 0.035, 0):
        with model.placed(corner, scale=0.018):
            theme.stud(model)


def cable(model: MeshBuilder, theme: Theme, length: float = 1, paint: str = "blue") -> None:
    """From its origin along +x, half sunk in the surface at z = 0. In the paint `lit` it carries power."""
    with model.placed(turn=ALONG_X):
        model.lathe([(CABLE_RADIUS, 0), (CABLE_RADIUS, length)], paint, sides=8)
    clamps = min(12, round(length / 0.8))
    for clamp in range(clamps):
        model.tile((0.05, 0.075, CABLE_RADIUS + 0.006), "metal", ((clamp + 0.5) * length / clamps, 0, 0), 0.012)


def cable_joint(model: MeshBuilder, theme: Theme) -> None:
    """Hides where cables end, bend or meet."""
    model.tile((0.1, 0.1, 0.03), "frame")
    with model.placed((0, 0, 0.03), scale=0.05):
        theme.stud(model)
