"""Light and air: the three moods, and what a theme adds to them. Colours are sRGB, in hex.

Strengths are those of a game engine, in which 1 shows a surface that faces the light in its own colour.
"""

from typing import NamedTuple

SUN_TURN = -32  # degrees around the vertical, from straight behind a player who enters


class Mood(NamedTuple):
    """A time of day."""

    zenith: str
    horizon: str
    sun: str
    sun_strength: float
    sun_height: float  # degrees above the horizon
    ambient: float  # the strength of the light that reaches everything
    ceiling_lamps: float  # multiplies their strength
    fires: float  # multiplies the strength of sconces, braziers and whatever else glows
    fog: float  # multiplies the theme's


MOODS = {
    "day": Mood("3f7fd0", "c4dcee", "fff2dc", 0.9, 48, ambient=0.5, ceiling_lamps=1, fires=0.8, fog=0.7),
    "dusk": Mood("35386e", "f29a62", "ffab66", 0.7, 20, ambient=0.36, ceiling_lamps=0.7, fires=1.1, fog=1),
    "night": Mood("060a1c", "1f2f58", "9db8ff", 0.25, 40, ambient=0.27, ceiling_lamps=0.4, fires=1.3, fog=1.3),
}


class Atmosphere(NamedTuple):
    """A theme's own light."""

    shade: dict[str, str]  # by mood: the colour of the ambient light and the fog
    ceiling_lamps: str
    fires: str
    puzzle: str  # of the light on the puzzle, which is nearly white so that the colours of pieces stay apart
    exposure: float = 1  # multiplies all strengths; dark paints need more
    fog: float = 0.012  # the share of the view that it hides in each metre
    flicker: float = 0  # the share by which fires waver
