"""Work in Blender's own process that can pause, so that a window need not wait for all of it."""

from collections.abc import Generator
from typing import TypeVar

from ..solver_core.progress import Progress

Result = TypeVar("Result")

# It yields wherever it may pause, with its progress or None. It is sent True once it should wrap up early.
Steps = Generator[Progress | None, bool | None, Result]


def finished(steps: Steps[Result]) -> Result:
    while True:
        try:
            next(steps)
        except StopIteration as end:
            result: Result = end.value
            return result
