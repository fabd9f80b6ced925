"""Wires a door that can be reasoned out, at any size, around a solution that was chosen first.

Random wiring of many levers is seldom deducible, so the clues are planned first. Lever k is the k-th to be settled,
by laser k: either alone, or compared with a later laser, its *partner*. For that, every later lever must treat laser k
as it treats the partner, or leave it alone if there is none. A laser's *family* is itself, the lasers whose partner it
is, theirs, and so on. So lever k flips the family of laser k, combined with any families of later lasers, and whichever
it takes, the door stays deducible. That freedom is used to make the solution win and to give the levers their sizes.
"""

from functools import reduce
from operator import xor

from ....stream import Stream
from .wiring import WiringPlan, size_error, states_of

TRIES = 3
PLANS_OF_CLUES = 40
REPAIRS_PER_LEVER = 12


def deducible_rules(states: int, wanted: int, plan: WiringPlan, stream: Stream) -> list[int]:
    """Returns rules as bit masks of lasers, the solution's first. Their sizes keep to the plan if a try finds a way."""
    tries = []
    for _ in range(TRIES):
        tries.append(_Door(states, wanted, plan, stream))
        if not tries[-1].error:
            break
    return min(tries, key=lambda door: door.error).shuffled_rules()


class _Door:
    """One try at a wiring. Its levers and lasers are numbered in the order of their clues."""

    def __init__(self, states: int, wanted: int, plan: WiringPlan, stream: Stream) -> None:
        self.sizes = plan.sizes
        self.stream = stream
        self.levers = plan.par + plan.dummies
        self.lasers, self.families, first = self._planned_clues(states, wanted, plan.dummies)
        self.solution = [first, *stream.sample(range(first + 1, self.levers), plan.par - 1)]
        self.rules = [self._random_rule(lever) for lever in range(self.levers)]
        self._make_solution_win(sum(1 << place for place, laser in enumerate(self.lasers) if wanted >> laser & 1))
        self._repair_sizes()

    @property
    def error(self) -> int:
        return sum(size_error(rule, self.sizes) for rule in self.rules)

    def shuffled_rules(self) -> list[int]:
        """Returns the rules on the board's own lasers, the solution's first."""
        order = self.solution + [lever for lever in range(self.levers) if lever not in self.solution]
        return [sum(1 << self.lasers[place] for place in states_of(self.rules[lever])) for lever in order]

    def _planned_clues(self, states: int, wanted: int, dummies: int) -> tuple[list[int], list[int], int]:
        """Returns the board's laser and the family for each clue, and the first lever whose clue says to pull it.

        Only dummies can come before that lever, so the clues are drawn again until it is early enough. Failing that,
        no lasers are compared and a wrong one comes first.
        """
        for _ in range(PLANS_OF_CLUES):
            lasers = self.stream.shuffled(range(states))
            partners = self._random_partners(states)
            flips = [wanted >> laser & 1 for laser in lasers]
            expected = [0 if partner is None else flips[partner] for partner in partners]
            first = next(place for place in range(states) if flips[place] != expected[place])
            if first <= dummies:
                return lasers, _families(partners), first
        lasers.sort(key=lambda laser: not wanted >> laser & 1)
        return lasers, _families([None] * states), 0

    def _random_partners(self, states: int) -> list[int | None]:
        """Draws each laser's partner, such that no family is larger than a lever may be."""
        partners: list[int | None] = [None] * states
        heads = list(range(states))  # of the largest family that each laser is in
        members = [1] * states
        share = self.stream.between(20, 80)
        last = states - 1
        for place in reversed(range(min(last, self.levers))):
            # With no laser to spare, the last lever flips only its own family, which must be large enough.
            is_short = self.levers == states and members[last] < self.sizes[0]
            open_to = [later for later in range(place + 1, states) if members[heads[later]] < self.sizes[-1]]
            if is_short and (place < 2 * self.sizes[0] or self.stream.chance(50)):
                open_to = [later for later in open_to if heads[later] == last]
            elif not self.stream.chance(share):
                continue
            if open_to:
                partner = partners[place] = self.stream.choice(open_to)
                heads[place] = heads[partner]
                members[heads[place]] += 1
        return partners

    def _random_rule(self, lever: int) -> int:
        size = self.stream.choice(self.sizes)
        rule = self.families[lever]
        for family in self.stream.shuffled(self.families[lever + 1 :]):
            if abs((rule ^ family).bit_count() - size) < abs(rule.bit_count() - size):
                rule ^= family
        return rule

    def _make_solution_win(self, wanted: int) -> None:
        wrong = reduce(xor, (self.rules[lever] for lever in self.solution), wanted)
        while wrong:
            place = wrong.bit_length() - 1
            lever = self._best_to_change(place, self.solution)[0]
            self.rules[lever] ^= self.families[place]
            wrong ^= self.families[place]

    def _repair_sizes(self) -> None:
        """Changes families in and out of misshapen levers. What changes in a lever of the solution changes in two."""
        for _ in range(REPAIRS_PER_LEVER * self.levers):
            misshapen = [lever for lever, rule in enumerate(self.rules) if rule.bit_count() not in self.sizes]
            if not misshapen:
                return
            lever = self.stream.choice(misshapen)
            if lever + 1 == len(self.families):  # it has no later family to take
                return
            place = self.stream.between(lever + 1, len(self.families) - 1)
            changed = [lever]
            if lever in self.solution:
                changed += self._best_to_change(place, [other for other in self.solution if other != lever])[:1]
                if len(changed) < 2:
                    continue
            if sum(self._cost(each, place) for each in changed) <= 0:
                for each in changed:
                    self.rules[each] ^= self.families[place]

    def _best_to_change(self, place: int, levers: list[int]) -> list[int]:
        """Lists the levers that may take or drop this laser's family, first the one whose size gains most by it."""
        allowed = self.stream.shuffled(lever for lever in levers if lever < place)
        return sorted(allowed, key=lambda lever: self._cost(lever, place))

    def _cost(self, lever: int, place: int) -> int:
        rule = self.rules[lever]
        return size_error(rule ^ self.families[place], self.sizes) - size_error(rule, self.sizes)


def _families(partners: list[int | None]) -> list[int]:
    """Returns each laser's family as a bit mask."""
    families = [1 << place for place in range(len(partners))]
    for place, partner in enumerate(partners):
        if partner is not None:
            families[partner] |= families[place]
    return families
