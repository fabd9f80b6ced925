"""Operations on ragged arrays and on graphs that numpy lacks."""

from typing import Any, TypeVar

import numpy as np

from ..world import Floats, Indices, Mask

HEIGHT_RANGE = 8192.0  # metres; heights are within half of this of zero, so that a column and a height make one key
Record = TypeVar("Record", bound=tuple[Any, ...])


def taken(arrays: Record, which: Indices | Mask) -> Record:
    """Picks the same items from each array of a named tuple."""
    indices = np.flatnonzero(which) if which.dtype == bool else which  # numpy would count a mask anew for each array
    return type(arrays)(*(values[indices] for values in arrays))


def expand(starts: Indices, counts: Indices) -> tuple[Indices, Indices]:
    """Lays ranges end to end. Returns the number of the range that each item comes from, and the item."""
    ranges = np.repeat(np.arange(len(counts)), counts)
    offsets = starts - (np.cumsum(counts) - counts)
    return ranges, np.arange(len(ranges)) + offsets[ranges]


def occurrences(wanted: Indices, sorted_values: Indices) -> tuple[Indices, Indices]:
    """Finds items in a sorted array. Returns, for each match, its position in `wanted` and that in the array."""
    starts = sorted_values.searchsorted(wanted)
    return expand(starts, sorted_values.searchsorted(wanted, "right") - starts)


def starts_of(sorted_groups: Indices, group_count: int) -> Indices:
    """Where each group begins in a sorted array of group numbers, followed by that array's length."""
    return np.concatenate([[0], np.cumsum(np.bincount(sorted_groups, minlength=group_count))])


def is_first_of_run(values: Indices) -> Mask:
    """Marks each item that differs from the one before it."""
    is_first = np.ones(len(values), bool)
    is_first[1:] = values[1:] != values[:-1]
    return is_first


def height_key(columns: Indices, heights: Floats) -> Floats:
    """A number that sorts by column, and within a column by height."""
    return columns * HEIGHT_RANGE + heights


def components(count: int, first: Indices, second: Indices) -> Indices:
    """Returns, for each of `count` nodes, the lowest node that the links from `first` to `second` connect it to.

    Each node is hung on a lower neighbour. The few links between the trees that this gives are a smaller such task.
    """
    roots = np.arange(count)
    roots[np.maximum(first, second)] = np.minimum(first, second)
    while not np.array_equal(grandparents := roots[roots], roots):
        roots = grandparents
    first = roots[first]
    second = roots[second]
    apart = np.flatnonzero(first != second)
    if not len(apart):
        return roots
    trees, ends = np.unique(np.concatenate([first[apart], second[apart]]), return_inverse=True)
    roots[trees] = trees[components(len(trees), *np.split(ends, 2))]
    return roots[roots]
