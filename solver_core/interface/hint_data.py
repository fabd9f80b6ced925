"""What the solver hands an engine, so that it can give the best move in any position without knowing the rules."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

MOST_POSITIONS = 200_000
KEY_MASK = 2**38 - 1

# Moves that together change nothing, as pairs of a move and how often it is made.
Cycle = Sequence[tuple[int, int]]


class Distances(NamedTuple):
    """The number of moves that are left in each of up to `MOST_POSITIONS` positions.

    A position's key is the sum of `factor * weights[value]` over the variables in `factors`, cut to `KEY_MASK`. No two
    of these positions share a key, and each that is not won has a move to one with fewer left.
    """

    factors: Sequence[tuple[int, int]]  # a variable of the `RuleTable`, and its factor
    weights: Sequence[int]
    keys: NDArray[np.int64]
    moves_left: NDArray[np.int64]

    @classmethod
    def of_bits(cls, variables: int, keys: ArrayLike, moves_left: ArrayLike) -> "Distances":
        """The distances of positions whose keys have a bit for each of the first variables."""
        factors = [(variable, 1 << variable) for variable in range(variables)]
        return cls(factors, [0, 1], np.asarray(keys, np.int64), np.asarray(moves_left, np.int64))
