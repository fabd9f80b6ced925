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
from ...solver_core.files import check_folder_writable, check_replaceable, keep_copy, make_folder, replacing, same_file
from ...solver_core.packs.puzzle import EXPORT
from ..settings.output import FORMATS
from .names import SHEET
from .request import ExportRequest, Result

EXPORTED_SUFFIXES = {f".{suffix}" for suffix in (*FORMATS, "png", "json")}
SHARED_CHECKSUMS = ".puzzle-rooms-checksums"
BLANK_CHECKSUM = "0" * 64


class SharedFile(NamedTuple):
    """A file that belongs to the whole folder."""

    content: bytes
    editable: bool = False  # a project's file, which stays once the user has changed it


def files_of(request: ExportRequest, stem: str) -> list[Path]:
    """The files that these options give a room or a level. The sidecar is last."""
    return [request.folder / f"{stem}.{suffix}" for suffix in request.output.suffixes]


def has_files(request: ExportRequest, stem: str) -> bool:
    """Whether the folder holds what an engine needs of a room or a level."""
    return all(path.is_file() for path in files_of(request, stem) if path.suffix != ".png")


def prepare(request: ExportRequest, stems: Collection[str], shared: Mapping[str, SharedFile]) -> None:
    """Makes the folder ready for these rooms, levels and shared files, or raises with no file changed."""
    _check_inputs_survive(request, stems)
    make_folder(request.folder)
    check_folder_writable(request.folder)
    known = _read_json(request.folder / SHARED_CHECKSUMS)
    to_write = [name for name, file in shared.items() if _must_write(request.folder / name, file, known.get(name))]
    if to_write:
        for name in (*to_write, SHARED_CHECKSUMS):
            _check_way_is_clear(request.folder / name)
    if request.output.target.textures_folder and request.output.model_format == "fbx":
        _check_way_is_clear(request.folder / request.output.target.textures_folder / "any texture")
    _sweep(request, stems)


def _check_inputs_survive(request: ExportRequest, stems: Iterable[str]) -> None:
    """Raises if an exported file would replace an input. A pack of one puzzle may become its own sidecar."""
    for stem in stems:
        for path in files_of(request, stem):
            if _is_input(request, path) and not _is_own_sidecar(request, path):
                raise FileError(f"{path}: an exported file would replace it; choose another folder")


def _check_way_is_clear(path: Path) -> None:
    """Raises unless the file can be written, once any missing folders above it are made."""
    nearest = next(parent for parent in path.parents if os.path.lexists(parent))
    if not nearest.is_dir():
        raise FileError(f"{nearest} is in the way of a folder that the export needs; move it, or choose another folder")
    if nearest == path.parent:
        check_replaceable(path)
    check_folder_writable(nearest)


def _sweep(request: ExportRequest, stems: Collection[str]) -> None:
    """Removes the scratch files that a killed run left of these rooms."""
    for path in request.folder.glob(".*.*.*.tmp"):
        if path.name[1:].rsplit(".", 3)[0] in stems:
            with suppress(OSError):
                path.unlink()


def file_record(
    request: ExportRequest, stem: str, stamp: str, made: Mapping[str, Path], problems: Sequence[str]
) -> Json:
    """The keys by which a sidecar's `export` vouches for the files `made`. `publish` fills in `checksum`."""
    files = {name: _checksum_of_file(path) for name, path in made.items()}
    record: Json = {"stamp": stamp, "checksum": BLANK_CHECKSUM, "files": files, "problems": list(problems)}
    # The model of another format, for example, stays known, so that a later export may replace it.
    earlier = {
        name: checksum
        for name, checksum in _vouched(request.folder / f"{stem}.json").items()
        if name not in files and (request.folder / name).is_file()
    }
    if earlier:
        record["earlier_files"] = earlier
    return record


def publish(request: ExportRequest, made: Mapping[str, Path], sidecar: Path) -> list[str]:
    """Copies a room's or level's files to these paths in the folder. Returns a note for each that was in the way."""
    text = sidecar.read_bytes()
    sidecar.write_bytes(text.replace(_checksum_entry(BLANK_CHECKSUM), _checksum_entry(_checksum(text))))
    old_sidecar = request.folder / sidecar.name
    vouched = _vouched(old_sidecar)
    if _is_untouched(old_sidecar) or _is_own_sidecar(request, old_sidecar):
        vouched[sidecar.name] = _checksum_of_file(old_sidecar)
    files = {**made, sidecar.name: sidecar}  # the sidecar last, once all is there
    for name in files:
        _check_way_is_clear(request.folder / name)
    notes = []
    for name, new in files.items():
        notes += _write(request.folder / name, new.read_bytes(), vouched.get(name))
    return notes


def publish_shared(request: ExportRequest, files: Mapping[str, SharedFile]) -> list[Result]:
    """Writes files by their paths inside the folder, with / between the parts. Returns notes."""
    index = request.folder / SHARED_CHECKSUMS
    known = _read_json(index)
    written = {}
    notes = []
    for name, file in files.items():
        path = request.folder / name
        if _stays_as_edited(path, file, known.get(name)):
            notes.append(f"{name} has changes of your own, and stays as it is")
        else:
            notes += _write(path, file.content, known.get(name))
            written[name] = _checksum(file.content)
    known = _read_json(index)  # another export may have added to it meanwhile
    if known | written != known:
        _replace(index, json.dumps(known | written, indent=1, sort_keys=True).encode())
    return [Result("note", note) for note in notes]


