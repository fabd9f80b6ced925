"""Models of what moves on a board, in cells. Whatever has a front faces +x."""

from math import cos, pi, sin

from .mesh_builder import ARROW, POINTER, STAR, MeshBuilder, Point
from .themes import Theme

GAP = 0.12  # between neighbours
ALONG_X: Point = (0, 90, 0)
SNAKE_RADIUS = 0.34
PALE_PAINTS = ("yellow", "sky", "pink", "wood", "gold", "body")


def _ink_on(paint: str) -> str:
    return "ink" if paint in PALE_PAINTS else "label"


def _tag(model: MeshBuilder, label: str, height: float, paint: str, at: Point, turn: int) -> None:
    """A label that reads upright on a piece that was turned by `turn` degrees."""
    with model.placed(at, (0, 0, -turn)):
        model.label(label, height, paint)


def _chassis(model: MeshBuilder, length: float, width: float, paint: str, axles: tuple[float, ...]) -> None:
    model.box((length, width, 0.25), paint, (0, 0, 0.09), 0.05, 0.16)
    model.box((length + 0.03, width - 0.14, 0.08), "frame", (0, 0, 0.08), 0.02, 0.1)
    for side in (-1, 1):
        for x in axles:
            with model.placed((x, side * (width / 2 - 0.1), 0.16), (-90 * side, 0, 0)):
                model.disc(0.16, 0.125, "ink", sides=12)
                model.disc(0.085, 0.135, "metal", sides=8)
        for end, lamp in ((1, "label"), (-1, "hero")):
            model.box((0.06, 0.14, 0.07), lamp, (end * (length / 2 - 0.024), side * (width / 2 - 0.2), 0.21), 0.012)


def _cabin(model: MeshBuilder, length: float, width: float, x: float, paint: str, rake: float) -> float:
    """Returns the height of its roof."""
    model.box((length, width - 0.08, 0.21), "glass", (x, 0, 0.32), 0.02, 0.12, (rake, 0.05))
    model.box((length - 2 * rake + 0.02, width - 0.16, 0.05), paint, (x, 0, 0.51), 0.02, 0.1)
    return 0.563


def car(
    model: MeshBuilder,
    theme: Theme,
    length: int = 2,
    span: int = 1,
    label: str = "",
    paint: str = "blue",
    turn: int = 0,
) -> None:
    """Wheels show that it keeps to its lane."""
    long, wide = length - GAP, span - 2 * GAP
    _chassis(model, long, wide, paint, (0.38 - long / 2, long / 2 - 0.38))
    roof = _cabin(model, long * 0.62, wide, -0.1, paint, 0.19)
    _tag(model, label, 0.36, _ink_on(paint), (-0.1, 0, roof), turn)


def truck(
    model: MeshBuilder,
    theme: Theme,
    length: int = 3,
    span: int = 1,
    label: str = "",
    paint: str = "blue",
    turn: int = 0,
) -> None:
    long, wide = length - GAP, span - 2 * GAP
    _chassis(model, long, wide, paint, (0.35 - long / 2, 0.72 - long / 2, long / 2 - 0.42))
    _cabin(model, 0.62, wide, long / 2 - 0.48, paint, 0.08)
    model.box((long - 0.86, wide + 0.04, 0.38), paint, (-0.41, 0, 0.33), 0.03)
    model.tile((long - 1.1, wide - 0.16, 0.012), "body", (-0.41, 0, 0.71))
    _tag(model, label, 0.38, "ink", (-0.41, 0, 0.725), turn)


def hero_car(
    model: MeshBuilder,
    theme: Theme,
    length: int = 2,
    span: int = 1,
    label: str = "",
    paint: str = "hero",
    turn: int = 0,
) -> None:
    """A racer: the star, the stripes and the wing mark it out without its colour."""
    long, wide = length - GAP, span - 2 * GAP
    _chassis(model, long, wide, paint, (0.38 - long / 2, long / 2 - 0.38))
    roof = _cabin(model, long * 0.54, wide, -0.16, paint, 0.17)
    _tag(model, label, 0.34, "label", (-0.16, 0, roof), turn)
    with model.placed((long / 2 - 0.33, 0, 0.34), (0, 0, -turn)):
        model.emblem(STAR, 0.52, "gold")
    for side in (-1, 1):
        model.tile((long - 0.3, 0.035, 0.006), "label", (0, side * (wide / 2 - 0.085), 0.34), 0.002)
        model.box((0.08, 0.05, 0.2), "frame", (0.12 - long / 2, side * wide / 3.2, 0.32))
    model.box((0.2, wide + 0.06, 0.045), "gold", (0.11 - long / 2, 0, 0.51), 0.015, 0.05)


