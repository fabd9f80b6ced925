"""Clear behind the interface of a mode. A position is the set of removed pieces, and a move is a piece."""

from collections.abc import Iterable

from ... import fields
from ...errors import InputError
from ...fields import Json
from ...interface.rules import Limits, Rules
from ...interface.verdict import Verdict, stars_for
from ...labels import counted
from .board import OBSTACLE, ClearBoard, exit_of
from .counting import count_orders
from .picture import draw
from .reading import read_lattice
from .settings import MAX_BLOCK_LENGTH
from .solver import obstruction, rounds_of, why_stuck

Removed = frozenset[int]


class ClearRules(Rules[ClearBoard, Removed, int]):
    star_bands = (4, 7, 11, 16)
    facts = proven_facts = ("chain_depth",)

    def read_board(self, data: Json) -> ClearBoard:
        return read_lattice(data)

    def write_board(self, board: ClearBoard) -> Json:
        return {
            "width": board.width,
            "height": board.height,
            "depth": board.depth,
            "pieces": [
                {"cells": list(map(list, piece.cells)), "direction": piece.direction, "snake": piece.snake}
                for piece in board.pieces
            ],
            "obstacles": list(map(list, board.obstacles)),
        }

    def read_move(self, board: ClearBoard, data: object) -> int:
        return fields.whole(data, "a move", 0, len(board.pieces) - 1)

    def start(self, board: ClearBoard) -> Removed:
        return frozenset()

    def moves(self, board: ClearBoard, position: Removed) -> Iterable[int]:
        return [piece for piece, needs in enumerate(board.blockers) if piece not in position and needs <= position]

    def apply(self, board: ClearBoard, position: Removed, move: int) -> Removed:
        if move in position:
            raise InputError(f"piece {move + 1} has already left")
        if not board.blockers[move] <= position:
            raise InputError(obstruction(board, move, position))
        return position | {move}

    def sidecar_keys(self, board: ClearBoard) -> Json:
        move = "A piece leaves in its direction once all of its blockers are gone."
        blockers = [sorted(-1 if each == OBSTACLE else each for each in needs) for needs in board.blockers]
        paths = []
        for index, piece in enumerate(board.pieces):
            cells, distance = exit_of(board, piece)
            paths.append({"piece": index, "direction": piece.direction, "cells": cells, "distance": distance})
        return {"rules": {"move": move, "win": "No piece is left.", "blockers": blockers}, "exit_paths": paths}

    def won(self, board: ClearBoard, position: Removed) -> bool:
        return len(position) == len(board.pieces)

    def solve(self, board: ClearBoard, limits: Limits) -> Verdict:
        rounds = rounds_of(board)
        order = tuple(piece for pieces in rounds for piece in pieces)
        if len(order) < len(board.pieces):
            return Verdict(False, facts={"chain_depth": None}, flaw=why_stuck(board, frozenset(order)))
        orders, exact = count_orders(board.blockers, rounds, limits)
        stars = stars_for(len(rounds), self.star_bands)
        return Verdict(True, len(order), orders, exact, stars, order, {"chain_depth": len(rounds)})

    def measure(self, verdict: Verdict) -> int:
        depth = verdict.facts.get("chain_depth")
        return depth if type(depth) is int else 0  # a stored verdict may hold anything

    def identity(self, board: ClearBoard) -> object:
        pieces = ((each.cells if each.snake else sorted(each.cells), each.direction) for each in board.pieces)
        return board.grid.size, sorted(map(repr, pieces)), sorted(board.obstacles)

    def settings_like(self, board: ClearBoard) -> Json:
        def tenths(part: int, whole: int) -> float:
            return max(round(part / whole, 1), 0.05) if part else 0.0

        return {
            "width": board.width,
            "height": board.height,
            "depth": board.depth,
            "fill": tenths(board.filled_cells, board.free_cells),
            "max_length": min(max(board.lengths(snakes=False), default=MAX_BLOCK_LENGTH), MAX_BLOCK_LENGTH),
            "obstacles": len(board.obstacles),
            "snake_ratio": tenths(sum(board.lengths(snakes=True)), board.filled_cells),
        }

    def size_in_words(self, board: ClearBoard) -> str:
        return f"{board.grid.size_in_words}, {counted(len(board.pieces), 'piece')}"

    def picture(self, board: ClearBoard) -> list[str]:
        return draw(board)

    def name_move(self, board: ClearBoard, move: int) -> str:
        return str(move + 1)
