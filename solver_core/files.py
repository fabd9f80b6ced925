"""Files are replaced whole or not at all."""

import filecmp
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from .errors import FileError


def check_writable(path: Path) -> None:
    """Lets long work fail before it starts."""
    with _explained(path):
        if path.exists() and not path.is_file():
            raise FileError(f"cannot write {path}: it is {'a folder' if path.is_dir() else 'not an ordinary file'}")
        if not path.parent.is_dir():
            raise FileError(f"cannot write {path}: there is no folder {path.parent}")
        if not os.access(path.parent, os.W_OK) or (path.exists() and not os.access(path, os.W_OK)):
            raise FileError(f"cannot write {path}: it is read-only")


def make_folder(path: Path) -> None:
    with _explained(path):
        path.mkdir(parents=True, exist_ok=True)


@contextmanager
def replacing(path: Path, scratch: Path | None = None) -> Iterator[Path]:
    """A scratch path with the same suffix, which takes the place of `path` if the block ends well."""
    check_writable(path)
    scratch = scratch or path.with_name(f".{os.urandom(6).hex()}.tmp{path.suffix}")
    try:
        with _explained(path):
            yield scratch
            with scratch.open("rb+") as written:
                os.fsync(written.fileno())
            if path.exists():
                shutil.copymode(path, scratch)
            scratch.replace(path)
    finally:
        with suppress(OSError):
            scratch.unlink()


def keep_copy(path: Path) -> Path:
    """Copies a file to the first free one of `name.bak`, `name.bak1` and so on, unless one holds it already."""
    names = (path.with_name(f"{path.name}.bak{number or ''}") for number in count())
    with _explained(path):
        while True:
            backup = next(names)
            try:
                backup.touch(exist_ok=False)  # claims the name, even against another process
            except FileExistsError:
                if filecmp.cmp(path, backup, shallow=False):
                    return backup
                continue
            try:
                shutil.copyfile(path, backup)
            except BaseException:
                backup.unlink()
                raise
            return backup


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise FileError(f"cannot write {path}: {error.strerror or error}") from None
