"""The heights at which a ball over each cell of a grid would touch a collider.

The colliders are not cut into voxels. For the vertical line through each cell's middle, the range in which a ball's
centre touches a triangle is worked out exactly, so that all rounding is sideways and has a known bound. The ball
touches either the face, at the one point that the face's normal decides, or one of the three edges.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ..world import NO_BOXES, NO_TRIANGLES, Floats, Indices, Mask, Solid, triangles_of
from .arrays import height_key, is_first_of_run, taken
from .grid import Grid

TINY = 1e-9
MOST_UNMERGED = 2_000_000  # spans that are held before they are merged, which bounds the memory that dense meshes take


class Spans(NamedTuple):
    """Ranges of heights in columns. Each array has an item for each span."""

    columns: Indices
    lows: Floats
    highs: Floats
    contacts: Floats  # the height of the point that the ball rests on, when it is at the span's top
    solids: Indices  # whose point that is

    @classmethod
    def joined(cls, parts: Sequence["Spans"]) -> "Spans":
        return cls(*map(np.concatenate, zip(NO_SPANS, *parts)))

    def taken(self, which: Indices | Mask) -> "Spans":
        return taken(self, which)

    def merged(self) -> "Spans":
        """The spans in order, with those that overlap made one."""
        if not len(self.columns):
            return self
        low_keys = height_key(self.columns, self.lows)
        order = np.argsort(low_keys, kind="stable")
        high_keys = height_key(self.columns, self.highs)[order]
        highest_yet = np.maximum.accumulate(high_keys)
        firsts = np.flatnonzero(np.append(True, low_keys[order[1:]] > highest_yet[:-1]))
        top_yet = np.maximum.accumulate(np.where(high_keys == highest_yet, np.arange(len(order)), 0))
        tops = top_yet[np.append(firsts[1:], len(order)) - 1]
        return self.taken(order[tops])._replace(lows=self.lows[order[firsts]])


NO_SPANS = Spans(np.zeros(0, np.intp), np.zeros(0), np.zeros(0), np.zeros(0), np.zeros(0, np.intp))


class Shapes(NamedTuple):
    """The triangles and the upright boxes of some solids, each with the number of its solid."""

    triangles: Floats
    triangle_solids: Indices
    boxes: Floats
    box_solids: Indices

    @classmethod
    def of(cls, solids: dict[int, Solid]) -> "Shapes":
        """Gathers the shapes of solids, which are given by their numbers. A box that leans becomes triangles."""
        numbers = np.array(list(solids), np.intp)
        triangles = np.concatenate([NO_TRIANGLES, *(solid.triangles for solid in solids.values())])
        triangle_solids = np.repeat(numbers, [len(solid.triangles) for solid in solids.values()])
        boxes = np.concatenate([NO_BOXES, *(solid.boxes for solid in solids.values())])
        box_solids = np.repeat(numbers, [len(solid.boxes) for solid in solids.values()])
        upright = _is_upright(boxes)
        return cls(
            np.concatenate([triangles, triangles_of(boxes[~upright])]),
            np.concatenate([triangle_solids, np.repeat(box_solids[~upright], 12)]),
            boxes[upright],
            box_solids[upright],
        )

    def walkable(self, slope: float) -> "Shapes":
        """The boxes, and the triangles that are no steeper than `slope` degrees."""
        is_gentle = _upward_normals(self.triangles)[:, 2] >= np.cos(np.radians(slope))
        return self._replace(triangles=self.triangles[is_gentle], triangle_solids=self.triangle_solids[is_gentle])


class SpanPile:
    """Collects spans, and merges them whenever they have grown many."""

    def __init__(self) -> None:
        self._parts: list[Spans] = []
        self._unmerged = 0

    def add(self, spans: Spans) -> None:
        self._parts.append(spans)
        self._unmerged += len(spans.columns)
        if self._unmerged > MOST_UNMERGED:
            self._parts = [self.merged()]
            self._unmerged = 0

    def merged(self) -> Spans:
        return Spans.joined(self._parts).merged()


def touched_spans(grid: Grid, shapes: Shapes, radius: float) -> Iterator[Spans]:
    """Yields, some at a time, a span for each shape and each cell over which a ball can touch that shape."""
    for which, cells, x, y in grid.cover(shapes.triangles, radius):
        if len(which):
            lows, highs, contacts = _touch_triangles(shapes.triangles, which, x, y, radius)
            yield Spans(cells, lows, highs, contacts, shapes.triangle_solids[which]).taken(highs > lows)
    for which, cells, x, y in grid.cover(shapes.boxes[:, [0, 4, 6, 2]], radius):
        if len(which):
            lows, highs, contacts = _touch_boxes(shapes.boxes, which, x, y, radius)
            yield Spans(cells, lows, highs, contacts, shapes.box_solids[which]).taken(highs > lows)


def _is_upright(boxes: Floats) -> Mask:
    """Whether each box has a vertical third axis, and a rectangle as its plan."""
    across, along, up = (boxes[:, corner] - boxes[:, 0] for corner in (4, 2, 1))
    errors = [up[:, 0], up[:, 1], across[:, 2], along[:, 2], (across * along).sum(axis=1)]
    has_area = abs(np.cross(across, along)[:, 2]) > TINY
    return (np.abs(errors) < 1e-4).all(axis=0) & has_area


def _upward_normals(triangles: Floats) -> Floats:
    normals = np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])
    lengths = np.maximum(np.linalg.norm(normals, axis=1), TINY)
    return normals / np.where(normals[:, 2] < 0, -lengths, lengths)[:, None]


def _runs_of(which: Indices) -> tuple[Indices, Indices]:
    """The different items of a sorted array, and how often each stands in it."""
    firsts = np.flatnonzero(is_first_of_run(which))
    return which[firsts], np.diff(firsts, append=len(which))


def _touch_boxes(boxes: Floats, which: Indices, x: Floats, y: Floats, radius: float) -> tuple[Floats, Floats, Floats]:
    """The ball's lowest and highest centre at upright boxes. Nearly all built-in colliders are such boxes."""
    used, counts = _runs_of(which)
    boxes = boxes[used]
    middle_x, middle_y = np.repeat(boxes.mean(axis=1).T[:2], counts, axis=1)
    out_x = x - middle_x
    out_y = y - middle_y
    room_left = np.full(len(which), radius**2)
    for corner in (4, 2):
        side = (boxes[:, corner] - boxes[:, 0])[:, :2].T
        length = np.hypot(*side)
        way_x, way_y, half = np.repeat([*side / length, length / 2], counts, axis=1)
        room_left -= np.maximum(abs(out_x * way_x + out_y * way_y) - half, 0) ** 2
    lift = np.where(room_left > 0, np.sqrt(abs(room_left)), -np.inf)
    bottom, top = np.repeat([boxes[..., 2].min(axis=1), boxes[..., 2].max(axis=1)], counts, axis=1)
    return bottom - lift, top + lift, top


