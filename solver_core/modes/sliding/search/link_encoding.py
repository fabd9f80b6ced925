"""Keys for a small, crowded Klotski tray, which say where its empty cells are and which neighbours are linked.

Two cells are linked if they belong to one piece. Twins then need no sorting, because swapping them changes no bit:

    A A B     empty:   . . .     linked to the right:   1 .     linked downwards:   . . 1
    C . B              . 1 .                            . .

Only a piece beside an empty cell can move. So a table has a row for each pattern of empty cells, which lists every
move that a piece of any form could make into them. A move is legal if the links show that such a piece is there, and
making it is an addition. The hero's form must be its own, so that the links also tell it from the other pieces.
"""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ....interface.cells import Cell
from ..board import Piece, SlidingBoard
from ..forms import SINGLE, TALL, WIDE, PieceForm, form_of
from .encoding import ANCHORS, Encoding, Slides
from .keys import Flags, Ints, Keys, gather
from .move_table import MoveTable

MOST_CELLS = 20
MOST_EMPTY = 3
MOST_EMPTY_AMONG_USUAL = 4  # such a table is large, so all trays of the usual forms share one
USUAL_FORMS = frozenset([SINGLE, WIDE, TALL])
MOST_TRAYS = 63  # then a key is one word, and a table is small
EMPTY_SHIFT = 32
HERO_SHIFT = 52
HERO_BITS = 5  # the links take bits 1 to 31
CHUNK_ENTRIES = 2**18


class Frame(NamedTuple):
    """What trays must have in common to share a table."""

    width: int
    height: int
    walls: frozenset[Cell]
    counts_paths: bool
    hero: PieceForm


class Place(NamedTuple):
    """A piece in one place, in the bits of a key."""

    piece: Piece
    cells: int  # not shifted
    links: int  # those within it
    edges: int  # those within it and around it


class Table(NamedTuple):
    """The moves that could be made into each pattern of empty cells."""

    row_of: NDArray[np.int16]  # by the empty cells
    edges: NDArray[np.int32]  # by [row, move]
    links: NDArray[np.int32]
    changes: Ints  # to the key, by row and move together
    pairs: Ints  # as in `Encoding.anchor_pairs`, likewise
    image_changes: Ints  # the same two for the mirror image of a rectangle's move
    image_pairs: Ints


def frame_of(tray: SlidingBoard) -> Hashable | None:
    """Returns a value that is equal for trays that can share a `LinkEncoding`, or None for one that fits none."""
    if tray.exit or tray.width * tray.height > MOST_CELLS or min(tray.width, tray.height) < 2:
        return None
    frame = _frame(tray)
    others = {form_of(piece) for piece in tray.pieces if not piece.hero}
    most_empty = MOST_EMPTY_AMONG_USUAL if others <= USUAL_FORMS else MOST_EMPTY
    return frame if 0 < tray.empty_cells <= most_empty and frame.hero not in others else None


def _frame(tray: SlidingBoard) -> Frame:
    return Frame(tray.width, tray.height, tray.walls, tray.counts_paths, form_of(tray.pieces[tray.hero]))


@cache
def link_bits(width: int, height: int) -> dict[tuple[Cell, Cell], int]:
    """Returns the number of the bit for each pair of neighbours."""
    cells = Piece(0, 0, width, height).cells()
    pairs = [((x, y), other) for x, y in cells for other in ((x + 1, y), (x, y + 1)) if other in cells]
    return {pair: bit for bit, pair in enumerate(pairs, 1)}


@lru_cache(256)
def _places(width: int, height: int, form: PieceForm) -> dict[Cell, Place]:
    """Returns every place of a form on an empty tray, by its corner, in reading order."""
    places = {}
    for corner in Piece(0, 0, width - form.w + 1, height - form.h + 1).cells():
        piece = Piece(corner[0], corner[1], form.w, form.h, shape=form.shape)
        cells = set(piece.cells())
        touched = [(len(cells.intersection(pair)), 1 << bit) for pair, bit in link_bits(width, height).items()]
        links = sum(bit for ends, bit in touched if ends == 2)
        edges = sum(bit for ends, bit in touched if ends > 0)
        places[corner] = Place(piece, sum(1 << y * width + x for x, y in cells), links, edges)
    return places


def _bits_of(place: Place, frame: Frame) -> int:
    """Returns what a piece adds to the key of an empty tray."""
    hero_field = place.piece.y * frame.width + place.piece.x if form_of(place.piece) == frame.hero else 0
    return (hero_field << HERO_SHIFT) - (place.cells << EMPTY_SHIFT) + place.links


def _floor(frame: Frame) -> list[int]:
    """Returns a bit for each cell that is no wall."""
    cells = Piece(0, 0, frame.width, frame.height).cells()
    return [1 << at for at, cell in enumerate(cells) if cell not in frame.walls]


@lru_cache(16)
def _patterns(frame: Frame, most_empty: int) -> Ints:
    """Returns every set of up to so many empty cells."""
    sets = (sum(cells) for count in range(1, most_empty + 1) for cells in combinations(_floor(frame), count))
    return np.fromiter(sets, np.int64)


