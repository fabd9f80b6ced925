"""Changes an Ordered board rule by rule until it has its setback, its par and its stars."""

from typing import NamedTuple

from ...interface.rules import Limits
from ...interface.settings import NO_LIMIT
from ...stream import Stream
from ..common.challenge import points_outside
from .board import OrderedBoard
from .challenge import better_plays, rate_ordered
from .setbacks import RuleChanger
from .settings import OrderedSettings
from .state_graph import OutOfStates, StateGraph

MOST_POSITIONS = 600  # more would slow the climb without making a better puzzle
MOST_WORK = 80_000  # positions, of all the boards that one climb looks at
# What each shortcoming adds to a board's distance from the settings, beside the points that its score is off by.
NO_SETBACK = 400
WRONG_PAR = 80
NO_TRAP = 80
EXTRA_SOLUTIONS = 40
PRESS_TOO_FEW = 6
UNRATED = 1000  # more than the stars can add


class Climb(NamedTuple):
    """A hill climb from a board towards the settings."""

    settings: OrderedSettings
    pars: tuple[int, int]  # the lowest and highest to end at
    band: tuple[int, int]  # of the challenge score
    limits: Limits
    pinned: tuple[int, ...] = ()  # switches that must stay as they are

    def run(self, board: OrderedBoard, changes: int, stream: Stream) -> OrderedBoard:
        """Keeps each change that leaves the board no further from the settings, and free of dead ends."""
        graph = StateGraph(board, self.limits)
        distance = self._distance(graph, NO_LIMIT)
        changer = RuleChanger(graph, stream)
        most_positions = max(MOST_POSITIONS, 2 * len(graph.positions))
        work = 0
        for _ in range(changes):
            if not distance or work > MOST_WORK:
                break
            self.limits.pulse(0)
            changed = changer.changed(lengthen=not graph.has_setback or (graph.par or 0) < self.pars[0])
            if changed is graph.board or not changed.touched >= graph.board.touched:
                continue
            if any(changed.switches[index] != board.switches[index] for index in self.pinned):
                continue
            try:
                other = StateGraph(changed, self.limits._replace(max_states=most_positions))
            except OutOfStates:
                work += most_positions
                continue
            work += len(other.positions)
            if other.par and (nearer := self._distance(other, distance)) <= distance:
                graph = other
                distance = nearer
                changer = RuleChanger(other, stream)
        return graph.board

    def _distance(self, graph: StateGraph, limit: int) -> int:
        """Scores how far a board is from the settings. It stops once the distance is above `limit`."""
        settings = self.settings
        par = graph.par or 0
        distance = WRONG_PAR * points_outside(self.pars, par)
        if not graph.has_setback:
            distance += NO_SETBACK
        if settings.stars:  # the players are slow, so they wait until the solution is in place
            distance += UNRATED if distance else self._star_distance(graph, par, limit)
        if distance > limit or graph.dead_end() is not None:
            return NO_LIMIT
        if settings.unique:
            distance += EXTRA_SOLUTIONS * (graph.solution_count() - 1).bit_length()
        if settings.traps == "require" and not graph.traps():
            distance += NO_TRAP
        return distance

    def _star_distance(self, graph: StateGraph, par: int, limit: int) -> int:
        """Scores how far a board is from its stars. Three stars should not fall to a mindless player either."""
        stars = self.settings.stars
        low, high = self.band
        fewest = 0  # presses that the best player must need
        if stars > 3:
            fewest = 3 * par
        elif stars == 3:
            fewest = 2 * par + 1
        for play in better_plays(graph):
            challenge = rate_ordered(graph, play).challenge
            too_easy = PRESS_TOO_FEW * max(0, fewest - play.presses) + max(0, low - challenge)
            if too_easy > limit:
                break
        return too_easy + max(0, challenge - high)
