"""The artist's words, which a game shows to its player. A puzzle's `words` are its room's, and a pack's its level's.

Packs of earlier releases may hold a note of the user's own under that key. So what is no text under a known name is
kept and remarked on, but never refused.
"""

import re
from collections.abc import Mapping

from ..errors import InputError
from ..fields import Json
from ..labels import joined
from .puzzle import Puzzle

WORDS = "words"
ROOM_WORDS = {
    "title": "The room's name in the game",
    "objective": "What the player must do, in place of the mode's own sentence",
    "entering": "A line that is shown when the player enters the room",
    "solving": "A line that is shown when the room is solved",
}
LEVEL_WORDS = {
    "title": "The name of the level, on the game's title screen",
    "opening": "What the player reads at the start",
    "ending": "What the player reads at the finish",
}
Words = dict[str, str]


def words_in(holder: Json, names: Mapping[str, str]) -> Words:
    """Returns the words with these names that a puzzle's entry or a pack's notes hold, without the empty ones."""
    stored = holder.get(WORDS)
    if not isinstance(stored, dict):
        return {}
    texts = {name: stored[name] for name in names if isinstance(stored.get(name), str)}
    # JSON can hold half a surrogate pair, which no file or panel can.
    return {name: text.strip().encode(errors="replace").decode() for name, text in texts.items() if text.strip()}


def with_words(holder: Json, changes: Words) -> Json:
    """Returns a puzzle's entry or a pack's notes with these words changed. An empty text removes one."""
    stored = holder.get(WORDS) or {}
    if not isinstance(stored, dict):
        raise InputError(f"its pack has a note of your own called {WORDS}; rename that first")
    words = stored | {name: text.strip() for name, text in changes.items()}
    words = {name: text for name, text in words.items() if text != ""}
    if words:
        return holder | {WORDS: words}
    return {key: value for key, value in holder.items() if key != WORDS}


def remarks_on_words(holder: Json, names: Mapping[str, str]) -> list[str]:
    """Says which of the stored words no game will show, since they may be misspelt."""
    stored = holder.get(WORDS) or {}
    if isinstance(stored, dict):
        unused = [f"{WORDS}.{key}" for key, text in stored.items() if key not in names or not isinstance(text, str)]
    else:
        unused = [WORDS]
    return [f"{key} is not shown; {WORDS} holds texts called {joined(names)}" for key in unused]


def room_words(puzzle: Puzzle) -> Words:
    """Returns a room's words, which always have a title."""
    return {"title": default_room_title(puzzle)} | words_in(puzzle.entry, ROOM_WORDS)


def default_room_title(puzzle: Puzzle) -> str:
    """Returns the id if it was written for people, as `The Vault` is, and otherwise the name of the mode."""
    name = puzzle.id
    is_prose = name[:1].isalpha() and not name[0].islower() and not re.search(r"_|[^\d\s]\d", name)
    return name if is_prose and name.isprintable() else puzzle.mode.label


def title_from(name: str) -> str:
    """Makes a title of the name of a file or a level: `sunken_vault` gives `Sunken Vault`."""
    words = re.findall(r"[^\s_-]+", name.encode(errors="replace").decode())
    return " ".join(word[0].upper() + word[1:] for word in words) or "Puzzle Rooms"