def _slab(model: MeshBuilder, width: int, height: int, tall: float, paint: str) -> None:
    """A block that may go any way, as the pointers on its top say."""
    model.box((width - GAP, height - GAP, tall), paint, (0, 0, 0.01), 0.06, 0.14)
    for turn, reach in ((0, width), (90, height), (180, width), (270, height)):
        with model.placed(turn=(0, 0, turn)):
            model.emblem(POINTER, 0.11, "gold" if paint == "hero" else "ink", (reach / 2 - 0.18, 0, tall + 0.01))


def piece(
    model: MeshBuilder, theme: Theme, width: int = 1, height: int = 1, label: str = "", paint: str = "wood"
) -> None:
    _slab(model, width, height, 0.42, paint)
    model.label(label, 0.3, "ink" if paint.startswith("wood") else _ink_on(paint), (0, 0, 0.433))


def hero(
    model: MeshBuilder, theme: Theme, width: int = 2, height: int = 2, label: str = "", paint: str = "hero"
) -> None:
    """Taller than the rest, with a star."""
    _slab(model, width, height, 0.56, paint)
    size = 0.72 * min(width, height)
    model.rim((width - GAP + 0.03, height - GAP + 0.03, 0.09), 0.05, "gold", (0, 0, 0.22), 0.15)
    model.emblem(STAR, size, "gold", (0, 0, 0.57))
    model.label(label, 0.24 * size, "ink", (0, 0, 0.573 + size / 30))


def arrow(model: MeshBuilder, theme: Theme, size: Point = (1, 1, 1), paint: str = "blue") -> None:
    """A block around its origin. Four faces show an arrow, the front a dot and the back a cross."""
    long, wide, tall = (side - GAP * 0.7 for side in size)
    ink = _ink_on(paint)
    model.box((long, wide, tall), paint, (0, 0, -tall / 2), 0.07)
    for roll, out, across in ((0, tall, wide), (90, wide, tall), (180, tall, wide), (270, wide, tall)):
        with model.placed(turn=(roll, 0, 0)):
            length, breadth = min(long - 0.26, 1.5), min(across - 0.2, 0.72)
            stretched = [(x * breadth + (length - breadth) * (0.5 if x > 0 else -0.5), y * breadth) for x, y in ARROW]
            model.emblem(stretched, 1, ink, (0, 0, out / 2 - 0.02))
    room = min(wide, tall)
    with model.placed(turn=ALONG_X):
        model.lathe([(0.24 * room, 0), (0.01, 0.035)], ink, (0, 0, long / 2), 12, "top")
    for angle, rise in ((45, 0.01), (-45, 0.013)):
        with model.placed(turn=(0, -90, 0)), model.placed(turn=(0, 0, angle)):
            model.tile((0.55 * room, 0.1 * room, rise), ink, (0, 0, long / 2), 0.003)


def _joint(radius: float = SNAKE_RADIUS) -> list[tuple[float, float]]:
    """The half ball that ends a link, and rounds the outside of a bend."""
    return [(radius * cos(turn), radius * sin(turn)) for turn in (0, pi / 8, pi / 4, 3 * pi / 8, 0.48 * pi)]


def snake_body(model: MeshBuilder, theme: Theme, paint: str = "green") -> None:
    """One link, from its origin back to the cell before. Links join without a seam, straight or bent."""
    with model.placed(turn=ALONG_X):
        model.lathe([(SNAKE_RADIUS, -1), *_joint()], paint, caps="top")


def snake_tail(model: MeshBuilder, theme: Theme, paint: str = "green") -> None:
    taper = [(0.03, -1.32), (0.1, -1.27), (0.19, -1.05), (0.29, -0.65), (SNAKE_RADIUS, -0.25)]
    with model.placed(turn=ALONG_X):
        model.lathe([*taper, *_joint()], paint)


def snake_head(model: MeshBuilder, theme: Theme, paint: str = "green") -> None:
    """Shaped like an arrowhead, so that its way reads from any side."""
    profile = [(0.3, -0.5), (0.43, -0.42), (0.47, -0.28), (0.43, -0.08), (0.3, 0.2), (0.15, 0.41), (0.03, 0.47)]
    with model.placed(turn=ALONG_X):
        model.lathe(profile, paint)
        model.lathe([(0.262, 0.26), (0.156, 0.415), (0.03, 0.485)], "label", caps="top")
    for side in (-1, 1):
        model.ball(0.15, "body", (-0.12, side * 0.2, 0.33), 10)
        model.ball(0.085, "ink", (-0.06, side * 0.205, 0.405), 8)
