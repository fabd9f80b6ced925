"""Models of what moves on a board, in cells. Whatever has a front faces +x."""

from collections.abc import Callable
from math import cos, dist, pi, sin

from ..geometry.footprints import Footprint
from ..geometry.mesh_builder import ALONG_X, MeshBuilder, Point, rectangle
from ..geometry.outlines import CROSS, POINTER, STAR, polygon
from ..theme import Theme

GAP = 0.12  # between neighbours
SNAKE_RADIUS = 0.34
Vehicle = Callable[[MeshBuilder, float, str], Point]


def _vehicle(
    model: MeshBuilder, theme: Theme, body: Vehicle, length: int, span: int, label: str, paint: str, turn: int
) -> None:
    """Models a vehicle whose label reads upright once it is turned by `turn` degrees."""
    with model.placed(scale=(1, (span - 2 * GAP) / (1 - 2 * GAP), 1)):
        x, y, z = body(model, length - GAP, paint)
    with model.placed((x, y, z + 0.004), (0, 0, -turn)):
        model.label(label, 0.27, theme.ink_on(paint))


def car(
    model: MeshBuilder,
    theme: Theme,
    length: int = 2,
    span: int = 1,
    label: str = "",
    paint: str = "blue",
    turn: int = 0,
) -> None:
    _vehicle(model, theme, theme.car, length, span, label, paint, turn)


def truck(
    model: MeshBuilder,
    theme: Theme,
    length: int = 3,
    span: int = 1,
    label: str = "",
    paint: str = "blue",
    turn: int = 0,
) -> None:
    _vehicle(model, theme, theme.truck, length, span, label, paint, turn)


def hero_car(
    model: MeshBuilder,
    theme: Theme,
    length: int = 2,
    span: int = 1,
    label: str = "",
    paint: str = "hero",
    turn: int = 0,
) -> None:
    _vehicle(model, theme, theme.hero_car, length, span, label, paint, turn)


def _block(model: MeshBuilder, theme: Theme, footprint: Footprint, tall: float, paint: str) -> None:
    """Models a Klotski block, with pointers on its top to say that it may go any way."""
    theme.block(model, footprint, tall, paint)
    for edge in footprint.edges():
        with model.placed(edge.at(edge.length / 2, -0.27, tall), (0, 0, edge.outwards)):
            model.decal(POINTER, 0.09, "gold" if paint == "hero" else theme.ink_on(paint))


def piece(
    model: MeshBuilder,
    theme: Theme,
    width: int = 1,
    height: int = 1,
    label: str = "",
    paint: str = "wood",
    shape: str = "",
) -> None:
    footprint = Footprint(width, height, shape)
    _block(model, theme, footprint, 0.43, paint)
    model.label(label, 0.24, theme.ink_on(paint), (*footprint.middle[0], 0.434))
    badge = theme.badges[(width + 2 * height) % len(theme.badges)]
    for centre in footprint.centres:
        if not label or dist(centre, footprint.middle[0]) > 0.4:
            model.emblem(badge, 0.3, "frame" if theme.ink_on(paint) == "ink" else "body", (*centre, 0.43))


def hero(
    model: MeshBuilder,
    theme: Theme,
    width: int = 2,
    height: int = 2,
    label: str = "",
    paint: str = "hero",
    shape: str = "",
) -> None:
    """Models Klotski's hero, which is taller than the other blocks and has a star."""
    footprint = Footprint(width, height, shape)
    _block(model, theme, footprint, 0.57, paint)
    (x, y), room = footprint.middle
    size = 0.62 * room
    model.emblem(STAR, size, "gold", (x, y, 0.57))
    model.label(label, 0.24 * size, "ink", (x, y, 0.573 + size / 30))


def arrow(model: MeshBuilder, theme: Theme, size: Point = (1, 1, 1), paint: str = "blue", plain: bool = False) -> None:
    """Models a Clear block around its origin. Four faces show an arrow, the front a dot and the back a cross.

    A `plain` block has no trim and smaller signs: it is cheap by the thousand, and its colour shows in a picture.
    """
    long, wide, tall = (side - GAP * (0.35 if plain else 0.7) for side in size)
    ink = theme.ink_on(paint)
    bevel = 0.05
    if plain:
        levels = ((2 * bevel, -tall / 2), (0, bevel - tall / 2), (0, tall / 2 - bevel), (2 * bevel, tall / 2))
        model.loft([rectangle(long - inset, wide - inset, z) for inset, z in levels], paint)
    else:
        model.box((long, wide, tall), paint, (0, 0, -tall / 2), bevel)
    for roll, out, across in ((0, tall, wide), (90, wide, tall), (180, tall, wide), (270, wide, tall)):
        with model.placed(turn=(roll, 0, 0)), model.placed((0, 0, out / 2 + 0.004)):
            length = min(long - 0.32, 1.5)
            breadth = min(across - 0.24, 0.58 if plain else 0.66)
            stretch = (length - breadth) / 2
            model.decal(
                [(x * breadth + (stretch if x > -0.2 else -stretch), y * breadth) for x, y in theme.arrow], 1, ink
            )
            if not plain:
                theme.arrow_face(model, long - 2 * bevel, across - 2 * bevel)
    for turn, sign, share in ((90, polygon(8), 0.36), (-90, CROSS, 0.4)):
        with model.placed(turn=(0, turn, 0)):
            model.decal(sign, share * min(wide, tall), ink, (0, 0, long / 2 + 0.004))


def _link(model: MeshBuilder, profile: list[tuple[float, float]], paint: str, caps: str) -> None:
    """Models a snake's tube, ending in a half ball that rounds the outside of a bend."""
    joint = [(SNAKE_RADIUS * cos(turn), SNAKE_RADIUS * sin(turn)) for turn in (0, pi / 6, pi / 3, 0.47 * pi)]
    with model.placed(turn=ALONG_X):
        model.lathe([*profile, *joint], paint, caps=caps)


def snake_body(model: MeshBuilder, theme: Theme, paint: str = "green") -> None:
    """Models one link, from its origin back to the cell before. Links join without a seam, straight or bent."""
    _link(model, [(SNAKE_RADIUS, -1)], paint, "top")
    with model.placed((-0.5, 0, 0)):
        theme.snake_trim(model, paint)


def snake_tail(model: MeshBuilder, theme: Theme, paint: str = "green") -> None:
    _link(model, [(0.03, -1.32), (0.1, -1.27), (0.19, -1.05), (0.29, -0.65), (SNAKE_RADIUS, -0.25)], paint, "both")
    with model.placed((-0.5, 0, 0), scale=0.92):
        theme.snake_trim(model, paint)


def snake_head(model: MeshBuilder, theme: Theme, paint: str = "green") -> None:
    theme.snake_head(model, paint)
