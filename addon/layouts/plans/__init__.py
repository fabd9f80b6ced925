"""The plans by which rooms become a level, one to a module.

A new plan is a subclass of `LevelLayout`, a line in `PLANS`, and its description in `settings/level.py`.
"""

from .base import LevelLayout
from .hub import Hub
from .line import Line
from .winding import Winding

# The plans that decide where the rooms stand. `Placed` leaves that to the artist.
PLANS: dict[str, type[LevelLayout]] = {"line": Line, "winding": Winding, "hub": Hub}
