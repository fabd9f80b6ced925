"""Clear behind the interface of a mode. A position is the set of removed pieces, and a move is a piece.

Removing a piece never blocks another, so the solver peels the graph of who blocks whom, round by round
(`ClearBoard.rounds`). The board is solvable if every piece is in a round, its chain depth is the number of rounds, and
its order is unique if every round has one piece. `counting` counts the orders.
"""

from collections.abc import Iterable

from ... import fields
from ...errors import InputError
from ...fields import Json
from ...interface.rules import Limits, Rules
from ...interface.verdict import Verdict
from ...labels import counted
from .board import OBSTACLE, ClearBoard, exit_of
from .colours import ColourMap
from .counting import count_orders
from .identity import standard_form
from .picture import draw
from .piece_set import PieceSet, Removed
from .rating import LOOK_BANDS, looks_to_clear, stars_of
from .reading import read_clear_board
from .settings import MAX_BLOCK_LENGTH
from .wording import described, short_name, why_blocked, why_stuck


class ClearRules(Rules[ClearBoard, Removed, int]):
    star_bands = LOOK_BANDS
    facts = ("chain_depth", "looks")
    proven_facts = ("chain_depth",)

    def read_board(self, data: Json) -> ClearBoard:
        return read_clear_board(data)

    def write_board(self, board: ClearBoard) -> Json:
        return {
            "width": board.width,
            "height": board.height,
            "depth": board.depth,
            **board.grid.shape_json(),
            "pieces": [
                {"cells": list(map(list, piece.cells)), "direction": piece.direction, "snake": piece.snake}
                | ({"colour": piece.colour} if piece.colour else {})
                for piece in board.pieces
            ],
            "obstacles": list(map(list, board.obstacles)),
        }

    def read_move(self, board: ClearBoard, data: object) -> int:
        return fields.whole(data, "a move", 0, len(board.pieces) - 1)

    def start(self, board: ClearBoard) -> Removed:
        return PieceSet()

    def moves(self, board: ClearBoard, position: Removed) -> Iterable[int]:
        gone = frozenset(position)
        return [piece for piece, needs in enumerate(board.blockers) if piece not in gone and needs <= gone]

    def apply(self, board: ClearBoard, position: Removed, move: int) -> Removed:
        if move in position:
            raise InputError(f"{described(board, move)} has already left")
        if reason := why_blocked(board, move, position):
            raise InputError(reason)
        return PieceSet(position).with_piece(move)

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
        rounds = board.rounds
        order = tuple(piece for pieces in rounds for piece in pieces)
        if len(order) < len(board.pieces):
            return Verdict(False, facts={"chain_depth": None}, flaw=why_stuck(board, frozenset(order)))
        orders, exact = count_orders(board.blockers, rounds, limits)
        looks = looks_to_clear(board)
        facts = {"chain_depth": len(rounds), "looks": looks}
        return Verdict(True, len(order), orders, exact, stars_of(board, looks), order, facts)

    def measure(self, verdict: Verdict) -> int:
        depth = verdict.facts.get("chain_depth")
        return depth if type(depth) is int else 0  # a stored verdict may hold anything

    def identity(self, board: ClearBoard) -> object:
        return standard_form(board)

    def settings_like(self, board: ClearBoard) -> Json:
        def tenths(part: int, whole: int) -> float:
            return max(round(part / whole, 1), 0.05) if part else 0.0

        colours = {cell: piece.colour for piece in board.pieces if piece.colour for cell in piece.cells}
        return {
            "width": board.width,
            "height": board.height,
            "depth": board.depth,
            "shape": board.shape,
            "colours": str(ColourMap.from_cells(board.grid.size, colours)) if colours else "",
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
        return short_name(board, move)
