"""The pars that a ramp spans unless the user says."""

from .generator import OrderedGenerator


def _chain(generator: OrderedGenerator) -> tuple[int, int]:
    return 2, generator.settings.usual_pars()[1] + 1


ORDERED = _chain
