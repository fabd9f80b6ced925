"""Pins and small changes for Classic.

A door is drawn as if nothing were pinned, and renumbered to fit the pinned levers (see `grafting`). Where that is not
exact, the other levers are rewired until the settings hold again.
"""

from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import combinations, product

from ....interface.editing.editor import Change
from ....interface.generator import Miss, Reject
from ....interface.roles import Role
from ....interface.rules import AnyRules, Limits
from ....interface.settings import NO_LIMIT
from ....interface.steering import Pins, Steering, Tweak
from ....interface.verdict import Verdict
from ....labels import joined, letter
from ....stream import Stream
from ...common.grafting import graft
from ...common.relabelling import Links
from ..rules import Values
from . import requirements
from .generator import ClassicGenerator
from .rules import ClassicBoard
from .settings import STARTS, ClassicSettings
from .wiring import rewired, states_of

REPAIRS = 30  # rewirings in one attempt
ATTEMPTS = 120
MOST_TWEAKS = 400


class PinnedClassicGenerator(ClassicGenerator):
    usual_attempts = ATTEMPTS

    def __init__(self, rules: AnyRules, settings: ClassicSettings, pins: Pins) -> None:
        super().__init__(rules, settings)
        self.pinned: dict[int, Values] = {lever: pins.board.switches[lever] for lever in pins.indices}
        like = rules.settings_like(pins.board)
        keeps_goal = (like["states"], like["goal"]) == (settings.states, settings.goal) and settings.start in STARTS
        self.goal = pins.board.goal if keeps_goal else settings.goal_values()

    def misses(self, board: ClassicBoard, verdict: Verdict) -> Iterator[Miss]:
        return super().misses(_with_goal(board, self.settings.goal_values()), verdict)

    def drafts(self, stream: Stream, limits: Limits) -> Iterator[ClassicBoard | Reject[ClassicBoard]]:
        for draft in super().drafts(stream, limits):
            if isinstance(draft, Reject):
                yield Reject(draft.reason)
            else:
                yield _with_goal(self._repaired(self._grafted(draft), stream, limits), self.goal)

    def _grafted(self, board: ClassicBoard) -> ClassicBoard:
        """Puts the pinned levers into a door. A free lever of the solution makes up for what that changes."""
        kinds = [0] * len(board.start) if self.settings.start == "mixed" else board.start
        pinned = {lever: _links(rule) for lever, rule in self.pinned.items()}
        states, order = graft(kinds, list(map(_links, board.switches)), kinds, pinned)
        start = tuple(value for _, value in sorted(zip(states, board.start)))
        masks = [sum(1 << states[state] for state in board.switches[lever]) for lever in order]
        solution = [order.index(lever) for lever in self.rules.solve(board, Limits()).solution]
        spare = [lever for lever in solution if lever not in self.pinned]
        for lever, rule in self.pinned.items():
            mask = sum(1 << state for state in rule)
            if spare and lever in solution:
                masks[spare[0]] ^= masks[lever] ^ mask
            masks[lever] = mask
        return ClassicBoard(start, board.goal, tuple(map(states_of, masks)))

    def _repaired(self, board: ClassicBoard, stream: Stream, limits: Limits) -> ClassicBoard:
        """Rewires the free levers, and keeps each change that leaves the door no further from the settings."""
        settings = self.settings
        free = [lever for lever in range(settings.switches) if lever not in self.pinned]
        distance, solution = self._shortfall(board)
        for _ in range(REPAIRS if free else 0):
            if not distance:
                break
            limits.pulse(0)
            masks = board.masks
            kept = [at for at, lever in enumerate(free) if lever in solution] if stream.chance(70) else []
            changed = rewired([masks[lever] for lever in free], kept, settings.states, settings.sizes(), stream)
            for lever, mask in zip(free, changed):
                masks[lever] = mask
            other = replace(board, switches=tuple(map(states_of, masks)))
            nearer, other_solution = self._shortfall(other)
            if nearer <= distance:
                board = other
                distance = nearer
                solution = other_solution
        return board

    def _shortfall(self, board: ClassicBoard) -> tuple[int, Values]:
        """Returns how far a door is from the settings, and a shortest solution."""
        verdict = self.rules.solve(board, Limits())
        if not verdict.par:
            return NO_LIMIT, ()
        blemishes = board.switches.count(()) + board.idle_states
        return blemishes + sum(miss.distance for miss in self.all_misses(board, verdict)), verdict.solution


