"""Chooses the encoding for some trays. The choice never changes par, a count or a generated board.

There are two kinds of key. Those of `FieldEncoding` hold any tray, and `LaneEncoding` only finds their moves sooner.
Those of `LinkEncoding` solve a board of Klotski's `hard` preset over twice as fast, and `MirrorEncoding` holds
half as many of them where the goal is symmetric.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from ..board import SlidingBoard
from .encoding import Encoding
from .link_encoding import MOST_TRAYS, LinkEncoding, frame_of
from .mirror_encoding import MirrorEncoding, folds

TABLE_ENTRIES = 2**21  # keeps the lookup tables of a group small


def encoding_for(trays: Sequence[SlidingBoard]) -> Encoding:
    """Returns the quickest encoding that holds these trays, which have one size and one way of counting."""
    frames = set(map(frame_of, trays))
    if len(frames) == 1 and None not in frames and len(trays) <= MOST_TRAYS:
        return LinkEncoding(trays)
    from .field_encoding import FieldEncoding  # loading these takes longer than solving a small Klotski tray
    from .lane_encoding import LaneEncoding, fits_lanes

    return LaneEncoding(trays) if all(map(fits_lanes, trays)) else FieldEncoding(trays)


def solving_encoding_for(trays: Sequence[SlidingBoard]) -> Encoding:
    """Returns the quickest encoding for a group of `groups_of`, when only par and the solutions are wanted."""
    return MirrorEncoding(trays) if folds(trays[0]) else encoding_for(trays)


def groups_of(trays: Sequence[SlidingBoard], numbers: Iterable[int]) -> Iterator[list[int]]:
    """Sorts the numbers of some trays into groups that are best searched together."""
    alike = defaultdict(list)
    for number in numbers:
        tray = trays[number]
        frame = frame_of(tray)
        table = (frame, tray.empty_cells, folds(tray)) if frame else None  # more empty cells need longer rows
        alike[tray.width, tray.height, tray.counting, table].append(number)
    for (width, height, _, table), group in alike.items():
        most_pieces = max(len(trays[number].pieces) for number in group)
        size = MOST_TRAYS if table else max(1, TABLE_ENTRIES // (width * height * most_pieces**2))
        for first in range(0, len(group), size):
            yield group[first : first + size]
