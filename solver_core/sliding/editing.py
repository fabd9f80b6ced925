"""Editing Gridlock and Klotski."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ..editing.controls import Button, Focus, Row, Section
from ..editing.things import CORNER, Arranger, Cell, Misplaced, Thing, box, size_of
from .board import Exit, Piece, Tray, axis_of


class TrayEditor(Arranger[Tray]):
    def __init__(self, *shapes: tuple[int, int]) -> None:
        self.shapes = shapes  # of new pieces

    def size(self, board: Tray) -> Cell:
        return board.width, board.height, 1

    def stored_name(self, board: Tray, role: str, index: int) -> str:
        if role == "piece":
            return f"piece {board.label(index)}"
        return f"the {role}" if role in ("exit", "target") else super().stored_name(board, role, index)

    def things(self, board: Tray) -> list[Thing]:
        """An exit's cells are those where the hero wins, as a target's are."""
        hero = board.pieces[board.hero]
        goal = box((*board.target, 0), (hero.w, hero.h, 1))
        return [
            *(Thing("piece", at, box((p.x, p.y, 0), (p.w, p.h, 1))) for at, p in enumerate(board.pieces)),
            *(Thing("obstacle", at, ((*cell, 0),)) for at, cell in enumerate(board.obstacles)),
            *(Thing("checkpoint", at, ((*cell, 0),)) for at, cell in enumerate(board.checkpoints)),
            Thing("exit", 0, goal, board.exit.side) if board.exit else Thing("target", 0, goal),
        ]

    def assembled(self, board: Tray, things: Sequence[Thing]) -> Tray:
        blocks = [thing for thing in things if thing.role == "piece"]
        hero = next((thing for thing in blocks if thing.origin == board.hero and not thing.copy), None)
        if hero is None:
            raise Misplaced(f"the hero, {self.stored_name(board, 'piece', board.hero)}, cannot be removed")
        stored = self.things(board)[-1]
        goals = [thing for thing in things if thing.role == stored.role]
        if len(goals) != 1:
            raise Misplaced(f"a board needs exactly one {stored.role}, not {len(goals)}", *goals[1:])
        obstacles, checkpoints = (
            tuple(thing.cells[0][:2] for thing in things if thing.role == role) for role in ("obstacle", "checkpoint")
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

    def sections(self, board: Tray, focus: Focus) -> Iterator[Section]:
        def piece(w: int, h: int) -> Button:
            return self.adder(board, focus, f"{w}x{h} piece", f"{w}×{h}", Thing("piece", None, box(CORNER, (w, h, 1))))

        marks = [
            self.adder(board, focus, role, role.title(), Thing(role, None, (CORNER,)))
            for role in ("obstacle", "checkpoint")
        ]
        yield Section("Add", [Row("", [piece(*shape) for shape in self.shapes]), Row("", marks)])
        for thing in self.things(board)[:-1]:
            if thing.is_at(focus) and (thing.role, thing.origin) != ("piece", board.hero):
                yield self.section_for(board, thing)


def _pieces(board: Tray, blocks: Sequence[Thing], hero: Thing) -> tuple[Piece, ...]:
    """A piece keeps its letter, which must be stored once that no longer follows from the order."""
    origins = [None if thing.copy else thing.origin for thing in blocks]
    shifted = any(origin not in (None, at) for at, origin in enumerate(origins))
    labels = ["" if at is None else board.label(at) if shifted else board.pieces[at].label for at in origins]
    return tuple(
        Piece(*thing.cells[0][:2], *size_of(thing.cells)[:2], thing is hero, label)
        for thing, label in zip(blocks, labels)
    )


def _exits(tray: Tray) -> list[Exit]:
    """Those at the ends of the hero's lane; none if it can go either way."""
    hero = tray.pieces[tray.hero]
    ends = {"x": [Exit("right", hero.y), Exit("left", hero.y)], "y": [Exit("up", hero.x), Exit("down", hero.x)]}
    return ends.get(tray.axes(tray.hero), [])


GRIDLOCK = TrayEditor((2, 1), (3, 1), (1, 2), (1, 3))
KLOTSKI = TrayEditor((1, 1), (2, 1), (1, 2), (2, 2))
