"""Editing a board of things on cells: what the sliding modes and Clear share."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from itertools import product
from math import dist
from typing import NamedTuple

from ..errors import InputError
from ..labels import as_sentence
from .controls import Board, Button, Change, Editor, Focus, Row, Section

Cell = tuple[int, int, int]
CORNER = (0, 0, 0)
SOLID = ("piece", "obstacle")


class Thing(NamedTuple):
    role: str
    origin: int | None  # its index in the stored board; None if it is new
    cells: tuple[Cell, ...]  # a snake's from tail to head, any other's in reading order
    direction: str = ""
    snake: bool = False
    copy: bool = False  # a duplicate of the thing at `origin`

    def is_at(self, focus: Focus) -> bool:
        return (self.role, self.origin) == (focus.role, focus.number)


class Misplaced(InputError):
    """Things that cannot be where they are."""

    def __init__(self, message: str, *things: Thing) -> None:
        super().__init__(message)
        self.things = things


def box(corner: Sequence[int], size: Sequence[int]) -> tuple[Cell, ...]:
    """In reading order."""
    xs, ys, zs = (range(start, start + side) for start, side in zip(corner, size))
    return tuple((x, y, z) for z, y, x in product(zs, ys, xs))


def size_of(cells: Iterable[Cell]) -> Cell:
    width, height, depth = (max(along) - min(along) + 1 for along in zip(*cells))
    return width, height, depth


class Arranger(Editor[Board]):
    """Every edit, from a button or from the scene, is a new list of things."""

    records = {"piece": "pieces"}

    @abstractmethod
    def size(self, board: Board) -> Cell: ...

    @abstractmethod
    def things(self, board: Board) -> list[Thing]: ...

    @abstractmethod
    def assembled(self, board: Board, things: Sequence[Thing]) -> Board:
        """From things that are on the board and clear of each other. Raises Misplaced for the mode's own laws."""

    def stored_name(self, board: Board, role: str, index: int) -> str:
        return f"{role} {index + 1}"

    def name(self, board: Board, thing: Thing) -> str:
        if thing.origin is None:
            return f"the new {thing.role}"
        return "a copy of " * thing.copy + self.stored_name(board, thing.role, thing.origin)

    def arranged(self, board: Board, things: Sequence[Thing]) -> Change:
        """The things of each role get their indices in this order."""
        self._check(board, things)
        if not any(thing.role == "piece" for thing in things):
            raise Misplaced("a puzzle needs at least one piece")
        roles = dict.fromkeys(thing.role for thing in (*self.things(board), *things))
        origins = {role: [thing.origin for thing in things if thing.role == role] for role in roles}
        return Change(self.assembled(board, things), origins)

    def _check(self, board: Board, things: Sequence[Thing]) -> None:
        size = self.size(board)
        inside, holders = set(box(CORNER, size)), dict[tuple[str, Cell], Thing]()
        faults: dict[str, tuple[Thing, ...]] = {}
        for thing in things:
            if not inside.issuperset(thing.cells):
                faults[f"{self.name(board, thing)} is off the board"] = (thing,)
                continue
            for cell in thing.cells:
                other = holders.setdefault((_layer(thing.role), cell), thing)
                if other is not thing and (thing, other) not in faults.values():
                    where = f"row {cell[1] + 1}, column {cell[0] + 1}" + f", layer {cell[2] + 1}" * (size[2] > 1)
                    faults[f"{self.name(board, thing)} overlaps {self.name(board, other)} at {where}"] = thing, other
        if faults:
            more = f" (and {len(faults) - 1} more)" * (len(faults) > 1)
            raise Misplaced(next(iter(faults)) + more, *(thing for some in faults.values() for thing in some))

    def adder(self, board: Board, focus: Focus, noun: str, text: str, *shapes: Thing) -> Button:
        """`shapes` start at the origin, and the first that fits anywhere is used."""
        tip = f"Put a new {noun} on the free cells nearest to the 3D cursor"
        return Button(f"add {noun}", text, tip, lambda: self._add(board, noun, shapes, focus.near))

    def _add(self, board: Board, noun: str, shapes: Sequence[Thing], near: Cell) -> Change:
        things, cells = self.things(board), box(CORNER, self.size(board))
        in_the_way = SOLID if shapes[0].role in SOLID else (shapes[0].role, "obstacle")
        free = set(cells).difference(*(thing.cells for thing in things if thing.role in in_the_way))
        for shape, (x, y, z) in product(shapes, sorted(cells, key=lambda cell: dist(cell, near))):
            placed = tuple((x + across, y + down, z + deep) for across, down, deep in shape.cells)
            if free.issuperset(placed):
                return self.arranged(board, [*things, shape._replace(cells=placed)])
        raise InputError(f"there is no room for a new {noun}; remove something first")

    def replaced(self, board: Board, old: Thing, *new: Thing) -> Change:
        return self.arranged(
            board, [each for thing in self.things(board) for each in (new if thing == old else [thing])]
        )

    def section_for(self, board: Board, thing: Thing, *rows: Row) -> Section:
        name = self.name(board, thing)
        remove = Button("remove", "Remove", f"Remove {name}; its dressing stays", lambda: self.replaced(board, thing))
        return Section(as_sentence(name), [*rows, Row("", [remove])])


def _layer(role: str) -> str:
    """Things overlap only within a layer: a piece may stand on a checkpoint."""
    return "solid" if role in SOLID else role
