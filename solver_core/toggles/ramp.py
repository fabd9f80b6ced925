"""The pars that a ramp spans unless the user says."""

from .classic_generator import ClassicGenerator
from .grid_generator import GridGenerator


def _levers(generator: ClassicGenerator) -> tuple[int, int]:
    settings = generator.settings
    return 2, settings.usual_pars()[1] + (settings.switches <= settings.states)  # spare levers bring shortcuts


def _lights(generator: GridGenerator) -> tuple[int, int]:
    """Boards near the proven limit are rare or do not exist."""
    return 2, min(generator.cells * (generator.top + 1) // 4 + 1, 3 * generator.highest_par // 4)


CLASSIC, LIGHTS_OUT, TRILIGHT = _levers, _lights, _lights
