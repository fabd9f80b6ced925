"""The plans by which rooms become a level, one to a module.

A new plan is a graph in the core, a subclass of `LevelLayout`, a line in `PLANS`, and its description in
`settings/level.py`.
"""

from collections.abc import Sequence

from ...settings.level import Plan
from .base import LevelLayout, RoomShape
from .branching import BranchingLayout
from .hub import Hub
from .line import Line
from .winding import Winding

# The plans that decide where the rooms stand. `Placed` leaves that to the artist.
PLANS: dict[str, type[Line | Winding | Hub | BranchingLayout]] = {
    "line": Line,
    "winding": Winding,
    "hub": Hub,
    "branching": BranchingLayout,
}


def laid_out(plan: Plan, shapes: Sequence[RoomShape]) -> LevelLayout:
    """Returns the dressed layout that a plan gives rooms of these shapes."""
    kind = PLANS[plan.name]
    layout = kind(shapes, plan.settings) if issubclass(kind, BranchingLayout) else kind(shapes)
    layout.dress()
    return layout
