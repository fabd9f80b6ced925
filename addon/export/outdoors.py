"""The light that an artist's scene gives its rooms from outside, as plain data. Importing it needs no bpy."""

import zlib
from typing import NamedTuple

Colour = tuple[float, float, float]  # linear


class Lamp(NamedTuple):
    """A light as a game engine has it."""

    name: str
    kind: str  # POINT, SPOT or SUN
    matrix: tuple[tuple[float, ...], ...]  # its rows
    colour: Colour
    energy: float  # at 1, a surface that faces it from a metre away shows its own colour
    reach: float = 0  # metres
    angle: float = 0  # degrees from the middle of a spot to its edge
    has_shadow: bool = False


class Sky(NamedTuple):
    """A World as a panorama."""

    png: bytes
    strength: float  # multiplies the picture

    @property
    def file_name(self) -> str:
        """The path of its file in the folder, which rooms under the same sky share."""
        return f"Skies/{zlib.crc32(self.png):08x}.png"


class Outdoors(NamedTuple):
    """The artist's World, and their lamps that belong to no room or level but shine on one, in its space."""

    sky: Sky | None = None
    lamps: tuple[Lamp, ...] = ()
