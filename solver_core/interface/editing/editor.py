"""Edits as data: a mode lists its buttons, and each button holds a pure function that gives the new board."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Generic, NamedTuple, TypeVar

from ...errors import InputError
from ..cells import CORNER, Cell
from ..roles import Role
from ..settings import Settings
from .strokes import Stroke

Board = TypeVar("Board")
Item = TypeVar("Item")
# By role: for each item of the new board, its index in the old one, or None. A role that is left out is unchanged.
Origins = Mapping[Role, Sequence[int | None]]
ON = "●"
OFF = "○"


class Change(NamedTuple):
    """The board after an edit, and where each of its items came from."""

    board: object
    origins: Origins = {}


class Focus(NamedTuple):
    """What the designer is pointing at."""

    role: Role | None = None
    number: int = 0
    near: Cell = CORNER  # the cell beside which new things go


class Button(NamedTuple):
    edit: str  # its name in scripts, such as "flip B 3"
    text: str
    tip: str
    change: Callable[[], Change]  # raises InputError if the board does not allow it
    on: bool = False


class Row(NamedTuple):
    label: str
    buttons: Sequence[Button]
    end: Button | None = None  # in a table, after the last column


class Section(NamedTuple):
    title: str
    rows: Sequence[Row]
    columns: int = 0  # of a table, numbered from 1; 0 for plain rows of buttons
    note: str = ""


class Editor(ABC, Generic[Board]):
    """Lists the edits that a board allows, and makes them."""

    records: Mapping[Role, str] = {}  # for each role whose items are stored as JSON objects, the key of their list

    @abstractmethod
    def sections(self, board: Board, focus: Focus) -> Iterator[Section]:
        """Yields the groups of buttons that edit this board."""

    @abstractmethod
    def blank_board(self, settings: Settings) -> Board:
        """Makes a board of the settings' size and shape, with as little on it as a board can have."""

    def brushes(self, board: Board) -> tuple[str, ...]:
        """Names those of `BRUSHES` that can draw on this board."""
        return ()

    def covered(self, board: Board, brush: str, stroke: Stroke) -> Stroke:
        """Returns the cells that the stroke would draw on."""
        return stroke

    def drawn(self, board: Board, brush: str, stroke: Stroke) -> Change:
        """Applies a stroke of one of the board's `brushes`."""
        raise NotImplementedError

    def buttons(self, board: Board, focus: Focus) -> Iterator[Button]:
        for section in self.sections(board, focus):
            for row in section.rows:
                yield from filter(None, (*row.buttons, row.end))

    def change(self, board: Board, edit: str, focus: Focus) -> Change:
        """Makes the edit that a script names, such as `flip B 3`."""
        offered = {button.edit.lower(): button for button in self.buttons(board, focus)}
        if button := offered.get(" ".join(edit.lower().split())):
            return button.change()
        kinds = {each.edit.split()[0]: each.edit for each in reversed(offered.values())}
        raise InputError(f"there is no edit {edit!r} here; there are ones like {', '.join(reversed(kinds.values()))}")


def with_item(items: tuple[Item, ...], index: int, item: Item) -> tuple[Item, ...]:
    """Returns a copy of `items` in which `item` replaces the one at `index`."""
    return (*items[:index], item, *items[index + 1 :])
