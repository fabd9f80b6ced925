"""Writing files safely: each is replaced whole or not at all."""

import filecmp
import os
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from .errors import FileError

WAITS_FOR_A_BUSY_FILE = (0.02, 0.08, 0.3, 0.6)  # seconds


def check_writable(path: Path) -> None:
    """Raises FileError if the file cannot be written, so that long work can fail before it starts."""
    check_replaceable(path)
    with _explained(path):
        _try_writing_in(path.parent)


def check_replaceable(path: Path) -> None:
    with _explained(path):
        if path.exists() and not path.is_file():
            raise FileError(f"cannot write {path}: it is {'a folder' if path.is_dir() else 'not an ordinary file'}")
        if not path.parent.is_dir():
            raise FileError(f"cannot write {path}: there is no folder {path.parent}")
        if path.exists() and not os.access(path, os.W_OK):
            raise FileError(f"cannot write {path}: it is read-only")


def check_folder_writable(folder: Path) -> None:
    with _explained(folder):
        _try_writing_in(folder)


def _try_writing_in(folder: Path) -> None:
    """Makes and removes a file there, because `os.access` ignores access control lists on Windows."""
    probe = folder / f".{os.urandom(6).hex()}.tmp"
    probe.touch(exist_ok=False)
    probe.unlink()


def same_file(one: Path, other: Path) -> bool:
    """Whether both paths lead to one existing file.

    Some network drives give every file the number 0, and there the names decide.
    """
    try:
        return one.samefile(other) and (one.stat().st_ino != 0 or one.resolve() == other.resolve())
    except OSError:
        return False


def free_name(path: Path, word: str) -> Path:
    """Returns the first of `name.word1.json`, `name.word2.json` and so on that no file has."""
    names = (path.with_stem(f"{path.stem}.{word}{number}") for number in count(1))
    return next(name for name in names if not os.path.lexists(name))


def make_folder(path: Path) -> None:
    with _explained(path):
        path.mkdir(parents=True, exist_ok=True)


@contextmanager
def replacing(path: Path, scratch: Path | None = None) -> Iterator[Path]:
    """Yields a scratch path with the same suffix, which takes the place of `path` if the block ends well."""
    check_replaceable(path)
    scratch = scratch or path.with_name(f".{os.urandom(6).hex()}.tmp{path.suffix}")
    try:
        with _explained(path):
            yield scratch
            with scratch.open("rb+") as written:
                os.fsync(written.fileno())
            if path.exists():
                shutil.copymode(path, scratch)
            _replace_when_free(scratch, path)
    finally:
        with suppress(OSError):
            scratch.unlink()


def _replace_when_free(scratch: Path, path: Path) -> None:
    """Moves `scratch` onto `path`, trying again for a second if that is refused.

    Windows refuses while another program has the file open, which a virus scanner or an engine does for a moment.
    """
    for seconds in WAITS_FOR_A_BUSY_FILE:
        with suppress(PermissionError):
            scratch.replace(path)
            return
        time.sleep(seconds)
    scratch.replace(path)


def keep_copy(path: Path) -> Path:
    """Copies a file to the first free one of `name.bak`, `name.bak1` and so on, unless one holds it already."""
    names = (path.with_name(f"{path.name}.bak{number or ''}") for number in count())
    with _explained(path):
        while True:
            backup = next(names)
            try:
                backup.touch(exist_ok=False)  # claims the name, even against another process
            except FileExistsError:
                if _is_copy(backup, path):
                    return backup
                continue
            try:
                shutil.copyfile(path, backup)
            except BaseException:
                backup.unlink()
                raise
            return backup


def _is_copy(backup: Path, path: Path) -> bool:
    """Whether `backup` is a file of its own with the same content. A link would change with `path`."""
    return backup.is_file() and not backup.is_symlink() and filecmp.cmp(path, backup, shallow=False)


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    """Turns an OSError into a FileError that names the path."""
    try:
        yield
    except OSError as error:
        raise FileError(f"cannot write {path}: {error.strerror or error}") from None
