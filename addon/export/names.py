"""Names for files that are safe on every system, and for nodes that are safe in every engine."""

import re
import unicodedata
from collections.abc import Iterable

from ..engines.engine import Engine

RESERVED_ON_WINDOWS = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)
MAX_BYTES = 120
MAX_NODE_BYTES = 52  # leaves room for a number within Blender's 63
SHEET = "contact-sheet"
# Godot acts on these endings after a dash, where they are meant, and also after an underscore, where they are not.
GODOT_ENDINGS = "col|colonly|convcol|convcolonly|noimp|rigid|navmesh|occ|occonly|vehicle|wheel|alpha|vcol"
MISREAD_BY_GODOT = re.compile(rf"_({GODOT_ENDINGS})[\d_\s]*$", re.IGNORECASE)


def _safe(name: str) -> str:
    """Turns an id into a name that every file system takes."""
    name = "".join("_" if each in '<>:"/\\|?*' or not each.isprintable() else each for each in name)
    name = unicodedata.normalize("NFC", name).encode()[:MAX_BYTES].decode(errors="ignore").strip(" .")
    is_sheet = name.casefold().partition(".")[0] == SHEET
    return f"_{name}" if not name or RESERVED_ON_WINDOWS.match(name) or is_sheet else name


def file_stems(ids: Iterable[str]) -> dict[str, str]:
    """Gives each id a file stem, distinct even where case is ignored. An id that is safe as it is has first claim."""
    stems: dict[str, str] = {}
    taken: set[str] = set()
    for name in sorted(ids, key=lambda name: _safe(name) != name):
        stems[name] = _claim(_safe(name), taken)
    return stems


def node_names(names: Iterable[str], reserved: Iterable[str], engine: Engine) -> list[str]:
    """Gives the artist's own objects safe and distinct names: `Old Barrel.001` becomes `Old_Barrel_001`."""
    taken = set(map(str.casefold, reserved))
    found = []
    for name in names:
        name = re.sub(r"[^\w-]", "_", name).encode()[:MAX_NODE_BYTES].decode(errors="ignore")
        found.append(_claim(safe_for_godot(name, "_Mesh") if engine.acts_on_name_endings else name, taken))
    return found


def distinct(names: Iterable[str]) -> list[str]:
    """Lists the names, with a number added to each that came before."""
    taken: set[str] = set()
    return [_claim(name, taken) for name in names]


def safe_for_godot(name: str, ending: str) -> str:
    """Adds `ending` to a name whose own ending Godot would take for an instruction."""
    return name + ending if MISREAD_BY_GODOT.search(name.replace(".", "_")) else name


def _claim(name: str, taken: set[str]) -> str:
    """Takes the name, or else the first free one of `name_2`, `name_3` and so on."""
    free = name
    copies = 1
    while free.casefold() in taken:
        copies += 1
        free = f"{name}_{copies}"
    taken.add(free.casefold())
    return free
