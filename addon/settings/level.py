"""The plans by which rooms are joined."""

from typing import NamedTuple

from ...solver_core.levels.plans.branching import Branching

BRANCHING = "branching"
PLAN_DESCRIPTIONS = {
    "line": "One room behind the other",
    "winding": "One room after the other, round corners",
    "hub": "Around a hall, in any order; each opens one seal of the last door",
    "branching": "Off junctions on several storeys, with gates that puzzles elsewhere open",
    "placed": "As they stand, in architecture of your own",
}


class Plan(NamedTuple):
    """The name of a plan, and the settings that it follows if it is `branching`."""

    name: str
    settings: Branching = Branching()
    laid_as: str = ""  # of a placed level that keeps the architecture of another plan: that plan's name
    shapes: str = ""  # and the rooms for which it was laid, as JSON
