"""Editing Clear."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from ..editing.controls import Button, Change, Focus, Row, Section
from ..editing.things import CORNER, Arranger, Misplaced, Thing, box
from ..errors import InputError
from .board import Lattice, Piece
from .space import DIRECTIONS, STEPS, Cell, direction_between, shifted

ARROWS = {"left": "←", "right": "→", "up": "↑", "down": "↓", "out": "Out", "in": "In"}


class ClearEditor(Arranger[Lattice]):
    def size(self, board: Lattice) -> Cell:
        return board.size

    def things(self, board: Lattice) -> list[Thing]:
        def ordered(piece: Piece) -> tuple[Cell, ...]:
            return piece.cells if piece.snake else tuple(sorted(piece.cells, key=lambda cell: cell[::-1]))

        return [
            *(
                Thing("piece", at, ordered(piece), piece.direction, piece.snake)
                for at, piece in enumerate(board.pieces)
            ),
            *(Thing("obstacle", at, (cell,)) for at, cell in enumerate(board.obstacles)),
        ]

    def assembled(self, board: Lattice, things: Sequence[Thing]) -> Lattice:
        stored, pieces = self.things(board), []
        for thing in things:
            if thing.role == "piece":
                if thing.snake and len(set(thing.cells)) < len(thing.cells):
                    raise Misplaced(f"{self.name(board, thing)} crosses itself", thing)
                if thing.snake and _heading(thing.cells) not in (None, thing.direction):
                    raise Misplaced(f"the head of {self.name(board, thing)} does not point away from its body", thing)
                if thing.origin is not None and thing == stored[thing.origin]:
                    pieces.append(board.pieces[thing.origin])  # its cells stay in the order that they were typed in
                else:
                    pieces.append(Piece(thing.cells, thing.direction, thing.snake))
        obstacles = tuple(thing.cells[0] for thing in things if thing.role == "obstacle")
        return replace(board, pieces=tuple(pieces), obstacles=obstacles)

    def sections(self, board: Lattice, focus: Focus) -> Iterator[Section]:
        def lines(length: int, snake: bool = False) -> list[Thing]:
            sizes = {"right": (length, 1, 1), "down": (1, length, 1), "in": (1, 1, length)}
            return [Thing("piece", None, box(CORNER, size), way, snake) for way, size in sizes.items()]

        add = partial(self.adder, board, focus)
        blocks = [add(f"block of {length}", str(length), *lines(length)) for length in (1, 2, 3)]
        others = [
            add("snake", "Snake", *lines(2, True)),
            add("obstacle", "Obstacle", Thing("obstacle", None, (CORNER,))),
        ]
        yield Section("Add", [Row("Block", blocks), Row("", others)])
        for thing in self.things(board):
            if thing.is_at(focus):
                yield self.section_for(board, thing, *(self._rows(board, thing) if thing.role == "piece" else ()))

    def _rows(self, board: Lattice, thing: Thing) -> Iterator[Row]:
        def button(edit: str, text: str, tip: str, reshape: Callable[[Thing], Thing], on: bool = False) -> Button:
            def change() -> Change:
                return self.replaced(board, thing, reshape(thing))

            return Button(edit, text, tip, change, on)

        ways = DIRECTIONS[: len(board.space.ways)]
        if not thing.snake or len(thing.cells) == 1:
            arrows = [
                button(f"point {way}", ARROWS[way], f"Point it {way}", partial(_pointed, way), way == thing.direction)
                for way in ways
            ]
            yield Row("Point", arrows)
        if thing.snake:
            tip = "Lengthen the tail by one cell, going {}"
            yield Row(
                "Lengthen", [button(f"lengthen {w}", ARROWS[w], tip.format(w), partial(_longer, w)) for w in ways]
            )
            shorten = button("shorten", "Shorten", "Take one cell off the tail", _shorter)
            yield Row("", [button("reverse", "Reverse", "Swap head and tail", _reversed), shorten])


def _heading(cells: Sequence[Cell]) -> str | None:
    return direction_between(*cells[-2:]) if len(cells) > 1 else None


def _pointed(way: str, piece: Thing) -> Thing:
    return piece._replace(direction=way)


def _reversed(snake: Thing) -> Thing:
    cells = snake.cells[::-1]
    return snake._replace(cells=cells, direction=_heading(cells) or DIRECTIONS[DIRECTIONS.index(snake.direction) ^ 1])


def _longer(way: str, snake: Thing) -> Thing:
    cells = (shifted(snake.cells[0], STEPS[way]), *snake.cells)
    return snake._replace(cells=cells, direction=_heading(cells) or snake.direction)


def _shorter(snake: Thing) -> Thing:
    if len(snake.cells) == 1:
        raise InputError("only the snake's head is left; remove it instead")
    return snake._replace(cells=snake.cells[1:])


CLEAR = ClearEditor()
