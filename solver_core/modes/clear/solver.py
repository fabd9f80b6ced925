"""Peels the blocker graph round by round, and says why if some pieces can never leave."""

from collections.abc import Set

from .board import OBSTACLE, ClearBoard, exit_of


def rounds_of(board: ClearBoard) -> list[list[int]]:
    """The pieces that leave in each round, if all free ones leave at once. Those that never can are in none."""
    waiting = list(map(len, board.blockers))
    blocked_by: dict[int, list[int]] = {}
    for piece, blockers in enumerate(board.blockers):
        for blocker in blockers:
            blocked_by.setdefault(blocker, []).append(piece)
    rounds, free = [], [piece for piece, count in enumerate(waiting) if not count]
    while free:
        rounds.append(sorted(free))
        free = []
        for gone in rounds[-1]:
            for piece in blocked_by.get(gone, ()):
                waiting[piece] -= 1
                if not waiting[piece]:
                    free.append(piece)
    return rounds


def obstruction(board: ClearBoard, piece: int, removed: Set[int]) -> str:
    """In words, the nearest thing in the way of a piece that is blocked."""
    blockers = board.blockers[piece] - removed
    cell = next(cell for cell in exit_of(board, board.pieces[piece]).path if board.holder(cell) in blockers)
    blocker = board.holder(cell)
    names = {OBSTACLE: f"the obstacle at {list(cell)}", piece: "its own body"}
    return f"piece {piece + 1} is blocked by {names.get(blocker, f'piece {blocker + 1}')}"


def why_stuck(board: ClearBoard, removed: Set[int]) -> str:
    """The root cause, when no piece is free and some are left."""
    stuck = [piece for piece in range(len(board.pieces)) if piece not in removed]
    for piece in stuck:
        if not board.blockers[piece].isdisjoint((OBSTACLE, piece)):
            return obstruction(board, piece, board.blockers[piece] - {OBSTACLE, piece})
    # Each is blocked by another stuck piece, so following the blockers must come round.
    trail: dict[int, int] = {}
    piece = stuck[0]
    while piece not in trail:
        trail[piece] = len(trail)
        piece = min(board.blockers[piece] - removed)
    cycle = [*list(trail)[trail[piece] :], piece]
    return f"pieces wait for each other in a cycle: {' -> '.join(str(each + 1) for each in cycle)}"
