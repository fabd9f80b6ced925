"""Removes what rebuilds leave over in one go, since each removal makes Blender search the whole file."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from bpy.types import ID, Object

from ...kit.meshes.checksums import remove_unused
from ..scene_index import SceneIndex
from .removal import free


class Leftovers:
    """Objects on which nothing hangs any more, and meshes and lights that may have lost their last user."""

    def __init__(self, scene_index: SceneIndex) -> None:
        self._scene_index = scene_index
        self.objects: set[Object] = set()
        self.data: set[ID] = set()

    def remove(self) -> None:
        """Removes them now. What the artist has edited stays in the file, with a notice."""
        free(self.objects, self._scene_index)
        edited = remove_unused(self.data)
        self.objects = set()
        self.data = set()
        if edited:
            self._scene_index.mesh_caches.notices.append(
                f"{edited[0].name}, which you edited, no longer fits, but stays in the file;"
                " use a kit for props that last"
            )


_GATHERING = ContextVar[Leftovers | None]("leftovers", default=None)


@contextmanager
def gathering_leftovers(scene_index: SceneIndex) -> Iterator[Leftovers]:
    """Gathers leftovers, which the outermost of these blocks removes when it ends. No block may span a pause."""
    if outer := _GATHERING.get():
        yield outer
        return
    leftovers = Leftovers(scene_index)
    token = _GATHERING.set(leftovers)
    try:
        yield leftovers
    finally:
        _GATHERING.reset(token)
        leftovers.remove()


def remove_leftovers() -> None:
    """Removes what has been gathered so far, before work that needs its names or removes meshes itself."""
    if leftovers := _GATHERING.get():
        leftovers.remove()
