"""Re-rolls that are not saved yet, kept in Blender's profile, because Blender does not ask about them on quitting."""

import hashlib
import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

import bpy

from ...solver_core.errors import PuzzleError
from ...solver_core.files import make_folder
from ...solver_core.packs.listing import Entry, PackSource
from ...solver_core.packs.pack import Pack


def store(source: PackSource, entries: Mapping[int, Entry]) -> None:
    """By their index in the pack. With none, the draft goes."""
    path = _path_of(source)
    with suppress(PuzzleError, OSError):  # a profile that cannot be written must not stop the work itself
        if entries:
            make_folder(path.parent)
            Pack([entry.puzzle for entry in entries.values()], {"indices": list(entries)}).write(path)
        else:
            path.unlink(missing_ok=True)


def recover(source: PackSource) -> dict[int, Entry]:
    try:
        draft = Pack.read(_path_of(source))
    except PuzzleError:
        return {}
    return {index: Entry.of(puzzle.id, puzzle) for index, puzzle in zip(draft.notes["indices"], draft.puzzles)}


def _path_of(source: PackSource) -> Path:
    """A draft fits only the file that it was made from, as that was then."""
    name = hashlib.sha256(os.fsencode(source.path.resolve()) + source.digest).hexdigest()[:24]
    return Path(bpy.utils.user_resource("CONFIG"), "puzzle_rooms_drafts", f"{name}.json")
