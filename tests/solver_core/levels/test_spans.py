"""The heights at which a ball touches colliders, against brute force."""

import numpy as np

from puzzle_rooms.solver_core.levels.space.grid import Grid
from puzzle_rooms.solver_core.levels.space.spans import Shapes, Spans, touched_spans
from puzzle_rooms.solver_core.levels.world import Solid, box_corners, transformed, triangles_of

RADIUS = 0.3


def spans_of(solid):
    grid = Grid(solid.all_triangles(), np.array((-4, -4)), np.array((4, 4)), 0.2, 1)
    return grid, Spans.joined(list(touched_spans(grid, Shapes.of({0: solid}), RADIUS))).merged()


def test_a_triangle_is_touched_where_its_nearest_points_are():
    dice = np.random.default_rng(5)
    shares = np.array([(a, b, 120 - a - b) for a in range(121) for b in range(121 - a)]) / 120
    for number in range(12):
        triangle = dice.uniform(-1, 1, (3, 3))
        if number % 3 == 0:
            triangle[1, :2] = triangle[0, :2]  # a wall, with a vertical edge
        grid, spans = spans_of(Solid("", triangle[None]))
        points = shares @ triangle
        cells = grid.cells_around(np.array((-1.4, -1.4)), np.array((1.4, 1.4)))
        middles = grid.origin + np.column_stack(grid.indices_of(cells)) * grid.spacing
        room = RADIUS**2 - ((middles[:, None] - points[:, :2]) ** 2).sum(axis=2)
        lift = np.where(room > 0, np.sqrt(abs(room)), -np.inf)
        found = dict(zip(spans.columns.tolist(), zip(spans.lows, spans.highs)))
        for cell, low, high, deepest in zip(
            cells, (points[:, 2] - lift).min(1), (points[:, 2] + lift).max(1), room.max(1)
        ):
            if deepest > 0.01:
                assert np.allclose(found[cell], (low, high), atol=0.03)
            elif deepest < -0.01:
                assert cell not in found


def test_an_upright_box_is_touched_as_its_triangles_are():
    turn = np.eye(4)
    turn[:2, :2] = (0.8, -0.6), (0.6, 0.8)
    box = transformed(box_corners((-1, -0.2, 0.1), (2, 0.5, 0.6))[None], turn)
    _, of_box = spans_of(Solid("", boxes=box))
    _, of_triangles = spans_of(Solid("", triangles_of(box)))
    assert len(of_box.columns) > 80 and np.allclose(of_box, of_triangles, atol=1e-4)
