"""Lays a theme's masonry on a patch of any outline.

Tiles lie on a grid that is fixed in the world, so the pattern runs on from one mesh to the next. Each tile is a top and
four bevels, which are cut to the patch's convex outlines one side at a time, as Sutherland and Hodgman do.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import ceil, floor, inf, sqrt
from typing import NamedTuple

from mathutils import Vector

from ..kit.geometry.masonry import Masonry
from ..kit.geometry.mesh_builder import MeshBuilder, Sheet, Solid
from ..kit.geometry.surfaces import FOOT_SHADE, SHADOW_DEPTH
from .patches import Patch, hull_of

# Metres out of the artist's faces. A floor stays lower than the pads and seals that lie on it.
BACKING = 0.003
FLOOR_TOP = 0.012
WALL_TOP = 0.02
MOST_TILES = 10_000  # a vaster patch gets larger tiles
SHADOW_REACH = 0.8
Corner = tuple[float, float, float, float]  # x, y and z in the patch's own space, and a shade
Side = tuple[float, float, float]  # a, b and c, where a x + b y + c is positive on the inner side


class Rows(NamedTuple):
    """A stretch of a patch that has one masonry."""

    masonry: Masonry
    start: float = 0  # the y of the foot of one row
    low: float = -inf
    high: float = inf
    floor: float = -inf  # the y near which it is shaded


def paving(patch: Patch, rows: Rows, lift: float, wear: float) -> Iterator[list[Sheet]]:
    """Yields the tiles of a patch, a row at a time. `lift` keeps them off those of a mesh in the same plane."""
    masonry = rows.masonry
    growth = max(1, sqrt(patch.area / masonry.width / masonry.height / MOST_TILES))
    rows = rows._replace(masonry=masonry._replace(width=masonry.width * growth, height=masonry.height * growth))
    height = rows.masonry.height
    for outline in patch.outlines:
        sides = sides_of(outline)
        low = max(rows.low, min(point.y for point in outline)) - rows.start
        high = min(rows.high, max(point.y for point in outline)) - rows.start
        for row in range(floor(low / height + 1e-3), ceil(high / height - 1e-3)) if high > low else ():
            faces = defaultdict(list)
            for paint, face in _row(rows, row, sides, patch, wear):
                faces[paint].append(face)
            yield [_sheet(each, patch, paint, lift) for paint, each in faces.items()]


def _row(rows: Rows, row: int, sides: list[Side], patch: Patch, wear: float) -> Iterator[tuple[str, list[Corner]]]:
    """Yields the faces of one row of tiles, with their paints."""
    masonry = rows.masonry
    bottom = rows.start + row * masonry.height
    strip = _clipped(_rectangle(*patch.bounds[:2], bottom, bottom + masonry.height), sides)
    if not strip:
        return
    shift = 0.5 if masonry.stagger and row % 2 else 0
    xs = [corner[0] / masonry.width + shift for corner in strip]
    for column in range(floor(min(xs) + 1e-6), ceil(max(xs) - 1e-6)):
        left = (column - shift) * masonry.width
        cell = left, left + masonry.width, bottom, bottom + masonry.height
        corners = _rectangle(*cell)
        cutting = [(a, b, c) for a, b, c in sides if any(a * x + b * y + c < 0 for x, y, _, _ in corners)]
        for paint, face in _tile(masonry, cell, _draw(row, column), patch.is_wall, wear):
            if cut := _clipped(face, cutting):
                yield paint, _shaded(cut, rows.floor) if bottom < rows.floor + SHADOW_REACH else cut


def _draw(row: int, column: int) -> int:
    """Returns a number that looks random, and is always the same for one place on the grid."""
    mixed = (row * 73_856_093 ^ column * 19_349_663) % 2**32
    return (mixed ^ mixed >> 15) * 2_654_435_761 % 2**32 >> 4


def _tile(
    masonry: Masonry, cell: tuple[float, float, float, float], drawn: int, on_wall: bool, wear: float
) -> Iterator[tuple[str, list[Corner]]]:
    paint = masonry.paints[drawn % len(masonry.paints)]
    unevenness = masonry.unevenness * (drawn % 101 / 100 - 0.5)
    z = (WALL_TOP if on_wall else FLOOR_TOP) + (masonry.rise + unevenness) / 2
    shade = 1 - wear * (0.25 + drawn % 97 / 96 / 2)
    inset = masonry.gap / 2 + min(masonry.bevel, masonry.height / 4)
    foot = _rectangle(*cell, masonry.gap / 2, BACKING, shade * FOOT_SHADE)
    top = _rectangle(*cell, inset, z, shade)
    yield paint, top
    for at in range(4):
        yield paint, [foot[at - 1], foot[at], top[at], top[at - 1]]
    motif = masonry.motifs[drawn // 7 % len(masonry.motifs)] if masonry.motifs else ()
    if motif and all(abs(x) < masonry.width / 2 - inset and abs(y) < masonry.height / 2 - inset for x, y in motif):
        left, right, bottom, upper = cell
        yield (
            masonry.motif_paint,
            [((left + right) / 2 + x, (bottom + upper) / 2 + y, z + 0.004, shade) for x, y in motif],
        )


def _shaded(face: list[Corner], foot: float) -> list[Corner]:
    """Darkens a face of a wall towards the floor, as a room's walls are."""
    return [
        (x, y, z, shade * (1 - SHADOW_DEPTH * max(0, 1 - abs(y - foot) / SHADOW_REACH) ** 2)) for x, y, z, shade in face
    ]


