"""The pars that a ramp spans unless the user says."""

from typing import Any

from .generator import SlidingGenerator


def _pars(generator: SlidingGenerator[Any]) -> tuple[int, int]:
    """Beyond the usual pars only where the tray has room, and the generator is free to fill it."""
    settings, (low, high) = generator.settings, generator.usual_pars()
    floor = settings.width * settings.height - settings.obstacles
    top = high * 3 // 2 if floor >= 20 else high if floor >= 15 else low
    if settings.pieces:
        top = min(top, high, max(2, settings.pieces * 3 // 2 - 2))
    return min(3, low - 1) + settings.checkpoints, top


GRIDLOCK = KLOTSKI = _pars
