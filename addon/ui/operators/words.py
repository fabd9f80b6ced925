"""The operators that edit the words which a game shows for a room and for a level."""

from collections.abc import Mapping
from contextlib import suppress
from typing import ClassVar

from bpy.props import StringProperty
from bpy.types import Context, Event

from ....solver_core.errors import PuzzleError
from ....solver_core.packs.words import LEVEL_WORDS, ROOM_WORDS, Words, words_in
from ...rooms.scene_index import SceneIndex
from ...rooms.words import set_level_words, set_room_words, words_of_level
from .base import BaseOperator, OperatorResult, current_room
from .levels import current_level

DIALOG_WIDTH = 560
LABEL_SHARE = 0.15


def _text_properties(names: Mapping[str, str]) -> dict[str, object]:
    return {
        name: StringProperty(name=name.title(), description=description, options={"SKIP_SAVE"})
        for name, description in names.items()
    }


class EditsWords(BaseOperator):
    """Shows the stored words in a dialog. A script changes only those that it passes."""

    names: ClassVar[Mapping[str, str]]

    def stored(self, context: Context) -> Words:
        raise NotImplementedError

    def invoke(self, context: Context, event: Event) -> OperatorResult:
        with suppress(PuzzleError):  # execute reports it
            for name, text in self.stored(context).items():
                setattr(self, name, text)
            return set(context.window_manager.invoke_props_dialog(self, width=DIALOG_WIDTH))
        return self.execute(context)

    def draw(self, context: Context) -> None:
        for name, description in self.names.items():
            row = self.layout.split(factor=LABEL_SHARE)
            row.label(text=name.title())
            row.prop(self, name, text="", placeholder=description)

    def changes(self) -> Words:
        return {name: getattr(self, name) for name in self.names if self.properties.is_property_set(name)}


class PUZZLE_ROOMS_OT_set_room_words(EditsWords):
    """Write this room's title and objective, and what the player reads on entering and on solving it"""

    bl_idname = "puzzle_rooms.set_room_words"
    bl_label = "Room's Words"
    __annotations__ = _text_properties(ROOM_WORDS)
    needs_room = True
    names = ROOM_WORDS

    def stored(self, context: Context) -> Words:
        return words_in(current_room(context).puzzle.entry, ROOM_WORDS)

    def act(self, context: Context) -> None:
        set_room_words(current_room(context), self.changes())


class PUZZLE_ROOMS_OT_set_level_words(EditsWords):
    """Write this level's title, and what the player reads at its start and at its finish"""

    bl_idname = "puzzle_rooms.set_level_words"
    bl_label = "Level's Words"
    __annotations__ = _text_properties(LEVEL_WORDS)
    names = LEVEL_WORDS

    def stored(self, context: Context) -> Words:
        return words_of_level(current_level(context), SceneIndex(context.scene))

    def act(self, context: Context) -> None:
        set_level_words(current_level(context), self.changes(), SceneIndex(context.scene))
