"""Models for rooms that are more than boxes, in metres: vaults, domes, arcades and balustrades."""

from collections.abc import Sequence
from itertools import pairwise
from math import atan2, cos, degrees, dist, pi, sin
from typing import cast

from mathutils import Matrix, Vector

from ..geometry.masonry import RELIEF, pave
from ..geometry.mesh_builder import SIDES, UPRIGHT, Flat, MeshBuilder, Outline, Point
from ..geometry.ornaments import evenly
from ..geometry.outlines import DROP, star
from ..theme import Theme

VAULT_FACETS = 9
DOME_RINGS = 4
DOME_EYE = 0.2  # the share of a dome's width that its flat top has
COFFER_WIDTH = 1.25
ARCH_FOOT = 2.6  # the height of an arcade's columns
ARCH_STONES = 7
ARCADE_THICKNESS = 0.4
BALUSTRADE_HEIGHT = 0.85
BALUSTER_PITCH = 0.5


def _arc(half: float, rise: float, steps: int) -> list[Flat]:
    """Returns the points of half an ellipse, from left to right."""
    return [(-half * cos(pi * step / steps), rise * sin(pi * step / steps)) for step in range(steps + 1)]


def vault(
    model: MeshBuilder, theme: Theme, width: float = 4, length: float = 4, rise: float = 1.6, bays: int = 2
) -> None:
    """Models a barrel vault along y, with a rib between its bays. Its origin is in the middle, as high as its feet."""
    for left, right in pairwise(_arc(width / 2, rise, VAULT_FACETS)):
        middle = (left[0] + right[0]) / 2, 0, (left[1] + right[1]) / 2
        slope = degrees(atan2(right[1] - left[1], right[0] - left[0]))
        wide = round(dist(left, right), 3)
        with model.placed(middle, (180, -slope, 0)):
            model.block((wide + 0.1, length, 0.14), "joint", (0, 0, -0.14 - RELIEF))
            pave(model, wide, length, theme.ceiling, (0, 0, 0))
    rib = _arc(width / 2 - 0.06, rise - 0.06, VAULT_FACETS)
    for bay in range(bays + 1):
        y = (bay / bays - 0.5) * (length - 0.2)
        model.rod([(x, y, z) for x, z in rib], 0.2, theme.beams, 4)
        model.lathe([(0.05, -0.34), (0.17, -0.24), (0.19, -0.1)], "accent", (0, y, rise), 8)
    model.block((0.16, length, 0.12), theme.beams, (0, 0, rise - 0.14))


def octagon(width: float, depth: float, cut: float) -> list[Flat]:
    """Returns the corners of a centred rectangle whose corners are cut off, clockwise from the left end of its back."""
    x = width / 2
    y = depth / 2
    half = [(cut - x, y), (x - cut, y), (x, y - cut), (x, cut - y)]
    return [*half, *((-across, -along) for across, along in half)]


def dome(
    model: MeshBuilder, theme: Theme, width: float = 4, depth: float = 4, cut: float = 1.2, rise: float = 1.4
) -> None:
    """Models a coffered dome over eight walls. Its origin is in the middle, as high as its foot."""
    corners = octagon(width, depth, cut)
    rings = []
    for level in range(DOME_RINGS + 1):
        angle = pi / 2 * level / DOME_RINGS
        share = DOME_EYE + (1 - DOME_EYE) * (1 - level / DOME_RINGS + cos(angle)) / 2  # between a cone and a sphere
        rings.append([(share * x, share * y, rise * sin(angle)) for x, y in corners])
    model.loft(rings, "joint", caps="none")  # clockwise rings face inwards
    model.loft([[(1.06 * x, 1.06 * y, z + 0.1) for x, y, z in ring[::-1]] for ring in rings], "wall_2", caps="top")
    for low, high in pairwise(rings):
        for side in range(len(corners)):
            _coffers(model, theme, [Vector(at) for at in (low[side], low[side - 1], high[side - 1], high[side])])
    for side in range(len(corners)):
        model.rod([ring[side] for ring in rings], 0.17, theme.beams, 4)
        for ring, radius, paint in ((rings[0], 0.2, "coping"), (rings[-1], 0.15, "accent")):
            model.rod([ring[side - 1], ring[side]], radius, paint, 4)
    model.slab([(x, y) for x, y, _ in rings[-1][::-1]], 1, 0.08, "coping", (0, 0, rise - 0.03))
    with model.placed((0, 0, rise - 0.03), (180, 0, 0)):
        model.emblem(star(8, 0.22), 0.8 * DOME_EYE * min(width, depth), "accent")