def edited(request: ExportRequest, files: Mapping[str, SharedFile]) -> list[str]:
    """Names those of these shared files that the user has changed, and that an export leaves alone."""
    known = _read_json(request.folder / SHARED_CHECKSUMS)
    return [name for name, file in files.items() if _stays_as_edited(request.folder / name, file, known.get(name))]


def _stays_as_edited(path: Path, file: SharedFile, own_checksum: object) -> bool:
    return file.editable and _checksum_of_file(path) not in (None, _checksum(file.content), own_checksum)


def _must_write(path: Path, file: SharedFile, own_checksum: object) -> bool:
    return _checksum_of_file(path) != _checksum(file.content) and not _stays_as_edited(path, file, own_checksum)


def unchanged(request: ExportRequest, stem: str, stamp: str, name: str) -> Result | None:
    """What the earlier run found for the room or level `name`, if its files are still right and may stay."""
    sidecar = request.folder / f"{stem}.json"
    record = earlier_record(request, stem)
    if request.output.force or record.get("stamp") != stamp or not _is_untouched(sidecar):
        return None
    if any(_checksum_of_file(request.folder / file) != checksum for file, checksum in record["files"].items()):
        return None
    return Result("unchanged", name, tuple(record["problems"]))


def earlier_record(request: ExportRequest, stem: str) -> Json:
    """The `export` of the sidecar that the folder holds for a room or a level. It is empty if there is none."""
    return _record(request.folder / f"{stem}.json")


def has_preview(request: ExportRequest, stem: str) -> bool:
    """Whether the folder holds a picture that an export made of this room."""
    picture = request.folder / f"{stem}.png"
    return picture.is_file() and picture.name in _vouched(picture.with_suffix(".json"))


def leftovers(request: ExportRequest, stems: Collection[str]) -> list[str]:
    """Lists the files of the kinds that export writes, which this source and these options no longer give.

    A game's folder also holds the user's own models, pictures and data, so there a sidecar must know the file.
    """
    is_game = (request.folder / "project.godot").exists()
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
        return path.name not in shared and _seems_exported(path, by_suffix=not is_game)

    return sorted(path.name for path in request.folder.iterdir() if is_left_over(path))


def _seems_exported(path: Path, by_suffix: bool) -> bool:
    """Whether a file is a sidecar, is known to one, or with `by_suffix` is merely of a kind that export writes."""
    if by_suffix and path.suffix in EXPORTED_SUFFIXES:
        return True
    sidecar = path.with_suffix(".json")
    known = _vouched(sidecar)
    return bool(known) if path == sidecar else path.name in known


def _write(path: Path, content: bytes, own_checksum: object) -> list[str]:
    """Writes a file and returns notes. One in the way is kept under another name, unless it has `own_checksum`."""
    found = _checksum_of_file(path)
    notes = []
    if found and found == _checksum(content):
        return []
    if found not in (None, own_checksum):
        notes.append(f"{path.name} was not as an export left it, and is kept as {keep_copy(path).name}")
    make_folder(path.parent)
    _replace(path, content)
    return notes


def _replace(path: Path, content: bytes, tries: int = 3) -> None:
    """Replaces a file by way of a name that no engine imports. Another export may sweep that away, hence the tries."""
    try:
        with replacing(path, path.with_name(f".{path.name}.{os.urandom(4).hex()}.tmp")) as scratch:
            scratch.write_bytes(content)
    except FileError:
        if tries == 1:
            raise
        _replace(path, content, tries - 1)


def _is_input(request: ExportRequest, path: Path) -> bool:
    return any(same_file(path, each) for each in request.inputs)


def _is_own_sidecar(request: ExportRequest, path: Path) -> bool:
    alone = request.pack is not None and len(request.pack.puzzles) == 1 and request.source.suffix == ".json"
    return alone and same_file(path, request.source)


def _is_untouched(sidecar: Path) -> bool:
    """Whether a sidecar has the checksum that it states: that of its own text with zeros in the checksum's place."""
    stated = _record(sidecar).get("checksum")
    if not isinstance(stated, str):
        return False
    return stated == _checksum(sidecar.read_bytes().replace(_checksum_entry(stated), _checksum_entry(BLANK_CHECKSUM)))


def _checksum_entry(checksum: str) -> bytes:
    return f'"checksum": {json.dumps(checksum)}'.encode()


def _checksum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _checksum_of_file(path: Path) -> str | None:
    """The checksum of a file, or None if there is no such file."""
    try:
        return _checksum(path.read_bytes()) if path.is_file() else None
    except OSError as error:
        raise FileError(f"cannot read {path}: {error.strerror}") from None


def _read_json(path: Path) -> Json:
    """Reads the JSON object in a file. Any other file, or none, gives an empty one."""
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
