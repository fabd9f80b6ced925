"""The table of modes."""

from .clear.settings import CLEAR
from .fields import choice
from .mode import Mode
from .ordered.settings import ORDERED
from .sliding.settings import GRIDLOCK, KLOTSKI
from .toggles.classic_settings import CLASSIC
from .toggles.grid_settings import LIGHTS_OUT, TRILIGHT

MODES = {mode.name: mode for mode in (CLASSIC, ORDERED, LIGHTS_OUT, TRILIGHT, GRIDLOCK, KLOTSKI, CLEAR)}


def mode_named(name: object) -> Mode:
    return MODES[choice(name, "mode", MODES)]
