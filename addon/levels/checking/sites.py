"""Where a room's puzzle is played: the points to aim at, and the space that its pieces move in."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from math import atan2, hypot
from typing import NamedTuple

import numpy as np
from bpy.types import Object
from mathutils import Matrix

from ....solver_core.interface.cells import place_of
from ....solver_core.interface.roles import PLAYABLE, Role
from ....solver_core.levels.world import Floats, PuzzleSite, box_corners, transformed
from ...layouts.modes.base import AnyLayout
from ...layouts.modes.boards import BOARD, BOARD_VIEW_HEIGHT, BoardLayout
from ...layouts.parts import Part

ABOVE_CELL = 0.08  # metres; the trigger of a light reaches higher
INSIDE = 0.9  # the share of its box within which a control is aimed at
MOST_OVERHANG = 3.0  # metres by which what hangs on a piece may widen the space of all pieces
LATTICE_VIEWS = np.array([(1, 0, 0), (-1, 0, 0), (0, 1, 0), (0, -1, 0), (0, 0, 1)])


class RoomGeometry(NamedTuple):
    """What is known of a room's parts, in the level's space."""

    layout: AnyLayout
    parts: Mapping[Part, Object]
    matrix: Callable[[Object], Matrix]
    corners: Callable[[Object], Floats]  # of the box round an object's mesh
    is_mirrored: bool  # in its meshes, so that its layout's x runs the other way

    @property
    def playable(self) -> list[Part]:
        return [part for part in self.parts if part.role in PLAYABLE]

    @property
    def board(self) -> Object | None:
        found = (obj for part, obj in self.parts.items() if part.name == BOARD)
        return next(found, None) if isinstance(self.layout, BoardLayout) else None


def site_of(name: str, room: RoomGeometry, attached: Sequence[Floats]) -> PuzzleSite:
    """Describes a room's controls. `attached` has the points of colliders that hang on them."""
    parts = room.playable
    corners = np.array([room.corners(room.parts[part]) for part in parts])
    middles = corners.mean(axis=1)
    names = [part.name for part in parts]
    inner = middles[:, None] + INSIDE * (corners - middles[:, None])
    tops = inner[:, 1::2].mean(axis=1)
    if not room.board:
        clickable = np.concatenate([tops, inner.reshape(-1, 3), *attached])
        return PuzzleSite(name, tops, names, clickable)
    assert isinstance(room.layout, BoardLayout)
    normal = np.array(room.matrix(room.board).col[2].xyz.normalized())
    controls = tops + ABOVE_CELL * normal if parts[0].role == Role.CELL else tops
    if room.layout.dragged:  # a piece may have to be taken from any cell
        controls = np.concatenate([controls, _cell_points(room, tops)])
        names += [f"the cell at {place_of(cell, room.layout.grid)}" for cell in room.layout.grid.cells]
    clickable = np.concatenate([controls, inner.reshape(-1, 3)[:: 1 + len(parts) // 8], *attached])
    site = PuzzleSite(name, controls, names, clickable, is_walked_on=room.layout.walked_on)
    return site._replace(board_views=_board_views(room, controls, normal), openers=range(len(parts)))


def piece_space(room: RoomGeometry, colliders: Sequence[Floats]) -> Floats:
    """Returns boxes round wherever the pieces can be, one for each height at which some can be stood on.

    `colliders` has the corners of the box round each piece, and round each thing that hangs on one.
    """
    assert room.board and isinstance(room.layout, BoardLayout)
    across = room.matrix(room.board).col[0]
    frame = np.array(Matrix.Rotation(atan2(across.y, across.x), 4, "Z"))
    corners = transformed(np.array(colliders), frame.T)
    lows = corners.min(axis=1)
    highs = corners.max(axis=1)
    if room.layout.dragged:
        lows[:, :2], highs[:, :2] = _tray_extent(room, frame.T, corners)
    layers = defaultdict[float, list[int]](list)
    for number, top in enumerate(highs[:, 2].round(2).tolist()):
        layers[top].append(number)
    boxes = [box_corners(lows[layer].min(axis=0), highs[layer].max(axis=0)) for layer in layers.values()]
    return transformed(np.array(boxes), frame)


def _tray_extent(room: RoomGeometry, to_frame: Floats, corners: Floats) -> tuple[Floats, Floats]:
    """The corners, from above, of all cells, and of how far anything that slides can stand out over them."""
    assert isinstance(room.layout, BoardLayout)
    cells = transformed(_cell_points(room, corners[:1, 0]), to_frame)[:, :2]
    pieces = np.array([room.corners(room.parts[part]) for part in room.playable])
    own = transformed(pieces, to_frame)[..., :2]
    outside = np.maximum(own.min(axis=1) - corners[:, None, :, :2].min(axis=2), 0)
    outside += np.maximum(corners[:, None, :, :2].max(axis=2) - own.max(axis=1), 0)
    overhang = min(float(outside.max(axis=2).min(axis=1).max()), MOST_OVERHANG)
    margin = _cell_size(room) / 2 + overhang
    return cells.min(axis=0) - margin, cells.max(axis=0) + margin


def _cell_size(room: RoomGeometry) -> float:
    assert room.board and isinstance(room.layout, BoardLayout)
    return room.layout.cell * max(map(abs, room.matrix(room.board).to_scale()[:]))


def _cell_points(room: RoomGeometry, tops: Floats) -> Floats:
    """The middle of each cell of a tray, as high above the board as the lowest of `tops`."""
    assert room.board and isinstance(room.layout, BoardLayout)
    matrix = np.array(room.matrix(room.board))
    points = np.array([room.layout.centre(*cell) for cell in room.layout.grid.cells])
    points[:, 0] *= -1 if room.is_mirrored else 1
    points[:, 2] = transformed(tops, np.linalg.pinv(matrix))[:, 2].min()
    return transformed(points, matrix)


def _board_views(room: RoomGeometry, controls: Floats, normal: Floats) -> Floats | None:
    """Where the rays of the board view start: above a board on the floor, and on each side of a lattice."""
    layout = room.layout
    assert room.board and isinstance(layout, BoardLayout)
    middle = np.array(room.matrix(room.board).translation)
    if not layout.upright:
        return np.array(list(_ray_starts(controls, middle, [normal], BOARD_VIEW_HEIGHT)))
    if layout.grid.depth == 1:
        return None
    radius = hypot(*layout.grid.size) * _cell_size(room) / 2
    return np.array(list(_ray_starts(controls, middle, list(LATTICE_VIEWS), radius)))


def _ray_starts(controls: Floats, middle: Floats, ways: Sequence[Floats], distance: float) -> Iterator[Floats]:
    for way in ways:
        yield controls + np.outer(np.maximum(distance - (controls - middle) @ way, 0.01), way)
