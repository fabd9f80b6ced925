"""Re-rolls that are not saved yet. They are kept in a file, because Blender does not ask about them on quitting."""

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
from ..window.preferences import ADDON


def store(source: PackSource, entries: Mapping[int, Entry]) -> None:
    """Keeps these entries, by their index in the pack, as its only draft. Without entries, the draft is removed."""
    outdated = _paths_of(source)
    with suppress(PuzzleError, OSError):  # a folder that cannot be written must not stop the work itself
        if entries:
            path = outdated.pop(0)
            make_folder(path.parent)
            Pack([entry.puzzle for entry in entries.values()], {"indices": list(entries)}).write(path)
        for path in outdated:
            path.unlink(missing_ok=True)


def recover(source: PackSource) -> dict[int, Entry]:
    """Returns the entries of the pack's draft by their index, or none if it has no draft."""
    for path in _paths_of(source):
        with suppress(PuzzleError):
            draft = Pack.read(path)
            return {index: Entry.of(puzzle.id, puzzle) for index, puzzle in zip(draft.notes["indices"], draft.puzzles)}
    return {}


def _paths_of(source: PackSource) -> list[Path]:
    """Returns where the draft of this file, with this content, may be. The first place is the one to write to."""
    name = hashlib.sha256(os.fsencode(source.path.resolve()) + source.digest).hexdigest()[:24]
    # Version 0.2 kept drafts here, and so does a package that a script registered, which has no user folder.
    folders = [Path(bpy.utils.user_resource("CONFIG"), "puzzle_rooms_drafts")]
    if ADDON.startswith("bl_ext."):
        folders.insert(0, Path(bpy.utils.extension_path_user(ADDON, path="drafts")))
    return [folder / f"{name}.json" for folder in folders]
