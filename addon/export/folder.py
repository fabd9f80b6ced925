"""The output folder. An export replaces only files that it can show to be its own, and needs no lock.

The sidecar of a room or level holds the checksums of its other files, and of itself. The checksums of files that the
whole folder shares, such as run-time scripts, are in one hidden file.
"""

import hashlib
import json
import os
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ...solver_core.errors import FileError
from ...solver_core.fields import Json
from ...solver_core.files import check_replaceable, keep_copy, make_folder, replacing, same_file
from ...solver_core.packs.puzzle import EXPORT
from ..settings.output import FORMATS
from .names import SHEET
from .request import Request, Result

EXPORTED_SUFFIXES = {f".{suffix}" for suffix in (*FORMATS, "png", "json")}
SHARED_CHECKSUMS = ".puzzle-rooms-checksums"
BLANK_CHECKSUM = "0" * 64


class SharedFile(NamedTuple):
    """A file that belongs to the whole folder."""

    content: bytes
    editable: bool = False  # a project's file, which stays once the user has changed it


def files_of(request: Request, stem: str) -> list[Path]:
    return [request.folder / f"{stem}.{suffix}" for suffix in request.output.suffixes]


def check_inputs_survive(request: Request, stems: Iterable[str]) -> None:
    """A pack of one puzzle may become its own sidecar, which loses nothing."""
    for path in (path for stem in stems for path in files_of(request, stem)):
        if _is_input(request, path) and not _is_own_sidecar(request, path):
            raise FileError(f"{path}: an exported file would replace it; choose another folder")


def file_record(request: Request, stem: str, stamp: str, made: Sequence[Path], problems: Sequence[str]) -> Json:
    """The keys by which a sidecar's `export` vouches for the files `made`. `publish` fills in `checksum`."""
    files = {path.name: _checksum_of_file(path) for path in made}
    # The model of another format, for example, stays known, so that a later export may replace it.
    earlier = {
        name: checksum
        for name, checksum in _vouched(request.folder / f"{stem}.json").items()
        if name not in files and (request.folder / name).is_file()
    }
    record: Json = {"stamp": stamp, "checksum": BLANK_CHECKSUM, "files": files, "problems": list(problems)}
    return record | ({"earlier_files": earlier} if earlier else {})


def publish(request: Request, made: Sequence[Path], sidecar: Path) -> tuple[str, ...]:
    """Copies a room's or level's files into the folder. Returns a note for each file that was in the way."""
    text = sidecar.read_bytes()
    sidecar.write_bytes(text.replace(_checksum_entry(BLANK_CHECKSUM), _checksum_entry(_checksum(text))))
    old_sidecar = request.folder / sidecar.name
    vouched = _vouched(old_sidecar)
    if _is_untouched(old_sidecar) or _is_own_sidecar(request, old_sidecar):
        vouched[sidecar.name] = _checksum_of_file(old_sidecar)
    files = {request.folder / path.name: path for path in (*made, sidecar)}  # the sidecar last, once all is there
    for path in files:
        check_replaceable(path)
    return tuple(note for path, new in files.items() for note in _write(path, new.read_bytes(), vouched.get(path.name)))


def publish_shared(request: Request, files: Mapping[str, SharedFile]) -> list[Result]:
    """Writes files by their paths inside the folder, with / between the parts. Returns notes."""
    index = request.folder / SHARED_CHECKSUMS
    known = _read_json(index)
    written = {}
    notes = []
    for name, file in files.items():
        path = request.folder / name
        checksum = _checksum(file.content)
        make_folder(path.parent)
        if file.editable and _checksum_of_file(path) not in (None, checksum, known.get(name)):
            notes.append(f"{name} has changes of your own, and stays as it is")
        else:
            notes += _write(path, file.content, known.get(name))
            written[name] = checksum
    known = _read_json(index)  # another export may have added to it meanwhile
    if known | written != known:
        _replace(index, json.dumps(known | written, indent=1, sort_keys=True).encode())
    return [Result("note", note) for note in notes]


def unchanged(request: Request, stem: str, stamp: str, name: str) -> Result | None:
    """What the earlier run found for the room or level `name`, if its files are still the right ones."""
    sidecar = request.folder / f"{stem}.json"
    record = _record(sidecar)
    if record.get("stamp") != stamp or not _is_untouched(sidecar):
        return None
    if any(_checksum_of_file(request.folder / file) != checksum for file, checksum in record["files"].items()):
        return None
    return Result("unchanged", name, tuple(record["problems"]))