def _touch_triangles(
    triangles: Floats, which: Indices, x: Floats, y: Floats, radius: float
) -> tuple[Floats, Floats, Floats]:
    """The ball's lowest and highest centre at triangles, and the height of what it touches at the highest."""
    used, counts = _runs_of(which)
    triangles = triangles[used]
    lows, highs, contacts = _touch_faces(triangles, counts, x, y, radius)
    rim = np.flatnonzero(np.isinf(lows) | np.isinf(highs))  # where the face stops the ball both ways, no edge does
    rim_counts = np.diff(np.searchsorted(rim, np.cumsum(counts)), prepend=0)
    rim_x, rim_y, rim_lows, rim_highs, rim_contacts = (values[rim] for values in (x, y, lows, highs, contacts))
    for corner in range(3):
        edges = triangles[:, corner], triangles[:, corner - 1]
        low, high, contact = _touch_edges(*edges, rim_counts, rim_x, rim_y, radius)
        rim_contacts = np.where(high > rim_highs, contact, rim_contacts)
        rim_lows = np.minimum(rim_lows, low)
        rim_highs = np.maximum(rim_highs, high)
    lows[rim] = rim_lows
    highs[rim] = rim_highs
    contacts[rim] = rim_contacts
    return lows, highs, contacts


def _touch_faces(
    triangles: Floats, counts: Indices, x: Floats, y: Floats, radius: float
) -> tuple[Floats, Floats, Floats]:
    """The ball's lowest and highest centre at faces, and its upper contact. They are infinite outside the triangle."""
    start = triangles[:, 0]
    first = triangles[:, 1] - start
    second = triangles[:, 2] - start
    area = first[:, 0] * second[:, 1] - first[:, 1] * second[:, 0]
    area[abs(area) < TINY] = np.nan  # a vertical face is touched only at its edges
    to_shares = np.array([second[:, 1], -second[:, 0], -first[:, 1], first[:, 0]]) / area
    xx, xy, yx, yy = np.repeat(to_shares, counts, axis=1)
    start_x, start_y, start_z, first_z, second_z = np.repeat([*start.T, first[:, 2], second[:, 2]], counts, axis=1)
    out_x, out_y, out_z = np.repeat(radius * _upward_normals(triangles).T, counts, axis=1)
    touched = []
    for side in (-1, 1):
        point_x = x - start_x - side * out_x
        point_y = y - start_y - side * out_y
        of_first = xx * point_x + xy * point_y
        of_second = yx * point_x + yy * point_y
        is_inside = (of_first >= 0) & (of_second >= 0) & (of_first + of_second <= 1)
        touched.append(np.where(is_inside, start_z + of_first * first_z + of_second * second_z, -side * np.inf))
    return touched[0] - out_z, touched[1] + out_z, touched[1]


def _touch_edges(
    starts: Floats, ends: Floats, counts: Indices, x: Floats, y: Floats, radius: float
) -> tuple[Floats, Floats, Floats]:
    """The ball's lowest and highest centre at edges, and the height of what it touches at the highest.

    In the vertical plane through an edge the ball is a circle, which rests on the edge or on one of its ends.
    """
    way = ends - starts
    way[np.hypot(way[:, 0], way[:, 1]) < 1e-6, :2] = (1e-6, 0)
    run = np.hypot(way[:, 0], way[:, 1])
    by_edge = [*starts.T, way[:, 0] / run, way[:, 1] / run, run, way[:, 2] / run, way[:, 2] / np.hypot(run, way[:, 2])]
    start_x, start_y, start_z, way_x, way_y, run, gradient, sine = np.repeat(by_edge, counts, axis=1)
    along = (x - start_x) * way_x + (y - start_y) * way_y
    circle_squared = radius**2 - ((y - start_y) * way_x - (x - start_x) * way_y) ** 2
    shift = np.sqrt(np.maximum(circle_squared, 0)) * sine
    touched = []
    for side in (-1, 1):
        nearest = np.minimum(np.maximum(along + side * shift, 0), run)
        room_left = circle_squared - (nearest - along) ** 2
        contact = start_z + nearest * gradient
        touched.append(np.where(room_left > -TINY, contact + side * np.sqrt(abs(room_left)), -side * np.inf))
    return touched[0], touched[1], contact
