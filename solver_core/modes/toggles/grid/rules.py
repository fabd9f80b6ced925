"""Lights Out and Trilight: the board and its rules."""

from dataclasses import dataclass
from functools import cached_property
from itertools import compress
from typing import ClassVar

import numpy as np

from .... import fields
from ....errors import InputError
from ....fields import Json
from ....interface.cells import CellGrid, place_of
from ....labels import marks
from ...common.challenge import Rating
from ..algebra import Digits, LinearSystem
from ..rules import ToggleBoard, ToggleRules, Values, digits
from .challenge import rate_grid
from .geometry import GridGeometry, geometry_of, least_view
from .settings import MAX_SIDE


@dataclass(frozen=True)
class GridBoard(ToggleBoard):
    """A grid of lights. `start` and `goal` have a value for each cell of the box, and 0 at a hole."""

    width: int
    height: int
    shape: str = ""

    @cached_property
    def grid(self) -> CellGrid:
        return CellGrid(self.width, self.height, shape=self.shape)

    def inside(self, values: Values) -> Values:
        """Returns the values without those of the holes."""
        return tuple(compress(values, self.grid.mask))

    def rows(self, values: Values) -> list[Values]:
        return [values[at : at + self.width] for at in range(0, len(values), self.width)]


class GridRules(ToggleRules[GridBoard]):
    shades: ClassVar[str]  # a character for each value

    def read_board(self, data: Json) -> GridBoard:
        width, height = (fields.whole(data.get(key), key, 1, MAX_SIDE) for key in ("width", "height"))
        start, goal = (fields.wholes(data.get(key), key, width * height, self.modulus - 1) for key in ("start", "goal"))
        grid = CellGrid.read(data.get("shape"), width, height)
        for key, values in (("start", start), ("goal", goal)):
            if lit := [hole for hole in grid.holes if values[hole[1] * width + hole[0]]]:
                raise InputError(f"{key} must be 0 at {place_of(lit[0], grid)}, which is outside the shape")
        return GridBoard(start, goal, width, height, grid.shape)

    def write_board(self, board: GridBoard) -> Json:
        size = {"width": board.width, "height": board.height} | board.grid.shape_json()
        return size | {"start": list(board.start), "goal": list(board.goal)}

    def geometry(self, board: GridBoard) -> GridGeometry:
        return geometry_of(board.grid, self.modulus)

    def reach(self, board: GridBoard) -> tuple[Values, ...]:
        return self.geometry(board).reach

    def system(self, board: GridBoard) -> LinearSystem:
        return self.geometry(board).system

    def rating(self, board: GridBoard, best: Digits) -> Rating:
        return rate_grid(self.geometry(board), self.wanted(board), best)

    def identity(self, board: GridBoard) -> object:
        cells = self.geometry(board).inside + np.uint8(3) * digits(board.start) + np.uint8(9) * digits(board.goal)
        view = least_view(cells.reshape(board.height, board.width))
        return view.shape, view.tobytes()

    def settings_like(self, board: GridBoard) -> Json:
        size = {"width": board.width, "height": board.height, "shape": board.shape}
        goal = board.inside(board.goal)
        if all(goal) or not any(goal) or min(board.width, board.height) < 2:
            return size | {"goal": "all_lit" if all(goal) else "all_dark"}
        return size | {"goal": "pattern", "pattern": "/".join(map(marks, board.rows(board.goal)))}

    def size_in_words(self, board: GridBoard) -> str:
        size = board.grid.size_in_words
        return f"{size} shaped" if board.shape else size

    def picture(self, board: GridBoard) -> list[str]:
        def drawn(values: Values) -> list[str]:
            shades = [self.shades[value] if inside else " " for value, inside in zip(values, board.grid.mask)]
            return [" ".join(shades[at : at + board.width]) for at in range(0, len(shades), board.width)]

        span = max(2 * board.width - 1, len("start"))
        pairs = zip(["start", *drawn(board.start)], ["goal", *drawn(board.goal)])
        return [f"{start:{span}}    {goal}".rstrip() for start, goal in pairs]

    def name_move(self, board: GridBoard, move: int) -> str:
        return f"r{move // board.width + 1}c{move % board.width + 1}"


class LightsOutRules(GridRules):
    shades = ".#"
    move_in_words = "A cell flips itself and its four neighbours; 1 is lit."


class TrilightRules(GridRules):
    modulus = 3
    shades = ".o#"
    move_in_words = "A cell steps itself and its four neighbours from 0 to 1 to 2 to 0; 2 is fully lit."
