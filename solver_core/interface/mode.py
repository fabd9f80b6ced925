"""A mode is one record. Batches, packs, play, panels and the command line are written against it alone."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from ..fields import Json
    from .analyser import AnyAnalyser
    from .editor import Editor
    from .generator import AnyGenerator
    from .notation import Notation
    from .play_rules import PlayRules
    from .rules import AnyRules
    from .settings import Settings


class ModeParts(NamedTuple):
    """Everything that a mode implements. Each family lists these in the `parts.py` of its folder."""

    rules: AnyRules
    generator: type[AnyGenerator]
    analyser: type[AnyAnalyser]
    editor: Editor[Any]
    notation: Notation[Any]
    play: PlayRules[Any, Any, Any]


@dataclass(frozen=True, eq=False)
class Mode:
    """What menus and flags need to know. The parts bring numpy with them, so they are imported when first used."""

    name: str
    label: str
    summary: str
    settings: type[Settings]
    presets: Mapping[str, Json]  # easiest first
    import_parts: Callable[[], Mapping[str, ModeParts]]  # those of its family, by the name of the mode
    auto: Callable[[Any], Json] | None = None  # values for the Auto button, given the current settings

    @cached_property
    def parts(self) -> ModeParts:
        return self.import_parts()[self.name]

    @cached_property
    def rules(self) -> AnyRules:
        return self.parts.rules

    def generator(self, settings: Settings) -> AnyGenerator:
        return self.parts.generator(self.rules, settings)
