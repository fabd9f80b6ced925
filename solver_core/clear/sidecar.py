"""What an engine is told of Clear, besides the board."""

from ..fields import Json
from .board import OBSTACLE, Lattice, exit_of

MOVE = "A piece leaves in its direction once all of its blockers are gone."
NEVER_GOES = -1


def _facts(rules: object, board: Lattice) -> Json:
    blockers = [sorted(NEVER_GOES if each == OBSTACLE else each for each in needs) for needs in board.blockers]
    paths = []
    for index, piece in enumerate(board.pieces):
        cells, distance = exit_of(board, piece)
        paths.append({"piece": index, "direction": piece.direction, "cells": cells, "distance": distance})
    return {"rules": {"move": MOVE, "win": "No piece is left.", "blockers": blockers}, "exit_paths": paths}


CLEAR = _facts
