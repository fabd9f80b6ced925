"""Work in Blender's own process that can pause, so that a window need not wait for all of it."""

from collections.abc import Callable, Generator, Iterable
from contextvars import ContextVar
from typing import TypeVar

from ...solver_core.progress import Progress

Item = TypeVar("Item")
Result = TypeVar("Result")
ITEMS_IN_A_STEP = 2000

# It yields wherever it may pause, with its progress or None. It is sent True once it should wrap up early.
Steps = Generator[Progress | None, bool | None, Result]
# False while a caller waits for the whole, as a script does. Short steps would then only add to the time.
MAY_PAUSE = ContextVar("may_pause", default=True)
# When the slice ends in which steps are being taken, which a step may fill. It goes by `time.thread_time`, so that
# waiting for the screen or for other programs does not count as Blender's work.
SLICE_END = ContextVar("slice_end", default=0.0)


def new_slice() -> Steps[None]:
    """Pauses until the window has had a turn. It goes before a step that is long and cannot be cut."""
    SLICE_END.set(0)
    yield None


def first_found(look_at: Callable[[Item], Result], items: Iterable[Item]) -> Steps[Result | None]:
    """Returns the first true result of `look_at`, or None. It pauses only among thousands of items."""
    for count, item in enumerate(items, 1):
        if found := look_at(item):
            return found
        if count % ITEMS_IN_A_STEP == 0:
            yield None
    return None


def finished(steps: Steps[Result]) -> Result:
    """Runs the steps to their end without pausing, and returns their result."""
    before = MAY_PAUSE.set(False)
    try:
        while True:
            next(steps)
    except StopIteration as end:
        result: Result = end.value
        return result
    finally:
        MAY_PAUSE.reset(before)
