"""Searches for an order in which a player who never jumps can solve the puzzles and get to Finish.

Solving a puzzle is usually harmless, so the search does it as soon as it can. It has a choice, and may have to go back
on it, only at a drop and at a puzzle whose gate shuts off a way when it opens.
"""

from collections.abc import Iterator
from typing import NamedTuple

from ..space.footpaths import NOWHERE, Footpaths, Spread
from .aiming import CautiousAim

SMALLEST_CLOSET = 1.0  # square metres of floor that count even if no puzzle of the gate is played from there
MOST_STATES = 20_000


class TooManyStates(Exception):
    """The drops and the gates that shut off ways can be combined in more ways than are searched."""


class WalkState(NamedTuple):
    """Where a player stands, and what they have done."""

    place: int
    solved: frozenset[int] = frozenset()
    opened: frozenset[int] = frozenset()


class RouteStop(NamedTuple):
    """A step of a walk-through: going to a place, to use a site there."""

    site: int
    place: int
    before: WalkState
    after: WalkState


class Walkthroughs:
    """The searches over one level's footpaths, which remember what they have found."""

    def __init__(self, paths: Footpaths, aim: CautiousAim) -> None:
        self.paths = paths
        self.aim = aim
        self.world = paths.places.world
        self.shutting_gates = [gate for gate in range(len(self.world.gates)) if self._shuts_off_a_way(gate)]
        self.furthest: WalkState | None = None  # of all states that a search has come to, the one with the most solved
        self.visits_to_furthest: list[RouteStop] = []
        self._risky = {site for gate in self.shutting_gates for site in self.world.gates[gate].puzzles}
        self._outcomes: dict[tuple[int, frozenset[int], frozenset[int], bool], bool] = {}

    def solving_all(self, start: WalkState) -> list[RouteStop] | None:
        """The visits that solve every puzzle and then go to Finish, if there are such."""
        return self._search([], start, solves_all=True)

    def can_finish(self, start: WalkState) -> bool:
        key = self._key(start, False)
        if key not in self._outcomes:
            self._outcomes[key] = self._search([], start, solves_all=False) is not None
        return self._outcomes[key]

    def what_is_needed(self, start: WalkState) -> tuple[list[list[int]], list[int]]:
        """Returns for each puzzle those that must be solved before it, and the gates that open no way."""
        puzzles = range(len(self.world.puzzles))
        usable_without = [self._usable(start, without_puzzle=puzzle) for puzzle in puzzles]
        after = [
            [other for other in puzzles if other != site and site not in usable_without[other]] for site in puzzles
        ]
        gates = range(len(self.world.gates))
        return after, [gate for gate in gates if not self._opens_a_way(gate)]

    def _usable(self, start: WalkState, without_puzzle: int) -> set[int]:
        """The sites to which a player gets who solves all that they can but one puzzle."""
        spread = Spread(self.paths, self.paths.region_of(start.place))
        usable: set[int] = set()
        opened: frozenset[int] = frozenset()
        to_try: set[int] = set()
        while True:
            to_try |= {site for region in spread.go_on(opened) for site in self.aim.sites_near.get(region, ())}
            to_try -= usable
            near = {site: frozenset(self.aim.regions_near[site] & spread.reached) for site in to_try}
            fresh = {site for site in to_try if self.aim.access(site, near[site], opened).is_full}
            if not fresh:
                return usable
            usable |= fresh
            solved = usable - {without_puzzle}
            fed = {gate for site in fresh for gate in self.aim.gates_fed_by[site]}
            opened |= {gate for gate in fed if self.world.gates[gate].opens_with(solved)}

    def area_of(self, state: WalkState) -> frozenset[int]:
        return self.paths.area(self.paths.region_of(state.place), state.opened)

    def visits_from(self, state: WalkState, area: frozenset[int]) -> Iterator[RouteStop]:
        """Yields a visit to each puzzle that can be solved without leaving the area."""
        near = {site for region in area for site in self.aim.sites_near.get(region, ())}
        for site in sorted(near - state.solved - {self.aim.finish}):
            if visit := self._visit(site, state, area):
                yield visit

    def drops_from(self, state: WalkState, area: frozenset[int]) -> list[WalkState]:
        regions = self.paths.ways_out(area, state.opened)
        return [state._replace(place=int(self.paths.regions.places_of(region)[0])) for region in regions]

    def after_solving(self, site: int, state: WalkState) -> WalkState:
        """The state once a puzzle's gates have opened. Its place is NOWHERE if they leave the player no floor."""
        solved = state.solved | {site}
        opened = state.opened | {
            gate for gate in self.aim.gates_fed_by[site] if self.world.gates[gate].opens_with(solved)
        }
        return WalkState(self.paths.same_place(state.place, opened), solved, opened)

    def _key(self, state: WalkState, solves_all: bool) -> tuple[int, frozenset[int], frozenset[int], bool]:
        return self.paths.region_of(state.place), state.solved, state.opened, solves_all

    def _search(self, visits: list[RouteStop], state: WalkState, solves_all: bool) -> list[RouteStop] | None:
        """Goes on from the state to which some visits have led, and returns those with the further ones."""
        key = self._key(state, solves_all)
        if self._outcomes.get(key) is False:
            return None
        if len(self._outcomes) > MOST_STATES:
            raise TooManyStates
        self._outcomes[key] = False
        visits = list(visits)
        area = self.area_of(state)
        while visit := next((each for each in self.visits_from(state, area) if each.site not in self._risky), None):
            visits.append(visit)
            state = visit.after
            area = self.area_of(state)
        if not self.furthest or len(state.solved) > len(self.furthest.solved):
            self.furthest = state
            self.visits_to_furthest = visits
        may_finish = not solves_all or len(state.solved) == len(self.world.puzzles)
        last = self._visit(self.aim.finish, state, area) if may_finish else None
        found = [*visits, last] if last else self._try_choices(visits, state, area, solves_all)
        self._outcomes[key] = found is not None
        return found

    def _try_choices(
        self, visits: list[RouteStop], state: WalkState, area: frozenset[int], solves_all: bool
    ) -> list[RouteStop] | None:
        for visit in self.visits_from(state, area):
            if found := self._search([*visits, visit], visit.after, solves_all):
                return found
        for dropped in self.drops_from(state, area):
            if found := self._search(visits, dropped, solves_all):
                return found
        return None

    def _visit(self, site: int, state: WalkState, area: frozenset[int]) -> RouteStop | None:
        access = self.aim.access(site, area, state.opened)
        for place in access.places if access.is_full else ():
            after = self.after_solving(site, state._replace(place=place))
            if after.place != NOWHERE:
                return RouteStop(site, place, state, after)
        return None

    def _shuts_off_a_way(self, gate: int) -> bool:
        """Whether two regions beside a gate are joined there while it is shut, and not once it is open."""
        return any(shut - opened for shut, opened in self._ways_past(gate))

    def _opens_a_way(self, gate: int) -> bool:
        return any(opened - shut for shut, opened in self._ways_past(gate))

    def _ways_past(self, gate: int) -> Iterator[tuple[set[int], set[int]]]:
        """Yields, for each region beside a gate, the others that it is joined to there: with it shut, and open."""
        table = self.paths.places.condition_table
        own = self.paths.regions_at_gate(gate)
        large = self.beside(gate)
        nearby = own | {other for region in own for other in self.paths.neighbours(region)}
        others = {other for region in nearby for other, _ in table[self.paths.regions.conditions[region]]} - {gate}
        for opened in {frozenset(), frozenset(others)}:
            for region in large:
                shut = self.paths.reachable(region, opened, nearby)
                yield shut & large, self.paths.reachable(region, opened | {gate}, nearby) & large

    def beside(self, gate: int) -> set[int]:
        """The regions next to those that a gate changes, but for corners too small to count."""
        own = self.paths.regions_at_gate(gate)
        touching = {other for region in own for other in self.paths.neighbours(region)} - own
        return {region for region in touching if self._matters(region) or self._is_opened_from(gate, region)}

    def _is_opened_from(self, gate: int, region: int) -> bool:
        """Whether a player can stand in a region as they make a gate move, however small that region is."""
        others = frozenset(range(len(self.world.gates))) - {gate}
        sites = (site for site in self.world.gates[gate].puzzles if region in self.aim.regions_near[site])
        here = frozenset([region])
        return any(self.aim.access(site, here, opened).places for site in sites for opened in (frozenset(), others))

    def _matters(self, region: int) -> bool:
        size = len(self.paths.regions.places_of(region)) * self.paths.places.grid.spacing**2
        return size >= SMALLEST_CLOSET or self.aim.finish in self.aim.sites_near.get(region, ())
