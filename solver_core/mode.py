"""The one interface of a mode. Batch, pack, panels and command line are written against it alone."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from .fields import Json
from .labels import counted
from .presets import preset_values
from .settings import NO_LIMIT, Settings, Window
from .stream import Stream
from .verdict import StarBands, Verdict, stars_for

Board = TypeVar("Board")
Position = TypeVar("Position")
Move = TypeVar("Move")
ModeSettings = TypeVar("ModeSettings", bound=Settings)

# A long search calls this every few hundredths of a second with the states seen so far. It may raise Cancelled.
Pulse = Callable[[int], None]


class Limits(NamedTuple):
    max_states: int = 0  # for one board; 0 is the mode's default
    pulse: Pulse = lambda states: None
    sharers: int = 1  # processes that share the memory; a search that outgrows its part of it ends as undecided


class Rules(ABC, Generic[Board, Position, Move]):
    """How a mode's boards are stored, played and solved. A board is a frozen dataclass."""

    star_bands: ClassVar[StarBands]
    facts: ClassVar[tuple[str, ...]] = ()  # the keys that its verdicts may add
    proven_facts: ClassVar[tuple[str, ...]] = ()  # those of them that make a stored verdict wrong if they differ

    @abstractmethod
    def read_board(self, data: Json) -> Board:
        """Raises InputError, naming the part that is wrong."""

    @abstractmethod
    def write_board(self, board: Board) -> Json: ...

    @abstractmethod
    def read_move(self, board: Board, data: object) -> Move:
        """An item of a stored solution; raises InputError."""

    @abstractmethod
    def start(self, board: Board) -> Position: ...

    @abstractmethod
    def moves(self, board: Board, position: Position) -> Iterable[Move]:
        """The moves that change something now."""

    @abstractmethod
    def apply(self, board: Board, position: Position, move: Move) -> Position:
        """The movement law. Raises InputError, saying why, if the move is blocked."""

    @abstractmethod
    def won(self, board: Board, position: Position) -> bool: ...

    @abstractmethod
    def solve(self, board: Board, limits: Limits) -> Verdict: ...

    def solve_all(self, boards: Sequence[Board], limits: Limits) -> Iterator[Verdict]:
        """The same verdicts as `solve`, in order; for modes that gain by searching boards together."""
        return (self.solve(board, limits) for board in boards)

    def measure(self, verdict: Verdict) -> int:
        """What the settings' window applies to."""
        return verdict.par or 0

    def identity(self, board: Board) -> object:
        """Has the same `repr` for boards that a player would call the same."""
        return board

    @abstractmethod
    def settings_like(self, board: Board) -> Json:
        """The settings for another board of this size and kind."""

    @abstractmethod
    def size_in_words(self, board: Board) -> str: ...

    @abstractmethod
    def picture(self, board: Board) -> list[str]:
        """Lines of ASCII for a terminal."""

    @abstractmethod
    def name_move(self, board: Board, move: Move) -> str:
        """The move as people read it, with the labels of `picture`."""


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

    def __init__(self, rules: Rules[Board, Any, Any], settings: ModeSettings) -> None:
        self.rules, self.settings = rules, settings

    def attempts(self) -> int:
        """The budget for one puzzle when `max_attempts` is 0."""
        return self.usual_attempts

    @abstractmethod
    def conflicts(self) -> Iterator[Conflict]:
        """Only the first is used; its relaxed settings are then asked in turn."""

    @abstractmethod
    def drafts(self, stream: Stream, limits: Limits) -> Iterator[Board | Reject[Board]]:
        """One item for each attempt, until a final one. Called only on settings that have no conflict."""

    def misses(self, board: Board, verdict: Verdict) -> Iterator[Miss]:
        """The mode's own settings that a solvable board does not meet; `unique`, `stars` and the window are shared."""
        return iter(())

    def out_of_reach(self, highest: int, why: str) -> Iterator[Conflict]:
        """The conflict of a window that starts above the `highest` value that these settings allow."""
        window = self.settings.window
        if window.low > highest:
            message = f"{window.measure} {window} is out of reach: {why}"
            yield Conflict(message, window.moved_to(highest, highest))

    # For modes whose stars are bands of the window's own measure:

    def starred_window(self) -> Window:
        """The window, narrowed to the band of the stars asked for."""
        window, stars = self.settings.window, self.settings.stars
        if not stars:
            return window
        edges = (1, *self.rules.star_bands, NO_LIMIT + 1)
        return window._replace(low=max(window.low, edges[stars - 1]), high=min(window.high, edges[stars] - 1))

    def star_conflicts(self, highest: int) -> Iterator[Conflict]:
        window, starred, stars = self.settings.window, self.starred_window(), self.settings.stars
        if starred.low > min(starred.high, highest):
            too_few = starred.high < window.low
            limit = window.low if too_few else min(window.high, highest)
            yield Conflict(
                f"the other settings allow only {window.measure} {limit} or {'more' if too_few else 'less'}, which "
                f"cannot earn exactly {counted(stars, 'star')}; change the stars, the size or the window",
                {"stars": stars_for(limit, self.rules.star_bands)},
            )


@dataclass(frozen=True)
class Mode:
    """What menus and flags need to know. The solver behind it is imported when first used."""

    name: str
    label: str
    summary: str
    settings: type[Settings]
    presets: Mapping[str, Json]  # easiest first
    rules_at: str  # "module:Class", from solver_core
    generator_at: str
    auto: Callable[[Any], Json] | None = None  # values for the Auto button, given the current settings

    @cached_property
    def rules(self) -> Rules[Any, Any, Any]:
        rules: Rules[Any, Any, Any] = load(self.rules_at)()
        return rules

    def generator(self, settings: Settings) -> Generator[Any, Any]:
        generator: Generator[Any, Any] = load(self.generator_at)(self.rules, settings)
        return generator

    def facet(self, module: str) -> Any:
        """What a module in this mode's folder offers under the mode's name: `toggles.analysis.CLASSIC`, say."""
        return load(f"{self.rules_at.partition('.')[0]}.{module}:{self.name.upper()}")

    def read_settings(
        self, values: Mapping[str, object], preset: str | None = None, ramp: bool = False
    ) -> tuple[Settings, list[str]]:
        """`values` on top of a preset, clamped, with a note for each change."""
        base = preset_values(self, preset) if preset else {}
        window = self.settings().window.moved_to(0, 0).keys()
        if window & values.keys():  # a typed window replaces the preset's, whose target would override it
            base = {name: value for name, value in base.items() if name not in window}
        elif ramp:  # it climbs to the preset's exact target
            _, highest, target = window
            base = base | {highest: base.get(target) or base.get(highest, 0), target: 0}
        return self.settings.read(base | dict(values))

    def __hash__(self) -> int:
        return hash(self.name)

    def __reduce__(self) -> tuple[Any, ...]:
        return load("modes:mode_named"), (self.name,)


def load(path: str, package: str | None = __package__) -> Any:
    """What "module:name" stands for."""
    module, name = path.split(":")
    return getattr(import_module(f".{module}", package), name)
