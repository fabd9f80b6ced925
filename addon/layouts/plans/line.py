"""The plan `line`: rooms one behind the other."""

from collections.abc import Sequence

from ..parts import Extent
from .base import CORRIDOR_LENGTH, LevelLayout


class Line(LevelLayout):
    """The rooms stand in a row, with a corridor before each."""

    def __init__(self, extents: Sequence[Extent]) -> None:
        super().__init__(extents)
        at = self._start()
        for number, extent in enumerate(extents, 1):
            at = self._room(self._corridor(f"Corridor_{number}", at, CORRIDOR_LENGTH), extent)
        self._finish(at)
