"""The table of modes."""

import copyreg

from ..fields import choice
from ..interface.mode import Mode
from .clear import CLEAR
from .ordered import ORDERED
from .sliding import GRIDLOCK, KLOTSKI
from .toggles import CLASSIC, LIGHTS_OUT, TRILIGHT

MODES = {mode.name: mode for mode in (CLASSIC, ORDERED, LIGHTS_OUT, TRILIGHT, GRIDLOCK, KLOTSKI, CLEAR)}


def mode_named(name: object) -> Mode:
    return MODES[choice(name, "mode", MODES)]


copyreg.pickle(Mode, lambda mode: (mode_named, (mode.name,)))  # a worker process uses its own copy of each mode
