"""Remembers what was worked out from built-in meshes and materials, which the rooms of a batch share."""

from collections.abc import Callable, Hashable
from functools import partial, wraps
from typing import Concatenate, ParamSpec, TypeVar, cast

from bpy.types import Mesh

from ...common.state import State, Until
from .materials import KEY

Arguments = ParamSpec("Arguments")
Value = TypeVar("Value")


class MeshMemo(State):
    """The remembered values, which last until the exporting Blender is emptied."""

    until = Until.LOAD

    def __init__(self) -> None:
        self._values: dict[Hashable, object] = {}

    def remember(self, key: Hashable, work_out: Callable[[], Value]) -> Value:
        """Gives the value under this key, and works it out first if there is none."""
        if key not in self._values:
            self._values[key] = work_out()
        return cast(Value, self._values[key])


def once_per_mesh(
    function: Callable[Concatenate[Mesh, Arguments], Value],
) -> Callable[Concatenate[Mesh, Arguments], Value]:
    """Makes a function run once for each built-in mesh and set of positional arguments.

    That is safe because an export changes only copies of built-in meshes.
    """

    @wraps(function)
    def remembered(mesh: Mesh, /, *arguments: Arguments.args, **options: Arguments.kwargs) -> Value:
        work_out = partial(function, mesh, *arguments, **options)
        if KEY not in mesh:
            return work_out()
        return MeshMemo.get().remember((function, mesh.session_uid, arguments), work_out)

    return remembered
