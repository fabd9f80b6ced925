"""What the proof is given: a level's colliders, gates and controls as plain arrays, in metres, with z up."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .player import Player
from .player import Point as Point

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]

NO_GATE = -1
POSE_SPACING = 1.0  # metres that a gate should move at most from one pose to the next
STILL: Floats = np.eye(4)[None]
NO_TRIANGLES: Floats = np.zeros((0, 3, 3))
NO_BOXES: Floats = np.zeros((0, 8, 3))
# A box's corners are in the order of itertools.product, so that bit 4 of an index is x, bit 2 is y and bit 1 is z.
BOX_FACES = np.array([(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)])
BOX_TRIANGLES = BOX_FACES[:, [0, 1, 2, 0, 2, 3]].reshape(12, 3)
_CORNER_IS_HIGH = (np.arange(8)[:, None] & (4, 2, 1)) > 0


class Solid(NamedTuple):
    """The colliders of one object, as the game starts. A triangle stops a player from both sides."""

    name: str
    triangles: Floats = NO_TRIANGLES  # (n, 3, 3)
    boxes: Floats = NO_BOXES  # (n, 8, 3)
    gate: int = NO_GATE  # the gate that it moves with
    motions: Floats = STILL  # (poses, 4, 4): what takes it to each pose of that gate, of which the first is shut
    is_loose: bool = False  # it stands for pieces, and so may or may not be there when a player comes by
    by_artist: bool = False  # the artist made or moved it, so it is the likely cause of a fault
    control: tuple[int, int] | None = None  # the puzzle and the control that a click on it uses

    def all_triangles(self) -> Floats:
        """Its own triangles and those of its boxes."""
        return np.concatenate([self.triangles, triangles_of(self.boxes)])

    def moved(self, matrix: Floats) -> "Solid":
        return self._replace(triangles=transformed(self.triangles, matrix), boxes=transformed(self.boxes, matrix))


class WorldGate(NamedTuple):
    """Something that moves once enough of its puzzles are solved, and then stays open."""

    name: str
    puzzles: tuple[int, ...]
    needed: int
    poses: int  # how many of them are looked at, from shut to open

    def opens_with(self, solved: Collection[int]) -> bool:
        return sum(puzzle in solved for puzzle in self.puzzles) >= self.needed


class PuzzleSite(NamedTuple):
    """Where a puzzle is played. A control is a lever, a console or a cell of a board."""

    name: str
    controls: Floats  # (n, 3): the point of each control that a player must be able to aim at
    control_names: Sequence[str]
    clickable: Floats  # (m, 3): points spread over everything on which a click might do something
    is_optional: bool = False
    # (views, n, 3): where the board view's rays to the controls start. With such a view, a player need see only one of
    # the `openers`, which are the controls on which a part stands at the start.
    board_views: Floats | None = None
    openers: Sequence[int] = ()
    is_walked_on: bool = False  # stepping on a control makes a move, so a route goes round them


class World(NamedTuple):
    """A whole level. Of puzzles that can be solved at the same time, a route takes the first one first."""

    solids: Sequence[Solid]
    gates: Sequence[WorldGate]
    puzzles: Sequence[PuzzleSite]
    spawn: Point
    finish: Point
    player: Player = Player()

    def gates_opened_by(self, solved: Collection[int]) -> frozenset[int]:
        return frozenset(number for number, gate in enumerate(self.gates) if gate.opens_with(solved))


def box_corners(low: ArrayLike, high: ArrayLike) -> Floats:
    """The eight corners of a box that is parallel to the axes."""
    return np.where(_CORNER_IS_HIGH, high, low).astype(float)


def triangles_of(boxes: Floats) -> Floats:
    return boxes[:, BOX_TRIANGLES].reshape(-1, 3, 3)


def transformed(points: Floats, matrix: Floats) -> Floats:
    """Points in an array of any shape, multiplied by a 4×4 matrix."""
    return points @ matrix[:3, :3].T + matrix[:3, 3]


def as_point(values: Floats) -> Point:
    x, y, z = (round(float(value), 3) for value in values)
    return x, y, z