def backing(patch: Patch, paint: str, lift: float) -> Sheet:
    """Returns a plain cover of the whole patch."""
    faces = [[(point.x, point.y, BACKING, 1.0) for point in outline] for outline in patch.outlines]
    return _sheet(faces, patch, paint, lift)


def add_beam(model: MeshBuilder, patch: Patch, low: float, high: float, depth: float, paint: str) -> None:
    """Adds a beam across a patch, between two values of its y."""
    for outline in patch.outlines:
        if ring := _clipped([(point.x, point.y, 0, 1) for point in outline], [(0, 1, -low), (0, -1, high)]):
            rings = [[(x, y, z) for x, y, _, _ in ring] for z in (BACKING, depth)]
            model.solids.append(Solid(rings, patch.frame, paint, "top"))


def leave_bare(patch: Patch, floor_points: Sequence[Vector]) -> None:
    """Takes the convex shape round some points of the world out of a patch's outlines."""
    to_plane = patch.frame.inverted()
    hole = hull_of([(to_plane @ point).xy for point in floor_points])
    sides = sides_of(hole)
    left: list[list[Corner]] = []
    for outline in patch.outlines:
        face = [(point.x, point.y, 0.0, 1.0) for point in outline]
        beyond = [_clipped(face, [*sides[:at], (-a, -b, -c)]) for at, (a, b, c) in enumerate(sides)]
        left += filter(None, beyond) if _clipped(face, sides) else [face]
    patch.outlines = [[Vector(corner[:2]) for corner in face] for face in left]


def _rectangle(
    left: float, right: float, bottom: float, top: float, inset: float = 0, z: float = 0, shade: float = 1
) -> list[Corner]:
    return [
        (left + inset, bottom + inset, z, shade),
        (right - inset, bottom + inset, z, shade),
        (right - inset, top - inset, z, shade),
        (left + inset, top - inset, z, shade),
    ]


def sides_of(outline: list[Vector]) -> list[Side]:
    pairs = [(start, end) for start, end in zip(outline, outline[1:] + outline[:1]) if (end - start).length > 1e-4]
    return [(start.y - end.y, end.x - start.x, start.x * end.y - start.y * end.x) for start, end in pairs]


def _clipped(face: list[Corner], sides: Sequence[Side]) -> list[Corner]:
    """Returns the part of a face that is within all the sides, which is empty if only a sliver is."""
    for a, b, c in sides:
        depths = [a * x + b * y + c for x, y, _, _ in face]
        if max(depths) < 1e-6:
            return []
        if min(depths) < -1e-6:
            face = list(_cut(face, depths))
    return face


def _cut(face: list[Corner], depths: list[float]) -> Iterator[Corner]:
    for at, corner in enumerate(face):
        if depths[at - 1] * depths[at] < 0:
            share = depths[at] / (depths[at] - depths[at - 1])
            x, y, z, shade = (own + share * (other - own) for own, other in zip(corner, face[at - 1]))
            yield x, y, z, shade
        if depths[at] >= 0:
            yield corner


def _sheet(faces: list[list[Corner]], patch: Patch, paint: str, lift: float) -> Sheet:
    numbers: dict[Corner, int] = {}
    polygons = [[numbers.setdefault(corner, len(numbers)) for corner in dict.fromkeys(face)] for face in faces]
    points = [(x, y, z + lift) for x, y, z, _ in numbers]
    return Sheet(points, polygons, patch.frame, paint, [corner[3] for corner in numbers])
