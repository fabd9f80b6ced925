"""A mode is one record. Batches, packs, play, panels and the command line are written against it alone."""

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
    from .play_rules import PlayRules
    from .rules import AnyRules
    from .settings import Settings
    from .text.notation import Notation


class ModeParts(NamedTuple):
    """What a mode implements besides its rules, which are all that `verify` imports."""

    generator: type[AnyGenerator]
    analyser: type[AnyAnalyser]
    editor: Editor[Any]
    notation: Notation[Any]
    play: PlayRules[Any, Any, Any]


@dataclass(frozen=True, eq=False)
class Mode:
    """What menus and flags need to know. The rest brings numpy with it, so it is imported when first used."""

    name: str
    label: str
    summary: str
    settings: type[Settings]
    presets: Mapping[str, Json]  # easiest first
    import_rules: Callable[[], Mapping[str, AnyRules]]  # both are in its family's `__init__.py`, and go by mode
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
