"""Gridlock and Klotski behind the interface of a mode."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from typing import ClassVar

from ... import fields
from ...fields import Json
from ...interface.rules import Limits, Rules
from ...interface.verdict import Verdict, stars_for
from ...labels import counted
from . import board as law
from .board import MAX_SIDE, STEPS, Move, Position, SlidingBoard, place
from .solver import solve_all
from .storage import read_tray, write_tray

Box = tuple[int, ...]  # x, y, w, h
View = tuple[bool, bool, bool]  # mirrored across, down, and on the diagonal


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
        hero, side = board.pieces[board.hero], board.exit.side  # it drives out from the target: no cell is ahead of it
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
        """The least of its eight mirror images, without labels or the order of pieces."""

        def seen(view: View, *groups: list[Box]) -> list[list[Box]]:
            across, down, diagonal = view
            width, height = board.width, board.height
            flipped = (
                [(width - x - w if across else x, height - y - h if down else y, w, h) for x, y, w, h in boxes]
                for boxes in groups
            )
            return [sorted([(y, x, h, w) for x, y, w, h in boxes] if diagonal else boxes) for boxes in flipped]

        pieces: list[Box] = [(piece.x, piece.y, piece.w, piece.h) for piece in board.pieces]
        hero = pieces.pop(board.hero)
        frame: tuple[list[Box], ...] = [(0, 0, board.width, board.height)], [hero], [(*board.target, *hero[2:])]
        marks: list[list[Box]] = [[(x, y, 1, 1) for x, y in cells] for cells in (board.obstacles, board.checkpoints)]
        frames = {(a, b, c): seen((a, b, c), *frame) for a, b, c in product((False, True), repeat=3)}
        least = min(frames.values())
        return least, min(seen(view, pieces, *marks) for view, shown in frames.items() if shown == least)

    def settings_like(self, board: SlidingBoard) -> Json:
        hero = board.pieces[board.hero]
        kind = {"exit_side": board.exit.side} if board.exit else {"hero_width": hero.w, "hero_height": hero.h}
        counts = {"obstacles": len(board.obstacles), "checkpoints": len(board.checkpoints)}
        return {"width": board.width, "height": board.height} | counts | kind

    def size_in_words(self, board: SlidingBoard) -> str:
        return f"{board.width}x{board.height}, {counted(len(board.pieces), 'piece')}"

    def picture(self, board: SlidingBoard) -> list[str]:
        marks = dict.fromkeys(board.checkpoints, "+") | dict.fromkeys(board.obstacles, "#")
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
        if board.checkpoints:
            rows.append(f"checkpoints (+) to cover: {'; '.join(map(place, board.checkpoints))}")
        return rows

    def name_move(self, board: SlidingBoard, move: Move) -> str:
        return f"{board.label(move.piece)} {move.direction} {move.distance}"


class GridlockRules(SlidingRules):
    has_exit = True
    star_bands = (5, 10, 17, 25)


class KlotskiRules(SlidingRules):
    has_exit = False
    star_bands = (8, 18, 35, 70)
