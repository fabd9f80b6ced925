"""Writes Godot's text scenes. Paths are relative to the scene, so that a folder works anywhere in a project."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from mathutils import Matrix

TO_Y_UP = Matrix(((1, 0, 0, 0), (0, 0, 1, 0), (0, -1, 0, 0), (0, 0, 0, 1)))


class Call(NamedTuple):
    """A value that Godot writes as a call, such as Color(1, 0.9, 0.8, 1)."""

    name: str
    arguments: Sequence[float | str]


Value = bool | float | str | Call | list["Value"]


class SceneFile:
    """A .tscn file that is being put together."""

    def __init__(self) -> None:
        self._resources: dict[tuple[str, str], str] = {}
        self._nodes: list[str] = []

    def resource(self, kind: str, path: str) -> Call:
        """Refers to the file at `path`, whose `kind` is a class such as Script or PackedScene."""
        return Call("ExtResource", [self._resources.setdefault((kind, path), str(len(self._resources) + 1))])

    def node(
        self,
        name: str,
        kind: str | Call,
        properties: Mapping[str, Value] | None = None,
        parent: str = ".",
        groups: Sequence[str] = (),
    ) -> None:
        """Adds a node; the first is the root. `kind` is a class, or the `resource` of a scene to instance."""
        kind_key = "instance" if isinstance(kind, Call) else "type"
        head = [f"name={_text(node_name(name))}", f"{kind_key}={_text(kind)}"]
        if self._nodes:
            head.append(f"parent={_text(parent)}")
        if groups:
            head.append(f"groups={_text(list(groups))}")
        lines = (f"{key} = {_text(value)}" for key, value in (properties or {}).items())
        self._nodes.append("\n".join((f"[node {' '.join(head)}]", *lines)))

    def content(self) -> bytes:
        resources = (
            f"[ext_resource type={_text(kind)} path={_text(f'./{path}')} id={_text(number)}]"
            for (kind, path), number in self._resources.items()
        )
        return "\n\n".join(("[gd_scene format=3]", *resources, *self._nodes)).encode(errors="replace") + b"\n"


def node_name(name: str) -> str:
    """Replaces the characters that Godot refuses in a node's name."""
    return re.sub(r'[.:@/"%]', "_", name)


def transform(matrix: Matrix) -> Call:
    """Gives a node's Transform3D from the matrix of a Blender object."""
    rows = TO_Y_UP @ matrix @ TO_Y_UP.transposed()
    return numbers("Transform3D", [*(value for row in rows.row[:3] for value in row[:3]), *rows.translation[:]])


def numbers(name: str, values: Iterable[float]) -> Call:
    """Gives a value such as a Vector3, rounded and with no negative zero."""
    return Call(name, [round(value, 5) + 0.0 for value in values])


def _text(value: Value) -> str:
    if isinstance(value, Call):
        return f"{value.name}({', '.join(map(_text, value.arguments))})"
    if isinstance(value, list):
        return f"[{', '.join(map(_text, value))}]"
    return json.dumps(value, ensure_ascii=False)  # Godot reads JSON's numbers, truth values and escapes
