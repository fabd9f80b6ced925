"""Ids as file names that are safe on every system."""

import re
import unicodedata
from collections.abc import Iterable

RESERVED_ON_WINDOWS = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)
MAX_BYTES = 120


def _safe(name: str) -> str:
    name = "".join("_" if each in '<>:"/\\|?*' or not each.isprintable() else each for each in name)
    name = unicodedata.normalize("NFC", name).encode()[:MAX_BYTES].decode(errors="ignore").strip(" .")
    return f"_{name}" if not name or RESERVED_ON_WINDOWS.match(name) else name


def file_stems(ids: Iterable[str]) -> dict[str, str]:
    """Distinct even where case is ignored. An id that is safe as it stands has first claim to its name."""
    stems: dict[str, str] = {}
    taken: set[str] = set()
    for name in sorted(ids, key=lambda name: _safe(name) != name):
        stem, copies = _safe(name), 1
        while stem.casefold() in taken:
            copies += 1
            stem = f"{_safe(name)}_{copies}"
        taken.add(stem.casefold())
        stems[name] = stem
    return stems
