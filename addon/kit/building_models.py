"""Models of the building, in metres: floor, walls, doorway and lamps. Whatever has a front faces -y."""

from itertools import pairwise
from math import ceil

from ...solver_core.stream import Stream
from .mesh_builder import CHEVRON, UPRIGHT, MeshBuilder, Point
from .themes import Masonry, Theme

DOOR_WIDTH, DOOR_HEIGHT, DOOR_POST = 1.6, 2.4, 0.24
WALL_THICKNESS = 0.3
FLOOR_BORDER = 2 * WALL_THICKNESS + 0.1
DADO = 1.0
RELIEF = 0.02  # how far tiles stand out of their backing


def pave(model: MeshBuilder, width: float, height: float, masonry: Masonry, centre: Point) -> None:
    """Covers a rectangle whose finished face is at the height of `centre`."""
    stream = Stream(f"{width} {height}")
    rows, columns = max(1, round(height / masonry.height)), max(1, round(width / masonry.width))
    for row in range(rows):
        shift = 0.5 * (masonry.stagger and row % 2)
        edges = [0, *((column - shift) / columns for column in range(1, ceil(columns + shift))), 1]
        for left, right in pairwise(edges):
            rise = RELIEF + masonry.unevenness * stream.below(100) / 100
            size = ((right - left) * width - masonry.gap, height / rows - masonry.gap, rise)
            x, y = ((left + right) / 2 - 0.5) * width, ((row + 0.5) / rows - 0.5) * height
            at = (centre[0] + x, centre[1] + y, centre[2] - RELIEF)
            model.tile(size, stream.choice(masonry.paints), at, masonry.bevel)


def pillar(model: MeshBuilder, theme: Theme, size: Point, at: Point) -> None:
    width, depth, height = size
    with model.placed(at):
        model.box((width - 2 * RELIEF, depth - 2 * RELIEF, height), "frame", bevel=0.004)
        for turn, across, out in ((0, width, depth), (90, depth, width), (180, width, depth), (270, depth, width)):
            with model.placed(turn=(90, 0, turn)):
                pave(model, across - RELIEF, height, theme.pillar, (0, height / 2, out / 2))


def floor(model: MeshBuilder, theme: Theme, width: float = 2, depth: float = 2, border: float = FLOOR_BORDER) -> None:
    """`border` is added to both the width and the depth, half on each side."""
    model.box((width + border, depth + border, 0.28), "frame", (0, 0, -0.28 - RELIEF), 0.004)
    pave(model, width + border, depth + border, theme.floor, (0, 0, 0))


def ceiling(model: MeshBuilder, theme: Theme, width: float = 2, depth: float = 2) -> None:
    """Its origin is the middle of its underside."""
    with model.placed(turn=(180, 0, 0)):
        floor(model, theme, width, depth, 0)


def ceiling_light(model: MeshBuilder, theme: Theme) -> None:
    model.disc(0.34, 0.08, "frame", (0, 0, -0.08))
    model.disc(0.28, 0.04, "flame", (0, 0, -0.11))


def wall(model: MeshBuilder, theme: Theme, length: float = 2, top: float = 3.4, bottom: float = 0) -> None:
    """Its origin is on the floor, at the middle of its inner face."""
    core = WALL_THICKNESS - 2 * RELIEF
    model.box((length, core, top - bottom), "joint", (0, WALL_THICKNESS / 2, bottom), 0.004)
    for turn, out in ((0, 0), (180, WALL_THICKNESS)):
        with model.placed(turn=(90, 0, turn)):
            if (start := max(bottom, DADO)) < top:
                pave(model, length, top - start, theme.wall, (0, (start + top) / 2, out))
            if not bottom:
                pave(model, length, DADO, theme.dado, (0, DADO / 2, out))
    if not bottom:
        model.box((length, 0.06, 0.14), "frame", (0, -0.02, 0))
        if top > DADO:
            model.box((length, 0.06, 0.07), "frame", (0, -0.02, DADO - 0.035))
            model.box((length - 0.02, 0.02, 0.018), "strip", (0, -0.046, DADO - 0.009), 0.003)
    model.box((length, WALL_THICKNESS + 0.08, 0.1), "frame", (0, WALL_THICKNESS / 2, top), 0.02)


def column(model: MeshBuilder, theme: Theme, height: float = 3.4) -> None:
    model.box((0.54, 0.54, 0.18), "frame", bevel=0.025)
    pillar(model, theme, (0.44, 0.44, height - 0.18), (0, 0, 0.18))
    model.box((0.54, 0.54, 0.16), "frame", (0, 0, height), 0.025)


def entrance(model: MeshBuilder, theme: Theme) -> None:
    depth, outer = WALL_THICKNESS + 0.2, DOOR_WIDTH + 2 * DOOR_POST
    with model.placed((0, WALL_THICKNESS / 2, 0)):
        for side in (-1, 1):
            x = side * (DOOR_WIDTH + DOOR_POST) / 2
            model.box((DOOR_POST + 0.02, depth, DOOR_HEIGHT), "frame", (x, 0, 0), 0.025)
            model.box((0.035, 0.03, DOOR_HEIGHT - 0.5), "strip", (x, -depth / 2, 0.3), 0.008)
        model.box((outer + 0.12, depth + 0.06, 0.3), "frame", (0, 0, DOOR_HEIGHT), 0.03)
        model.box((DOOR_WIDTH, depth, 0.025), "metal")


def doorway(model: MeshBuilder, theme: Theme) -> None:
    entrance(model, theme)
    with model.placed((0, -0.13, DOOR_HEIGHT + 0.15), UPRIGHT):
        model.tile((0.62, 0.2, 0.008), "glass")
        model.label("EXIT", 0.11, "goal", (0, 0, 0.011))


def door(model: MeshBuilder, theme: Theme) -> None:
    """One leaf, hinged at its origin and reaching along +x. Both faces are alike."""
    width, height = DOOR_WIDTH / 2 - 0.004, DOOR_HEIGHT - 0.04
    with model.placed((width / 2, 0, 0.03)):
        model.box((width, 0.05, height), "frame", bevel=0.006)
        for turn, inwards in ((0, 1), (180, -1)):
            with model.placed(turn=(90, 0, turn)):
                pave(model, width - 0.03, height - 0.03, theme.door, (0, height / 2, 0.025 + RELIEF))
                for z in (0.3, height - 0.3):
                    model.tile((width - 0.03, 0.09, 0.035), "frame", (0, z, 0.025))
                with model.placed((inwards * (width / 2 - 0.2), 1.15, 0.056), (0, 0, 90 + 90 * inwards)):
                    model.emblem(CHEVRON, 0.3, "accent")


def sconce(model: MeshBuilder, theme: Theme) -> None:
    if theme.torches:
        model.box((0.12, 0.06, 0.26), "frame", (0, -0.02, -0.42))
        with model.placed((0, -0.04, -0.42), (18, 0, 0)):
            model.lathe([(0.02, 0), (0.035, 0.36)], "door", sides=8)
            model.lathe([(0.04, 0.3), (0.08, 0.42), (0.08, 0.45)], "frame", sides=10)
        model.lathe([(0.04, 0), (0.072, 0.06), (0.05, 0.15), (0.004, 0.3)], "flame", (0, -0.18, 0), 8)
    else:
        model.box((0.62, 0.12, 0.14), "frame", (0, -0.05, 0), 0.02)
        model.box((0.54, 0.09, 0.07), "flame", (0, -0.075, -0.02), 0.015)