def has_preview(request: Request, stem: str) -> bool:
    picture = request.folder / f"{stem}.png"
    return picture.is_file() and picture.name in _vouched(picture.with_suffix(".json"))


def sweep(request: Request, stems: Collection[str]) -> None:
    """Removes the scratch files that a killed run left of these rooms."""
    for path in request.folder.glob(".*.*.*.tmp"):
        if path.name[1:].rsplit(".", 3)[0] in stems:
            with suppress(OSError):
                path.unlink()


def leftovers(request: Request, stems: Collection[str]) -> list[str]:
    """Files of the kinds that export writes, which this source and these options no longer give.

    A game's folder also holds the user's own models, pictures and data, so there a sidecar must know the file.
    """
    suffixes = set() if (request.folder / "project.godot").exists() else EXPORTED_SUFFIXES
    expected = {path.name for stem in stems for path in files_of(request, stem)}
    shared = _read_json(request.folder / SHARED_CHECKSUMS)
    texture_prefixes = tuple(f"{stem}_" for stem in stems)

    def is_left_over(path: Path) -> bool:
        if path.name in expected or not path.is_file() or _is_input(request, path):
            return False
        if path.name.startswith(f"{SHEET}."):
            return path.suffix == ".png" and not request.output.contact_sheet
        if path.name.startswith(texture_prefixes) and path.with_suffix(".png.import").exists():
            return False  # Godot has extracted it from a model
        sidecar = path.with_suffix(".json")
        if sidecar.name in expected and path.name in _vouched(sidecar, ("files",)):
            return False
        known = _vouched(sidecar)
        return path.name not in shared and (
            path.suffix in suffixes or path.name in known or bool(path == sidecar and known)
        )

    return sorted(path.name for path in request.folder.iterdir() if is_left_over(path))


def _write(path: Path, content: bytes, own_checksum: object) -> list[str]:
    """A file in the way is replaced if it has `own_checksum`, and otherwise kept under another name first."""
    found = _checksum_of_file(path)
    notes = []
    if found == _checksum(content):
        return []
    if found not in (None, own_checksum):
        notes.append(f"{path.name} was not as an export left it, and is kept as {keep_copy(path).name}")
    _replace(path, content)
    return notes


def _replace(path: Path, content: bytes, tries: int = 3) -> None:
    """No engine imports the scratch name. An export that starts meanwhile may sweep it away, hence the tries."""
    try:
        with replacing(path, path.with_name(f".{path.name}.{os.urandom(4).hex()}.tmp")) as scratch:
            scratch.write_bytes(content)
    except FileError:
        if tries == 1:
            raise
        _replace(path, content, tries - 1)


def _is_input(request: Request, path: Path) -> bool:
    return any(same_file(path, each) for each in request.inputs)


def _is_own_sidecar(request: Request, path: Path) -> bool:
    alone = request.pack is not None and len(request.pack.puzzles) == 1 and request.source.suffix == ".json"
    return alone and same_file(path, request.source)


def _is_untouched(sidecar: Path) -> bool:
    """A sidecar's checksum is that of its own text with zeros in the checksum's place."""
    stated = _record(sidecar).get("checksum")
    if not isinstance(stated, str):
        return False
    return stated == _checksum(sidecar.read_bytes().replace(_checksum_entry(stated), _checksum_entry(BLANK_CHECKSUM)))


def _checksum_entry(checksum: str) -> bytes:
    return f'"checksum": {json.dumps(checksum)}'.encode()


def _checksum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _checksum_of_file(path: Path) -> str | None:
    """None if there is no such file."""
    try:
        return _checksum(path.read_bytes()) if path.is_file() else None
    except OSError as error:
        raise FileError(f"cannot read {path}: {error.strerror}") from None


def _read_json(path: Path) -> Json:
    """Empty unless the file holds a JSON object."""
    try:
        return dict(json.loads(path.read_bytes())) if path.is_file() else {}
    except (OSError, ValueError, TypeError, RecursionError):
        return {}


def _record(sidecar: Path) -> Json:
    """The `export` of a level's sidecar, or of the puzzle in a room's. Empty if the file is no sidecar."""
    document = _read_json(sidecar)
    try:
        return dict(document.get(EXPORT) or document["puzzles"][0][EXPORT])
    except (ValueError, LookupError, TypeError):
        return {}


def _vouched(sidecar: Path, keys: Iterable[str] = ("earlier_files", "files")) -> Json:
    """The checksums that a sidecar holds, by file name."""
    tables = map(_record(sidecar).get, keys)
    return {name: checksum for table in tables if isinstance(table, dict) for name, checksum in table.items()}
