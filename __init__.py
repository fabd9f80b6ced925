"""Puzzle Rooms: a Blender extension and a Python package. Nothing is imported until it is used."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .api import *  # noqa: F403


def register() -> None:
    from .addon import registration

    registration.register(_command_line)


def unregister() -> None:
    from .addon import registration

    registration.unregister()


def _command_line(words: list[str]) -> int:
    from .cli.main import main

    return main(words, "blender -b --command puzzle_rooms")


def __getattr__(name: str) -> Any:
    if not name.startswith("_") and name not in ("addon", "api", "cli", "solver_core", "bl_info"):
        from . import api

        if name in api.__all__:
            return getattr(api, name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
