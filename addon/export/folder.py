"""The output folder. Each sidecar vouches for its room's files, so shards share no ledger and need no lock."""

from __future__ import annotations

import hashlib
import json
import shutil
from collections.abc import Collection, Iterable
from contextlib import suppress
from pathlib import Path

from ...solver_core.errors import FileError
from ...solver_core.files import replacing
from ...solver_core.puzzle import EXPORT
from .names import SHEET
from .request import FORMATS, Item, Request, Result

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
    with suppress(OSError, ValueError, LookupError, TypeError, RecursionError):
        [entry] = json.loads(sidecar.read_bytes())["puzzles"]
        record = entry[EXPORT]
        same = record["stamp"] == item.stamp and entry["board"] == item.puzzle.entry["board"]
        if same and record["files"] == {path.name: checksum(path) for path in others}:
            return Result("unchanged", item.puzzle.id, tuple(map(str, record["problems"])))
    return None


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
