"""Props that only decorate. Each theme lists its own, and `Prop("dressing", (name,))` is the mesh of one."""

from collections.abc import Callable
from enum import Enum
from functools import cache
from typing import NamedTuple

from .mesh_builder import MeshBuilder, Point
from .themes import THEMES, Theme


class Place(Enum):
    WALL = "has its origin on the floor, at the face of a wall of full height, and faces -y"
    CORNER = "stands on the floor around its origin, and looks best with its back (+y) to a wall"
    FLOOR = "lies around its origin, flat enough to walk over"
    CEILING = "hangs from its origin"


class Decor(NamedTuple):
    model: Callable[[MeshBuilder], None]
    place: Place
    light: Point | None = None  # where a lamp belongs, if it glows

    @property
    def name(self) -> str:
        return self.model.__name__


def dressing(model: MeshBuilder, theme: Theme, name: str = "") -> None:
    decor = next(decor for decor in theme.dressing if name in ("", decor.name))
    decor.model(model)
    if decor.place is Place.CORNER:
        model.shadow(2, 0, 0.4)


@cache
def decor_bounds(theme: str, name: str) -> tuple[Point, Point]:
    """The lowest and the highest corner of the box around it, in metres."""
    from .surfaces import bounds_of  # with numpy, which would slow every start of Blender

    model = MeshBuilder()
    dressing(model, THEMES[theme], name)
    low, high = bounds_of(model).tolist()
    return tuple(low), tuple(high)
