"""A mode is one record. Batches, packs, play, panels and the command line are written against it alone.

Each family of modes declares its records in its `__init__.py`, which imports only the family's settings at once. That
keeps enabling the add-on quick.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from ..fields import Json
    from .analyser import AnyAnalyser
    from .editing.editor import Editor
    from .generator import AnyGenerator
    from .lessons import AnyLessons
    from .play_rules import PlayRules
    from .rules import AnyRules
    from .settings import Settings
    from .steering import AnySteering
    from .text.notation import Notation


class ModeParts(NamedTuple):
    """What a mode implements besides its rules, which are all that `verify` imports."""

    generator: type[AnyGenerator]
    analyser: type[AnyAnalyser]
    editor: Editor[Any]
    notation: Notation[Any]
    play: PlayRules[Any, Any, Any]
    steering: AnySteering
    lessons: AnyLessons


@dataclass(frozen=True, eq=False)
class Mode:
    """A mode, as menus and flags know it. Its rules and parts bring numpy, so they are imported when first used."""

    name: str
    label: str
    summary: str
    settings: type[Settings]
    presets: Mapping[str, Json]  # easiest first
    import_rules: Callable[[], Mapping[str, AnyRules]]  # both return those of the whole family, by the mode's name
    import_parts: Callable[[], Mapping[str, ModeParts]]
    auto: Callable[[Any], Json] | None = None  # values for the Auto button, given the current settings

    @cached_property
    def parts(self) -> ModeParts:
        return self.import_parts()[self.name]

    @cached_property
    def rules(self) -> AnyRules:
        return self.import_rules()[self.name]

    def generator(self, settings: Settings) -> AnyGenerator:
        return self.parts.generator(self.rules, settings)
