"""Gridlock and Klotski behind the interface of a mode. Their stars come from par, however it is counted.

Gridlock's stars rest on people's times. Yichen Li's study timed 86 players on 70 boards of 6x6, with pars from 6 to 15
(github.com/sherrybao222/RushHour, MIT licence). Par follows a board's typical time with a Spearman correlation of 0.88,
and the stars with 0.85. The time is about 1.16 * par^1.6 seconds, and 61 of the 70 boards are within a factor of 1.5 of
that. The bands of 4 and 5 stars extend this curve beyond the pars that were measured.

Klotski's stars rest on the greedy player, because we know of no measured times. Its slides follow people's times on the
70 Gridlock boards at 0.73. At the start of the bands of 2 to 5 stars it needs about 50, 110, 360 and 1,500 slides in
Gridlock, and 70, 180, 830 and 2,100 in Klotski. Each figure is a geometric mean of five games on each of 12 generated
boards, so it is rough. Klotski's are higher because its slides are fewer and so quicker to choose, which is a judgement
and was not measured.
"""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import ClassVar

from ... import fields
from ...fields import Json
from ...interface.cells import CellGrid
from ...interface.rules import Limits, Rules
from ...interface.verdict import Verdict, stars_for
from ...labels import counted
from . import board as law
from .board import MAX_SIDE, STEPS, Move, Position, SlidingBoard, place
from .identity import identity, positions_along
from .notation.storage import read_tray, write_tray
from .search.solver import solve_all
from .settings import SIDES


class SlidingRules(Rules[SlidingBoard, Position, Move]):
    facts = ("states_explored",)
    has_exit: ClassVar[bool]

    def read_board(self, data: Json) -> SlidingBoard:
        return read_tray(data, self.has_exit)

    def write_board(self, board: SlidingBoard) -> Json:
        return write_tray(board)

    def read_move(self, board: SlidingBoard, data: object) -> Move:
        move = fields.record(data, "a move")
        return Move(
            fields.whole(move.get("piece"), "a move's piece", 0, len(board.pieces) - 1),
            fields.choice(move.get("direction"), "a move's direction", STEPS),
            fields.whole(move.get("distance"), "a move's distance", 1, MAX_SIDE - 1),
        )

    def start(self, board: SlidingBoard) -> Position:
        return board.start

    def moves(self, board: SlidingBoard, position: Position) -> Iterable[Move]:
        return list(law.moves(board, position))

    def apply(self, board: SlidingBoard, position: Position, move: Move) -> Position:
        return law.apply(board, position, move)

    def sidecar_keys(self, board: SlidingBoard) -> Json:
        move = "A piece slides any distance over free cells, in one direction along its axes."
        win = "The hero's top-left cell is on the target, and a piece covers each checkpoint."
        axes = [board.axes(index) for index in range(len(board.pieces))]
        rules = {"move": move, "win": win, "axes": axes, "hero": board.hero, "target": list(board.target)}
        if not board.exit:
            return {"rules": rules}
        hero = board.pieces[board.hero]
        side = board.exit.side  # it drives out from the target: no cell is ahead of it
        path = {"piece": board.hero, "direction": side, "cells": [], "distance": hero.w if STEPS[side][0] else hero.h}
        return {"rules": rules, "exit_paths": [path]}

    def won(self, board: SlidingBoard, position: Position) -> bool:
        return law.won(board, position)

    def solve(self, board: SlidingBoard, limits: Limits) -> Verdict:
        return next(self.solve_all([board], limits))

    def solve_all(self, boards: Sequence[SlidingBoard], limits: Limits) -> Iterator[Verdict]:
        for solvable, states, par, ways, solution, flaw in solve_all(boards, limits):
            facts = {"states_explored": states}
            if solvable:
                yield Verdict(True, par, ways, True, stars_for(par, self.star_bands), solution, facts)
            else:
                yield Verdict(solvable, count_complete=solvable is False, facts=facts, flaw=flaw)

    def identity(self, board: SlidingBoard) -> object:
        return identity(board)

    def move_group(self, board: SlidingBoard, move: Move) -> int | None:
        return move.piece if board.counts_paths else None

    def settings_like(self, board: SlidingBoard) -> Json:
        size = {"width": board.width, "height": board.height, "shape": _generated_shape(board.grid)}
        like: Json = size | {"obstacles": len(board.obstacles), "checkpoints": len(board.checkpoints)}
        if board.exit:
            return like | {"exit_side": board.exit.side}
        hero = board.pieces[board.hero]
        bent = sum(bool(piece.shape) for piece in board.pieces)
        return like | {"hero_width": hero.w, "hero_height": hero.h, "bent_pieces": bent, "counting": board.counting}

    def size_in_words(self, board: SlidingBoard) -> str:
        return f"{board.width}x{board.height}, {counted(len(board.pieces), 'piece')}"

    def picture(self, board: SlidingBoard) -> list[str]:
        marks = dict.fromkeys(board.checkpoints, "+") | dict.fromkeys(board.obstacles, "#")
        marks |= dict.fromkeys(board.holes, " ")
        marks |= {cell: board.label(index) for cell, index in board.owners(board.start).items()}
        span = max(map(len, marks.values()))
        rows = [
            " ".join(marks.get((x, y), ".").ljust(span) for x in range(board.width)).rstrip()
            for y in range(board.height)
        ]
        hero = board.label(board.hero)
        if board.exit:
            lane = f"{'row' if law.axis_of(board.exit.side) == 'x' else 'column'} {board.exit.index + 1}"
            rows.append(f"hero {hero} leaves {board.exit.side} in {lane}")
        else:
            rows.append(f"hero {hero} must get its top-left cell to {place(board.target)}")
        if board.counts_paths:
            rows.append("slides of one piece in a row count as one move")
        if board.checkpoints:
            rows.append(f"checkpoints (+) to cover: {'; '.join(map(place, board.checkpoints))}")
        return rows

    def name_move(self, board: SlidingBoard, move: Move) -> str:
        return f"{board.label(move.piece)} {move.direction} {move.distance}"


def _generated_shape(grid: CellGrid) -> str:
    """Returns a typed board's shape, scaled down if it is larger than any board that is generated."""
    width, height = (min(side, SIDES[1]) for side in (grid.width, grid.height))
    inside = {(x * width // grid.width, y * height // grid.height, 0) for x, y, _ in grid.cells}
    return CellGrid.from_cells((width, height), inside).shape


class GridlockRules(SlidingRules):
    has_exit = True
    star_bands = (8, 13, 22, 34)


class KlotskiRules(SlidingRules):
    has_exit = False
    star_bands = (10, 16, 26, 45)

    def solution_keys(self, board: SlidingBoard, solution: Sequence[Move]) -> frozenset[Hashable]:
        """Returns the positions on a solution, by which a batch avoids boards that are solved in the same way."""
        return frozenset(positions_along(board, solution))
