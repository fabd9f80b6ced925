"""How a mode proposes boards, and explains settings that cannot hold."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from ..fields import Json
from ..labels import counted
from ..stream import Stream
from .rules import AnyRules, Board, Limits
from .settings import NO_LIMIT, Settings, Window
from .verdict import Verdict, stars_for

ModeSettings = TypeVar("ModeSettings", bound=Settings)


class Miss(NamedTuple):
    """A setting that a board does not meet."""

    setting: str
    message: str  # what missed, and what to change
    distance: int = 1  # how far off; the closest board has the lowest sum


class Conflict(NamedTuple):
    """Settings that provably cannot hold."""

    message: str  # why, and what to change
    relaxed: Json  # changes that give the nearest request that may


@dataclass(frozen=True)
class Reject(Generic[Board]):
    """An attempt that the generator itself turned down."""

    reason: str  # a word or two; the report counts them
    fallback: Board | None = None  # the best board so far; the last one given is solved if the budget runs out
    final: bool = False  # the generator gives up, and so must give a playable fallback


class Generator(ABC, Generic[Board, ModeSettings]):
    """Proposes boards for one set of settings. `search` solves and judges them, so nothing here is trusted."""

    version: ClassVar[int] = 1  # raise it when a seed gives another board
    usual_attempts: ClassVar[int] = 1000

    def __init__(self, rules: AnyRules, settings: ModeSettings) -> None:
        self.rules = rules
        self.settings = settings

    def attempts(self) -> int:
        """Returns the budget of attempts for one puzzle, used when `max_attempts` is 0."""
        return self.usual_attempts

    @abstractmethod
    def conflicts(self) -> Iterator[Conflict]:
        """Yields the reasons why the settings cannot hold.

        Only the first is used; its relaxed settings are then asked in turn.
        """

    @abstractmethod
    def drafts(self, stream: Stream, limits: Limits) -> Iterator[Board | Reject[Board]]:
        """Yields one item for each attempt, until a final one. It is called only on settings that have no conflict."""

    @abstractmethod
    def ramp_range(self) -> tuple[int, int]:
        """Returns the lowest and highest par (or chain depth) of a ramp whose ends the user left open."""

    def all_misses(self, board: Board, verdict: Verdict) -> Iterator[Miss]:
        """Yields every setting that a solvable board does not meet."""
        settings = self.settings
        window = settings.window
        value = self.rules.measure(verdict)
        if distance := window.distance(value):
            advice = "widen the window, change the size or raise max_attempts"
            yield Miss(window.prefix, f"{window.measure} is {value}, not {window}; {advice}", distance)
        if settings.stars not in (0, verdict.stars):
            yield self.star_miss(board, verdict)
        if settings.unique and not verdict.unique:
            message = f"it has {verdict.count_in_words()}, not one; turn off unique or raise max_attempts"
            yield Miss("unique", message, min(verdict.solution_count.bit_length(), 4))
        yield from self.misses(board, verdict)

    def misses(self, board: Board, verdict: Verdict) -> Iterator[Miss]:
        """Yields the mode's own settings that a solvable board does not meet.

        `all_misses` checks `unique`, `stars` and the window.
        """
        return iter(())

    def star_miss(self, board: Board, verdict: Verdict) -> Miss:
        """Describes a board with other stars than were asked for.

        A mode may give better advice, or a finer distance.
        """
        stars = self.settings.stars
        advice = f"try a {'larger' if verdict.stars < stars else 'smaller'} board or another window"
        message = f"it earns {verdict.stars} of 5 stars, not {stars}; {advice}"
        return Miss("stars", message, 2 * abs(verdict.stars - stars))

    def star_band(self) -> tuple[int, int]:
        """Returns the lowest and highest score that earns the stars asked for, on the scale of `star_bands`."""
        edges = (0, *self.rules.star_bands, NO_LIMIT + 1)
        stars = self.settings.stars
        return (edges[stars - 1], edges[stars] - 1) if stars else (0, NO_LIMIT)

    def stars_out_of_reach(self, fewest: int, most: int, why: str) -> Iterator[Conflict]:
        """Yields a conflict if the stars asked for are outside `fewest` to `most`. `why` also says what to change."""
        stars = self.settings.stars
        if stars and not fewest <= stars <= most:
            message = f"a rating of {counted(stars, 'star')} is out of reach: {why}"
            yield Conflict(message, {"stars": min(max(stars, fewest), most)})

    def out_of_reach(self, highest: int, why: str) -> Iterator[Conflict]:
        """Yields a conflict if the window starts above the `highest` value that these settings allow."""
        window = self.settings.window
        if window.low > highest:
            message = f"{window.measure} {window} is out of reach: {why}"
            yield Conflict(message, window.moved_to(highest, highest))

    # For modes whose stars are bands of the window's own measure:

    def starred_window(self) -> Window:
        """Returns the window, narrowed to the band of the stars asked for."""
        window = self.settings.window
        low, high = self.star_band()
        return window._replace(low=max(window.low, low), high=min(window.high, high))

    def star_conflicts(self, highest: int) -> Iterator[Conflict]:
        """Yields a conflict if no value in the window, up to `highest`, earns the stars asked for."""
        window = self.settings.window
        starred = self.starred_window()
        stars = self.settings.stars
        if starred.low > min(starred.high, highest):
            too_few = starred.high < window.low
            limit = window.low if too_few else min(window.high, highest)
            yield Conflict(
                f"the other settings allow only {window.measure} {limit} or {'more' if too_few else 'less'}, which "
                f"cannot earn exactly {counted(stars, 'star')}; change the stars, the size or the window",
                {"stars": stars_for(limit, self.rules.star_bands)},
            )


AnyGenerator = Generator[Any, Any]
