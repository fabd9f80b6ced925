"""Batches whose slots take turns among several modes."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import product

from .. import fields
from ..errors import InputError, about
from ..fields import Json
from ..interface.mode import Mode
from ..interface.settings import Settings
from ..modes.selection import shared_settings
from .batch import BaseBatch, Batch
from .presets import SIZES, read_settings, shared_presets, standard_name
from .search import Search

PRESETS_BY_STARS = ("first", "easy", "medium", "hard", "expert")  # every mode has these


@dataclass(frozen=True)
class MixedBatch(BaseBatch):
    """A batch of several modes.

    With stars or a ramp, each mode takes its size from the preset that earns those stars.
    """

    modes: tuple[Mode, ...]
    values: Json  # of settings that all the modes have
    preset: str | None
    seed: str
    slots: range = range(1, 2)
    avoid: frozenset[str] = frozenset()
    ramp: range | None = None
    _searches: dict[tuple[Mode, int], Search] = field(default_factory=dict, init=False, repr=False, compare=False)

    def check(self) -> None:
        for slot in self.slots:
            self.search_of(slot)

    def search_of(self, slot: int) -> Search:
        mode = self.modes[(slot - 1) % len(self.modes)]
        stars = self._stars_of(slot)
        if (mode, stars) not in self._searches:
            with about(mode.name):
                self._searches[mode, stars] = self._search_for(mode, stars)
        return self._searches[mode, stars]

    def _stars_of(self, slot: int) -> int:
        """Returns a slot's stars, or 0 if any will do.

        A ramp climbs to the stars asked for, or to those of its preset.
        """
        asked: int = self.values.get("stars", 0)
        if not self.ramp:
            return asked
        top = asked or (PRESETS_BY_STARS.index(self.preset) + 1 if self.preset in PRESETS_BY_STARS else 5)
        place = self.ramp.index(slot)
        count = len(self.ramp)
        if top == 1 and count > 1:
            raise InputError("a ramp needs room to rise, but these settings allow only 1 star; ask for more")
        if count >= top:
            return 1 + place * top // count
        return 1 + place * (top - 1) // max(count - 1, 1)

    def _search_for(self, mode: Mode, stars: int) -> Search:
        """Returns a search for the first settings that can hold, or else for the very first, whose puzzles say what
        missed.
        """
        searches = (Search(mode, settings) for settings in self._candidates(mode, stars))
        first = next(searches)
        if not first.conflicts:
            return first
        return next((search for search in searches if not search.conflicts), first)

    def _candidates(self, mode: Mode, stars: int) -> Iterator[Settings]:
        """Yields settings that may earn these stars in this mode, the likeliest first."""
        values = self.values | ({"stars": stars} if stars else {})
        if not stars or (self.preset and not (self.ramp and self.preset in PRESETS_BY_STARS)):
            any_window = mode.settings().window.moved_to(0, 0) if self.ramp else {}
            yield read_settings(mode, any_window | values, self.preset)[0]
            if values.get("unique") and not values.keys() & SIZES:  # it cannot hold on a light grid of the usual size
                yield from self._other_sizes(mode, any_window | values)
            return
        is_plain = not any(value for name, value in self.values.items() if name not in ("stars", "max_attempts"))
        if is_plain:  # a preset's window suits only its own settings
            yield read_settings(mode, values, PRESETS_BY_STARS[stars - 1])[0]
        # `unique`, for example, cannot hold at every size, so the neighbouring presets are tried too.
        for index in sorted(range(5), key=lambda index: (abs(index + 1 - stars), -index)):
            yield read_settings(mode, mode.settings().window.moved_to(0, 0) | values, PRESETS_BY_STARS[index])[0]

    def _other_sizes(self, mode: Mode, values: Json) -> Iterator[Settings]:
        """Yields settings with up to two cells more along each side of a grid, the least change first."""
        usual = read_settings(mode, values, self.preset)[0].to_json()
        if "width" not in usual:
            return
        for wider, taller in sorted(product(range(3), repeat=2), key=sum):
            size = {"width": usual["width"] + wider, "height": usual["height"] + taller}
            yield read_settings(mode, values | size, self.preset)[0]


def batch_for(
    modes: Sequence[Mode],
    values: Mapping[str, object],
    preset: str | None,
    seed: str,
    slots: range,
    ramp: range | None = None,
) -> tuple[Batch | MixedBatch, list[str]]:
    """Returns the batch for what a user typed, of one mode or several, with a note for each value that was clamped."""
    if len(set(modes)) == 1:
        settings, notes = read_settings(modes[0], values, preset, ramp is not None)
        return Batch(modes[0], settings, seed, slots, ramp=ramp), notes
    shared = shared_settings(modes)
    if unknown := [name for name in values if name not in shared]:
        raise InputError(f"these modes do not share a setting {unknown[0]!r}, only {', '.join(shared)}")
    if preset:
        preset = fields.choice(standard_name(fields.text(preset, "preset")), "preset", shared_presets(modes))
    told: dict[str, list[str]] = {}
    for mode in dict.fromkeys(modes):
        with about(mode.name):
            settings, notes = read_settings(mode, values, preset)
        for note in notes:
            told.setdefault(note, []).append(mode.name)
    typed = dict(values) | ({"stars": settings.stars} if "stars" in values else {})
    batch = MixedBatch(tuple(modes), typed, preset or None, seed, slots, ramp=ramp)
    return batch, [f"{', '.join(names)}: {note}" for note, names in told.items()]
