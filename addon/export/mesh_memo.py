"""Remembers what was worked out from a built-in mesh, since the rooms of a batch share most of their meshes."""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar, cast

from bpy.types import Mesh

from ..kit.materials import KEY
from ..state import State, Until

Arguments = ParamSpec("Arguments")
Value = TypeVar("Value")


class MeshMemo(State):
    until = Until.LOAD

    def __init__(self) -> None:
        self.values: dict[Hashable, object] = {}


def once_per_mesh(
    function: Callable[Concatenate[Mesh, Arguments], Value],
) -> Callable[Concatenate[Mesh, Arguments], Value]:
    """The other arguments must be hashable and positional. An export changes only copies of built-in meshes."""

    @wraps(function)
    def remembered(mesh: Mesh, /, *arguments: Arguments.args, **options: Arguments.kwargs) -> Value:
        values, key = MeshMemo.get().values if KEY in mesh else {}, (function, mesh.session_uid, arguments)
        if key not in values:
            values[key] = function(mesh, *arguments, **options)
        return cast(Value, values[key])

    return remembered
