"""Lights Out and Trilight: the board and its rules."""

from dataclasses import dataclass
from functools import cache
from typing import ClassVar

from ... import fields
from ...fields import Json
from ...interface.cells import CellGrid
from ...interface.verdict import Verdict, stars_for
from ...labels import marks
from .algebra import System
from .grid_settings import MAX_SIDE
from .rules import ToggleBoard, ToggleRules, Values, effects_of


@dataclass(frozen=True)
class GridBoard(ToggleBoard):
    width: int
    height: int

    @property
    def grid(self) -> CellGrid:
        return CellGrid(self.width, self.height)

    def rows(self, values: Values) -> list[Values]:
        return [values[at : at + self.width] for at in range(0, len(values), self.width)]


@cache
def crosses(width: int, height: int) -> tuple[Values, ...]:
    steps = ((0, -1), (-1, 0), (0, 0), (1, 0), (0, 1))
    return tuple(
        tuple((y + dy) * width + x + dx for dx, dy in steps if 0 <= x + dx < width and 0 <= y + dy < height)
        for y in range(height)
        for x in range(width)
    )


@cache
def grid_system(width: int, height: int, modulus: int) -> System:
    return System(effects_of(crosses(width, height), width * height), modulus)


class GridRules(ToggleRules[GridBoard]):
    shades: ClassVar[str]  # a character for each value

    def read_board(self, data: Json) -> GridBoard:
        width, height = (fields.whole(data.get(key), key, 1, MAX_SIDE) for key in ("width", "height"))
        start, goal = (fields.wholes(data.get(key), key, width * height, self.modulus - 1) for key in ("start", "goal"))
        return GridBoard(start, goal, width, height)

    def write_board(self, board: GridBoard) -> Json:
        return {"width": board.width, "height": board.height, "start": list(board.start), "goal": list(board.goal)}

    def reach(self, board: GridBoard) -> tuple[Values, ...]:
        return crosses(board.width, board.height)

    def system(self, board: GridBoard) -> System:
        return grid_system(board.width, board.height, self.modulus)

    def rated(self, board: GridBoard, solution: Values, count: int) -> Verdict:
        return Verdict(True, len(solution), count, True, stars_for(len(solution), self.star_bands), solution)

    def settings_like(self, board: GridBoard) -> Json:
        size = {"width": board.width, "height": board.height}
        if all(board.goal) or not any(board.goal) or min(board.width, board.height) < 2:
            return size | {"goal": "all_lit" if all(board.goal) else "all_dark"}
        return size | {"goal": "pattern", "pattern": "/".join(map(marks, board.rows(board.goal)))}

    def size_in_words(self, board: GridBoard) -> str:
        return f"{board.width}x{board.height}"

    def picture(self, board: GridBoard) -> list[str]:
        def drawn(values: Values) -> list[str]:
            return [" ".join(self.shades[value] for value in row) for row in board.rows(values)]

        span = max(2 * board.width - 1, len("start"))
        pairs = zip(["start", *drawn(board.start)], ["goal", *drawn(board.goal)])
        return [f"{start:{span}}    {goal}" for start, goal in pairs]

    def name_move(self, board: GridBoard, move: int) -> str:
        return f"r{move // board.width + 1}c{move % board.width + 1}"


class LightsOutRules(GridRules):
    shades = ".#"
    move_in_words = "A cell flips itself and its four neighbours; 1 is lit."
    star_bands = (4, 7, 10, 14)


class TrilightRules(GridRules):
    modulus = 3
    shades = ".o#"
    move_in_words = "A cell steps itself and its four neighbours from 0 to 1 to 2 to 0; 2 is fully lit."
    star_bands = (4, 7, 11, 17)
