"""Props that only decorate. Each theme lists its own; the mesh of one is `Prop(decor.place.value, (decor.name,))`."""

from collections.abc import Callable
from enum import Enum
from functools import cache
from typing import NamedTuple

from ..geometry.mesh_builder import MeshBuilder, Point
from ..themes import THEMES
from .theme import Theme


class Place(Enum):
    """Each value is the name of a slot."""

    WALL = "wall_decor"  # has its origin on the floor, at the face of a wall of full height, and faces -y
    CORNER = "standing_decor"  # stands on the floor around its origin, with its back (+y) to a wall
    FLOOR = "floor_decor"  # lies around its origin, flat enough to walk over
    CEILING = "ceiling_decor"  # hangs from its origin


class Decor(NamedTuple):
    model: Callable[[MeshBuilder], None]
    place: Place
    light: Point | None = None  # where a lamp belongs, if it glows

    @property
    def name(self) -> str:
        return self.model.__name__


def decor_model(place: Place) -> Callable[[MeshBuilder, Theme, str], None]:
    def model(builder: MeshBuilder, theme: Theme, name: str = "") -> None:
        next(decor for decor in theme.dressing if decor.place is place and name in ("", decor.name)).model(builder)

    model.__name__ = place.value
    return model


@cache
def decor_bounds(theme: str, name: str) -> tuple[Point, Point]:
    """The lowest and the highest corner of the box around it, in metres."""
    from ..geometry.surfaces import bounds_of  # with numpy, which would slow every start of Blender

    model = MeshBuilder()
    next(decor for decor in THEMES[theme].dressing if decor.name == name).model(model)
    low, high = bounds_of(model).tolist()
    return tuple(low), tuple(high)
