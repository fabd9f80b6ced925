"""Pins and small changes for Gridlock and Klotski."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from itertools import combinations, zip_longest

from ...interface.cells import Cell
from ...interface.editing.editor import Change, with_item
from ...interface.roles import Role
from ...interface.steering import Pins, Steering, Tweak, without
from ...interface.verdict import Verdict
from ...stream import Stream
from .board import Piece, SlidingBoard, place
from .forms import BAR, POST, SINGLE, SQUARE, TALL, WIDE, PieceForm, form_of
from .generate.pinned import PinnedGenerator, PinnedGridlockGenerator, PinnedKlotskiGenerator, kept_goal
from .search.solver import hopeless
from .settings import SlidingSettings

CARS = (WIDE, TALL, BAR, POST)
BLOCKS = (SINGLE, WIDE, TALL, BAR, POST, SQUARE)
MOST_OF_A_KIND = 150  # tweaks


class SlidingSteering(Steering[SlidingBoard]):
    role = Role.PIECE
    noun = "piece"
    listing_work = 60

    def held(self, board: SlidingBoard) -> dict[int, object]:
        return {index: (replace(piece, label=""), board.label(index)) for index, piece in enumerate(board.pieces)}

    def name(self, board: SlidingBoard, index: int) -> str:
        return board.label(index)

    def misfits(self, pins: Pins, settings: SlidingSettings) -> list[int]:
        def fits(index: int) -> bool:
            piece = pins.board.pieces[index]
            if 0 < settings.pieces <= index or (piece.hero and kept_goal(pins.board, settings) is None):
                return False
            return all(map(settings.grid.holds, piece.cells()))

        return [index for index in pins.indices if not fits(index)]

    def generator(self, settings: SlidingSettings, pins: Pins) -> PinnedGenerator:
        kind = PinnedGridlockGenerator if pins.board.exit else PinnedKlotskiGenerator
        return kind(self.rules, settings, pins)

    def has_own_goal(self, board: SlidingBoard, settings: SlidingSettings) -> bool:
        return kept_goal(board, settings) is not None

    def work(self, board: SlidingBoard, verdict: Verdict) -> int:
        return 300 + 25 * (verdict.par or 0) + int(verdict.facts["states_explored"])

    def max_states(self, verdict: Verdict) -> int:
        return 10_000 + 4 * int(verdict.facts["states_explored"])

    def tweaks(self, board: SlidingBoard, pinned: Collection[int], harder: bool, stream: Stream) -> list[Tweak]:
        """Lists pieces moved, reshaped, and added or joined for a harder board or removed for an easier one.

        The kinds take turns, so that a small budget tries some of each.
        """
        changes = _Changes(board, pinned, stream)
        kinds = [changes.added(), changes.joined()] if harder else [changes.removed(), changes.split()]
        kinds += [changes.reshaped(harder), changes.moved()]
        tweaks = (tweak for turn in zip_longest(*kinds) for tweak in turn if tweak)
        return [tweak for tweak in tweaks if not hopeless(tweak.board)]


class _Changes:
    """Makes the tweaks of one board, each kind in a random order."""

    def __init__(self, board: SlidingBoard, pinned: Collection[int], stream: Stream) -> None:
        self.board = board
        self.stream = stream
        self.forms = CARS if board.exit else BLOCKS
        self.movable = stream.shuffled(index for index in range(len(board.pieces)) if index not in pinned)
        self.changeable = [index for index in self.movable if index != board.hero]
        self.may_remove = len(board.pieces) - 1 not in pinned  # the last piece takes the place of a removed one
        self.empty = {cell[:2] for cell in board.grid.cells} - board.walls - board.owners(board.start).keys()

    def _places(self, forms: Iterable[PieceForm], cells: set[Cell]) -> Iterator[Piece]:
        """Yields each piece of these forms that fits into these cells."""
        for w, h, shape in forms:
            at_origin = Piece(0, 0, w, h, shape=shape)
            offsets = at_origin.cells()
            for first, y in sorted(cells):
                x = first - at_origin.indent
                if all((x + across, y + down) in cells for across, down in offsets):
                    yield Piece(x, y, w, h, shape=shape)

    def _room_for(self, index: int) -> set[Cell]:
        return self.empty.union(self.board.pieces[index].cells())

    def _tweak(self, words: str, changed: dict[int, Piece], removed: int | None = None) -> Tweak:
        """Replaces or adds pieces by index, and perhaps removes one. Every piece that stays keeps its letter."""
        board = self.board
        count = len(board.pieces)
        pieces = (*board.pieces, *(piece for index, piece in changed.items() if index == count))
        origins: list[int | None] = [*range(count), None][: len(pieces)]
        touched = [index for index in (*changed, removed) if index is not None and index < count]
        for index in changed.keys() - {count}:
            kept = replace(changed[index], hero=pieces[index].hero, label=pieces[index].label)
            pieces = with_item(pieces, index, kept)
        if removed is not None:
            left = without(count, removed)
            pieces = tuple(replace(pieces[index], label=board.label(index)) for index in left)
            origins = list(left)
        change = Change(replace(board, pieces=pieces), {Role.PIECE: origins})
        cells = tuple((x, y, 0) for piece in changed.values() for x, y in piece.cells())
        parts = tuple((Role.PIECE, index) for index in touched)
        return Tweak(change, words, parts, cells, size=max(len(changed), len(touched)))

    def added(self) -> Iterator[Tweak]:
        for piece in self.stream.sample(self._places(self.forms, self.empty), MOST_OF_A_KIND):
            yield self._tweak(f"add a {_size(piece)} piece at {_place(piece)}", {len(self.board.pieces): piece})

    def removed(self) -> Iterator[Tweak]:
        for index in self.changeable if self.may_remove else ():
            yield self._tweak(f"remove piece {self.board.label(index)}", {}, index)

    def moved(self) -> Iterator[Tweak]:
        board = self.board
        moves = [
            (index, piece)
            for index in self.movable
            for piece in self._places([form_of(board.pieces[index])], self._room_for(index))
            if self._may_move(index, piece)
        ]
        for index, piece in self.stream.sample(moves, MOST_OF_A_KIND):
            tweak = self._tweak(f"move piece {board.label(index)} to {_place(piece)}", {index: piece})
            yield tweak._replace(arrows=(((*board.pieces[index].cells()[0], 0), (*piece.cells()[0], 0)),))

    def _may_move(self, index: int, to: Piece) -> bool:
        """Whether a piece may start there instead. The hero keeps to the lane of its exit."""
        piece = self.board.pieces[index]
        axes = self.board.axes(index) if piece.hero else "xy"
        if (to.x != piece.x and "x" not in axes) or (to.y != piece.y and "y" not in axes):
            return False
        return (to.x, to.y) != (piece.x, piece.y)

    def reshaped(self, harder: bool) -> Iterator[Tweak]:
        """Yields a piece in another form on some of its cells: no smaller for a harder board, else no larger."""
        for index in self.changeable:
            old = self.board.pieces[index]
            areas = range(old.area, old.area + 3) if harder else range(old.area + 1)
            forms = [form for form in self.forms if form != form_of(old) and form.w * form.h in areas]
            for piece in self._places(forms, self._room_for(index)):
                if not set(old.cells()).isdisjoint(piece.cells()):
                    words = f"make piece {self.board.label(index)} {_size(piece)}, at {_place(piece)}"
                    yield self._tweak(words, {index: piece})

    def joined(self) -> Iterator[Tweak]:
        board = self.board
        for first, second in combinations(sorted(self.changeable) if self.may_remove else (), 2):
            piece = Piece.covering(board.pieces[first].cells() + board.pieces[second].cells())
            if form_of(piece) in self.forms:
                words = f"join pieces {board.label(first)} and {board.label(second)}"
                yield self._tweak(words, {first: piece}, second)

    def split(self) -> Iterator[Tweak]:
        for index in self.changeable:
            cells = self.board.pieces[index].cells()
            halves = [Piece.covering(half) for half in (cells[: len(cells) // 2], cells[len(cells) // 2 :]) if half]
            if len(halves) == 2 and all(form_of(half) in self.forms for half in halves):
                changed = {index: halves[0], len(self.board.pieces): halves[1]}
                yield self._tweak(f"cut piece {self.board.label(index)} in two", changed)


def _size(piece: Piece) -> str:
    return f"{piece.w}x{piece.h}"


def _place(piece: Piece) -> str:
    return place(piece.cells()[0])
