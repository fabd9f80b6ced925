"""Loads bpy, for the commands that need it."""

from ..addon.common.quiet import quiet
from ..solver_core.errors import PuzzleError


def load_bpy(needed_by: str) -> None:
    """Blender then has its own handler for Ctrl+C in place, so follow this with `signals.handled_by`."""
    try:
        with quiet():
            from ..addon.common.wheel_exit import shut_down_at_exit  # which imports bpy
    except ImportError as error:
        advice = 'install the extra, as in pip install ".[blender]", or run blender -b --command puzzle_rooms'
        raise PuzzleError(f"{needed_by} needs Blender ({error}); {advice}") from None
    shut_down_at_exit()
