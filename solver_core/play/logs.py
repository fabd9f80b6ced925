"""Reads the logs that the exported game keeps of each playthrough, and sums them up for a room."""

import json
import re
from collections.abc import Iterator, Sequence
from hashlib import sha256
from pathlib import Path
from statistics import median
from typing import NamedTuple

from .. import fields
from ..errors import FileError, InputError, about
from ..labels import counted
from ..progress import OnProgress, Progress

FORMAT = "puzzle-rooms-log"
VERSION = 1
MAX_BYTES = 2**20
MOST = 10**9  # of any count
COUNTS = ("moves", "undos", "hints", "resets")


class Visit(NamedTuple):
    """What one tester did in one room, up to their first win."""

    seconds: float
    moves: int
    undos: int
    hints: int
    resets: int
    solved: bool  # and not by the game's auto-solve


class Log(NamedTuple):
    """One playthrough."""

    name: str  # a later copy of the same playthrough has the same
    visits: dict[str, Visit]  # by the fingerprint of the room's table


def read_logs(paths: Sequence[Path], on_progress: OnProgress) -> Iterator[list[Log]]:
    """Reads logs as a task for a worker. It yields all of them at once, so a bad one or a cancel loads none."""
    logs = []
    for number, path in enumerate(paths, 1):
        on_progress(Progress(number, len(paths)))
        logs.append(read_log(path))
    yield logs


def read_log(path: Path) -> Log:
    """Reads a log, or raises an error that names the file and the cause."""
    with about(path.name):
        document = _read_json(path)
        if not isinstance(document, dict) or document.get("format") != FORMAT:
            raise InputError("it is not a tester's log; the game calls those log-….json")
        version = fields.whole(document.get("version"), "version", 1, MOST)
        if version > VERSION:
            raise InputError(f"it is version {version} and this release reads up to {VERSION}; update Puzzle Rooms")
        visits = dict(_read_visit(name, room) for name, room in fields.record(document.get("rooms"), "rooms").items())
    given_name = re.search("log-[0-9a-f]{8}", path.name)
    return Log(given_name[0] if given_name else sha256(repr(visits).encode()).hexdigest()[:16], visits)


def _read_json(path: Path) -> object:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise FileError(f"cannot read it: {error.strerror}") from None
    if len(data) > MAX_BYTES:
        raise InputError(f"it is larger than {MAX_BYTES >> 20} MB, the limit for a log")
    try:
        return json.loads(data)
    except (ValueError, RecursionError):
        raise InputError("it is not valid JSON") from None


def _read_visit(name: str, data: object) -> tuple[str, Visit]:
    with about(f"room {name[:80]!r}"):
        room = fields.record(data, "it")
        seconds = room.get("seconds")
        if not isinstance(seconds, int | float) or not 0 <= seconds <= MOST:
            raise InputError(f"seconds must be a number from 0 to {MOST}")
        moves, undos, hints, resets = (fields.whole(room.get(key, 0), key, 0, MOST) for key in COUNTS)
        solved, assisted = (fields.flag(room.get(key, False), key) for key in ("solved", "assisted"))
        visit = Visit(seconds, moves, undos, hints, resets, solved and not assisted)
        return fields.text(room.get("fingerprint"), "fingerprint"), visit


def usual_time(visits: Sequence[Visit]) -> str:
    """Writes the median time of those who solved a room as minutes and seconds, or a dash if nobody did."""
    times = [visit.seconds for visit in visits if visit.solved]
    if not times:
        return "\N{EN DASH}"
    minutes, seconds = divmod(round(median(times)), 60)
    return f"{minutes}:{seconds:02}"


def solved_share(visits: Sequence[Visit]) -> str:
    """Writes how many of the testers solved a room, as in `3/4`."""
    return f"{sum(visit.solved for visit in visits)}/{len(visits)}"


def visits_in_words(visits: Sequence[Visit]) -> str:
    """Says how a room went for its testers, of whom there is at least one. The figures are medians."""
    solvers = sum(visit.solved for visit in visits)
    time = f", in {usual_time(visits)}" if solvers else ""
    usual = (counted(round(median(getattr(visit, key) for visit in visits)), key[:-1]) for key in COUNTS)
    return f"{solvers} of {counted(len(visits), 'tester')} solved it{time}. Typically {', '.join(usual)}"
