"""A leaf is an object that moves when its gate opens. Whatever hangs on it moves with it.

An artist's leaf stores its opening as a rigid motion in its own frame, so the open pose follows when the shut leaf is
moved, turned or scaled. Any rigid motion is a turn about one axis and a slide along it, and a leaf takes that way.
So a door that was posed open by hand swings about its hinge, wherever its origin is.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from math import ceil, isfinite, pi, radians, tan
from typing import NamedTuple

from bpy.types import Object
from mathutils import Euler, Matrix, Quaternion, Vector

from ..layouts.parts import Pose
from ..layouts.reading import matrix_of
from ..rooms import keyframes
from ..rooms.bounds import corners_around
from ..rooms.rest_poses import REST, rest_of
from ..rooms.scene_index import relative_matrix

OPENING = "puzzle_opening"  # on an artist's leaf: a translation and a quaternion
SHUT = "puzzle_shut"  # on a leaf that is shown open, so that its open pose can be edited: its shut `matrix_basis`
MOST_TURN = radians(10)  # from one stop to the next
LEAST_TURN = radians(0.1)


class Leaf(NamedTuple):
    """An object that moves, with the values of its `matrix_basis`."""

    obj: Object
    shut: Matrix
    opened: Matrix

    @property
    def stops(self) -> list[Matrix]:
        """The values of `matrix_basis` from shut to open, evenly spaced in time. The way between two is straight."""
        motion = rigid(self.opened) @ rigid(self.shut).inverted()
        axis, angle = motion.to_quaternion().to_axis_angle()
        if angle > pi:
            angle -= 2 * pi
        if abs(angle) < LEAST_TURN:
            return [self.shut, self.opened]
        along = motion.translation.project(axis)
        across = motion.translation - along
        hinge = (across + axis.cross(across) / tan(angle / 2)) / 2
        legs = ceil(abs(angle) / MOST_TURN)
        from_hinge = Matrix.Translation(-hinge) @ self.shut
        between = [
            Matrix.Translation(hinge + along * leg / legs) @ Matrix.Rotation(angle * leg / legs, 4, axis) @ from_hinge
            for leg in range(1, legs)
        ]
        return [self.shut, *between, self.opened]

    @property
    def local_stops(self) -> list[Matrix]:
        """The stops in the space of the leaf's parent, as a file holds them."""
        inverse = self.obj.matrix_parent_inverse if self.obj.parent else Matrix.Identity(4)
        return [inverse @ stop for stop in self.stops]

    @property
    def poses(self) -> list[Pose]:
        """The stops of a leaf that is not shown open, as poses in which no angle jumps by a full turn."""
        poses = [Pose.of(rest_of(self.obj))]
        turn = Euler(poses[0].rotation)
        scale = self.obj.scale[:]
        unscale = Matrix.Diagonal(scale).inverted_safe()
        for stop in self.stops[1:]:
            turn = (stop.to_3x3() @ unscale).to_euler("XYZ", turn)
            poses.append(Pose.of([*stop.translation[:], *turn[:], *scale]))
        return poses


def rigid(matrix: Matrix) -> Matrix:
    """Returns a transform without its scale."""
    location, turn, _ = matrix.decompose()
    return Matrix.LocRotScale(location, turn, None)


def corners_of_family(family: Sequence[Object], base: Object | None) -> list[Vector]:
    """Returns the corners of the boxes of an object and of what hangs on it, in the space of `base` or the world."""
    solid = [obj for obj in family if obj.data or obj.instance_collection] or family
    return [corner for obj in solid for corner in corners_around(obj, relative_matrix(obj, base))]


def is_driven(obj: Object) -> bool:
    """Returns whether the artist's keys, drivers or constraints have a say in where an object is."""
    has_drivers = bool(obj.animation_data and obj.animation_data.drivers)
    return has_drivers or bool(obj.constraints) or keyframes.has_artists_keys(obj)


def resting_matrix(obj: Object) -> Matrix:
    """Returns an object's `matrix_basis` as it is without play and Animate Solution."""
    if REST in obj or keyframes.resting_values(obj):
        return matrix_of(Pose.of(rest_of(obj)))
    return obj.matrix_basis.copy()


def planned_leaf(obj: Object, shut: Pose, opened: Pose) -> Leaf:
    """Returns the leaf of a plan's gate. If the artist has moved it, it opens in the same way from there."""
    resting = resting_matrix(obj)
    return _opening_by(obj, resting, matrix_of(shut).inverted() @ matrix_of(opened))


def stored_leaf(obj: Object) -> Leaf | None:
    """Returns the leaf that an object is, if it stores an opening that can be read."""
    if (shut := _numbers(obj, SHUT, 16)) and OPENING in obj:
        return _shown_open(obj, Matrix([shut[row : row + 4] for row in range(0, 16, 4)]))
    if opening := _numbers(obj, OPENING, 7):
        motion = Matrix.LocRotScale(Vector(opening[:3]), Quaternion(opening[3:]).normalized(), None)
        return _opening_by(obj, resting_matrix(obj), motion)
    return None


def _shown_open(obj: Object, shut: Matrix) -> Leaf:
    """Returns a leaf that stands in its open pose. If it was scaled there, it has that scale when shut too."""
    opened = obj.matrix_basis.copy()
    return Leaf(obj, rigid(shut) @ rigid(opened).inverted() @ opened, opened)


def _opening_by(obj: Object, shut: Matrix, motion: Matrix) -> Leaf:
    frame = rigid(shut)
    return Leaf(obj, shut, frame @ motion @ frame.inverted() @ shut)


def _numbers(obj: Object, key: str, count: int) -> list[float]:
    """Reads a custom property of `count` finite numbers, or gives none."""
    with suppress(TypeError, ValueError):
        numbers = [float(each) for each in obj.get(key, ())]
        if len(numbers) == count and all(map(isfinite, numbers)):
            return numbers
    return []


def store_leaf(leaf: Leaf) -> None:
    """Makes an object store how it opens."""
    motion = rigid(leaf.shut).inverted() @ rigid(leaf.opened)
    leaf.obj[OPENING] = [*motion.translation[:], *motion.to_quaternion()[:]]


def show_open(leaf: Leaf) -> None:
    """Stands an artist's leaf in its open pose. Until it is shut again, moving it changes that pose."""
    keyframes.erase([leaf.obj])
    leaf.obj[SHUT] = [value for row in leaf.shut.row for value in row[:]]
    leaf.obj.matrix_basis = leaf.opened


def shut_gates(objects: Iterable[Object]) -> None:
    """Shuts the leaves among these objects that are shown open, and stores the open poses in which they stood."""
    for obj in objects:
        if SHUT in obj:
            if leaf := stored_leaf(obj):
                store_leaf(leaf)
                obj.matrix_basis = leaf.shut
            del obj[SHUT]
