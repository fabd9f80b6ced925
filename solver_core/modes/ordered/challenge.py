"""The challenge score, from which an Ordered board gets its stars."""

from collections import Counter

from ...interface.verdict import StarBands
from .board import OrderedBoard

STAR_BANDS: StarBands = (45, 65, 85, 115)
POINTS_PER_PRESS = 10
MAX_OVERLAP = 6
MAX_BREADTH = 6
MAX_EXTRA_SOLUTIONS = 6
MAX_DEGENERATE = 9


def challenge(board: OrderedBoard, par: int, solution_count: int, traps: int) -> int:
    touched = [switch.touched for switch in board.switches]
    users = Counter(state for states in touched for state in states)
    overlap = MAX_OVERLAP * sum(count > 2 for count in users.values()) // len(board.start)
    breadth = min(MAX_BREADTH, max(0, 3 * users.total() // len(touched) - 6))
    extra_solutions = min(MAX_EXTRA_SOLUTIONS, solution_count.bit_length() - 1)
    idle = sum(not switch.turns_off and set(switch.turns_on) <= set(switch.needs_on) for switch in board.switches)
    degenerate = min(MAX_DEGENERATE, 3 * (idle + len(board.switches) - len(set(board.switches))))
    return max(0, _core(par, len(board.switches), traps) + overlap + breadth - extra_solutions - degenerate)


def challenge_bounds(par: int, switches: int, traps: range) -> tuple[int, int]:
    """The least and the most that a board can score with this par, these switches and one of these trap counts."""
    return (
        _core(par, switches, traps[0]) - MAX_EXTRA_SOLUTIONS - MAX_DEGENERATE,
        _core(par, switches, traps[-1]) + MAX_OVERLAP + MAX_BREADTH,
    )


def _core(par: int, switches: int, traps: int) -> int:
    return POINTS_PER_PRESS * par + min(10, 2 * max(0, switches - par)) + min(9, 3 * traps)
