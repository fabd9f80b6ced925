"""Editing a board of items on cells: what the sliding modes and Clear share."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, product
from math import dist
from typing import NamedTuple

from ...errors import InputError
from ...labels import as_sentence
from ..cells import BoardWithCells, Cell, CellGrid, place_of
from ..roles import Role
from .editor import Button, Change, Editor, Focus, Row, Section
from .grid_edits import grid_section
from .strokes import Stroke, in_reading_order, with_holes_drawn

SOLID = (Role.PIECE, Role.OBSTACLE)


class BoardItem(NamedTuple):
    """A piece, obstacle, checkpoint, exit or target, with the cells that it covers."""

    role: Role
    origin: int | None  # its index in the stored board; None if it is new
    cells: tuple[Cell, ...]  # a snake's from tail to head, any other's in reading order
    direction: str = ""
    snake: bool = False
    copy: bool = False  # a duplicate of the item at `origin`

    def is_at(self, focus: Focus) -> bool:
        return (self.role, self.origin) == (focus.role, focus.number)


class Misplaced(InputError):
    """The error for items that cannot be where they are."""

    def __init__(self, message: str, *items: BoardItem) -> None:
        super().__init__(message)
        self.items = items


class CellEditor(Editor[BoardWithCells]):
    """An editor for which every edit, from a button or from the scene, is a new list of items."""

    records = {Role.PIECE: "pieces"}

    @abstractmethod
    def items(self, board: BoardWithCells) -> list[BoardItem]:
        """Lists everything that is on the board."""

    @abstractmethod
    def assembled(self, board: BoardWithCells, items: Sequence[BoardItem]) -> BoardWithCells:
        """Builds a board from items that lie on it and are clear of each other.

        Raises Misplaced where they break the mode's own laws.
        """

    def stored_name(self, board: BoardWithCells, role: Role, index: int) -> str:
        return f"{role} {index + 1}"

    def name(self, board: BoardWithCells, item: BoardItem) -> str:
        if item.origin is None:
            return f"the new {item.role}"
        name = self.stored_name(board, item.role, item.origin)
        return f"a copy of {name}" if item.copy else name

    def in_new_order(self, items: Sequence[BoardItem]) -> Sequence[BoardItem]:
        """Returns the items in the order in which those of each role get their indices."""
        return items

    def arranged(self, board: BoardWithCells, items: Sequence[BoardItem]) -> Change:
        """Checks the items and makes them the board's."""
        items = self.in_new_order(items)
        self._check(board, items)
        if not any(item.role == Role.PIECE for item in items):
            raise Misplaced("a puzzle needs at least one piece")
        roles = dict.fromkeys(item.role for item in (*self.items(board), *items))
        origins = {role: [item.origin for item in items if item.role == role] for role in roles}
        return Change(self.assembled(board, items), origins)

    def _check(self, board: BoardWithCells, items: Sequence[BoardItem]) -> None:
        faults = self._faults(board, items)
        if faults:
            more = f" (and {len(faults) - 1} more)" if len(faults) > 1 else ""
            raise Misplaced(next(iter(faults)) + more, *chain.from_iterable(faults.values()))

    def _faults(self, board: BoardWithCells, items: Sequence[BoardItem]) -> dict[str, tuple[BoardItem, ...]]:
        """Finds the items that are off the board or overlap, and returns them by the message that says so."""
        grid = board.grid
        inside = set(grid.cells)
        holders = dict[tuple[str, Cell], BoardItem]()
        faults: dict[str, tuple[BoardItem, ...]] = {}
        for item in items:
            if not inside.issuperset(item.cells):
                stray = next(cell for cell in item.cells if cell not in inside)
                where = f"on the hole at {place_of(stray, grid)}" if grid.in_box(stray) else "off the board"
                faults[f"{self.name(board, item)} is {where}"] = (item,)
                continue
            for cell in item.cells:
                other = holders.setdefault((_layer(item.role), cell), item)
                if other is not item and (item, other) not in faults.values():
                    where = place_of(cell, grid)
                    faults[f"{self.name(board, item)} overlaps {self.name(board, other)} at {where}"] = item, other
        return faults

    def adder(self, board: BoardWithCells, focus: Focus, noun: str, text: str, *shapes: BoardItem) -> Button:
        """Makes a button that adds the first of `shapes` that fits anywhere. Each shape starts at the origin."""
        tip = f"Put a new {noun} on the free cells nearest to the 3D cursor"
        return Button(f"add {noun}", text, tip, lambda: self._add(board, noun, shapes, focus.near))

    def _add(self, board: BoardWithCells, noun: str, shapes: Sequence[BoardItem], near: Cell) -> Change:
        items = self.items(board)
        cells = board.grid.cells
        in_the_way = SOLID if shapes[0].role in SOLID else (shapes[0].role, Role.OBSTACLE)
        free = set(cells).difference(*(item.cells for item in items if item.role in in_the_way))
        for shape, (x, y, z) in product(shapes, sorted(cells, key=lambda cell: dist(cell, near))):
            placed = tuple((x + across, y + down, z + deep) for across, down, deep in shape.cells)
            if free.issuperset(placed):
                return self.arranged(board, [*items, shape._replace(cells=placed)])
        raise InputError(f"there is no room for a new {noun}; remove something first")

    def replaced(self, board: BoardWithCells, old: BoardItem, *new: BoardItem) -> Change:
        """Puts the `new` items in the place of `old`. With none, it removes `old`."""
        items: list[BoardItem] = []
        for item in self.items(board):
            items += new if item == old else [item]
        return self.arranged(board, items)

    @abstractmethod
    def drawn_piece(self, board: BoardWithCells, brush: str, cells: Stroke) -> Change:
        """Draws with one of the mode's own brushes. `cells` are those that the stroke covers."""

    def drawn(self, board: BoardWithCells, brush: str, stroke: Stroke) -> Change:
        """Applies a stroke. A click on something removes it, unless the brush moves the hero or the target."""
        items = self.items(board)
        is_click = len(stroke) == 1 and brush not in ("hero", "target")
        removable = (Role.CHECKPOINT,) if brush == "checkpoint" else (*SOLID, Role.CHECKPOINT)
        clicked = (item for item in items if is_click and item.role in removable and stroke[0] in item.cells)
        if item := next(clicked, None):
            return self.replaced(board, item)
        if brush == "hole" or (is_click and not board.grid.holds(stroke[0])):
            return self.reshaped(board, with_holes_drawn(board.grid, stroke))
        if brush in ("obstacle", "checkpoint"):
            marks = (BoardItem(Role(brush), None, (cell,)) for cell in in_reading_order(stroke))
            return self.arranged(board, [*items, *marks])
        return self.drawn_piece(board, brush, self.covered(board, brush, stroke))

    def with_grid(self, board: BoardWithCells, grid: CellGrid) -> BoardWithCells:
        """Returns the board with this size and shape, unchecked."""
        return replace(board, width=grid.width, height=grid.height, shape=grid.shape)  # type: ignore[type-var]

    def reshaped(self, board: BoardWithCells, grid: CellGrid) -> Change:
        """Gives the board this grid. Raises Misplaced if that would leave an item on a hole or off the board."""
        changed = self.with_grid(board, grid)
        try:
            return self.arranged(changed, self.items(changed))
        except Misplaced as error:
            raise Misplaced(f"after that change {error}; move or remove it first", *error.items) from None

    def board_section(self, board: BoardWithCells, focus: Focus, largest: Cell) -> Section:
        return grid_section(board.grid, focus.near, largest, partial(self.reshaped, board))

    def section_for(self, board: BoardWithCells, item: BoardItem, *rows: Row) -> Section:
        name = self.name(board, item)
        remove = Button("remove", "Remove", f"Remove {name}; its dressing stays", lambda: self.replaced(board, item))
        return Section(as_sentence(name), [*rows, Row("", [remove])])


def _layer(role: Role) -> str:
    """Names the layer of a role. Items overlap only within a layer, so a piece may stand on a checkpoint."""
    return "solid" if role in SOLID else role
