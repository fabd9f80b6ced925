"""A choice of one or several modes, as in `--mode all` or `--mode gridlock,klotski`."""

from collections.abc import Iterable, Sequence

from ..errors import InputError
from ..interface.mode import Mode
from ..interface.settings import Setting
from . import MODES, mode_named

ALL = "all"


def modes_named(names: str | Iterable[str]) -> tuple[Mode, ...]:
    """Returns the modes in the order given. A mode that is named twice takes two turns."""
    if isinstance(names, str):
        names = names.split(",")
    words = names if isinstance(names, Iterable) else [names]  # a script may pass anything
    modes: list[Mode] = []
    for word in words:
        name = str(word).strip().lower()
        if name == ALL:
            modes += MODES.values()
        elif name:
            modes.append(mode_named(word))
    if not modes:
        raise InputError(f"mode is missing; it must be {ALL}, or one or more of {', '.join(MODES)}")
    return tuple(modes)


def shared_settings(modes: Sequence[Mode]) -> dict[str, Setting]:
    """Returns the settings that every one of the modes has, as the first declares them."""
    first = modes[0].settings.declared()
    return {name: each for name, each in first.items() if all(name in mode.settings.declared() for mode in modes)}
