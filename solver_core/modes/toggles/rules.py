"""What the toggle modes share: a move steps some states, and the board is won when all equal the goal."""

from abc import abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar, TypeVar

import numpy as np

from ... import fields
from ...fields import Json
from ...interface.rules import Limits, Rules
from ...interface.verdict import Verdict, stars_for
from ..common.challenge import STAR_BANDS, Rating
from .algebra import Digits, LinearSystem, TooManySolutions

Values = tuple[int, ...]


@dataclass(frozen=True)
class ToggleBoard:
    start: Values
    goal: Values


Board = TypeVar("Board", bound=ToggleBoard)


class ToggleRules(Rules[Board, Values, int]):
    star_bands = STAR_BANDS
    facts = ("challenge",)
    modulus: ClassVar[int] = 2
    move_in_words: ClassVar[str]

    @abstractmethod
    def reach(self, board: Board) -> tuple[Values, ...]:
        """Returns, for each move, the states that it steps."""

    @abstractmethod
    def system(self, board: Board) -> LinearSystem:
        """Returns the board's equations."""

    @abstractmethod
    def rating(self, board: Board, best: Digits) -> Rating:
        """Rates the board. `best` says how often a shortest solution plays each move."""

    def read_move(self, board: Board, data: object) -> int:
        return fields.whole(data, "a move", 0, len(self.reach(board)) - 1)

    def start(self, board: Board) -> Values:
        return board.start

    def moves(self, board: Board, position: Values) -> Iterable[int]:
        return [move for move, states in enumerate(self.reach(board)) if states]

    def apply(self, board: Board, position: Values, move: int) -> Values:
        values = list(position)
        for state in self.reach(board)[move]:
            values[state] = (values[state] + 1) % self.modulus
        return tuple(values)

    def sidecar_keys(self, board: Board) -> Json:
        rules = {"move": self.move_in_words, "win": "The values equal the goal.", "modulus": self.modulus}
        return {"rules": rules | {"steps": list(map(list, self.reach(board)))}}

    def won(self, board: Board, position: Values) -> bool:
        return position == board.goal

    def wanted(self, board: Board) -> Digits:
        """Returns how often each state must step."""
        return (digits(board.goal) + np.uint8(self.modulus) - digits(board.start)) % np.uint8(self.modulus)

    def solve(self, board: Board, limits: Limits) -> Verdict:
        system = self.system(board)
        try:
            presses = system.shortest(self.wanted(board))
        except TooManySolutions as error:
            return Verdict(None, count_complete=False, flaw=str(error))
        if presses is None:
            return Verdict(False, flaw="no combination of moves turns the start into the goal")
        solution = tuple(np.arange(len(presses)).repeat(presses).tolist())
        score = self.rating(board, presses).challenge
        stars = stars_for(score, self.star_bands)
        return Verdict(True, len(solution), system.solution_count, True, stars, solution, {"challenge": score})


def digits(values: Values) -> Digits:
    return np.frombuffer(bytes(values), np.uint8)


def effects_of(reach: tuple[Values, ...], states: int) -> Digits:
    effects = bytearray(states * len(reach))
    for move, stepped in enumerate(reach):
        for state in stepped:
            effects[state * len(reach) + move] = 1
    return np.frombuffer(effects, np.uint8).reshape(states, len(reach))
