"""The second part of the proof: a player who jumps, climbs and drops cannot skip a required room."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from ...labels import joined
from ..space.moves import Move, Moves
from ..world import World
from .exploring import Exploration
from .result import Fault, FaultKind
from .survey import Explorer, LevelSurvey


def short_cuts(survey: LevelSurvey, puzzles: Sequence[int]) -> Iterator[Fault]:
    """Yields a fault for each short cut round one of some puzzles.

    One that the bold body finds is certain if the cautious one finds it too.
    """
    locked = _gates_that_need_all(survey.world, puzzles)
    skipped = defaultdict[tuple[bool, tuple[Move, ...], int], list[int]](list)
    for number in puzzles:
        if not (found := _way_without(survey.bold, survey.bold.jumping(locked), number)):
            continue
        cautious = survey.cautious
        certain = _way_without(cautious, cautious.walking, number)
        certain = certain or _way_without(cautious, cautious.jumping(locked), number)
        skipped[(bool(certain), *(certain or found))].append(number)
    for (is_certain, moves, goal), numbers in skipped.items():
        yield _fault(survey.cautious if is_certain else survey.bold, list(moves), goal, numbers)


def _gates_that_need_all(world: World, puzzles: Sequence[int]) -> frozenset[int]:
    """Returns the gates that stay shut whichever one of these puzzles is skipped."""
    everything = set(range(len(world.puzzles)))
    opened = [world.gates_opened_by(everything - {puzzle}) for puzzle in puzzles]
    return frozenset(range(len(world.gates))).difference(*opened)


def _way_without(explorer: Explorer, moves: Moves, puzzle: int) -> tuple[tuple[Move, ...], int] | None:
    """The moves that lead to Finish while a puzzle is unsolved, and the place at which they end."""
    exploration = Exploration(moves, explorer.aim, without_puzzle=puzzle)
    if not exploration.finishes:
        return None
    goal = exploration.used_from[explorer.aim.finish]
    return tuple(exploration.moves_to(int(moves.regions.of_place[goal]))), goal


def _fault(explorer: Explorer, moves: list[Move], goal: int, puzzles: list[int]) -> Fault:
    world = explorer.places.world
    is_certain = not explorer.places.body.is_bold
    way = explorer.way(moves, goal)
    jumps = list(filter(explorer.needs_a_jump, moves))
    names = joined([world.puzzles[puzzle].name for puzzle in puzzles])
    start = f"Finish {'can' if is_certain else 'may just'} be reached without solving {names}"
    if jumps:
        point = explorer.point(jumps[-1].take_off)
        solids = tuple(dict.fromkeys(int(explorer.places.solids[move.landing]) for move in jumps))
        legs = (f"from {explorer.name_under(move.take_off)} to {explorer.name_under(move.landing)}" for move in jumps)
        advice = f"by jumping {', then '.join(dict.fromkeys(legs))}. Make that higher or wider than a player can jump"
    else:
        point = explorer.tightest_place(way)
        solids = ()
        advice = f"on foot{_over(explorer, moves)}. Close the way that is shown, or put a gate across it"
    return Fault(FaultKind.SHORT_CUT, f"{start}, {advice}", point, solids, tuple(puzzles), way, is_certain)


def _over(explorer: Explorer, moves: list[Move]) -> str:
    """Words for the highest thing that a way on foot leads over, if it climbs."""
    falls = [move for move in moves if move.is_flight]
    if not falls:
        return ""
    highest = max(falls, key=lambda move: explorer.places.floors[move.take_off])
    return f", dropping from {explorer.name_under(highest.take_off)}"
