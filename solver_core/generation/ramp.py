"""The settings of each step of a batch that rises from easy to hard."""

from dataclasses import replace

from ..errors import InputError
from ..interface.mode import Mode
from ..interface.settings import NO_LIMIT, Settings
from .search import Search

MOST_STEPS = 2000  # more than any board's par or chain depth


def ramp_steps(mode: Mode, settings: Settings, count: int) -> list[Settings]:
    """Returns at most `count` settings, each with an exact target, evenly spaced from the lowest to the highest."""
    window = settings.window
    values = _values(mode, settings)
    if len(values) < min(count, 2):
        has = f"only {window.measure} {values[0]}" if values else f"no {window.measure} of {window}"
        raise InputError(
            f"a ramp needs room to rise, but these settings allow {has}; set {window.prefix}_min below "
            f"{window.prefix}_max with no {window.prefix}_target, and stars and a size that allow both"
        )
    steps = min(count, len(values))
    chosen = (values[(step * (len(values) - 1) + (steps - 1) // 2) // max(steps - 1, 1)] for step in range(steps))
    return [_aimed(settings, value) for value in chosen]


def _aimed(settings: Settings, value: int) -> Settings:
    return replace(settings, **{f"{settings.window.prefix}_target": value})  # type: ignore[arg-type]


def _values(mode: Mode, settings: Settings) -> list[int]:
    """Lists the pars or chain depths in the window that nothing rules out.

    An end that the user left open is the mode's.
    """
    window = settings.window
    nearest = Search(mode, replace(settings, **window.moved_to(0, 0))).generator  # without conflicts of other kinds
    low, high = nearest.ramp_range()

    def is_allowed(value: int) -> bool:
        return next(mode.generator(_aimed(nearest.settings, value)).conflicts(), None) is None

    allowed = filter(is_allowed, range(window.low, min(window.high, window.low + MOST_STEPS) + 1))
    first = next(allowed, None)
    if first is None:
        return []
    values = [first]
    top = window.high if window.high < NO_LIMIT else max(high, low + 1, first + 1 + first // 4)
    for value in allowed:
        if value > top:
            break
        values.append(value)
    usual = [value for value in values if value >= low]
    return values if getattr(settings, f"{window.prefix}_min") or len(usual) < 2 else usual
