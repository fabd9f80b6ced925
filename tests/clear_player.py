"""A model player of Clear who really plays the board, to which the formula of the rating is held."""

import random
from collections import deque
from statistics import mean

from puzzle_rooms.solver_core.modes.clear.board import exit_of

MEMORY = 4  # blocked pieces that he does not check again while their blocker stands
LOOKS_PER_CLICK = 2


def looks_in_a_game(board, dice):
    """He checks the pieces nearest to the one that has just left, but misjudges distances by up to a third."""
    ways = [[board.holder(cell) for cell in exit_of(board, piece).path] for piece in board.pieces]
    heads = [dice.choice(piece.leading_cells) for piece in board.pieces]
    left = set(range(len(heads)))
    gaze = dice.choice(heads)
    looks = 0
    remembered = deque(maxlen=MEMORY)
    while left:
        skipped = {piece for piece, blocker in remembered if blocker in left}
        distances = {at: sum(abs(a - b) for a, b in zip(heads[at], gaze)) for at in sorted(left - skipped)}
        for piece in sorted(distances, key=lambda at: distances[at] * dice.uniform(0.67, 1.33)):
            looks += 1
            blocker = next((holder for holder in ways[piece] if holder in left and holder != piece), None)
            if blocker is None:
                left.remove(piece)
                gaze = heads[piece]
                looks = looks + LOOKS_PER_CLICK
                break
            remembered.append((piece, blocker))
    return looks


def mean_looks(board, games=3):
    return mean(looks_in_a_game(board, random.Random(game)) for game in range(games))
