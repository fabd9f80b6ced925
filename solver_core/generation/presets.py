"""A user's own presets: one file each, which the add-on and the command line both find."""

import json
import re
import unicodedata
from collections.abc import Mapping, Sequence
from pathlib import Path

from .. import fields
from ..errors import FileError, InputError, about
from ..fields import Json
from ..files import make_folder, replacing
from ..interface.mode import Mode
from ..interface.settings import Settings
from .preset_folders import found_in, preset_folders

SIZES = {"width", "height", "depth", "shape", "states", "switches"}
_NAME = re.compile(r"\w{1,40}")


def standard_name(name: str) -> str:
    """Returns the form in which names are compared, where letter case and a space or dash for `_` do not count."""
    return re.sub(r"[\s-]", "_", unicodedata.normalize("NFC", name).strip().lower())


def own_presets(mode: Mode) -> dict[str, Path]:
    """Returns the file of each of the user's presets. Of several files with one name, the one saved last counts."""
    return {name: max(paths, key=_saved_at) for name, paths in sorted(_files_by_name(mode, preset_folders()).items())}


def _files_by_name(mode: Mode, folders: Sequence[Path]) -> dict[str, list[Path]]:
    files: dict[str, list[Path]] = {}
    for path in (path for folder in folders for path in found_in(folder, f"{mode.name}.*.json")):
        name = standard_name(path.stem.partition(".")[2])
        if _NAME.fullmatch(name) and name not in mode.presets:
            files.setdefault(name, []).append(path)
    return files


def _saved_at(path: Path) -> float:
    try:
        return path.stat().st_mtime
    except OSError:
        return 0


def shared_presets(modes: Sequence[Mode]) -> list[str]:
    """Names the presets, built in or the user's own, that every one of the modes has."""
    first, *others = ([*mode.presets, *own_presets(mode)] for mode in modes)
    return [name for name in first if all(name in names for names in others)]


def preset_values(mode: Mode, name: str) -> Json:
    """Returns the values of a built-in preset, or of one of the user's."""
    name = standard_name(fields.text(name, "preset"))
    if name in mode.presets:
        return mode.presets[name]
    own = own_presets(mode)
    path = own[name if name in own else fields.choice(name, "preset", [*mode.presets, *own])]
    with about(f"the preset {path}"):
        try:
            values = fields.record(json.loads(path.read_bytes()), "it")
        except (OSError, ValueError, RecursionError) as error:
            raise FileError(f"cannot read it: {error}") from None
        mode.settings.read(values)  # so that a wrong value is told with the file's name
    return values


def read_settings(
    mode: Mode, values: Mapping[str, object], preset: str | None = None, ramp: bool = False
) -> tuple[Settings, list[str]]:
    """Reads `values` on top of a preset, and returns the clamped settings with a note for each change."""
    base = preset_values(mode, preset) if preset else {}
    window = mode.settings().window.moved_to(0, 0).keys()
    is_resized = any(str(values[name]) != str(base.get(name)) for name in SIZES & values.keys())
    has_window = any(map(base.get, window))  # without one, the stars are all that says how hard the preset is
    if window & values.keys() or (has_window and (is_resized or ramp)):  # the preset's stars may then not hold
        base = {name: value for name, value in base.items() if name != "stars"}
    if window & values.keys():  # a typed window replaces the preset's, whose target would override it
        base = {name: value for name, value in base.items() if name not in window}
    elif ramp:  # it climbs to the preset's exact target
        _, highest, target = window
        base = base | {highest: base.get(target) or base.get(highest, 0), target: 0}
    return mode.settings.read(mode.settings.over_preset(base, values))


def save_preset(mode: Mode, name: str, settings: Settings) -> Path:
    """Saves the settings as a preset of the user's, replacing any of that name."""
    name = standard_name(name)
    if not _NAME.fullmatch(name):
        raise InputError(f"a preset's name has 1 to 40 letters, digits, spaces, dashes or underscores, not {name!r}")
    if name in mode.presets:
        raise InputError(f"{name} is a built-in preset of {mode.label}; choose another name")
    folder = preset_folders()[0]
    # With the mode in front, no name is one that Windows reserves.
    path, *_ = _files_by_name(mode, [folder]).get(name, [folder / f"{mode.name}.{name}.json"])
    make_folder(folder)
    with replacing(path) as scratch:
        scratch.write_text(json.dumps(settings.to_json(), indent=1) + "\n", "utf-8")
    return path


def delete_preset(mode: Mode, name: str) -> None:
    """Deletes a preset from every folder, since an earlier one of that name would otherwise come back."""
    paths = _files_by_name(mode, preset_folders()).get(standard_name(name))
    if paths is None:
        raise InputError(f"you have no {mode.label} preset called {name!r}")
    for path in paths:
        try:
            path.unlink(missing_ok=True)
        except OSError as error:
            raise FileError(f"cannot delete {path}: {error.strerror}") from None