class ClassicSteering(Steering[ClassicBoard]):
    role = Role.SWITCH
    noun = "lever"

    def held(self, board: ClassicBoard) -> dict[int, object]:
        return dict(enumerate(board.switches))

    def name(self, board: ClassicBoard, index: int) -> str:
        return letter(index)

    def misfits(self, pins: Pins, settings: ClassicSettings) -> list[int]:
        rules = pins.board.switches
        return [at for at in pins.indices if at >= settings.switches or max(rules[at], default=0) >= settings.states]

    def generator(self, settings: ClassicSettings, pins: Pins) -> PinnedClassicGenerator:
        return PinnedClassicGenerator(self.rules, settings, pins)

    def has_own_goal(self, board: ClassicBoard, settings: ClassicSettings) -> bool:
        return self.generator(settings, Pins(board, ())).goal != settings.goal_values()

    def score(self, verdict: Verdict) -> int:
        return int(verdict.facts["challenge"])

    def work(self, board: ClassicBoard, verdict: Verdict) -> int:
        levers = len(board.switches)
        return 30 * levers + (25 * levers * levers if verdict.solvable else 0)

    def qualities(self, settings: ClassicSettings, board: ClassicBoard, verdict: Verdict) -> set[str]:
        missed = {miss.setting for miss in requirements.misses(settings, board, verdict)}
        return super().qualities(settings, board, verdict) | ({"deducible", "forbid_duplicates"} - missed)

    def tweaks(self, board: ClassicBoard, pinned: Collection[int], harder: bool, stream: Stream) -> list[Tweak]:
        """Lists one wire added, cut or moved on one lever, and one laser changed on two levers."""
        levers = [lever for lever in range(len(board.switches)) if lever not in pinned]
        lasers = range(len(board.start))
        single = [((lever,), (laser,)) for lever, laser in product(levers, lasers)]
        moved = [((at,), (old, new)) for at in levers for old in board.switches[at] for new in lasers if new != old]
        shared = [(pair, (laser,)) for pair, laser in product(combinations(levers, 2), lasers)]
        double: list[tuple[Values, Values]] = [*moved, *shared]
        chosen = [*stream.sample(single, MOST_TWEAKS // 2), *stream.sample(double, MOST_TWEAKS // 2)]
        tweaks = (_toggled(board, *each) for each in chosen)
        return [tweak for tweak in tweaks if _is_tidy(tweak.board, board)]


def _toggled(board: ClassicBoard, levers: Values, lasers: Values) -> Tweak:
    """Returns the tweak that connects these levers to each of these lasers, or disconnects them if they are."""
    switches = list(board.switches)
    words = []
    for lever in levers:
        rule = board.switches[lever]
        switches[lever] = tuple(sorted(set(rule).symmetric_difference(lasers)))
        effects = (f"{'no longer' if laser in rule else 'also'} flips laser {laser + 1}" for laser in lasers)
        words.append(f"lever {letter(lever)} {joined(effects)}")
    parts = (*((Role.SWITCH, lever) for lever in levers), *((Role.STATE, laser) for laser in lasers))
    changed = ClassicBoard(board.start, board.goal, tuple(switches))
    return Tweak(Change(changed), ", and ".join(words), parts, size=len(levers))


def _is_tidy(board: ClassicBoard, before: ClassicBoard) -> bool:
    return board.switches.count(()) <= before.switches.count(()) and board.duplicates <= before.duplicates


def _links(rule: Values) -> Links:
    return tuple((state, 1) for state in rule)


def _with_goal(board: ClassicBoard, goal: Values) -> ClassicBoard:
    """Returns the door with another goal, in which the same lasers have to flip."""
    if goal == board.goal:
        return board
    return ClassicBoard(tuple(a ^ b ^ c for a, b, c in zip(board.start, board.goal, goal)), goal, board.switches)
