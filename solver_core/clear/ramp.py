"""The chain depths that a ramp spans unless the user says."""

from .generator import ClearGenerator
from .plan import Planner


def _depths(generator: ClearGenerator) -> tuple[int, int]:
    """Many pieces cannot all leave in a few rounds, and a unique board has as many rounds as pieces."""
    low, high = Planner(generator.demands, generator.starred_window()).usual_depths()
    if generator.settings.unique:
        return low, high
    return max(2, low // 3, 2 * generator.demands.lowest_depth()), high * 4 // 3


CLEAR = _depths
