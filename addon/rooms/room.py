"""Rooms, and the base that they share with levels.

A room is a root Empty, whose one-puzzle pack is the only truth about the puzzle.
"""

import json
import zlib
from contextlib import suppress
from dataclasses import dataclass, field, fields, replace
from functools import cached_property, lru_cache
from typing import NamedTuple

import bpy

from ...solver_core.errors import InputError, PuzzleError, about
from ...solver_core.fields import Json
from ...solver_core.packs.pack import Pack
from ...solver_core.packs.puzzle import Puzzle
from ..layouts.architecture.merging import merged
from ..layouts.modes import layout_of, parts_of, unmixed
from ..layouts.parts import Part
from ..settings.look import MIXED, Look

PUZZLE = "puzzle_room"
METADATA = "puzzle_memory"
KIT = "puzzle_kit"
LEVEL = "puzzle_level"  # on the root of a level, whose rooms are its children
METADATA_VERSION = 3
# How rooms looked before there were these settings
FIRST_LOOK: Json = {"enclosed": False, "dressing": "none", "clues": "hidden", "labels": "all", "win_effects": False}
CACHED_ROOMS = 4096

_packs: dict[str, Pack] = {}  # by their text


class SceneError(PuzzleError):
    """The scene does not allow what was asked."""


class Style(NamedTuple):
    """A look, and the kit whose props replace the built-in ones."""

    look: Look = Look()
    kit: bpy.types.Collection | None = None


@dataclass(frozen=True)
class RoomMetadata:
    """What a room remembers besides its puzzle."""

    version: int = METADATA_VERSION
    look: Json = field(default_factory=dict)
    protected: str = "it was not made by Generate"  # why, where the scene cannot tell; empty for a candidate
    keep: bool = False
    order: int = 0  # in the list and in a pack
    name: str = ""  # what the add-on called the root
    staged: list[float] = field(default_factory=list)  # where it put it
    proven: str = ""  # a checksum of the pack text that was last proven and built
    had: list[str] = field(default_factory=list)  # fingerprints of the boards so far
    batch: str = ""  # with `slot`: which batch drew it, so that Generate can go on from there
    slot: int = 0
    inherited: list[str] = field(default_factory=list)  # checksums of shared meshes that came to it edited already
    animated: bool = False  # by Animate Solution
    has_openings: bool = False  # some of its seeded dressing has given way to the artist's openings
    variant_seed: str = ""  # its first id, which draws its dressing and a kit's variants, and outlasts renaming
    joined: Json = field(default_factory=dict)  # look values that its level imposes
    key: str = ""  # by which the gates of its level name it; it gets one when it first opens a gate
    optional: bool = False  # a player need not solve it to finish its level
    merged: list[str] = field(default_factory=list)  # the groups of a box that are one object each

    def seed_for(self, part: str) -> str:
        return f"{self.variant_seed} {part}"

    @cached_property
    def read_look(self) -> Look:
        return _read_look(json.dumps(self.look))

    @cached_property
    def joined_look(self) -> Look:
        return _read_look(json.dumps(self.look | self.joined))


@lru_cache(maxsize=64)
def _read_look(text: str) -> Look:
    """Reads a stored look. A value that this version does not know, such as a later one's theme, takes its default."""
    stored = json.loads(text)
    known = dict(FIRST_LOOK)
    for name in stored.keys() & Look.declared().keys():
        with suppress(InputError):
            Look.read({name: stored[name]})
            known[name] = stored[name]
    return Look.read(known)[0]


@dataclass(frozen=True)
class Structure:
    """A root Empty with the parts that the add-on built under it: a room or a level."""

    root: bpy.types.Object

    @property
    def metadata(self) -> RoomMetadata:
        """What the root remembers. A level uses only what building its parts needs."""
        return _read_metadata(str(self.root.get(METADATA)))

    def set_metadata(self, **changes: object) -> None:
        self.root[METADATA] = json.dumps(vars(replace(self.metadata, **changes)))  # type: ignore[arg-type]

    def set_kit(self, kit: bpy.types.Collection | None) -> None:
        """Points the root at its kit, which brings the kit along when the root is appended.

        Blender would then put the kit in the scene, unless an Empty names it as its instance. The root does, with
        instancing off.
        """
        if self.root.type == "EMPTY" and self.root.instance_type == "NONE":
            self.root.instance_collection = kit
        if kit:
            self.root[KIT] = kit
        else:
            self.root.pop(KIT, None)

    @property
    def is_linked(self) -> bool:
        return bool(self.root.library or self.root.override_library)

    @property
    def is_from_newer_release(self) -> bool:
        return self.metadata.version > METADATA_VERSION

    def check_editable(self) -> None:
        """Raises SceneError if the add-on must not change it."""
        if self.is_linked:
            raise SceneError(f"{self.root.name} is linked from another file; edit it there, or make it local")
        if self.is_from_newer_release:
            raise SceneError(f"{self.root.name} was made by a newer Puzzle Rooms; update the add-on to change it")


