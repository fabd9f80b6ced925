"""What is asked of an export, and what comes of it. Importing it needs no bpy."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from ...solver_core.fields import Json
from ...solver_core.labels import counted
from ...solver_core.levels.plans.branching import Branching
from ...solver_core.packs.pack import Pack
from ...solver_core.packs.puzzle import Puzzle
from ..settings.output import Output
from ..settings.preview import Preview
from .outdoors import Outdoors


@dataclass(frozen=True)
class ExportRequest:
    """Everything that the command line or the panel says about one export."""

    source: Path
    folder: Path
    pack: Pack | None = None  # what the source holds, unless it is a .blend
    output: Output = field(default_factory=Output)
    preview: Preview = field(default_factory=Preview)
    look: Json = field(default_factory=dict)  # settings that replace the defaults, or a room's own
    kit: Path | None = None
    kit_name: str | None = None
    only: tuple[str, ...] = ()  # ids
    level: str = ""  # the plan by which the rooms are also written as one level
    roots: tuple[str, ...] = ()  # or the names of roots in a .blend
    original: Path | None = None  # the open file, of which the source is a copy
    shard: tuple[int, int] = (1, 1)
    jobs: int = 0
    max_states: int = 0
    branching: Branching = field(default_factory=Branching)  # the settings of that plan

    @property
    def names_rooms(self) -> bool:
        """Whether only certain rooms were asked for."""
        return bool(self.only or self.roots)

    @property
    def level_name(self) -> str:
        """The name of the level that `level` asks for."""
        return f"{(self.original or self.source).stem}-level"

    @property
    def inputs(self) -> list[Path]:
        """The files that the export reads, and must not replace."""
        return [path for path in (self.source, self.original, self.kit) if path and path.exists()]


class PlaceInLevel(NamedTuple):
    """What the proof of a level must know of one of its rooms, besides the room's objects."""

    place: int
    matrix: tuple[tuple[float, ...], ...]  # of the room's export in the level
    is_optional: bool


class RoomItem(NamedTuple):
    """One room to export."""

    puzzle: Puzzle
    notes: Json  # of its pack
    stem: str  # of its files
    stamp: str = ""  # a digest of everything that shapes them
    blend: Path | None = None  # holds this room alone, if it is not built afresh
    look: Json = {}  # settings that its level imposes
    surroundings: Path | None = None  # holds the level around it, if its own camera takes a picture
    outdoors: Outdoors = Outdoors()
    in_level: PlaceInLevel | None = None  # if a level that holds it is proven by the same export


class Result(NamedTuple):
    """What became of a room or a level, or something else that the user is told."""

    kind: str  # "exported", "unchanged" or "failed"; "leftover" for a file; "incomplete" for the folder; or "note"
    name: str
    problems: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    is_level: bool = False


def summary(results: list[Result]) -> str:
    """Says how many rooms and levels were exported, were unchanged and failed."""
    rooms = _tally([each.kind for each in results if not each.is_level], "room")
    level_kinds = [each.kind for each in results if each.is_level]
    if level_kinds:
        return f"Exported {rooms} and {_tally(level_kinds, 'level')}"
    return f"Exported {rooms}"


def _tally(kinds: list[str], noun: str) -> str:
    exported = counted(kinds.count("exported"), noun)
    others = [f"{kinds.count(kind):,} {kind}" for kind in ("unchanged", "failed") if kind in kinds]
    return f"{exported} ({', '.join(others)})" if others else exported
