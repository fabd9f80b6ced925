"""Editing Clear."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from ...errors import InputError
from ...interface.cells import CORNER, Cell, CellGrid, box
from ...interface.editing.cell_editor import BoardItem, CellEditor, Misplaced
from ...interface.editing.editor import Button, Change, Focus, Row, Section
from ...interface.editing.strokes import Stroke, in_reading_order, straightened, without_loops
from ...interface.roles import Role
from ...interface.settings import Settings
from .board import ClearBoard, ClearPiece
from .geometry import DIRECTIONS, STEPS, direction_between, shifted
from .settings import MAX_LATTICE_SIDE, MAX_SIDE, ClearSettings

ARROWS = {"left": "←", "right": "→", "up": "↑", "down": "↓", "out": "Out", "in": "In"}


class ClearEditor(CellEditor[ClearBoard]):
    def items(self, board: ClearBoard) -> list[BoardItem]:
        def ordered(piece: ClearPiece) -> tuple[Cell, ...]:
            return piece.cells if piece.snake or len(piece.cells) == 1 else in_reading_order(piece.cells)

        return [
            *(
                BoardItem(Role.PIECE, at, ordered(piece), piece.direction, piece.snake)
                for at, piece in enumerate(board.pieces)
            ),
            *(BoardItem(Role.OBSTACLE, at, (cell,)) for at, cell in enumerate(board.obstacles)),
        ]

    def in_new_order(self, items: Sequence[BoardItem]) -> Sequence[BoardItem]:
        """Gives the last pieces the indices of removed ones, so that thousands of others keep theirs."""
        stored = [item for item in items if item.role == Role.PIECE and _is_stored(item)]
        staying = {item.origin: item for item in stored}
        last = (item for item in stored if item.origin is not None and item.origin >= len(stored))
        pieces = [staying.get(index) or next(last) for index in range(len(stored))]
        others = [item for item in items if item.role != Role.PIECE or not _is_stored(item)]
        return [*pieces, *others]

    def assembled(self, board: ClearBoard, items: Sequence[BoardItem]) -> ClearBoard:
        stored = self.items(board)
        pieces = []
        for item in items:
            if item.role == Role.PIECE:
                if item.snake:
                    self._check_snake(board, item)
                if item.origin is not None and item == stored[item.origin]:
                    pieces.append(board.pieces[item.origin])  # its cells stay in the order that they were typed in
                else:
                    colour = "" if item.origin is None else board.pieces[item.origin].colour
                    pieces.append(ClearPiece(item.cells, item.direction, item.snake, colour))
        obstacles = tuple(item.cells[0] for item in items if item.role == Role.OBSTACLE)
        return replace(board, pieces=tuple(pieces), obstacles=obstacles)

    def _check_snake(self, board: ClearBoard, snake: BoardItem) -> None:
        if len(set(snake.cells)) < len(snake.cells):
            raise Misplaced(f"{self.name(board, snake)} crosses itself", snake)
        if _heading(snake.cells) not in (None, snake.direction):
            raise Misplaced(f"the head of {self.name(board, snake)} does not point away from its body", snake)

    def blank_board(self, settings: Settings) -> ClearBoard:
        assert isinstance(settings, ClearSettings)
        grid = settings.grid
        return ClearBoard(*grid.size, (ClearPiece(grid.cells[:1], "right"),), (), grid.shape)

    def brushes(self, board: ClearBoard) -> tuple[str, ...]:
        return "piece", "snake", "obstacle", "hole"

    def covered(self, board: ClearBoard, brush: str, stroke: Stroke) -> Stroke:
        if brush == "piece":
            return straightened(stroke)
        if brush == "snake":
            return without_loops(stroke)
        return stroke

    def drawn_piece(self, board: ClearBoard, brush: str, cells: Stroke) -> Change:
        """Adds a block or a snake, which points the way that it was drawn."""
        snake = brush == "snake"
        piece = BoardItem(
            Role.PIECE, None, cells if snake else in_reading_order(cells), _heading(cells) or "right", snake
        )
        return self.arranged(board, [*self.items(board), piece])

    def with_grid(self, board: ClearBoard, grid: CellGrid) -> ClearBoard:
        if grid.depth > 1 and max(grid.size) > MAX_LATTICE_SIDE:
            raise InputError(f"a board with layers has at most {MAX_LATTICE_SIDE} cells on a side")
        if grid.depth == 1 and any(STEPS[piece.direction][2] for piece in board.pieces):
            raise InputError("a flat board has no piece that points in or out; turn or remove those first")
        return replace(super().with_grid(board, grid), depth=grid.depth)

    def sections(self, board: ClearBoard, focus: Focus) -> Iterator[Section]:
        def lines(length: int, snake: bool = False) -> list[BoardItem]:
            sizes = {"right": (length, 1, 1), "down": (1, length, 1), "in": (1, 1, length)}
            return [
                BoardItem(Role.PIECE, None, box(CORNER, size), direction, snake) for direction, size in sizes.items()
            ]

        add = partial(self.adder, board, focus)
        blocks = [add(f"block of {length}", str(length), *lines(length)) for length in (1, 2, 3)]
        others = [
            add("snake", "Snake", *lines(2, True)),
            add("obstacle", "Obstacle", BoardItem(Role.OBSTACLE, None, (CORNER,))),
        ]
        yield self.board_section(board, focus, (MAX_SIDE, MAX_SIDE, MAX_LATTICE_SIDE))
        yield Section("Add at the 3D Cursor", [Row("Block", blocks), Row("", others)])
        for item in self.items(board) if focus.role else ():
            if item.is_at(focus):
                yield self.section_for(board, item, *(self._rows(board, item) if item.role == Role.PIECE else ()))

    def _rows(self, board: ClearBoard, item: BoardItem) -> Iterator[Row]:
        def button(
            edit: str, text: str, tip: str, reshape: Callable[[BoardItem], BoardItem], on: bool = False
        ) -> Button:
            def change() -> Change:
                return self.replaced(board, item, reshape(item))

            return Button(edit, text, tip, change, on)

        directions = DIRECTIONS[: len(board.tables.direction_ids)]
        if not item.snake or len(item.cells) == 1:
            arrows = [
                button(
                    f"point {direction}",
                    ARROWS[direction],
                    f"Point it {direction}",
                    partial(_pointed, direction),
                    direction == item.direction,
                )
                for direction in directions
            ]
            yield Row("Point", arrows)
        if item.snake:
            tip = "Lengthen the tail by one cell, going {}"
            yield Row(
                "Lengthen",
                [
                    button(f"lengthen {step}", ARROWS[step], tip.format(step), partial(_longer, step))
                    for step in directions
                ],
            )
            shorten = button("shorten", "Shorten", "Take one cell off the tail", _shorter)
            yield Row("", [button("reverse", "Reverse", "Swap head and tail", _reversed), shorten])


def _is_stored(item: BoardItem) -> bool:
    return item.origin is not None and not item.copy


def _heading(cells: Sequence[Cell]) -> str | None:
    return direction_between(*cells[-2:]) if len(cells) > 1 else None


def _pointed(direction: str, piece: BoardItem) -> BoardItem:
    return piece._replace(direction=direction)


def _reversed(snake: BoardItem) -> BoardItem:
    cells = snake.cells[::-1]
    return snake._replace(cells=cells, direction=_heading(cells) or DIRECTIONS[DIRECTIONS.index(snake.direction) ^ 1])


def _longer(direction: str, snake: BoardItem) -> BoardItem:
    cells = (shifted(snake.cells[0], STEPS[direction]), *snake.cells)
    return snake._replace(cells=cells, direction=_heading(cells) or snake.direction)


def _shorter(snake: BoardItem) -> BoardItem:
    if len(snake.cells) == 1:
        raise InputError("only the snake's head is left; remove it instead")
    return snake._replace(cells=snake.cells[1:])
