"""The solutions of a toggle board in order, even where there are billions."""

from collections.abc import Iterator
from functools import reduce
from operator import or_

import numpy as np

from .algebra import Digits, Equivalents, LinearSystem
from .rules import Values


def sorted_solutions(system: LinearSystem, presses: Digits) -> Iterator[Values]:
    """Yields all solutions with the effect of the shortest, `presses`: by length, then in the order of moves."""
    if system.has_fewer_effects:
        yield from _by_effect(system, presses)
        return
    groups = system.equivalents(presses)
    for length in range(int(presses.sum()), system.moves * system.modulus):
        yield from _of_length(groups, length, np.zeros_like(presses))


def has_length(groups: Equivalents, length: int) -> bool:
    """Whether some solution has exactly so many presses."""
    totals = 1  # bit n is set if the groups so far can take n presses
    for _, options in groups:
        totals = reduce(or_, [totals << size for size in set(options.sum(axis=1).tolist())])
    return bool(totals >> length & 1)


def _of_length(groups: Equivalents, length: int, presses: Digits) -> Iterator[Values]:
    """Yields the solutions of one length, branching on the first move that is still open.

    More presses of it sort earlier.
    """
    if not has_length(groups, length):
        return
    undecided = []
    for group, (moves, options) in enumerate(groups):
        presses[moves] = options[0]
        if len(options) > 1:
            column = int((options != options[0]).any(axis=0).argmax())
            undecided.append((moves[column], group, column))
    if not undecided:
        yield tuple(np.arange(len(presses)).repeat(presses).tolist())
        return
    _, group, column = min(undecided)
    moves, options = groups[group]
    for times in sorted(set(options[:, column].tolist()), reverse=True):
        narrowed = moves, options[options[:, column] == times]
        yield from _of_length([*groups[:group], narrowed, *groups[group + 1 :]], length, presses)


def _by_effect(system: LinearSystem, presses: Digits) -> Iterator[Values]:
    """Yields the sorted solutions by working on the 2^rank effects, where those are fewer than the solutions."""
    columns = np.zeros(system.moves, np.int64)
    columns[system.pivots] = 1 << np.arange(system.rank)
    columns[system.free] = system.quiet_basis[:, system.pivots] @ columns[system.pivots]
    effects = np.arange(1 << system.rank)
    # Bit n of sizes[move][effect]: n of the moves from this one on can have that effect.
    sizes = [(effects == 0).astype(np.int64)]
    for column in columns[::-1]:
        sizes.insert(0, sizes[0] | sizes[0][effects ^ column] << 1)

    def choices(first: int, effect: int, size: int) -> Iterator[Values]:
        if not size:
            if not effect:
                yield ()
            return
        for move in range(first, system.moves):
            rest = effect ^ int(columns[move])
            if int(sizes[move + 1][rest]) >> size - 1 & 1:
                yield from ((move, *others) for others in choices(move + 1, rest, size - 1))

    wanted = int(np.bitwise_xor.reduce(columns * presses))
    for size in range(system.moves + 1):
        yield from choices(0, wanted, size)
