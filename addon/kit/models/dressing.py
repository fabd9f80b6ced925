"""Models and sizes of the props that only decorate. Each theme lists its own."""

from collections.abc import Callable
from functools import cache

from ..geometry.mesh_builder import MeshBuilder, Point
from ..theme import DecorPlace, Theme
from ..themes import THEMES


def decor_model(place: DecorPlace) -> Callable[[MeshBuilder, Theme, str], None]:
    def model(builder: MeshBuilder, theme: Theme, name: str = "") -> None:
        next(decor for decor in theme.dressing if decor.place is place and name in ("", decor.name)).model(builder)

    model.__name__ = place.value
    return model


@cache
def decor_bounds(theme: str, name: str) -> tuple[Point, Point]:
    """Returns the lowest and the highest corner of the box around a piece of decor, in metres."""
    from ..geometry.surfaces import bounds_of  # with numpy, which would slow every start of Blender

    model = MeshBuilder()
    next(decor for decor in THEMES[theme].dressing if decor.name == name).model(model)
    low, high = bounds_of(model).tolist()
    return tuple(low), tuple(high)
