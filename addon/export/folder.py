"""The output folder. Each sidecar vouches for its room's files, so shards share no ledger and need no lock."""

import filecmp
import hashlib
import json
import shutil
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path

from ...solver_core.errors import FileError
from ...solver_core.fields import Json
from ...solver_core.files import replacing
from ...solver_core.packs.puzzle import EXPORT
from ..options.output import FORMATS
from ..rooms.scene_index import ROLE
from .names import SHEET
from .request import Item, Request, Result

OURS = {f".{suffix}" for suffix in (*FORMATS, "png", "json")}


def files_of(request: Request, stem: str) -> list[Path]:
    return [request.folder / f"{stem}.{suffix}" for suffix in request.output.suffixes]


def checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def check_inputs_survive(request: Request, items: Iterable[Item]) -> None:
    """A pack of one puzzle may become its own sidecar, which loses nothing."""
    alone = request.pack and len(request.pack.puzzles) == 1 and request.source.suffix == ".json"
    inputs = [path for path in request.inputs if not (alone and path == request.source)]
    for path in (path for item in items for path in files_of(request, item.stem)):
        if path.exists() and any(map(path.samefile, inputs)):
            raise FileError(f"{path}: an exported file would replace it; choose another folder")


def publish(made: Path, path: Path) -> None:
    with replacing(path, _partial(path)) as scratch:
        scratch.unlink(missing_ok=True)  # it could be a link to somewhere else
        shutil.copyfile(made, scratch)


def set_aside(request: Request, made: Sequence[Path]) -> Iterator[str]:
    """Renames the user's own files that have the names of these, the last of which is the sidecar. Says what it did."""
    vouched = _vouched(request.folder / made[-1].name)
    for new in made:
        path = request.folder / new.name
        if path.is_file() and not _is_ours(path, vouched) and not filecmp.cmp(path, new, shallow=False):
            if path.suffix == ".json" and request.source.exists() and path.samefile(request.source):
                continue
            names = (path.with_name(f"{path.name}.bak{number or ''}") for number in count())
            path.rename(backup := next(name for name in names if not name.exists()))
            yield f"{path.name} was not as an export left it, and is kept as {backup.name}"


def _is_ours(path: Path, vouched: Json | None) -> bool:
    """Of all that export writes, only a .blend is a file that someone may have gone on working in."""
    if vouched is not None and path.suffix != ".blend" and (path.name in vouched or path.suffix == ".json"):
        return True
    if path.suffix in (".glb", ".fbx"):  # a killed run leaves one without its sidecar
        return ROLE.encode() in path.read_bytes()
    return vouched is not None and vouched.get(path.name) == checksum(path)


def _record(sidecar: Path) -> tuple[Json, Json]:
    """Its entry and that entry's record of the export; both empty if it is no sidecar."""
    try:
        [entry] = json.loads(sidecar.read_bytes())["puzzles"]
        return entry, dict(entry[EXPORT])
    except (OSError, ValueError, LookupError, TypeError, RecursionError):
        return {}, {}


def _vouched(sidecar: Path) -> Json | None:
    """The checksums of its room's other files, by name; None if it is no sidecar."""
    files = _record(sidecar)[1].get("files")
    return files if isinstance(files, dict) else None


def _partial(path: Path) -> Path:
    """No engine imports such a name, and the next run knows what a killed one left."""
    return path.with_name(f".{path.name}.tmp")


def sweep(request: Request, stems: Collection[str]) -> None:
    """Removes what a killed run left of these rooms. Other rooms may be another shard's work in hand."""
    for path in request.folder.glob(".*.tmp"):
        name = Path(path.stem[1:])
        if name.stem in stems and name.suffix in OURS:
            with suppress(OSError):
                path.unlink()


def unchanged(request: Request, item: Item) -> Result | None:
    """What the earlier run found, if its files are still the right ones."""
    *others, sidecar = files_of(request, item.stem)
    entry, record = _record(sidecar)
    with suppress(OSError, LookupError, TypeError):
        same = record["stamp"] == item.stamp and entry["board"] == item.puzzle.entry["board"]
        if same and record["files"] == {path.name: checksum(path) for path in others}:
            return Result("unchanged", item.puzzle.id, tuple(map(str, record["problems"])))
    return None


def has_preview(request: Request, stem: str) -> bool:
    picture = request.folder / f"{stem}.png"
    return picture.is_file() and picture.name in (_vouched(picture.with_suffix(".json")) or ())


def leftovers(request: Request, stems: Iterable[str]) -> list[str]:
    """Files of the kinds that export writes, which this source and these options no longer give."""
    expected = {path.name for stem in stems for path in files_of(request, stem)}
    inputs = request.inputs
    return sorted(
        path.name
        for path in request.folder.iterdir()
        if path.suffix in OURS and path.name not in expected and path.is_file()
        if not (request.output.contact_sheet and path.name.startswith(f"{SHEET}."))
        and not any(map(path.samefile, inputs))
    )
