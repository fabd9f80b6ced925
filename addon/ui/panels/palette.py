"""The colours in which a room's board is pictured."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ...kit.meshes.materials import colours_in_use


class FigureColours(NamedTuple):
    """A room's colours, as sRGB in hex."""

    lit: str
    dim: str
    goal: str
    pieces: tuple[str, ...]

    @classmethod
    def of(cls, theme: str, piece_paints: Sequence[str]) -> FigureColours:
        """Reads the colours afresh, so that they follow an artist who changes a material."""
        colours = colours_in_use(theme, {"lit", "dim", "goal", *piece_paints})
        return cls(colours["lit"], colours["dim"], colours["goal"], tuple(colours[paint] for paint in piece_paints))
