"""How a course teaches Ordered."""

from dataclasses import replace

from ...interface.lessons import Lessons
from .board import OrderedBoard

NOTHING_GOES_OFF = dict(traps="none", setbacks="none")


class OrderedLessons(Lessons[OrderedBoard]):
    twist = "a setback"
    plain = {
        1: dict(NOTHING_GOES_OFF, states=4, switches=4, par_min=2, par_max=3),
        2: dict(NOTHING_GOES_OFF, states=6, switches=7, par_min=4, par_max=5),
        3: dict(NOTHING_GOES_OFF, states=9, switches=12, par_min=6, par_max=8),
    }
    twisted = {
        2: dict(states=5, switches=5, par_min=4, par_max=5, traps="allow", setbacks="require"),
        3: dict(states=7, switches=8, par_min=6, par_max=8, traps="allow", setbacks="require"),
    }

    def without_twist(self, board: OrderedBoard) -> OrderedBoard:
        """Lets no switch turn off a state that the goal wants on."""
        switches = (
            replace(switch, turns_off=tuple(state for state in switch.turns_off if not board.goal[state]))
            for switch in board.switches
        )
        return replace(board, switches=tuple(switches))
