"""The vocabulary of layouts.

A room's origin is the middle of its exit's threshold. The room lies towards -y, so Blender's front view faces the door.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ...solver_core.interface.roles import Role
from ..kit.geometry.mesh_builder import ORIGIN, Point
from ..kit.models.props import SLOTS, Prop

FULL: Point = (1, 1, 1)
GONE: Point = (0.001, 0.001, 0.001)  # state is shown by transforms, which every format animates; 0 upsets engines


class Pose(NamedTuple):
    """A part's transform, relative to its parent."""

    location: Point = ORIGIN
    rotation: Point = ORIGIN  # XYZ Euler, in radians
    scale: Point = FULL

    @classmethod
    def of(cls, values: Sequence[float]) -> Pose:
        x, y, z, pitch, roll, yaw, wide, deep, tall = values
        return cls((x, y, z), (pitch, roll, yaw), (wide, deep, tall))

    @property
    def values(self) -> tuple[float, ...]:
        return (*self.location, *self.rotation, *self.scale)


def shown(on: bool) -> Pose:
    """Returns the pose of a part that is shown or hidden by its scale."""
    return Pose(scale=FULL if on else GONE)


def socket_pose(slot: str, socket: str) -> Pose:
    """Returns where a socket is on the built-in prop of a slot."""
    return Pose(*SLOTS[slot].sockets[socket])


class Part(NamedTuple):
    """One object of a room or a level, as plain data."""

    name: str  # unique in its room
    prop: Prop | None = None
    pose: Pose = Pose()
    parent: str = ""  # an earlier part; empty for the room's root
    role: Role | None = None
    number: int = 0  # its index in the board
    fixture: bool = False  # its place means nothing to the puzzle, so an artist's move is kept
    shell: bool = False
    cutaway: bool = False  # it would hide the inside, so the viewport and previews leave it out
    socket: str = ""  # of its parent, which a studio's prop may have elsewhere
    theme: str = ""  # of a part of a corridor, which follows the room beside it; empty for its root's


class Extent(NamedTuple):
    """The inside of a room."""

    left: float
    right: float
    depth: float
    height: float
