"""What is asked of an export, and what comes of it. Free of bpy, so that the command line makes its flags from it."""

from __future__ import annotations

from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from ...solver_core.fields import Json
from ...solver_core.labels import counted
from ...solver_core.packs.pack import Pack
from ...solver_core.puzzle import Puzzle
from ...solver_core.settings import Declared, setting
from ..look import Preview

FORMATS = ("glb", "fbx", "blend")
USUAL_FORMATS = {"none": "glb", "godot": "glb", "unity": "fbx", "unreal": "fbx"}  # by engine


@dataclass(frozen=True)
class Output(Declared):
    engine: str = setting(
        "none", "Engine", "Sets axes, scale and names for it, and adds colliders", choices=tuple(USUAL_FORMATS)
    )
    format: str = setting(
        "auto",
        "Format",
        "Of the model; auto is fbx for Unity and Unreal, and otherwise glb",
        choices=("auto", *FORMATS),
    )
    animate: bool = setting(False, "Animate", "Put the solution in the model as an animation")
    lights: bool = setting(False, "Lights", "Put lights and cameras in a glb or fbx")
    previews: bool = setting(False, "Previews", "Also render a picture of each room")
    contact_sheet: bool = setting(False, "Contact Sheet", "Render previews, and gather them with names, par and stars")
    candidates: bool = setting(False, "Candidates", "Also export the rooms of a .blend that are not protected")
    force: bool = setting(False, "Force", "Export rooms even if their files are up to date")

    @property
    def model_format(self) -> str:
        return USUAL_FORMATS[self.engine] if self.format == "auto" else self.format

    @property
    def suffixes(self) -> tuple[str, ...]:
        """Of a room's files. The sidecar is last, because it vouches for the others."""
        return (self.model_format, *["png"] * (self.previews or self.contact_sheet), "json")

    @property
    def renders(self) -> bool:
        """An asset has a preview of its own."""
        return "png" in self.suffixes or self.model_format == "blend"


@dataclass(frozen=True)
class Request:
    source: Path
    folder: Path
    pack: Pack | None = None  # what the source holds, unless it is a .blend
    output: Output = field(default_factory=Output)
    preview: Preview = field(default_factory=Preview)
    look: Json = field(default_factory=dict)  # settings that replace the defaults, or a room's own
    kit: Path | None = None
    kit_name: str | None = None
    only: tuple[str, ...] = ()  # ids
    roots: tuple[str, ...] = ()  # or the names of roots in a .blend
    original: Path | None = None  # the open file, of which the source is a copy
    shard: tuple[int, int] = (1, 1)
    jobs: int = 0
    max_states: int = 0

    @property
    def names_rooms(self) -> bool:
        return bool(self.only or self.roots)

    @property
    def inputs(self) -> list[Path]:
        return [path for path in (self.source, self.original, self.kit) if path and path.exists()]


class Item(NamedTuple):
    """One room to export."""

    puzzle: Puzzle
    notes: Json  # of its pack
    stem: str  # of its files
    stamp: str = ""  # a digest of everything that shapes them
    blend: Path | None = None  # holds this room alone, if it is not built afresh


class Result(NamedTuple):
    kind: str  # "exported", "unchanged" or "failed" for a room; "leftover" for a file; or "note"
    name: str
    problems: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()


def summary(results: list[Result]) -> str:
    exported, unchanged, failed = (
        sum(result.kind == kind for result in results) for kind in ("exported", "unchanged", "failed")
    )
    others = [f"{count:,} {word}" for count, word in ((unchanged, "unchanged"), (failed, "failed")) if count]
    return f"Exported {counted(exported, 'room')}" + (f" ({', '.join(others)})" if others else "")
