"""What a picture is taken of: a room or a level that stands at the origin of the scene, alone."""

from typing import Protocol

from bpy.types import Collection, Object

from ..layouts.modes.base import AnyLayout
from ..layouts.parts import Part
from ..rooms.room import Room


class Subject(Protocol):
    """The parts and dressing of a room or a level."""

    root: Object
    collection: Collection
    parts: dict[Part, Object]


class RoomSubject(Subject, Protocol):
    """A room, with what a camera needs to know of its puzzle."""

    room: Room
    layout: AnyLayout
    mirrored: bool
    loose_camera: Object | None

    def animate(self) -> None:
        """Keys the solution, and ends the scene's frame range with it."""