def _coffers(model: MeshBuilder, theme: Theme, corners: Sequence[Vector]) -> None:
    """Covers a trapezium, which is given from its lower side on, with a row of the ceiling's tiles."""
    across = (corners[1] - corners[0]).normalized()
    up = (corners[2] + corners[3] - corners[0] - corners[1]) / 2
    normal = cast(Vector, across.cross(up)).normalized()
    if normal.z > 0:
        _coffers(model, theme, [corners[1], corners[0], corners[3], corners[2]])
        return
    frame = Matrix([across[:], cast(Vector, normal.cross(across))[:], normal[:]])
    flat = [(frame @ (corner - corners[0])).xy for corner in corners]
    x, y, z = map(degrees, frame.transposed().to_euler()[:])
    masonry = theme.ceiling
    count = max(1, round((flat[1].x + flat[2].x - flat[3].x) / 2 / min(masonry.width * 1.5, COFFER_WIDTH)))
    with model.placed((corners[0].x, corners[0].y, corners[0].z), (x, y, z)):
        for number in range(count):
            first = number / count
            last = (number + 1) / count
            tile = [flat[0].lerp(flat[1], first), flat[0].lerp(flat[1], last)]
            tile += [flat[3].lerp(flat[2], last), flat[3].lerp(flat[2], first)]
            middle = sum(tile, Vector((0, 0))) / 4
            rings = [[(*at.lerp(middle, inset)[:], lift) for at in tile] for inset, lift in ((0.02, 0), (0.08, 0.04))]
            model.loft(rings, masonry.paints[number % len(masonry.paints)], caps="top")  # type: ignore[arg-type]
            for motif in masonry.motifs[:1]:
                model.decal(motif, 0.8, masonry.motif_paint, (middle.x, middle.y, 0.04))


def arcade(model: MeshBuilder, theme: Theme, length: float = 5, bays: int = 2, top: float = 3.9) -> None:
    """Models a row of arches along x, without their columns. Its origin is on the floor below its middle."""
    foot = ARCH_FOOT + 0.14
    for x, wide in evenly(length, length / bays):
        half = wide / 2 - 0.25
        rise = min(half, top - foot - 0.42)
        inner = _arc(half, rise, ARCH_STONES)
        outer = _arc(half + 0.24, rise + 0.24, ARCH_STONES)
        spandrel = [(-wide / 2, 0), *outer, (wide / 2, 0), (wide / 2, top - foot), (-wide / 2, top - foot)]
        with model.placed((x, 0, foot), UPRIGHT):
            _through(model, spandrel, ARCADE_THICKNESS - 0.08, "wall")
            for stone in range(ARCH_STONES):
                outline = [inner[stone], inner[stone + 1], outer[stone + 1], outer[stone]]
                is_key = stone == ARCH_STONES // 2
                paint = "accent" if is_key else ("coping", "dado")[stone % 2]
                _through(model, outline, ARCADE_THICKNESS + 0.03 * (stone % 2), paint)
    model.box((length, ARCADE_THICKNESS + 0.16, 0.16), "coping", (0, 0, top - 0.05), 0.03)


def _through(model: MeshBuilder, outline: Outline, thickness: float, paint: str) -> None:
    model.slab(outline, 1, thickness, paint, (0, 0, -thickness / 2))


def balustrade(model: MeshBuilder, theme: Theme, length: float = 3) -> None:
    """Models a balustrade along x, with a post at each end."""
    model.block((length, 0.2, 0.08), "coping")
    model.box((length, 0.2, 0.09), "coping", (0, 0, BALUSTRADE_HEIGHT - 0.15), 0.02)
    for x, _ in evenly(length - 0.4, BALUSTER_PITCH):
        model.lathe([(0.06, 0.08), (0.11, 0.27), (0.05, 0.71)], "body", (x, 0, 0), 4, "none")
    for side in SIDES:
        at: Point = (side * (length / 2 - 0.13), 0, 0)
        model.block((0.26, 0.26, BALUSTRADE_HEIGHT - 0.03), "dado", at)
        model.block((0.28, 0.28, 0.07), "accent", (at[0], 0, BALUSTRADE_HEIGHT - 0.03), (0.06, 0.06))


def rose_window(model: MeshBuilder, theme: Theme) -> None:
    """Models a round window, 1.6 across, with its origin on the wall behind its middle."""
    with model.placed(turn=UPRIGHT):
        model.disc(0.7, 0.06, "glass", sides=16)
        model.lathe([(0.8, 0), (0.8, 0.1), (0.68, 0.13), (0.64, 0.05)], "coping", sides=16, caps="none")
        model.disc(0.13, 0.1, "accent")
        for petal in model.around(8):
            with model.placed((0, -0.39, 0.06)):
                model.emblem(DROP, 0.46, ("strip", "accent")[petal % 2])


def lamp_rod(model: MeshBuilder, theme: Theme, length: float = 1) -> None:
    """Models what a lamp hangs by under a high roof, from the lamp's origin up."""
    model.block((1, 0.05, 0.05), "frame")
    model.lathe([(0.12, 0), (0.025, 0.14), (0.02, length)], "frame", sides=6)
