"""The chain of reasons that opens a Classic door, in words. The player is taken to pull each lever as it is settled."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from ....interface.play_rules import Reason
from ....labels import as_sentence, joined, letter
from ...common.switch_analysis import numbered
from .deduction import LeverClue, clues
from .rules import ClassicBoard


class Reasoning(NamedTuple):
    """How far reasons get on a solvable door."""

    where_to_start: str  # a nudge towards the first step; empty if there is none
    steps: list[str]  # a sentence or two for each lever that is settled
    ending: str  # that the door opens, or which levers are left to guess
    opens: bool
    unsettled: list[int]


def reason_out(board: ClassicBoard) -> Reasoning:
    """Follows the clues until the door opens or none is left."""
    wrong = {laser for laser, (start, goal) in enumerate(zip(board.start, board.goal)) if start != goal}
    unsettled = list(range(len(board.switches)))
    chain = list(clues(board.switches))
    steps = []
    for clue in chain:
        if not wrong:
            break
        steps.append(_step(board, clue, wrong, unsettled))
        if _says_pull(clue, wrong):
            wrong ^= set(board.switches[clue.lever])
        unsettled.remove(clue.lever)
    ending = _stuck(unsettled, bool(steps)) if wrong else "The door is now open."
    return Reasoning(_nudge(chain[0]) if steps else "", steps, ending, not wrong, unsettled)


def reasons_to_pull(board: ClassicBoard) -> Iterator[Reason]:
    """Yields, for each lever that clues settle, why to pull it when it is the first of them that stands wrong."""
    settled: list[int] = []
    for clue in clues(board.switches):
        lasers = numbered("laser", clue.lasers)
        lever = f"lever {letter(clue.lever)}"
        others = [f"lever {letter(other)}" for other in sorted(settled) if _bears_on(clue, board.switches[other])]
        only = f"leave {joined(others)} alone. Of the rest, only {lever}" if others else f"only {lever}"
        if len(clue.lasers) == 1:
            nudge = f"Look at {lasers}: which levers flip it?"
            finding = f"flips {lasers}. That is {_state(board, clue.lasers[0], clue.lasers)}"
        else:
            nudge = f"Compare {lasers}: which levers flip only one of them?"
            states = "right and one is wrong" if len(set(board.goal)) > 1 else "on and one is off"
            finding = f"flips just one of {lasers}. One is {states}"
        yield Reason(clue.lever, nudge, as_sentence(f"{only} {finding}, so pull {lever}."))
        settled.append(clue.lever)


def _bears_on(clue: LeverClue, flipped: Collection[int]) -> bool:
    """Whether a lever that flips these lasers would spoil the clue, if it were not settled."""
    return len(set(flipped).intersection(clue.lasers)) == 1


def _says_pull(clue: LeverClue, wrong: Collection[int]) -> bool:
    return sum(laser in wrong for laser in clue.lasers) == 1


def _nudge(clue: LeverClue) -> str:
    if len(clue.lasers) == 1:
        return f"Start with {numbered('laser', clue.lasers)}: which levers flip it?"
    return f"Start by comparing {numbered('laser', clue.lasers)}: which levers flip only one of them?"


def _step(board: ClassicBoard, clue: LeverClue, wrong: Collection[int], unsettled: Collection[int]) -> str:
    lasers = numbered("laser", clue.lasers)
    lever = f"lever {letter(clue.lever)}"
    action = f"pull {lever}" if _says_pull(clue, wrong) else f"leave {lever} alone"
    settled = (rule for other, rule in enumerate(board.switches) if other not in unsettled)
    # Earlier steps need a mention only if one of their levers would spoil the clue.
    leans_on_earlier = any(_bears_on(clue, rule) for rule in settled)
    only = f"of the levers left, only {lever}" if leans_on_earlier else f"only {lever}"
    first, *second = (_state(board, laser, wrong) for laser in clue.lasers)
    if not second:
        return as_sentence(f"{only} flips {lasers}. That is {first}, so {action}.")
    both = f"Both are {first}" if [first] == second else f"One is {first} and one is {second[0]}"
    return as_sentence(f"{only} flips just one of {lasers}. {both}, so {action}.")


def _state(board: ClassicBoard, laser: int, wrong: Collection[int]) -> str:
    """Says how a laser stands. On and off say enough only if the goal is the same for every laser."""
    if len(set(board.goal)) > 1:
        return "wrong" if laser in wrong else "right"
    return "on" if board.goal[laser] != (laser in wrong) else "off"


def _stuck(unsettled: Collection[int], has_steps: bool) -> str:
    if not has_steps:
        return "No laser, and no pair of lasers, settles a first lever, so this door takes guessing or algebra."
    levers = joined(map(letter, unsettled))
    return f"No laser or pair of lasers settles levers {levers}, so they take guessing or algebra."
