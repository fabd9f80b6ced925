"""A hint at a lever door gives a reason that holds wherever the player stands."""

import random
import re

from puzzle_rooms import Session, generate_batch
from puzzle_rooms.solver_core.labels import letter


def test_every_hint_at_a_deducible_door_has_a_true_reason():
    dice = random.Random(1)
    reasons = []
    for puzzle in generate_batch("classic", 12, seed="why", preset="hard", deducible=True):
        session = Session(puzzle)
        for _ in range(5):
            session.move(dice.randrange(len(puzzle.board.switches)))
        while not session.solved:
            hint = session.hint()
            reasons.append(session.hint_reason())
            check_reason(reasons[-1], hint.move, puzzle.board, session.position)
            session.move(hint.move)
            assert session.known_hint().moves_left == hint.moves_left - 1
    assert any("Of the rest" in reason for reason in reasons)
    assert any("just one of" in reason for reason in reasons)


def check_reason(reason, move, board, position):
    lasers = {int(number) - 1 for number in re.findall(r"\d+", reason)}
    bearing = {letter(lever) for lever, flipped in enumerate(board.switches) if len(lasers & set(flipped)) == 1}
    assert set(re.findall(r"lever ([A-Z]+)", reason)) == bearing
    assert reason.endswith(f"so pull lever {letter(move)}.")
    assert sum(position[laser] != board.goal[laser] for laser in lasers) == 1
