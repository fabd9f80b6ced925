"""The one owner of what the add-on remembers in Python between calls. `reset` is how all of it ends."""

from enum import IntEnum
from typing import ClassVar, Self, cast


class Until(IntEnum):
    """What ends a state. Each also ends the states above it."""

    UNDO = 1  # which invalidates every reference to Blender data
    LOAD = 2
    UNREGISTER = 3


class State:
    """Holds something that the add-on remembers. At most one instance of each subclass is installed at a time."""

    until: ClassVar[Until]

    @classmethod
    def current(cls) -> Self | None:
        return cast("Self | None", _installed.get(cls))

    @classmethod
    def get(cls) -> Self:
        """Returns the installed instance, or else installs a new one."""
        return cls.current() or cls().install()

    def install(self) -> Self:
        _installed[type(self)] = self
        return self

    @classmethod
    def drop(cls) -> None:
        if state := _installed.pop(cls, None):
            state.close()

    def close(self) -> None:
        """Ends the state's timers and processes, after it has been uninstalled."""


_installed: dict[type[State], State] = {}


def reset(event: Until) -> None:
    while ended := [kind for kind in _installed if kind.until <= event]:
        ended[-1].drop()
