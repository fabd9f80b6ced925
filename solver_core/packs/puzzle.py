"""One entry of a pack."""

from __future__ import annotations

import hashlib
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property
from numbers import Integral
from typing import TYPE_CHECKING, Any

from .. import fields
from ..errors import InputError
from ..fields import Json
from ..interface.mode import Mode
from ..interface.settings import NO_LIMIT, Settings
from ..interface.verdict import Verdict
from ..modes import mode_named

if TYPE_CHECKING:
    from ..interface.analyser import AnyAnalyser

EXPORT = "export"  # the key of a sidecar's record
PINNED = "pinned_parts"
PINNED_LOOKS = "pinned_looks"  # how pinned pieces are painted in a room, where their board would have it otherwise
LESSON = "lesson"  # the key of a puzzle's place in its run of a course, which outlasts a re-roll or an edit
RUN = "run"  # the key of that run's number in the course, from 1
RATINGS = ("stars", "challenge")  # keys of a verdict that another release may give differently
VERDICT_KEYS = {*Verdict(None).to_json(), "flaw", *RATINGS}
OPTIONAL_KEYS = {
    "id": fields.text,
    "seed": fields.text,
    "settings": fields.record,
    "verdict": fields.record,
    "report": fields.record,
}


@dataclass(frozen=True)
class Puzzle:
    """A checked board, beside the JSON that it came from, so that keys of the user's own are never lost."""

    mode: Mode
    board: Any
    entry: Json

    @classmethod
    def read(cls, data: object) -> Puzzle:
        entry = fields.record(data, "a puzzle")
        mode = mode_named(entry.get("mode"))
        for key, check in OPTIONAL_KEYS.items():
            if entry.get(key) is not None:
                check(entry[key], key)
        return cls(mode, mode.rules.read_board(fields.record(entry.get("board"), "board")), entry)

    def _text(self, key: str) -> str:
        return "" if self.entry.get(key) is None else str(self.entry[key])

    @property
    def id(self) -> str:
        return self._text("id")

    @property
    def seed(self) -> str:
        return self._text("seed")

    @property
    def edited(self) -> bool:
        return self.entry.get("edited") is True

    @property
    def is_as_generated(self) -> bool:
        """Whether the entry has the keys that generation gives, and no others."""
        return self.entry.keys() - {LESSON, RUN} == {"mode", "board", *OPTIONAL_KEYS} and not self.verdict_notes

    @property
    def heading(self) -> str:
        details = [self.mode.label, self.mode.rules.size_in_words(self.board)]
        if self.seed:
            details.append(f"seed {self.seed}")
        elif self.edited:
            details.append("edited")
        return f"{self.id}  ({', '.join(details)})".lstrip()

    @property
    def report(self) -> Json:
        return self.entry.get("report") or {}

    @property
    def misses(self) -> list[str]:
        """The settings that the generator could not meet, in words."""
        if self.report.get("matched") is not False:
            return []
        told = self.report.get("misses")
        return list(map(str, told)) if told and isinstance(told, list) else ["it did not meet its settings"]

    @cached_property
    def pinned(self) -> tuple[int, ...]:
        """The indices of the pieces, switches or cells that are pinned. Those that the board lacks are left out."""
        stored = self.entry.get(PINNED)
        if not isinstance(stored, list):
            return ()
        held = self.mode.parts.steering.held(self.board)
        return tuple(sorted({index for index in stored if type(index) is int and index in held}))

    def with_pins(self, indices: Iterable[int]) -> Puzzle:
        """Returns the puzzle with exactly these pins. Raises InputError if one is not on the board."""
        entry = {key: value for key, value in self.entry.items() if key != PINNED}
        if not (indices := list(indices)):
            return replace(self, entry=entry)
        steering = self.mode.parts.steering
        held = steering.held(self.board)
        for index in indices:
            if isinstance(index, bool) or not isinstance(index, Integral) or index not in held:
                raise InputError(f"{index!r} cannot be pinned: it is not the index of a {steering.noun} of this board")
        return replace(self, entry=entry | {PINNED: sorted(set(map(int, indices)))})

    @cached_property
    def verdict(self) -> Verdict | None:
        """The stored verdict, or None if it is absent or incomplete. `verify` proves it afresh."""
        stored = self.entry.get("verdict") or {}
        rules = self.mode.rules
        try:
            moves = fields.listed(stored["solution"], "solution", 0, NO_LIMIT)
            count = fields.text(stored["solution_count"], "solution_count")
            if not count.isdecimal() or len(count) > NO_LIMIT:
                return None
            return Verdict(
                None if stored["solvable"] is None else fields.flag(stored["solvable"], "solvable"),
                fields.whole(stored["par"], "par", 0, NO_LIMIT) if stored["solvable"] else None,
                int(Decimal(count)),
                fields.flag(stored["count_complete"], "count_complete"),
                fields.whole(stored["stars"], "stars", 0, 5),
                tuple(rules.read_move(self.board, move) for move in moves),
                {key: stored[key] for key in rules.facts if key in stored},
                str(stored.get("flaw", "")),
            )
        except (KeyError, InputError):
            return None

    @cached_property
    def fingerprint(self) -> str:
        """A short hash that is equal for boards that a player would call the same."""
        identity = f"{self.mode.name} {self.mode.rules.identity(self.board)!r}"
        return hashlib.blake2b(identity.encode(), digest_size=8).hexdigest()

    @cached_property
    def solution_keys(self) -> frozenset[Hashable]:
        return self.mode.rules.solution_keys(self.board, self.verdict.solution) if self.verdict else frozenset()

    @property
    def pack_version(self) -> int:
        """The lowest pack version that holds this board: 2 if a reader of version 1 would take it for another."""
        board = self.entry["board"]
        pieces = board["pieces"] if isinstance(board.get("pieces"), list | tuple) else ()
        has_shaped_piece = any(isinstance(piece, dict) and "shape" in piece for piece in pieces)
        return 2 if "shape" in board or "counting" in board or has_shaped_piece else 1

    def reroll_settings(self) -> Settings:
        """Returns the settings for another puzzle like this one: its stored ones, or else its size and difficulty."""
        read = self.mode.settings.read
        rules = self.mode.rules
        if stored := self.entry.get("settings"):
            return read({name: value for name, value in stored.items() if name in self.mode.settings.declared()})[0]
        target = rules.measure(self.verdict) if self.verdict and self.verdict.solvable else 0
        return read(rules.settings_like(self.board) | {f"{self.mode.settings().window.prefix}_target": target})[0]

    def changed_settings(self, changes: Json) -> tuple[Settings, list[str]]:
        """Returns the `reroll_settings` with these changes, and a note for each value that was clamped.

        A change to the window replaces all of it, and a change to the window or the stars drops the other.
        """
        own = self.reroll_settings()
        window = own.window.moved_to(0, 0)
        values = own.to_json()
        if not changes.keys().isdisjoint([*window, "stars"]):
            values |= window | {"stars": 0}
        return self.mode.settings.read(values | changes)

    def analyser(self, verdict: Verdict) -> AnyAnalyser:
        return self.mode.parts.analyser(self.mode.rules, self.board, verdict)

    def with_keys(self, **keys: object) -> Puzzle:
        return replace(self, entry=self.entry | keys)

    def with_id(self, name: str) -> Puzzle:
        return replace(self, entry={"id": name} | self.entry | {"id": name})

    @property
    def verdict_notes(self) -> Json:
        """The user's own keys in the stored verdict."""
        ours = {*VERDICT_KEYS, *self.mode.rules.facts}
        return {key: value for key, value in (self.entry.get("verdict") or {}).items() if key not in ours}

    def with_verdict(self, verdict: Verdict) -> Puzzle:
        return self.with_keys(verdict=verdict.to_json() | self.verdict_notes)

    def replaced_with(self, other: Puzzle) -> Puzzle:
        """Returns `other`'s puzzle under this one's id, with this one's notes."""
        replaced = ("mode", "seed", "settings", "board", "verdict", "report", "edited", EXPORT, PINNED, PINNED_LOOKS)
        kept = {key: value for key, value in self.entry.items() if key not in replaced}
        return replace(other, entry=other.entry | kept)
