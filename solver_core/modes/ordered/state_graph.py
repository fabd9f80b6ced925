"""The one search of Ordered: every position that a player can reach, breadth first, and what follows from that.

A pass back over the search's layers counts the shortest sequences exactly. The check for dead ends then spreads "can
still win" backwards from those sequences, and reports the nearest position that it does not reach.
"""

from array import array
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import chain, filterfalse, pairwise
from math import gcd, prod
from operator import indexOf

from ...errors import PuzzleError
from ...interface.rules import Limits
from ...labels import counted
from .board import OrderedBoard, Switch
from .packed import BLOCKED, Movement, bits, condition, pack

Presses = tuple[int, ...]
Ways = dict[int, int]  # for each position, the number of shortest ways to finish from it
POSITIONS_PER_PULSE = 1024
LARGEST_FACTOR = 2**64  # the gcd of huge numbers would cost more than it saves
MOST_SWEEPS = 12


class OutOfStates(PuzzleError):
    """The error for a board that has more positions than `max_states` allows."""


class StateGraph:
    """The packed positions that a player can reach. Play ends at the goal, so nothing is explored beyond it."""

    def __init__(self, board: OrderedBoard, limits: Limits) -> None:
        self.board = board
        self._limits = limits
        self._visits = 0
        self.start = pack(board.start)
        self.goal = pack(board.goal)
        self._movement = Movement(board.switches)
        self.following = self._movement.following
        self._came_from = {self.start: self.start}
        self.par: int | None = None
        self._layers: list[tuple[int, ...]] = []
        self._explore()
        self.positions = list(self._came_from)  # nearest to the start first

    def tick(self, visits: int = 1) -> None:
        """Counts visits to positions. Every loop over them calls it, so that a long search pulses."""
        self._visits += visits
        if self._visits >= POSITIONS_PER_PULSE:
            self._visits = 0
            self._limits.pulse(len(self._came_from))

    def _flags(self, value: bool = False) -> bytearray:
        """Makes a flag for each position, and a last one for BLOCKED, which is never set."""
        flags = bytearray([value]) * ((1 << len(self.board.start)) + 1)
        flags[BLOCKED] = False
        return flags

    def _batches(self, positions: Sequence[int]) -> Iterator[Sequence[int]]:
        for at in range(0, len(positions), POSITIONS_PER_PULSE):
            batch = positions[at : at + POSITIONS_PER_PULSE]
            self.tick(len(batch))
            yield batch

    def _unflagged(self, positions: Sequence[int], flags: bytearray) -> list[int]:
        return [position for batch in self._batches(positions) for position in batch if not flags[position]]

    def _steps(self, positions: Sequence[int], flags: bytearray) -> Iterator[tuple[int, list[int]]]:
        """Yields `Movement.steps` in batches, with a pulse between them. Flags are read a batch ahead."""
        for batch in self._batches(positions):
            yield from self._movement.steps(batch, flags)

    def _explore(self) -> None:
        came_from = self._came_from
        unseen = self._flags(True)
        fresh = [self.start]
        budget = self._limits.max_states or len(unseen)
        unseen[self.start] = False
        while fresh:
            layer = tuple(fresh)
            fresh = []
            if self.par is None and not unseen[self.goal]:
                self.par = len(self._layers)
            self._layers.append(layer)
            for position, targets in self._steps(layer, unseen):
                for after in targets if position != self.goal else ():
                    if unseen[after]:
                        unseen[after] = False
                        came_from[after] = position
                        fresh.append(after)
                if len(came_from) > budget:
                    raise OutOfStates(
                        f"the search stopped at its budget of {counted(budget, 'state')}; raise max_states"
                    )

    def presses_to(self, position: int) -> Presses:
        """Returns the first, in sorted order, of the shortest sequences that reach a position."""
        presses = []
        while position != self.start:
            self.tick()
            after = position
            position = self._came_from[position]
            presses.append(indexOf(self.following(position), after))
        return tuple(reversed(presses))

    def routes(self, shrink: Callable[[Ways], Ways]) -> Iterator[Ways]:
        """Yields each layer's positions that lie on a shortest sequence, from the goal back to the start.

        Counts can grow to a million bits, so each layer's pass through `shrink` before they are added up further.
        """
        if self.par is None:
            return
        # No press leads more than one layer on, so the flags of the layers beyond that can stay set.
        ways = {self.goal: 1}
        on_route = self._flags()
        for layer in reversed(self._layers[: self.par]):
            yield ways
            for position in ways:
                on_route[position] = True
            ahead = ways.__getitem__
            steps = self._steps(layer, on_route)
            ways = shrink({position: sum(map(ahead, targets)) for position, targets in steps})
        yield ways

    def capped_routes(self, ceiling: int) -> Iterator[Ways]:
        """Yields the `routes`, with ways counted no higher than `ceiling`."""
        return self.routes(lambda ways: {position: min(count, ceiling) for position, count in ways.items()})

    @cached_property
    def _count_and_routes(self) -> tuple[int, bytearray]:
        factors: Counter[int] = Counter()

        def factor_out(ways: Ways) -> Ways:
            smallest = min(ways.values())
            if not 1 < smallest < LARGEST_FACTOR or (common := gcd(smallest, *ways.values())) == 1:
                return ways
            factors[common] += 1
            return {position: count // common for position, count in ways.items()}

        rest = 0
        on_route = self._flags()
        for ways in self.routes(factor_out):
            rest = ways.get(self.start, 0)
            for position in ways:
                on_route[position] = True
        return rest * prod(factor**times for factor, times in factors.items()), on_route

    def solution_count(self) -> int:
        return self._count_and_routes[0]

    def dead_end(self) -> int | None:
        """Returns the nearest position from which the goal cannot be reached, if there is one."""
        safe = self._count_and_routes[1].copy()
        doubtful = self._unflagged(self.positions[::-1], safe)
        for _ in range(MOST_SWEEPS):  # from far to near, a few sweeps settle nearly every board
            for position, _targets in self._steps(doubtful, safe):
                safe[position] = True
            swept = doubtful
            doubtful = self._unflagged(doubtful, safe)
            if len(doubtful) == len(swept):
                break
        else:
            self._spread_backwards(safe, doubtful)
        return next(filterfalse(safe.__getitem__, reversed(doubtful)), None)

    def _spread_backwards(self, safe: bytearray, doubtful: list[int]) -> None:
        """Flags the rest of the safe positions in linear time, where long ways back would need a sweep a press."""
        waiting_on: defaultdict[int, array[int]] = defaultdict(lambda: array("i"))
        for position, targets in self._steps(doubtful, self._flags(True)):
            for after in targets:
                waiting_on[after].append(position)
        rescuers = list(filter(safe.__getitem__, waiting_on))
        for rescuer in rescuers:
            self.tick()
            for rescued in filterfalse(safe.__getitem__, waiting_on.pop(rescuer, ())):
                safe[rescued] = True
                rescuers.append(rescued)

    def must_darken(self, states: int) -> bool:
        """Whether every way to the goal, of any length, turns off one of these states."""
        unseen = self._flags(True)
        reached = [self.start]
        unseen[self.start] = False
        for position in reached:
            self.tick()
            if position == self.goal:
                return False
            kept = position & states
            for after in self.following(position):
                if unseen[after] and after & kept == kept:
                    unseen[after] = False
                    reached.append(after)
        return True

    @cached_property
    def has_setback(self) -> bool:
        """Whether every solution turns off a state that the goal wants on."""
        position = self.goal
        while position != self.start:  # a shortest solution that darkens nothing saves the search
            self.tick()
            after = position
            position = self._came_from[position]
            if position & ~after & self.goal:
                return self.must_darken(self.goal)
        return False

    def traps(self) -> list[int]:
        """Lists the switches that are in no shortest sequence, and with which a player can turn a state off."""
        used: set[int] = set()
        for ahead, layer in pairwise(self.capped_routes(1)):
            for position in layer:
                used.update(switch for switch, after in enumerate(self.following(position)) if after in ahead)
        return [switch for switch in self.undoers() if switch not in used]

    def undoers(self) -> list[int]:
        """Lists the switches with which a player can really turn a state off."""
        return [index for index, switch in enumerate(self.board.switches) if switch.turns_off and self._undoes(switch)]

    def _undoes(self, switch: Switch) -> bool:
        read, needed = condition(switch)
        darkened = bits(switch.turns_off)
        positions = chain.from_iterable(self._batches(self.positions))
        return any(at & read == needed and at & darkened and at != self.goal for at in positions)
