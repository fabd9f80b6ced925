"""Pins and small changes for Clear. Counting a board's orders is slow, so changes are sifted by their looks first."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import islice

from ...interface.cells import Cell, place_of, size_of
from ...interface.editing.editor import Change, with_item
from ...interface.roles import Role
from ...interface.steering import Pins, Steering, Tweak, without
from ...interface.verdict import Verdict
from ...stream import Stream
from .board import EMPTY, ClearBoard, ClearPiece
from .generate.pinned import PinnedClearGenerator
from .geometry import DIRECTIONS, STEPS, direction_between, shifted
from .rating import looks_to_clear
from .settings import ClearSettings
from .wording import POINTING, short_name

SIFTED_PIECES = 3000  # on all the changed boards of one list together
FEWEST_SIFTED = 40  # boards, unless they are huge
MOST_SIFTED_PIECES = 30_000
SHORTLIST = 6


class ClearSteering(Steering[ClearBoard]):
    role = Role.PIECE
    noun = "piece"
    listing_work = 6000
    pulse_work = 2000

    def held(self, board: ClearBoard) -> dict[int, object]:
        return dict(enumerate(board.pieces))

    def name(self, board: ClearBoard, index: int) -> str:
        return short_name(board, index)

    def misfits(self, pins: Pins, settings: ClearSettings) -> list[int]:
        def fits(piece: ClearPiece) -> bool:
            return all(map(settings.grid.holds, piece.cells)) and piece.direction in _directions(settings.depth)

        return [index for index in pins.indices if not fits(pins.board.pieces[index])]

    def generator(self, settings: ClearSettings, pins: Pins) -> PinnedClearGenerator:
        return PinnedClearGenerator(self.rules, settings, pins)

    def score(self, verdict: Verdict) -> int:
        return int(verdict.facts["looks"])

    def work(self, board: ClearBoard, verdict: Verdict) -> int:
        return 120 * len(board.pieces)

    def tweaks(self, board: ClearBoard, pinned: Collection[int], harder: bool, stream: Stream) -> list[Tweak]:
        pieces = len(board.pieces)
        count = max(SIFTED_PIECES // pieces, min(FEWEST_SIFTED, MOST_SIFTED_PIECES // pieces))
        solvable = [
            (looks_to_clear(tweak.board), tweak)
            for tweak in islice(_changes(board, pinned, harder, stream), count)
            if _is_solvable(tweak.board)
        ]
        solvable.sort(key=lambda pair: pair[0], reverse=harder)
        return [tweak for _, tweak in solvable[:SHORTLIST]]


def _directions(depth: int) -> tuple[str, ...]:
    return DIRECTIONS if depth > 1 else DIRECTIONS[:4]


def _is_solvable(board: ClearBoard) -> bool:
    return sum(map(len, board.rounds)) == len(board.pieces)


def _changes(board: ClearBoard, pinned: Collection[int], harder: bool, stream: Stream) -> Iterator[Tweak]:
    """Yields changes in a random order: pieces turned, and either removed, or cut and added for a harder board."""
    free = stream.shuffled(index for index in range(len(board.pieces)) if index not in pinned)
    empty = stream.shuffled(cell for cell in board.grid.cells if harder and board.holder(cell) == EMPTY)
    last = len(board.pieces) - 1
    for turn in range(max(len(free), len(empty))):
        for index in free[turn : turn + 1]:
            yield from _turned(board, index)
            if harder:
                yield from _cut(board, index)
            elif last > 0 and last not in pinned:
                yield _removed(board, index)
        for cell in empty[turn : turn + 1]:
            yield from (_added(board, cell, direction) for direction in _directions(board.depth))


def _arrow(piece: ClearPiece) -> tuple[tuple[Cell, Cell]]:
    head = piece.leading_cells[len(piece.leading_cells) // 2]
    return ((head, shifted(head, STEPS[piece.direction])),)


def _turned(board: ClearBoard, index: int) -> Iterator[Tweak]:
    piece = board.pieces[index]
    name = short_name(board, index)
    if piece.snake and len(piece.cells) > 1:
        heading = direction_between(piece.cells[1], piece.cells[0]) or piece.direction
        options = {f"reverse the snake at {name}": replace(piece, cells=piece.cells[::-1], direction=heading)}
    else:
        ways = (way for way in _directions(board.depth) if way != piece.direction)
        options = {f"point the piece at {name} {POINTING.get(way, way)}": replace(piece, direction=way) for way in ways}
    for words, turned in options.items():
        changed = replace(board, pieces=with_item(board.pieces, index, turned))
        yield Tweak(Change(changed), words, ((Role.PIECE, index),), arrows=_arrow(turned))


def _cut(board: ClearBoard, index: int) -> Iterator[Tweak]:
    """Yields the tweak that cuts the end off a block, if that is a bar."""
    piece = board.pieces[index]
    *rest, end = sorted(piece.cells)
    if not piece.snake and max(size_of(piece.cells)) == len(piece.cells) > 1:
        pieces = (*with_item(board.pieces, index, replace(piece, cells=tuple(rest))), replace(piece, cells=(end,)))
        change = Change(replace(board, pieces=pieces), {Role.PIECE: [*range(len(board.pieces)), None]})
        words = f"cut the piece at {short_name(board, index)} in two"
        yield Tweak(change, words, ((Role.PIECE, index),), (end,), size=2)


def _removed(board: ClearBoard, index: int) -> Tweak:
    origins = without(len(board.pieces), index)
    changed = replace(board, pieces=tuple(board.pieces[origin] for origin in origins))
    words = f"remove the piece at {short_name(board, index)}"
    return Tweak(Change(changed, {Role.PIECE: origins}), words, ((Role.PIECE, index),))


def _added(board: ClearBoard, cell: Cell, direction: str) -> Tweak:
    """Adds a block of one cell. On a coloured board it takes the colour of a piece beside it."""
    beside = (shifted(cell, step) for step in STEPS.values())
    holders = (board.holder(each) for each in beside if board.grid.in_box(each))
    colour = next((board.pieces[holder].colour for holder in holders if holder >= 0), board.pieces[0].colour)
    piece = ClearPiece((cell,), direction, colour=colour)
    change = Change(replace(board, pieces=(*board.pieces, piece)), {Role.PIECE: [*range(len(board.pieces)), None]})
    words = f"add a block at {place_of(cell, board.grid)}, pointing {POINTING.get(direction, direction)}"
    return Tweak(change, words, cells=(cell,), arrows=_arrow(piece))