@dataclass(frozen=True)
class Room(Structure):
    """One puzzle in a scene."""

    @property
    def text(self) -> str:
        """The pack as the root stores it."""
        text = self.root.get(PUZZLE)
        return text if isinstance(text, str) else repr(text)

    @property
    def pack(self) -> Pack:
        with about(f"the {PUZZLE} property of {self.root.name} is damaged (undo, or mend it in Custom Properties)"):
            return _packs.get(self.text) or _parse(self.text)

    @property
    def puzzle(self) -> Puzzle:
        return self.pack.puzzles[0]

    @property
    def look(self) -> Look:
        """The look in which the room is built: its own, with what its level imposes."""
        return self.metadata.joined_look if self.is_in_level else self.metadata.read_look

    @property
    def is_in_level(self) -> bool:
        return self.root.parent is not None and LEVEL in self.root.parent

    @property
    def style(self) -> Style:
        """The room's own look and its kit."""
        kit = self.root.get(KIT)
        return Style(self.metadata.read_look, kit if isinstance(kit, bpy.types.Collection) else None)

    @property
    def merged_groups(self) -> list[str]:
        """The groups that stand in place of their members. A room of version 2 has none, and a form has its own."""
        return [] if layout_of(self.puzzle, self.look).form else self.metadata.merged

    def planned_parts(self) -> list[Part]:
        """Lists the parts that the room is built of."""
        return merged(self.single_parts(), self.merged_groups)

    def single_parts(self) -> list[Part]:
        """Lists the parts of the room's layout and its seeded dressing, before any are merged."""
        layout = layout_of(self.puzzle, self.look)
        return [*parts_of(self.puzzle, self.look), *layout.dressing(self.metadata.variant_seed)]

    def set_style(self, style: Style) -> None:
        """Stores a style. A mixed theme or form is drawn now, so that it outlasts re-rolling and renaming."""
        is_mixed = MIXED in (style.look.theme, style.look.form)
        look = unmixed(self.puzzle, style.look) if is_mixed else style.look
        self.set_metadata(look=look.to_json())
        self.set_kit(style.kit)

    @property
    def is_proven(self) -> bool:
        """Whether the pack is the one that was last proven, and has not been changed by hand since."""
        return self.metadata.proven == checksum(self.text)

    def store(self, puzzle: Puzzle, notes: Json) -> None:
        """Makes this the room's puzzle. It must carry a verdict that was just proven."""
        pack = Pack([puzzle], notes)
        text = pack.text()
        _packs.pop(self.text, None)  # or every edit of a large board would leave megabytes behind
        self.root[PUZZLE] = text
        _cache(text, pack)
        had = dict.fromkeys([*self.metadata.had, puzzle.fingerprint])
        self.set_metadata(proven=checksum(text), had=list(had))


def room_of(obj: bpy.types.Object | None) -> Room | None:
    """The room that an object is the root of, or hangs on."""
    while obj is not None and PUZZLE not in obj:
        obj = obj.parent
    return None if obj is None else Room(obj)


def checksum(text: str) -> str:
    return f"{zlib.crc32(text.encode()):08x}"


def _cache(text: str, pack: Pack) -> Pack:
    if len(_packs) >= CACHED_ROOMS:
        del _packs[next(iter(_packs))]
    _packs[text] = pack
    return pack


def _parse(text: str) -> Pack:
    pack = Pack.parse(text)
    if len(pack.puzzles) > 1:
        raise InputError(f"it holds {len(pack.puzzles)} puzzles, not one")
    return _cache(text, pack)


@lru_cache(maxsize=CACHED_ROOMS)
def _read_metadata(text: str) -> RoomMetadata:
    """Reads stored metadata. Whatever cannot be read takes its default, under which the room is protected."""
    default = RoomMetadata()
    try:
        stored = dict(json.loads(text))
    except (ValueError, TypeError, RecursionError):
        return default
    names = (each.name for each in fields(RoomMetadata))
    return RoomMetadata(
        **{name: stored[name] for name in names if type(stored.get(name)) is type(getattr(default, name))}
    )
