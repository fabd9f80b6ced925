"""Simple players, written apart from those of the ratings. They know only a mode's movement law."""

import random
from collections import Counter
from functools import cache


def wrong(puzzle, position):
    """Counts the states that differ from the goal."""
    return sum(value != wanted for value, wanted in zip(position, puzzle.board.goal))


def looking_ahead(puzzle, game, move, after):
    """The sort key of a player that plans two moves. No rating or generator has such a player."""
    if after == puzzle.board.goal:
        return -1, 0
    unseen = [later for _, later in game["options"](after) if not game["visits"][later]]
    return game["visits"][after], min((wrong(puzzle, later) for later in unseen), default=len(after) + 1)


# Each gives a sort key for a move, from the game so far; the player takes a least one.
PLAYERS = {
    "aimless": lambda puzzle, game, move, after: 0,
    "greedy": lambda puzzle, game, move, after: (game["visits"][after], wrong(puzzle, after)),
    "exploring": lambda puzzle, game, move, after: game["visits"][after],
    "unused moves": lambda puzzle, game, move, after: (
        game["visits"][after],
        game["moves"][move],
        wrong(puzzle, after),
    ),
    "new states": lambda puzzle, game, move, after: (
        game["visits"][after],
        -len(set(enumerate(after)) - game["values"]),
        wrong(puzzle, after),
    ),
}


def share_won(puzzle, player, games=20):
    """Returns the share of games that the player, a sort key as in `PLAYERS`, wins within twice par."""
    rules = puzzle.mode.rules
    board = puzzle.board
    dice = random.Random(1)
    wins = 0
    options = cache(
        lambda position: [(move, rules.apply(board, position, move)) for move in rules.moves(board, position)]
    )
    for _ in range(games):
        position = board.start
        game = {
            "options": options,
            "visits": Counter([position]),
            "moves": Counter(),
            "values": set(enumerate(position)),
        }
        for _ in range(2 * puzzle.verdict.par):
            move, position = min(options(position), key=lambda each: (player(puzzle, game, *each), dice.random()))
            game["visits"][position] += 1
            game["moves"][move] += 1
            game["values"] |= set(enumerate(position))
            if position == board.goal:
                wins += 1
                break
    return wins / games


def must_darken(puzzle, states):
    """Whether, on an Ordered board, no way to the goal leaves all of these states on once they are lit."""
    rules = puzzle.mode.rules
    board = puzzle.board
    reached = [puzzle.board.start]
    for position in reached:
        for after in (rules.apply(board, position, move) for move in rules.moves(board, position)):
            if after not in reached and all(after[state] >= position[state] for state in states):
                reached.append(after)
    return board.goal not in reached
