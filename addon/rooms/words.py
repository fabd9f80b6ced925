"""The artist's words in a scene. A room's are in its pack, and a level's are on its root."""

import json
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace

from ...solver_core.errors import about
from ...solver_core.fields import Json
from ...solver_core.packs.words import LEVEL_WORDS, WORDS, Words, title_from, with_words, words_in
from .level import Level, level_of
from .room import Room
from .scene_index import SceneIndex

STORED_WORDS = "puzzle_words"  # on the root of a level, as JSON
GIVEN_NAME = re.compile(r"(Level|.*-level)(\.\d+)?")  # as the add-on names a level


def set_room_words(room: Room, changes: Words) -> None:
    """Changes a room's words, which protects the room and leaves its proof as it was."""
    room.check_editable()
    puzzle = room.puzzle
    with about(room.root.name):
        entry = with_words(puzzle.entry, changes)
    if entry == puzzle.entry:
        return
    before = room.metadata
    was_proven = room.is_proven
    room.store(replace(puzzle, entry=entry), room.pack.notes)
    room.set_metadata(protected=before.protected or "it was given words")
    if not was_proven:
        room.set_metadata(proven=before.proven)


def level_words(level: Level | None, notes: Iterable[Json]) -> Words:
    """Returns the words on a level's root. Until it has any, they come from the `notes` of its rooms' packs."""
    if level and STORED_WORDS in level.root:
        with suppress(ValueError, TypeError, RecursionError):
            return words_in({WORDS: json.loads(level.root[STORED_WORDS])}, LEVEL_WORDS)
    return next(filter(None, (words_in(each, LEVEL_WORDS) for each in notes)), {})


def words_of_level(level: Level, scene_index: SceneIndex) -> Words:
    """Returns the words of a level in a scene."""
    return level_words(level, (room.pack.notes for room in level.rooms(scene_index) if room in scene_index.puzzles))


def set_level_words(level: Level, changes: Words, scene_index: SceneIndex) -> None:
    """Changes some of a level's words."""
    level.check_editable()
    words = words_in({WORDS: words_of_level(level, scene_index) | changes}, LEVEL_WORDS)
    level.root[STORED_WORDS] = json.dumps(words, ensure_ascii=False)


def default_level_title(name: str, file_stem: str) -> str:
    """Makes a title of a level's name, or of its file's if the artist has not named it."""
    return title_from(file_stem if GIVEN_NAME.fullmatch(name) else name)


def with_level_words(notes: Json, rooms: Sequence[Room]) -> Json:
    """Returns the notes for a pack of these rooms, with the words of their level if they stand in just one."""
    levels = {level for room in rooms if (level := level_of(room.root))}
    if len(levels) != 1:
        return notes
    [level] = levels
    if STORED_WORDS not in level.root:
        return notes
    return with_words(notes, dict.fromkeys(LEVEL_WORDS, "") | level_words(level, ()))
