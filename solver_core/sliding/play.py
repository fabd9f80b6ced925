"""Gridlock and Klotski in play."""

from __future__ import annotations

from ..labels import counted
from ..mode import Rules
from ..play.referee import Referee, Thing
from .board import STEPS, Move, Position, Tray, axis_of


class Sliding(Referee[Tray, Position, Move]):
    verb = "Drag a block"

    def objective(self, board: Tray) -> str:
        goal = f"Get the hero, {board.label(board.hero)}, {'to the exit' if board.exit else 'onto the target'}"
        return goal + " with every checkpoint covered" * bool(board.checkpoints)

    def counter(self, board: Tray, position: Position) -> str:
        if board.checkpoints:
            covered = len(board.owners(position).keys() & board.checkpoints)
            return f"{covered} of {len(board.checkpoints)} checkpoints covered"
        away = sum(abs(here - there) for here, there in zip(position[board.hero], board.target))
        return f"{counted(away, 'cell')} from the {'exit' if board.exit else 'target'}"

    def actor(self, move: Move) -> Thing:
        return "piece", move.piece

    def advice(self, rules: Rules[Tray, Position, Move], board: Tray, move: Move) -> str:
        return f"Slide {rules.name_move(board, move)}"

    def blockers(self, board: Tray, position: Position, move: Move) -> list[Thing]:
        things = {cell: ("piece", owner) for cell, owner in board.owners(position).items() if owner != move.piece}
        things |= {cell: ("obstacle", index) for index, cell in enumerate(board.obstacles)}
        (x, y), (dx, dy) = position[move.piece], STEPS[move.direction]
        for step in range(1, move.distance + 1) if axis_of(move.direction) in board.axes(move.piece) else ():
            cells = board.pieces[move.piece].cells((x + dx * step, y + dy * step))
            if met := sorted({things[cell] for cell in cells if cell in things}):
                return met
        return []

    def restarted(self, board: Tray, position: Position) -> Tray:
        return board.starting_at(position)


GRIDLOCK = KLOTSKI = Sliding()
