"""Loads Blender into a command's process, and handles the signals that stop it.

Ctrl+C, a farm's time limit and a closed terminal all stop a command in the same orderly way.
"""

import signal
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from types import FrameType

from ..addon.common.quiet import quiet
from ..solver_core.errors import PuzzleError

STOP_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)]
SECONDS_TO_STOP = 2  # `timeout`, for one, sends its signal twice, and the second must not interrupt the saving


class StopHandler:
    """Handles a signal by raising a plain KeyboardInterrupt, which a Blender operator's error still shows."""

    def __init__(self) -> None:
        self.number: int = signal.SIGINT  # of the signal that came
        self._deaf_until = 0.0

    def __call__(self, number: int, frame: FrameType | None) -> None:
        if time.monotonic() >= self._deaf_until:
            self.number = number
            self._deaf_until = time.monotonic() + SECONDS_TO_STOP
            raise KeyboardInterrupt

    @property
    def exit_status(self) -> int:
        """The status that a shell reports for a program that this signal ended."""
        return 128 + self.number


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Ignores the stop signals while finished work is written, after which the command ends anyway."""
    with handled_by(lambda number, frame: None):
        yield


@contextmanager
def handled_by(handler: Callable[[int, FrameType | None], None]) -> Iterator[None]:
    """Gives the stop signals to a handler for a while. A signal that is ignored stays ignored.

    This also replaces Blender's own handler, which only cuts a render short.
    """
    earlier = {}
    with suppress(ValueError):  # only the main thread can handle signals
        for number in STOP_SIGNALS:
            if signal.getsignal(number) is not signal.SIG_IGN:
                earlier[number] = signal.signal(number, handler)
    try:
        yield
    finally:
        for number, before in earlier.items():
            signal.signal(number, before or signal.SIG_DFL)


def load_bpy(needed_by: str) -> None:
    """Imports bpy. That puts Blender's own handler for Ctrl+C in place, so follow this with `handled_by`."""
    try:
        with quiet():
            from ..addon.common.wheel_exit import shut_down_at_exit  # which imports bpy
    except ImportError as error:
        advice = 'install the extra, as in pip install ".[blender]", or run blender -b --command puzzle_rooms'
        raise PuzzleError(f"{needed_by} needs Blender ({error}); {advice}") from None
    shut_down_at_exit()
