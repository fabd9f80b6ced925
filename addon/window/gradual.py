"""Lets a panel show something that takes too long to work out in one redraw."""

from typing import Generic, TypeVar

import bpy

from ..common.steps import Steps, finished
from . import viewport

Value = TypeVar("Value")


class Gradual(Generic[Value]):
    """A value that each redraw brings one step nearer. The first step is enough for all but the largest rooms."""

    def __init__(self, steps: Steps[Value]) -> None:
        self.value: Value | None = None  # until it is known
        self._steps = steps

    def advanced(self) -> Value | None:
        """Takes the next step and returns the value, or asks for another redraw and returns None."""
        if self.value is None and bpy.app.background:
            self.value = finished(self._steps)
        elif self.value is None:
            try:
                next(self._steps)
                if not bpy.app.timers.is_registered(viewport.redraw):  # a draw cannot ask for the next one itself
                    bpy.app.timers.register(viewport.redraw)
            except StopIteration as end:
                self.value = end.value
        return self.value
