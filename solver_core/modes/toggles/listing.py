"""The solutions of a toggle board in order, even where there are billions."""

from collections.abc import Iterator

import numpy as np

from .algebra import Digits, System
from .rules import Values


def sorted_solutions(system: System, presses: Digits) -> Iterator[Values]:
    """Everything that has the effect of `presses`: the shortest first, then in the order of their moves."""
    if system.modulus == 2 and len(system.free) > system.rank:
        yield from _by_effect(system, presses)
        return
    options, moves = system.equivalents(presses), np.arange(system.moves)
    lengths = options.sum(axis=1)
    for length in sorted(set(lengths.tolist())):
        yield from sorted(tuple(moves.repeat(option).tolist()) for option in options[lengths == length])


def _by_effect(system: System, presses: Digits) -> Iterator[Values]:
    """Works on the 2^rank effects, where they are fewer than the solutions."""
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
            yield from [()] * (not effect)
            return
        for move in range(first, system.moves):
            rest = effect ^ int(columns[move])
            if int(sizes[move + 1][rest]) >> size - 1 & 1:
                yield from ((move, *others) for others in choices(move + 1, rest, size - 1))

    wanted = int(np.bitwise_xor.reduce(columns * presses))
    for size in range(system.moves + 1):
        yield from choices(0, wanted, size)
