"""How a course teaches Classic, Lights Out and Trilight."""

from dataclasses import replace

from ...interface.lessons import Lessons
from .classic.rules import ClassicBoard
from .classic.settings import FAIR_RULES
from .grid.rules import GridBoard

DOOR = dict(start="opposite", goal="all_off", deducible=True)


class ClassicLessons(Lessons[ClassicBoard]):
    twist = "a laser that starts off"
    plain = {
        1: dict(DOOR, states=4, switches=3, par_target=2, dummies="require"),
        2: dict(DOOR, states=5, switches=5, par_target=3),
        3: dict(DOOR, states=6, switches=6, par_min=3, par_max=4, **FAIR_RULES),
    }
    twisted = {2: dict(plain[2], start="##.##"), 3: dict(plain[3], start="###.##")}

    def without_twist(self, board: ClassicBoard) -> ClassicBoard:
        return replace(board, start=tuple(1 - value for value in board.goal))


class LightsOutLessons(Lessons[GridBoard]):
    twist = "a hole in the grid"
    plain = {
        1: dict(width=3, height=3, goal="all_lit", par_target=2),
        2: dict(width=4, height=3, goal="all_lit", par_min=4, par_max=5),
        3: dict(width=5, height=4, goal="all_lit", par_min=6, par_max=8),
    }
    twisted = {
        2: dict(plain[2], width=5, shape="#####/##.##/#####"),
        3: dict(plain[3], shape="#####/#.###/#####/#####"),
    }

    def without_twist(self, board: GridBoard) -> GridBoard:
        """Fills each hole with a cell that is lit already."""
        start = tuple(value if inside else 1 for value, inside in zip(board.start, board.grid.mask))
        return GridBoard(start, (1,) * len(start), board.width, board.height)


class TrilightLessons(Lessons[GridBoard]):
    twist = "a pattern as the goal"
    plain = {
        1: dict(width=3, height=3, goal="all_lit", par_target=2),
        2: dict(width=3, height=3, goal="all_lit", par_min=4, par_max=6),
        3: dict(width=5, height=4, goal="all_lit", par_min=6, par_max=9),
    }
    twisted = {
        2: dict(plain[2], goal="pattern", pattern=".#./###/.#."),
        3: dict(plain[3], goal="pattern", pattern=".###./#...#/#...#/.###."),
    }

    def without_twist(self, board: GridBoard) -> GridBoard:
        return replace(board, goal=(2,) * len(board.goal))
