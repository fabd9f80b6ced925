"""What a mode teaches in a course: the settings of each board, and the twist that the last one adds."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, ClassVar, Generic, TypeVar

from ..fields import Json

Board = TypeVar("Board")
SHORTEST_RUN = 2  # boards of one mode
USUAL_RUN = 3
LONGEST_RUN = 4


class Lessons(ABC, Generic[Board]):
    """The boards with which a mode is taught. None of their settings may allow more than 60 moves."""

    twist: ClassVar[str]  # the feature, in words that follow "without", such as `a checkpoint`
    plain: ClassVar[Mapping[int, Json]]  # by stars, from 1 to 3: the settings of a board that lacks the twist
    twisted: ClassVar[Mapping[int, Json]]  # by stars, 2 and 3: those of a board that has it

    @abstractmethod
    def without_twist(self, board: Board) -> Board:
        """Returns the same board but for the twist, which the course solves to prove that the twist matters.

        A board that lacks the twist comes back equal.
        """


AnyLessons = Lessons[Any]
