"""Models for the boards that pieces stand on, and for what is marked on them, in cells. Pieces stand on z = 0."""

from collections.abc import Iterator

from ..geometry.footprints import Edge, Footprint
from ..geometry.mesh_builder import SIDES, MeshBuilder, Point, rectangle
from ..geometry.outlines import CHEVRON, DIAMOND, POINTER, STAR
from ..theme import Theme

TRAY_BORDER = 0.36
TRAY_BASE = 0.1
TRAY_WALL = 0.26
TARGET_HEIGHT = 0.64  # just above the hero
TURNS = {"right": 0, "up": 90, "left": 180, "down": 270}
MOST_TILES = 400  # a tile for each cell of a larger board would be wasted under its pieces


def tray(model: MeshBuilder, theme: Theme, width: int = 3, height: int = 3, shape: str = "") -> None:
    footprint = Footprint(width, height, shape)
    tiled = len(footprint.cells) <= MOST_TILES
    for (x, y), size in footprint.rectangles:
        model.tile((*size, TRAY_BASE - 0.02), "joint" if tiled else "tray", (x, y, -TRAY_BASE), 0)
    footprint.border(model, [(TRAY_BORDER, -TRAY_BASE), (TRAY_BORDER - 0.04, -0.02), (0, -0.02)], "panel")
    if tiled:
        for (column, row), (x, y) in zip(footprint.cells, footprint.centres):
            model.tile((0.98, 0.98, 0.02), "tray_2" if (column + row) % 2 else "tray", (x, y, -0.02), 0.015)


def tray_walls(
    width: int, height: int, shape: str = "", gap: tuple[str, int, int] = ("", 0, 0)
) -> Iterator[tuple[Point, float, float]]:
    """Yields where each `tray_wall` around a tray stands, by how many degrees it is turned, and how long it is.

    `gap` is a side of the whole box, how many cells from its top or left an opening starts, and how wide that is.
    """
    for edge in Footprint(width, height, shape).edges(join_diagonals=True):
        first, last = _wall_ends(edge)
        ends = [first, *_opening(edge, width, height, gap), last]
        for start, end in zip(ends[::2], ends[1::2]):
            if end - start > 0.1:
                yield edge.at((start + end) / 2, TRAY_BORDER / 2), edge.outwards - 90, round(end - start, 3)


def _wall_ends(edge: Edge) -> tuple[float, float]:
    """Returns how far along an edge its wall starts and ends. Walls along x fill the corners, and the others abut."""
    along_x = edge.way[0] != 0
    at_outer_corner = TRAY_BORDER if along_x else 0.015
    at_inner_corner = -0.015 if along_x else 0.015 - TRAY_BORDER
    before, after = (at_outer_corner if turn > 0 else at_inner_corner for turn in edge.turns)
    return -before, edge.length + after


def _opening(edge: Edge, width: int, height: int, gap: tuple[str, int, int]) -> list[float]:
    """Returns how far along an edge the gap starts and ends, or nothing if the gap is not in this edge."""
    side, lane, span = gap
    x, y = edge.start
    dx, dy = edge.way
    on_the_box = x * dy == width / 2 if dy else -y * dx == height / 2
    if TURNS.get(side) != edge.outwards or not on_the_box:
        return []
    low, high = sorted((cell - width / 2 - x) * dx + (height / 2 - cell - y) * dy for cell in (lane, lane + span))
    return [low, high] if high > 0 and low < edge.length else []


def exit(model: MeshBuilder, theme: Theme, span: int = 1) -> None:
    """Models a ramp that leads along +x from the middle of the gap's inner edge."""
    model.tile((TRAY_BORDER, span - 0.03, 0.02), "tray", (TRAY_BORDER / 2, 0, -0.02))
    slope = 5
    with model.placed((TRAY_BORDER, 0, 0), (0, slope, 0)):
        model.box((0.95, span, 0.05), "tray", (0.47, 0, -0.05))
        for x in (0.2, 0.58):
            model.emblem(CHEVRON, 0.6, "goal", (x, 0, 0))
    for side in SIDES:
        with model.placed((TRAY_BORDER / 2, side * (span / 2 + 0.17), 0)):
            model.lathe([(0.15, 0), (0.13, 0.4), (0.16, 0.44)], "frame", sides=8)
            model.lathe([(0.1, 0.44), (0.13, 0.54), (0.02, 0.7)], "goal", sides=6)


def target(model: MeshBuilder, theme: Theme, width: int = 1, height: int = 1, shape: str = "") -> None:
    """Models the hero's target, with an outline that hovers over the blocks, which would hide it."""
    footprint = Footprint(width, height, shape)
    footprint.solid(model, [(0, 0), (0.015, 0.035), (0.075, 0.035), (0.09, 0)], "goal", top=False)
    ring = [(0.06, TARGET_HEIGHT), (0, TARGET_HEIGHT), (0.03, TARGET_HEIGHT + 0.04), (0.06, TARGET_HEIGHT)]
    footprint.solid(model, ring, "goal", top=False)
    (x, y), room = footprint.middle
    model.emblem(STAR, 0.62 * room, "goal", (x, y, -0.012 * room))


def target_pointer(model: MeshBuilder, theme: Theme) -> None:
    """Models a sign that stands on the tray's wall, and points along +x at a target that blocks may hide."""
    model.box((TRAY_BORDER + 0.02, 0.5, 0.08), "frame", (0, 0, TRAY_WALL - 0.02), 0.015)
    model.emblem(POINTER, 0.36, "goal", (0, 0, TRAY_WALL + 0.06))


def checkpoint(model: MeshBuilder, theme: Theme) -> None:
    model.rim((0.98, 0.98, 0.025), 0.08, "accent", radius=0.12)
    model.emblem(DIAMOND, 0.55, "accent")


def checkpoint_light(model: MeshBuilder, theme: Theme) -> None:
    model.rim((1.02, 1.02, 0.06), 0.11, "lit", radius=0.12)


def lattice(model: MeshBuilder, theme: Theme, width: int = 3, height: int = 3, depth: int = 3) -> None:
    """Models brackets at the corners of a volume that is centred on the origin."""
    sides = (width + 0.2, height + 0.2, depth + 0.2)
    thick = 0.012 * max(width, height, depth)
    for turn, (a, b, length) in (((0, 0, 0), sides), ((90, 0, 0), sides[::2] + sides[1:2]), ((0, 90, 0), sides[::-1])):
        with model.placed(turn=turn):
            for x, y, _ in rectangle(a, b, 0):
                for z in (-length / 2, length * 0.34):
                    model.block((thick, thick, length * 0.16), "strip", (x, y, z))


def plinth(model: MeshBuilder, theme: Theme, radius: float = 1) -> None:
    """Models the round base under a lattice, in metres."""
    model.lathe([(radius, 0), (radius, 0.1), (radius - 0.05, 0.14)], "panel", sides=24)
    model.lathe([(0.8 * radius, 0.14), (0.78 * radius, 0.25), (0.74 * radius, 0.28)], "body", sides=24)
    model.disc(0.56 * radius, 0.02, "glass", (0, 0, 0.28), 24)
    with model.placed((0, 0, 0.28), scale=(3 * radius, 3 * radius, 1)):
        theme.lamp_rim(model, "strip")
    for _ in model.around(8):
        with model.placed((0.88 * radius, 0, 0.135), scale=0.13 * radius):
            theme.stud(model)
