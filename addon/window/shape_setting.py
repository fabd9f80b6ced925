"""The panel's `shape`, which also decides the size when it is rows."""

from contextlib import suppress
from functools import lru_cache

from ...solver_core.errors import InputError
from ...solver_core.fields import Json
from ...solver_core.interface.cells import CellGrid
from ...solver_core.interface.mode import Mode
from ...solver_core.interface.shape_setting import SIDES, Shaped
from .properties import SceneSettings


def write_shape(panel: SceneSettings, values: Json, mode: Mode | None = None) -> None:
    """Sets those of the values that the mode has. One that it refuses changes nothing."""
    mode = mode or panel.chosen_mode()
    declared = mode.settings.declared()
    values = {name: value for name, value in values.items() if name in declared}
    settings, _ = mode.settings.read(values)
    names = [*values, *(side for side in SIDES if side in declared and is_rows(values["shape"]))]
    panel.mode = mode.name.upper()
    panel.write({name: getattr(settings, name) for name in names})


def is_rows(shape: str) -> bool:
    return shape.lstrip()[:1] in ("#", ".")


def grid_of(panel: SceneSettings) -> CellGrid | None:
    """Returns the grid of the panel's shape, or None if that cannot be read. It is cheap enough for every redraw."""
    group = panel.group()
    values = tuple((name, getattr(group, name)) for name in ("shape", *SIDES) if hasattr(group, name))
    return _grid(panel.chosen_mode(), values)


@lru_cache(4)
def _grid(mode: Mode, values: tuple[tuple[str, object], ...]) -> CellGrid | None:
    with suppress(InputError):
        settings, _ = mode.settings.read(dict(values))
        return settings.grid if isinstance(settings, Shaped) else None
    return None
