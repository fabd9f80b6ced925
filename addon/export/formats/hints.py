"""Writes the data from which a run-time gives hints. See docs/reference/table.md."""

import hashlib
from collections.abc import Sequence
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from ....solver_core.fields import Json
from ....solver_core.interface.hint_data import Distances
from ....solver_core.interface.rule_table import RuleTable

RECORD_BYTES = 7  # with these, the most positions stay under 2 MB even as base64
MOVES_BITS = 18


class HintData(NamedTuple):
    record: Json  # the table's `hints`
    content: bytes = b""  # of the file beside the sidecar, if the room needs one


def hint_data(table: RuleTable[Any, Any, Any], solution: Sequence[object]) -> HintData:
    """Gives the hint data of a board that this solution wins."""
    if distances := table.distances(solution):
        content = _records(distances)
        record = {
            "factors": list(chain.from_iterable(distances.factors)),
            "weights": list(distances.weights),
            "checksum": hashlib.sha256(content).hexdigest(),
        }
        return HintData(record, content)
    numbers = {action.move: number for number, action in enumerate(table.actions())}
    cycles = [
        {"family": family, "actions": [each for move, times in cycle for each in (numbers[move], times)]}
        for family, members in enumerate(table.cycles())
        for cycle in members
    ]
    return HintData({"cycles": cycles})


def _records(distances: Distances) -> bytes:
    """Packs each position's key above its number of moves, in rising order."""
    records = np.sort(distances.keys << MOVES_BITS | distances.moves_left).astype("<i8")
    return records.view(np.uint8).reshape(-1, 8)[:, :RECORD_BYTES].tobytes()
