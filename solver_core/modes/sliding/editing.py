"""Editing Gridlock and Klotski."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ...interface.cell_editor import BoardItem, CellEditor, Misplaced
from ...interface.cells import CORNER, box, size_of
from ...interface.editor import Button, Focus, Row, Section
from ...interface.roles import Role
from .board import Exit, Piece, SlidingBoard, axis_of


class SlidingEditor(CellEditor[SlidingBoard]):
    def __init__(self, *shapes: tuple[int, int]) -> None:
        self.shapes = shapes  # of new pieces

    def stored_name(self, board: SlidingBoard, role: Role, index: int) -> str:
        if role == Role.PIECE:
            return f"piece {board.label(index)}"
        return f"the {role}" if role in (Role.EXIT, Role.TARGET) else super().stored_name(board, role, index)

    def items(self, board: SlidingBoard) -> list[BoardItem]:
        """An exit's cells are those where the hero wins, as a target's are."""
        hero = board.pieces[board.hero]
        goal = box((*board.target, 0), (hero.w, hero.h, 1))
        return [
            *(BoardItem(Role.PIECE, at, box((p.x, p.y, 0), (p.w, p.h, 1))) for at, p in enumerate(board.pieces)),
            *(BoardItem(Role.OBSTACLE, at, ((*cell, 0),)) for at, cell in enumerate(board.obstacles)),
            *(BoardItem(Role.CHECKPOINT, at, ((*cell, 0),)) for at, cell in enumerate(board.checkpoints)),
            BoardItem(Role.EXIT, 0, goal, board.exit.side) if board.exit else BoardItem(Role.TARGET, 0, goal),
        ]

    def assembled(self, board: SlidingBoard, items: Sequence[BoardItem]) -> SlidingBoard:
        blocks = [item for item in items if item.role == Role.PIECE]
        hero = next((item for item in blocks if item.origin == board.hero and not item.copy), None)
        if hero is None:
            raise Misplaced(f"the hero, {self.stored_name(board, Role.PIECE, board.hero)}, cannot be removed")
        stored = self.items(board)[-1]
        goals = [item for item in items if item.role == stored.role]
        if len(goals) != 1:
            raise Misplaced(f"a board needs exactly one {stored.role}, not {len(goals)}", *goals[1:])
        obstacles, checkpoints = (
            tuple(item.cells[0][:2] for item in items if item.role == role) for role in (Role.OBSTACLE, Role.CHECKPOINT)
        )
        tray = replace(board, pieces=_pieces(board, blocks, hero), obstacles=obstacles, checkpoints=checkpoints)
        [goal], (w, h, _) = goals, size_of(hero.cells)
        x, y, _ = goal.cells[0]
        way_out = None
        if board.exit:
            way_out = Exit(goal.direction, y if axis_of(goal.direction) == "x" else x)
            if way_out not in (lanes := _exits(tray) or [way_out]):
                if way_out != board.exit:
                    raise Misplaced(f"the exit is not in the lane of the hero, {self.name(board, hero)}", goal, hero)
                way_out = min(lanes, key=lambda lane: lane.side != goal.direction)  # only the hero moved: it follows
            x, y = way_out.target(tray.width, tray.height, w, h)
        if x + w > tray.width or y + h > tray.height:
            raise Misplaced(f"the hero, {self.name(board, hero)}, does not fit on the board at the {goal.role}", goal)
        return replace(tray, target=(x, y), exit=way_out)

    def sections(self, board: SlidingBoard, focus: Focus) -> Iterator[Section]:
        def piece(w: int, h: int) -> Button:
            return self.adder(
                board, focus, f"{w}x{h} piece", f"{w}×{h}", BoardItem(Role.PIECE, None, box(CORNER, (w, h, 1)))
            )

        marks = [
            self.adder(board, focus, role, role.title(), BoardItem(role, None, (CORNER,)))
            for role in (Role.OBSTACLE, Role.CHECKPOINT)
        ]
        yield Section("Add", [Row("", [piece(*shape) for shape in self.shapes]), Row("", marks)])
        for item in self.items(board)[:-1]:
            if item.is_at(focus) and (item.role, item.origin) != (Role.PIECE, board.hero):
                yield self.section_for(board, item)


def _pieces(board: SlidingBoard, blocks: Sequence[BoardItem], hero: BoardItem) -> tuple[Piece, ...]:
    """A piece keeps its letter, which must be stored once that no longer follows from the order."""
    origins = [None if item.copy else item.origin for item in blocks]
    shifted = any(origin not in (None, at) for at, origin in enumerate(origins))
    labels = ["" if at is None else board.label(at) if shifted else board.pieces[at].label for at in origins]
    boxes = ((item.cells[0], size_of(item.cells), item is hero, label) for item, label in zip(blocks, labels))
    return tuple(Piece(x, y, w, h, is_hero, label) for (x, y, _), (w, h, _), is_hero, label in boxes)


def _exits(tray: SlidingBoard) -> list[Exit]:
    """Those at the ends of the hero's lane; none if it can go either way."""
    hero = tray.pieces[tray.hero]
    ends = {"x": [Exit("right", hero.y), Exit("left", hero.y)], "y": [Exit("up", hero.x), Exit("down", hero.x)]}
    return ends.get(tray.axes(tray.hero), [])