@lru_cache(64)
def _moves_of(frame: Frame, most_empty: int, form: PieceForm) -> Ints:
    """Returns a column for each move of a form: its pattern's index, and then its entries in a `Table`."""
    places = list(_places(frame.width, frame.height, form).values())
    patterns = _patterns(frame, most_empty)
    rows = [
        (each.cells, each.edges, each.links, _bits_of(each, frame), each.piece.anchor)
        for each in [*places, *places[-1:] * (2**HERO_BITS - len(places))]
    ]
    cells, edges, links, bits, anchors = np.array(rows, np.int64).T
    columns = frame.width - form.w + 1
    counts = np.array([columns, len(places)], np.int64).reshape(2, 1, 1, 1)
    table = MoveTable(cells.reshape(1, 1, 1, -1), counts[0], counts[1], 4)
    pattern, spots = (cells[: len(places)] & (patterns | ~sum(_floor(frame)))[:, None] == 0).nonzero()
    if not len(pattern):
        return np.zeros((7, 0), np.int64)
    asked = spots[None], [~patterns.take(pattern)]
    source, origin, end = table.paths(*asked) if frame.counts_paths else table.slides(*asked, bool(form.shape))
    found = [pattern[source], edges[origin], links[origin]]
    image = np.arange(len(places)).reshape(-1, columns)[:, ::-1].ravel()
    for leaves, arrives in ((origin, end), (image[origin], image[end])):
        found += [bits[arrives] - bits[leaves], anchors[leaves] * ANCHORS + anchors[arrives]]
    return np.array(found)


@lru_cache(16)
def _table(frame: Frame, most_empty: int, forms: frozenset[PieceForm]) -> Table:
    """Lays the moves of all these forms out in rows of one length, a row for each pattern of empty cells."""
    patterns = _patterns(frame, most_empty)
    moves = np.concatenate([_moves_of(frame, most_empty, form) for form in sorted(forms)], axis=1)
    moves = moves.take(moves[0].argsort(kind="stable"), axis=1)
    columns = np.arange(moves.shape[1]) - moves[0].searchsorted(moves[0])
    padded = np.zeros((6, len(patterns), columns.max(initial=0) + 1), np.int64)
    padded[1] = 1  # links that no key has
    padded[:, moves[0], columns] = moves[1:]
    row_of = np.zeros(1 << frame.width * frame.height, np.int16)
    row_of[patterns] = np.arange(len(patterns))
    edges, links = padded[:2].astype(np.int32)
    return Table(row_of, edges, links, *padded[2:].reshape(4, -1))


class LinkEncoding(Encoding):
    """The encoding for at most `MOST_TRAYS` small Klotski trays that have the same `frame_of`."""

    words = 1

    def __init__(self, trays: Sequence[SlidingBoard]) -> None:
        frame = _frame(trays[0])
        self._frame = frame
        targets = np.array([tray.target[1] * frame.width + tray.target[0] for tray in trays], np.int64)
        super().__init__(trays, HERO_SHIFT, HERO_BITS, targets)
        forms = USUAL_FORMS.union(form_of(piece) for tray in trays for piece in tray.pieces)
        self._table = _table(frame, max(tray.empty_cells for tray in trays), forms)
        self.chunk_size = CHUNK_ENTRIES // self._table.edges.shape[1]
        places = {form: _places(frame.width, frame.height, form) for form in forms}
        bits = [sum(_bits_of(places[form_of(p)][p.x, p.y], frame) for p in tray.pieces) for tray in trays]
        self.starts = np.array([bits], np.int64)
        self.starts += self.tray_bits + np.int64(sum(_floor(frame)) << EMPTY_SHIFT)

    def _empty(self, keys: Keys) -> Ints:
        empty: Ints = keys[0] >> EMPTY_SHIFT & 2**MOST_CELLS - 1
        return empty

    def slides(self, keys: Keys, spent: Flags | None = None) -> Slides:
        table = self._table
        width = self._table.edges.shape[1]
        rows = gather(table.row_of, self._empty(keys)).astype(np.int64)
        links = table.edges.take(rows, axis=0, mode="clip")
        links &= keys.T.astype(np.int32)
        legal = (links == table.links.take(rows, axis=0, mode="clip")).ravel().nonzero()[0]
        source = legal // width
        moves = legal + (gather(rows, source) - source) * width
        return Slides(source, moves, gather(keys, source) + gather(table.changes, moves))

    def anchor_pairs(self, moves: Ints) -> Ints:
        return gather(self._table.pairs, moves)

    def covered(self, keys: Keys) -> Ints:
        return np.array([~self._empty(keys) & (1 << self._frame.width * self._frame.height) - 1], np.int64)

    def hero_corners(self, heroes: Ints) -> Ints:
        return np.array(np.divmod(heroes % self.hero_fields, self._frame.width)[::-1])

    def have_piece(self, keys: Keys, piece: Piece) -> Flags:
        place = _places(self._frame.width, self._frame.height, form_of(piece))[piece.x, piece.y]
        found: Flags = keys[0] & (place.edges | place.cells << EMPTY_SHIFT) == place.links
        return found

    def trays_at(self, keys: Keys) -> list[SlidingBoard]:
        frame = self._frame
        trays = []
        walls = ~sum(_floor(frame))
        for number, key, empty in zip(self.tray_of(keys).tolist(), keys[0].tolist(), self._empty(keys).tolist()):
            forms = sorted({form_of(piece) for piece in self.trays[number].pieces} - {frame.hero})
            hero, *others = (
                place.piece
                for form in (frame.hero, *forms)
                for place in _places(frame.width, frame.height, form).values()
                if key & place.edges == place.links and not place.cells & (empty | walls)
            )
            trays.append(replace(self.trays[number], pieces=(replace(hero, hero=True), *others)))
        return trays
