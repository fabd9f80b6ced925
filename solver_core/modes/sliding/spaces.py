"""Chooses the kind of keys for some trays."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from .board import SlidingBoard
from .field_space import FieldSpace
from .lane_space import LaneSpace, fits_lanes
from .link_space import MOST_TRAYS, LinkSpace, frame_of
from .space import Space


def space_for(trays: Sequence[SlidingBoard]) -> Space:
    """They must have one size and one way of counting."""
    frames = set(map(frame_of, trays))
    if len(frames) == 1 and None not in frames and len(trays) <= MOST_TRAYS:
        return LinkSpace(trays)
    return LaneSpace(trays) if all(map(fits_lanes, trays)) else FieldSpace(trays)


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
