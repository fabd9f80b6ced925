"""The solver and the analysis, held to a plain search that knows only `moves` and `apply`."""

import random
from functools import cache
from itertools import islice, permutations
from math import factorial

import pytest

from puzzle_rooms import MODES, Puzzle, analyse
from puzzle_rooms.solver_core.errors import Cancelled
from puzzle_rooms.solver_core.interface.rules import Limits
from puzzle_rooms.solver_core.modes.ordered import packed, state_graph
from puzzle_rooms.solver_core.modes.ordered.board import OrderedBoard, Switch
from puzzle_rooms.solver_core.modes.ordered.rules import OrderedRules

RULES = OrderedRules()


def analysed(board, **options):
    return analyse(Puzzle(MODES["ordered"], board, {}), **options)


def solve(board, max_states=0):
    return RULES.solve(board, Limits(max_states))


def dark_to_lit(states, switches):
    return OrderedBoard((0,) * states, (1,) * states, tuple(switches))


def free(states):
    return [Switch(turns_on=(state,)) for state in range(states)]


def counter(states):
    return [Switch.of(range(bit), [bit], [bit], range(bit)) for bit in range(states)]


def random_board(seed):
    """Up to five states in use, scattered over as many as twenty. The goal is usually the end of a walk."""
    draw = random.Random(seed)
    states = draw.choice([5, 12, 20])
    used = draw.sample(range(states), draw.randint(1, 5))

    def two_lists(weights):
        picks = draw.choices(range(3), weights, k=len(used))
        return [[state for state, pick in zip(used, picks) if pick == side] for side in (0, 1)]

    switches = tuple(Switch.of(*two_lists([1, 1, 9]), *two_lists([3, 1, 8])) for _ in range(draw.randint(1, 8)))
    position = start = tuple(int(draw.random() < 0.2) for _ in range(states))
    board = OrderedBoard(start, start, switches)
    for _ in range(8):
        if moves := RULES.moves(board, position):
            position = RULES.apply(board, position, draw.choice(moves))
    goal = tuple(on ^ (state == used[0] and draw.random() < 0.15) for state, on in enumerate(position))
    return OrderedBoard(start, goal, switches)


class BruteForce:
    def __init__(self, board):
        self.board = board
        self.exits = cache(self._exits)

    def _exits(self, position):
        moves = [] if position == self.board.goal else RULES.moves(self.board, position)
        return {move: RULES.apply(self.board, position, move) for move in moves}

    def distances(self, origin):
        found = {origin: 0}
        queue = [origin]
        for position in queue:
            for after in self.exits(position).values():
                if after not in found:
                    found[after] = found[position] + 1
                    queue.append(after)
        return found

    def wins(self, position, presses):
        if not presses:
            return [()] * (position == self.board.goal)
        return [(move, *rest) for move, after in self.exits(position).items() for rest in self.wins(after, presses - 1)]


@pytest.mark.parametrize(("fewest_for_arrays", "sweeps"), [(1, 12), (10**6, 0)], ids=["wide", "deep"])
def test_random_boards_agree_with_brute_force(monkeypatch, fewest_for_arrays, sweeps):
    monkeypatch.setattr(packed, "FEWEST_FOR_ARRAYS", fewest_for_arrays)
    monkeypatch.setattr(state_graph, "MOST_SWEEPS", sweeps)
    kinds = set()
    for seed in range(300):
        board = random_board(seed)
        brute = BruteForce(board)
        verdict = solve(board)
        reachable = brute.distances(board.start)
        assert verdict.par == reachable.get(board.goal)
        assert verdict.facts["states_explored"] == len(reachable)
        wins = brute.wins(board.start, verdict.par) if verdict.solvable else []
        assert verdict.solution_count == len(wins)
        assert verdict.solution == min(wins, default=())
        analysis = analysed(board, listed=len(wins) + 1)
        assert list(analysis.solutions) == sorted(wins)

        undoers = {
            move
            for position in reachable
            for move, after in brute.exits(position).items()
            if any(old > new for old, new in zip(position, after))
        }
        roles = analysis.roles
        for move, role in enumerate(roles):
            uses = sum(move in win for win in wins)
            unused = "trap" if move in undoers else "decoy"
            assert role == (unused if not uses else "required" if uses == len(wins) else "optional")

        doomed = [position for position in reachable if board.goal not in brute.distances(position)]
        assert bool(verdict.flaw) == bool(doomed)
        if doomed and verdict.solvable:
            position = board.start
            for move in verdict.facts["dead_end"]:
                position = brute.exits(position)[move]
            assert position in doomed and len(verdict.facts["dead_end"]) == reachable[doomed[0]]
        kinds |= {*roles, (verdict.solvable, bool(doomed))}
    assert kinds == {"required", "optional", "decoy", "trap", (True, True), (True, False), (False, True)}


def test_a_dead_end_is_told_in_letters():
    verdict = solve(dark_to_lit(3, [Switch((0,), (2,), (1,)), Switch((), (), (0,)), Switch((0,), (), (2,))]))
    assert (verdict.solution, verdict.facts["dead_end"]) == ((1, 0, 2), [1, 2])
    assert "after pressing B, C the goal" in verdict.flaw


def test_an_unsolvable_board_names_the_state_that_is_stuck():
    verdict = solve(dark_to_lit(3, free(2)))
    assert (verdict.solvable, verdict.stars, verdict.flaw) == (False, 0, "no sequence of presses turns state 3 on")


def test_a_long_way_back_is_no_dead_end():
    shortcut = Switch.of([], range(8), [0, 1, 2, 3, 4, 5, 6])
    count_down = counter(7)
    count_down = [Switch(step.needs_off, step.needs_on, step.turns_off, step.turns_on) for step in count_down]
    win = Switch.of([], range(7), [7])
    verdict = solve(OrderedBoard((0,) * 8, (0,) * 7 + (1,), (shortcut, *count_down, win)))
    assert (verdict.par, verdict.facts["states_explored"], verdict.flaw) == (1, 129, "")


def test_counts_outgrow_64_bits_and_par_the_recursion_limit():
    board = dark_to_lit(11, [*counter(11), counter(11)[0]])
    verdict = solve(board)
    assert (verdict.par, verdict.solution_count) == (2**11 - 1, 2**1024)
    assert analysed(board, listed=2).solutions == (verdict.solution, (*verdict.solution[:-1], 11))


def test_the_first_of_billions_of_sequences_are_listed():
    board = dark_to_lit(13, free(13))
    assert solve(board).solution_count == factorial(13)
    assert analysed(board, listed=50).solutions == tuple(islice(permutations(range(13)), 50))


def test_one_state_over_the_budget_is_undecided():
    board = dark_to_lit(6, free(6))
    assert solve(board, 64).par == 6
    verdict = solve(board, 63)
    assert (verdict.solvable, verdict.par, verdict.count_complete, verdict.stars) == (None, None, False, 0)
    assert not analysed(board, max_states=63).complete


@pytest.mark.parametrize("switches", [free(20), counter(20)], ids=["wide", "deep"])
def test_a_long_search_can_be_cancelled_early(switches):
    seen = []

    def pulse(states):
        seen.append(states)
        if len(seen) == 3:
            raise Cancelled

    with pytest.raises(Cancelled):
        RULES.solve(dark_to_lit(20, switches), Limits(pulse=pulse))
    assert 0 < seen[0] < seen[2] < 30_000
