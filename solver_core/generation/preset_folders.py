"""Where a user's presets lie. The extension and the command line each write to their own folder, and read all."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

FOLDER_VARIABLE = "PUZZLE_ROOMS_PRESETS"
# The variable that names the system's folder for settings, its usual place, and Blender's folder in it.
SYSTEMS = {
    "win32": ("APPDATA", "~/AppData/Roaming", "Blender Foundation/Blender"),
    "darwin": ("", "~/Library/Application Support", "Blender"),
}
SETTINGS_VARIABLE, USUAL_SETTINGS, BLENDER = SYSTEMS.get(sys.platform, ("XDG_CONFIG_HOME", "~/.config", "blender"))
IN_A_PROFILE = "extensions/.user/*/puzzle_rooms/presets"

_of_the_extension: list[Path] = []


@contextmanager
def saving_in(folder: Path) -> Iterator[None]:
    """Saves presets in this folder while the block lasts. An extension may write only to its own user folder."""
    _of_the_extension.append(folder)
    try:
        yield
    finally:
        _of_the_extension.pop()


def preset_folders() -> list[Path]:
    """Lists the folders that hold presets. The first is the one to save in."""
    if chosen := os.environ.get(FOLDER_VARIABLE):
        return [Path(chosen)]
    # Unlike Path's, this expanduser does not fail for a farm's user who has no home.
    settings = Path(os.environ.get(SETTINGS_VARIABLE) or os.path.expanduser(USUAL_SETTINGS))  # noqa: PTH111
    in_blenders = found_in(settings / BLENDER, f"*/{IN_A_PROFILE}")
    if profile := os.environ.get("BLENDER_USER_RESOURCES"):
        in_blenders += found_in(Path(profile), IN_A_PROFILE)
    return list(dict.fromkeys([*_of_the_extension, settings / "puzzle-rooms" / "presets", *in_blenders]))


def found_in(folder: Path, pattern: str) -> list[Path]:
    """Lists the paths in a folder that match the pattern, or none if the folder cannot be read."""
    try:
        return sorted(folder.glob(pattern))
    except OSError:
        return []
