"""Chooses the kind of keys for some trays."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from ..board import SlidingBoard
from .encoding import Encoding
from .field_encoding import FieldEncoding
from .lane_encoding import LaneEncoding, fits_lanes
from .link_encoding import MOST_TRAYS, LinkEncoding, frame_of


def encoding_for(trays: Sequence[SlidingBoard]) -> Encoding:
    """They must have one size and one way of counting."""
    frames = set(map(frame_of, trays))
    if len(frames) == 1 and None not in frames and len(trays) <= MOST_TRAYS:
        return LinkEncoding(trays)
    return LaneEncoding(trays) if all(map(fits_lanes, trays)) else FieldEncoding(trays)


def groups_of(trays: Sequence[SlidingBoard], numbers: Iterable[int]) -> Iterator[list[int]]:
    """The numbers of trays that are best searched together."""
    alike = defaultdict(list)
    for number in numbers:
        tray = trays[number]
        alike[tray.width * tray.height, tray.width, tray.counting, frame_of(tray)].append(number)
    for (cells, _, _, frame), group in alike.items():
        most_pieces = max(len(trays[number].pieces) for number in group)
        size = MOST_TRAYS if frame else max(1, 2**21 // (cells * most_pieces**2))  # keeps the lookup tables small
        yield from (group[first : first + size] for first in range(0, len(group), size))
