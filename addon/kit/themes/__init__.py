"""The table of themes. Each module of this folder whose name begins with a letter is a theme.

The command line lists the names, so importing this loads neither bpy nor any model.
"""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ..theme import Theme


class _Themes(Mapping[str, "Theme"]):
    """Maps names to themes. A theme's file is imported when the theme is first used."""

    def __init__(self) -> None:
        files = sorted(os.listdir(Path(__file__).parent))  # noqa: PTH208  (a glob would slow every command)
        found = (name.removesuffix(".py") for name in files if name.endswith(".py") and not name.startswith("_"))
        self._names = dict.fromkeys(["laboratory", "dungeon", *found])  # saved scenes know these two by their places

    def __getitem__(self, name: str) -> Theme:
        if name not in self._names:
            raise KeyError(name)
        theme: Theme = import_module(f".{name}", __package__).THEME
        return theme

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)


THEMES = _Themes()
