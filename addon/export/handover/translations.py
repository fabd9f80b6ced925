"""The table to translate: a CSV file, in the form that Godot imports, with a row for each text of a game.

The texts are gathered from the folder, so those of scripts that the user has changed are among them. A row's key is
the text itself. The user adds a column for each language, and no cell that they have filled is ever dropped.
"""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from ....solver_core.errors import FileError, InputError
from ....solver_core.fields import Json
from ....solver_core.files import make_folder, replacing
from ....solver_core.packs.words import WORDS
from ..folder import earlier_record
from ..request import ExportRequest, Result

TABLE = "translations/texts.csv"
HEADER = ["keys", "en"]
LITERAL = r'"(?:[^"\\\n]|\\.)*"'
IN_A_CALL = re.compile(rf"\b(?:tr|translate)\(\s*({LITERAL})")
MARKED_LINE = re.compile(r"^.*# tr$", re.MULTILINE)  # its texts are translated elsewhere
IN_A_SCENE = re.compile(rf"^(?:text|tooltip_text|placeholder_text) = ({LITERAL})", re.MULTILINE)
Row = list[str]


def write_table(request: ExportRequest, stems: Iterable[str]) -> Iterator[Result]:
    """Brings the table up to date for the game with these rooms and this level. One that it cannot read stays."""
    path = request.folder / TABLE
    texts = [text for stem in stems for text in _sidecar_texts(earlier_record(request, stem))]
    texts += _game_texts(request.folder / "game")
    try:
        old = path.read_bytes() if path.exists() else b""
        new = updated_table(old, texts)
    except OSError as error:
        raise FileError(f"cannot read {path}: {error.strerror}") from None
    except InputError as error:
        yield Result("note", f"{TABLE} stays as it is, without any new texts: {error}")
        return
    if new != old:
        make_folder(path.parent)
        with replacing(path) as scratch:
            scratch.write_bytes(new)


def updated_table(table: bytes, texts: Iterable[str]) -> bytes:
    """Gives a table with a row for each text, and then any other rows of the old one that hold its user's work."""
    header, *rows = _read_rows(table) or [HEADER]
    header = [name.strip() for name in header]
    if header[0].lower() != HEADER[0]:
        raise InputError(f"it must start with the cell {HEADER[0]}, followed by the languages")
    by_key: dict[str, list[Row]] = {text: [] for text in texts}
    for row in rows:
        if row[0] in by_key or _cells(row) != _cells(_new_row(row[0], header)):
            by_key.setdefault(row[0], []).append(row)
    rows = [row for key, found in by_key.items() for row in found or [_new_row(key, header)]]
    written = io.StringIO()
    # Godot refuses a row that is shorter than the header.
    csv.writer(written, lineterminator="\n").writerows(row + [""] * (len(header) - len(row)) for row in [header, *rows])
    return written.getvalue().encode("utf-8-sig", errors="replace")  # by the mark, a spreadsheet knows it for UTF-8


def _read_rows(table: bytes) -> list[Row]:
    """Reads a table as a spreadsheet may have saved it, with semicolons or tabs for commas."""
    try:
        text = table.decode(json.detect_encoding(table))
    except UnicodeDecodeError:
        raise InputError("it is not UTF-8 text; save it as CSV UTF-8") from None
    delimiter = re.search("[,;\t]", text)
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter[0] if delimiter else ",", strict=True)
    try:
        return [_without_empty_end(row) for row in reader if "".join(row).strip()]
    except csv.Error as error:
        raise InputError(f"line {reader.line_num} is not valid CSV ({error})") from None


def _without_empty_end(row: Row) -> Row:
    return row[: max(_cells(row)) + 1]


def _new_row(text: str, header: Row) -> Row:
    escaped = text.replace("\\", "\\\\")  # Godot reads escapes in a translation, though not in a key
    return [text, *(escaped if language == HEADER[1] else "" for language in header[1:])]


def _cells(row: Row) -> dict[int, str]:
    return {column: cell for column, cell in enumerate(row) if cell}


def _sidecar_texts(record: Json) -> list[str]:
    """Lists what the game shows of the sidecar of a room or a level."""
    table = record.get("table", {})
    lesson = table.get("lesson", {})
    texts = [*record.get(WORDS, {}).values(), table.get("objective"), table.get("instruction"), lesson.get("rule")]
    texts += [sign.get("text") for sign in lesson.get("signs", ())]
    texts += [reason.get(key) for reason in table.get("hints", {}).get("reasons", ()) for key in ("nudge", "text")]
    texts += [gate.get("name") for gate in record.get("gates", ())]
    return list(filter(None, texts))


def _game_texts(game: Path) -> Iterator[str]:
    """Yields the texts of the game's own words, scripts and scenes."""
    with suppress(OSError, ValueError, LookupError, TypeError, AttributeError):  # the file is the user's to change
        yield from map(str, json.loads((game / "contents.json").read_bytes())[WORDS].values())
    for path in sorted(game.rglob("*.gd")):
        script = path.read_text("utf-8", errors="replace")
        yield from _unquoted(IN_A_CALL.findall(script))
        marked = _unquoted(re.findall(LITERAL, "\n".join(MARKED_LINE.findall(script))))
        yield from (text for text in marked if " " in text or text != text.lower())  # the others are names in code
    for path in sorted(game.rglob("*.tscn")):
        yield from _unquoted(IN_A_SCENE.findall(path.read_text("utf-8", errors="replace")))


def _unquoted(literals: Iterable[str]) -> Iterator[str]:
    """Yields the texts of GDScript's string literals, whose usual escapes are JSON's."""
    for literal in literals:
        with suppress(ValueError):
            if text := json.loads(literal.replace("\\'", "'"), strict=False):
                yield text
