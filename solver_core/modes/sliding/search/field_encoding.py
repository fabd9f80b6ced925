"""Keys for any tray, which list the place of each piece.

A tray's pieces stand in *slots*, the hero first. A key holds the tray's number and then a *field* for each slot: the
piece's place among those that it can ever have. Twins are kept in order, so that swapping them changes no key.
A *spot* is a slot of one tray with one field, and a *step* is a spot with a direction; they index the tables.

For example, on this 4x4 Gridlock tray each car has three places in its lane, so a field takes two bits:

    . . B .     slot 0, hero A: x is 0, 1 or 2, now 0   field 00
    A A B .     slot 1, car B:  y is 0, 1 or 2, now 0   field 00
    . . . .     slot 2, car C:  x is 0, 1 or 2, now 1   field 01
    . C C .

From the high bits down, its key is the tray's number, 00, 00, 01. Sliding B down one cell adds 1 to the middle field,
so a move is an addition.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np

from ..board import MAX_SIDE, Piece, SlidingBoard
from .encoding import ANCHORS, Encoding, Slides, cell_words
from .keys import Flags, Ints, Keys, gather, scrambled
from .move_table import Moves, MoveTable

CHUNK_SPOTS = 2**17  # looked up at once, which keeps the work in the cache
WORD_BITS = 63  # keys stay positive
SPOT_BITS = 24
NO_PIECE = (0, 0, 0, 0)


def slots_of(tray: SlidingBoard) -> list[Piece]:
    """Returns the piece in each slot: large ones first, and twins side by side in the order of their fields."""

    def order(piece: Piece) -> tuple[bool, int, int, str, int, int, int]:
        column_lane = piece.x if tray.exit and piece.h > piece.w else 0
        return not piece.hero, -piece.w * piece.h, piece.w, piece.shape, column_lane, piece.y, piece.x

    return sorted(tray.pieces, key=order)


@cache
def _bands(width: int, height: int) -> tuple[Ints, Ints]:
    """Returns the cells left of each column and those above each row, by [word, column or row]."""
    left = [cell_words(Piece(0, 0, edge, height).cells(), width, height) for edge in range(width + 1)]
    above = [cell_words(Piece(0, 0, width, edge).cells(), width, height) for edge in range(height + 1)]
    word: type = np.int32 if width * height < 32 else np.int64  # narrow masks are quicker
    return np.array(left, word).T, np.array(above, word).T


def _boxes(width: int, height: int, x: Ints, y: Ints, w: Ints | int, h: Ints | int) -> Ints:
    """Returns the cells of rectangles, by word."""
    before, above = _bands(width, height)
    cells: Ints = (before[:, x + w] ^ before[:, x]) & (above[:, y + h] ^ above[:, y])
    return cells


class Travel(NamedTuple):
    """The size of each piece, and the rectangle of corners that it can ever have. Each is by [slot, tray, 1]."""

    w: Ints
    h: Ints
    left: Ints
    top: Ints
    columns: Ints
    rows: Ints
    start: Ints  # the field on which it starts


def _travel_of(trays: Sequence[SlidingBoard], slots: list[list[Piece]]) -> Travel:
    most = max(map(len, slots))
    padded = [[(p.w, p.h, p.y, p.x) for p in pieces] + [NO_PIECE] * (most - len(pieces)) for pieces in slots]
    w, h, y, x = np.array(padded, np.int64).T[..., None]
    roams = np.array([[tray.exit is None] for tray in trays])
    across = (w > 0) & ((w >= h) | roams)
    down = (w > 0) & ((h >= w) | roams)
    columns = np.where(across, trays[0].width - w + 1, 1)
    rows = np.where(down, trays[0].height - h + 1, 1)
    left = np.where(across, 0, x)
    top = np.where(down, 0, y)
    return Travel(w, h, left, top, columns, rows, (y - top) * columns + x - left)


class FieldEncoding(Encoding):
    """The encoding that holds any tray."""

    def __init__(self, trays: Sequence[SlidingBoard]) -> None:
        self.trays = trays
        self._slots = [slots_of(tray) for tray in trays]
        travel = _travel_of(trays, self._slots)
        places = travel.columns * travel.rows
        self.places = places[..., 0]  # by [slot, tray]
        widths = [(most - 1).bit_length() for most in self.places.max(axis=1).tolist()]
        self._lay_out_keys(widths)
        goal_x, goal_y = np.array([tray.target for tray in trays], np.int64).T[..., None]
        target_fields = (goal_y - travel.top[0]) * travel.columns[0] + goal_x - travel.left[0]
        super().__init__(trays, self._shift.item(0), widths[0], target_fields[:, 0])

        fields = np.minimum(np.arange(self._fields, dtype=np.int64), places - 1)  # by [slot, tray, field]
        forms = self._tabulate_spots(travel, fields)
        is_off_lane = (travel.columns > 1) & (travel.rows > 1)
        self.on_lanes = not is_off_lane.any()
        self._has_bent = bool(forms.any())
        self._counts_paths = trays[0].counts_paths
        self._directions = 2 if self.on_lanes and not self._counts_paths else 4
        self._runs = np.where(is_off_lane, travel.columns, places)
        self.follows_twin = self._find_twins(travel, forms)
        self._tabulate_twins(self.follows_twin[..., None] & is_off_lane, fields)

        numbers = np.arange(len(trays), dtype=np.int64)
        self.starts = scrambled(self._packed(travel.start[..., 0].T, numbers))
        self.chunk_size = max(16, CHUNK_SPOTS // (len(widths) * self._directions * (self.words + 1) // 2))

    def _tabulate_spots(self, travel: Travel, fields: Ints) -> Ints:
        """Fills the tables of each spot's corner, anchor, cells and value. Returns a number for each piece's shape."""
        xs = travel.left + fields % travel.columns
        ys = travel.top + fields // travel.columns
        covers = _boxes(self.trays[0].width, self.trays[0].height, xs, ys, travel.w, travel.h)
        forms, indents = self._cut_bent_pieces(covers, xs, ys)
        corners = ys * MAX_SIDE + xs
        self.corners = corners.ravel()
        self._anchors = (corners + indents).ravel()
        self._bodies = covers.copy()
        covers[:, 0] |= self._masks(tray.walls for tray in self.trays)[..., None]  # they ride with the hero's slot
        self.covers = list(covers.reshape(len(covers), -1))
        self.values = (self._weights.T[..., None, None] * fields).reshape(self.words, -1)  # by [word, spot]
        return forms

    def _find_twins(self, travel: Travel, forms: Ints) -> Flags:
        """Tells, by [slot, tray], which pieces could change places with the one in the slot before."""
        kinds = np.stack([travel.w, travel.h, travel.left, travel.top, forms])[..., 0]
        follows = np.zeros(self.places.shape, np.bool_)
        follows[2:] = (kinds[:, 2:] == kinds[:, 1:-1]).all(axis=0) & (self.places[2:] > 1)
        return follows

    @cached_property
    def _moves(self) -> MoveTable:
        return MoveTable(self._bodies, self._runs, self.places[..., None], self._directions)

    def _lay_out_keys(self, widths: list[int]) -> None:
        """Gives each slot's field, of so many bits, its word and its place in that word."""
        room = WORD_BITS - (len(self.trays) - 1).bit_length() - 1
        word = 0
        homes = []
        for bits in widths:
            if bits >= room:  # the lowest bit stays clear
                word += 1
                room = WORD_BITS
            room -= bits
            homes.append((word, room, (1 << bits) - 1))
        table = np.array(homes, np.int64)
        self._word = table[:, 0]
        self._shift = table[:, 1:2]
        self._field_mask = table[:, 2:]
        self.words = word + 1
        self._fields = 1 << max(widths)
        self._weights = np.where(self._word[:, None] == np.arange(self.words), 1 << self._shift, 0)  # by [slot, word]
        self._slot_starts = np.arange(len(widths), dtype=np.int64)[:, None] * len(self.trays) * self._fields

    def _cut_bent_pieces(self, covers: Ints, xs: Ints, ys: Ints) -> tuple[Ints, Ints]:
        """Cuts the boxes of bent pieces in `covers` to shape.

        Returns a number for each piece's shape, and its `Piece.indent`, both by [slot, tray, 1].
        """
        forms, indents = np.zeros((2, *xs.shape[:2], 1), np.int64)
        numbers = {"": 0}
        width = self.trays[0].width
        height = self.trays[0].height
        for tray, pieces in enumerate(self._slots):
            for slot, piece in enumerate(pieces):
                if piece.shape:
                    across, down = np.array(piece.cells((0, 0)), np.int64).T[..., None]
                    cells = _boxes(width, height, xs[slot, tray] + across, ys[slot, tray] + down, 1, 1)
                    covers[:, slot, tray] = np.bitwise_or.reduce(cells, axis=1)
                    forms[slot, tray] = numbers.setdefault(piece.shape, len(numbers))
                    indents[slot, tray] = piece.indent
        return forms, indents

    def _tabulate_twins(self, follows: Flags, fields: Ints) -> None:
        """Fills the tables that keep twins in order. Only pieces off a lane can pass a twin.

        A rank orders a tray's spots by kind of piece, and then by field.
        """
        self._has_twins = bool(follows.any())
        if self._has_twins:
            self._ranks = (np.cumsum(~follows, axis=0) << 8 | fields).astype(np.int32).ravel()
            slots = np.indices(fields.shape, np.int64)[0]
            # By [spot, whether its field rises]: the slot of the twin ahead, or else its own.
            self._rivals = np.stack([slots - follows, slots + np.roll(follows, -1, axis=0)], axis=-1).ravel()

    def _packed(self, fields: Ints, numbers: Ints) -> Keys:
        """Packs fields, by [state, slot], into keys that are not yet scrambled."""
        keys: Keys = (fields @ self._weights).T
        keys[0] |= numbers << self._tray_shift
        return keys

    def spot(self, slot: int, numbers: Ints, fields: Ints) -> Ints:
        return (numbers + slot * len(self.trays)) * self._fields + fields

    def hero_corners(self, heroes: Ints) -> Ints:
        y, x = np.divmod(self.corners.take(self.spot(0, *np.divmod(heroes, self.hero_fields))), MAX_SIDE)
        return np.array([x, y])

    def fields(self, keys: Keys, slots: list[int] | slice = slice(None)) -> Ints:
        """Unpacks the fields of some slots, by [slot, state]."""
        fields: Ints = scrambled(keys)[self._word[slots]] >> self._shift[slots] & self._field_mask[slots]
        return fields

    def _spots(self, plain: Keys) -> Ints:
        """Unpacks the spots of keys that are not scrambled, by [slot, state]."""
        spots = (plain if self.words == 1 else plain.take(self._word, axis=0)) >> self._shift
        spots &= self._field_mask
        spots += self._slot_starts
        if len(self.trays) > 1:
            spots += self.tray_of(plain) * self._fields
        return spots

    def _covered(self, spots: Ints) -> list[Ints]:
        return [np.bitwise_or.reduce(gather(word, spots), axis=0) for word in self.covers]

    def covered(self, keys: Keys) -> Ints:
        return np.concatenate([self._covered(self._spots(scrambled(part))) for _, part in self.chunks(keys)], axis=1)

    def have_piece(self, keys: Keys, piece: Piece) -> Flags:
        [cells] = cell_words(piece.cells(), self.trays[0].width, self.trays[0].height)
        is_there = self._bodies[0] == cells  # by [slot, tray, field]
        is_there[slice(1, None) if piece.hero else 0] = False
        found = [gather(is_there.ravel(), self._spots(scrambled(part))).any(axis=0) for _, part in self.chunks(keys)]
        return np.concatenate([np.zeros(0, np.bool_), *found])

    def slides(self, keys: Keys, spent: Flags | None = None) -> Slides:
        plain = scrambled(keys)
        spots = self._spots(plain)
        covered = self._covered(spots)
        table = self._moves
        moves = table.paths(spots, covered) if self._counts_paths else table.slides(spots, covered, self._has_bent)
        after = gather(plain, moves.source)
        after += gather(self.values, moves.end) - gather(self.values, moves.origin)
        if self._has_twins:
            self._reorder(after, moves, spots)
        return Slides(moves.source, moves.origin << SPOT_BITS | moves.end, scrambled(after))

    def anchor_pairs(self, moves: Ints) -> Ints:
        pairs: Ints = self._anchors.take(moves >> SPOT_BITS) * ANCHORS + self._anchors.take(moves & 2**SPOT_BITS - 1)
        return pairs

    def _reorder(self, keys: Keys, moves: Moves, spots: Ints) -> None:
        """Packs the keys afresh where a piece has passed the twin next to it."""
        source, origin, end = moves
        twin = gather(spots.ravel(), gather(self._rivals, 2 * origin + (end > origin)) * spots.shape[1] + source)
        rival = twin & self._fields - 1
        passed = ((rival - (origin & self._fields - 1)) * (rival - (end & self._fields - 1)) < 0).nonzero()[0]
        ranks = gather(self._ranks, gather(spots, gather(source, passed)).T)
        end = gather(end, passed)
        ranks[np.arange(len(passed)), end // (len(self.trays) * self._fields)] = gather(self._ranks, end)
        ranks.sort(axis=1)
        keys[:, passed] = self._packed((ranks & 255).astype(np.int64), self.tray_of(gather(keys, passed)))

    def trays_at(self, keys: Keys) -> list[SlidingBoard]:
        """Returns the trays that start from these states, with their pieces in the order of their slots."""
        corners = self.corners.take(self._spots(scrambled(keys))).T.tolist()
        trays = []
        for number, row in zip(self.tray_of(keys).tolist(), corners):
            placed = zip(self._slots[number], row)
            pieces = (Piece(at % MAX_SIDE, at // MAX_SIDE, p.w, p.h, p.hero, shape=p.shape) for p, at in placed)
            trays.append(replace(self.trays[number], pieces=tuple(pieces)))
        return trays
