"""Puzzle Rooms: a Blender extension and a Python package. Nothing is imported until it is used."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .solver_core.api import *  # noqa: F403


def register() -> None:
    from . import addon

    addon.register()


def unregister() -> None:
    from . import addon

    addon.unregister()


def __getattr__(name: str) -> Any:
    if not name.startswith("_") and name not in ("addon", "cli", "bl_info"):
        from .solver_core import api

        if name in api.__all__:
            return getattr(api, name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
