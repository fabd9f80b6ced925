"""The third part of the proof: a player who never jumps neither falls out of the world nor gets stranded.

A gap that was walked into can be walked out of, so only a way down or a gate can strand a player. The bold body finds
every way down, and the cautious one must be able to finish from there, having solved only what nobody gets there
without.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

import numpy as np

from ..space.footpaths import NOWHERE
from ..space.grid import SIDES
from ..space.moves import VOID, Descent, Move
from ..world import Indices
from .exploring import Exploration
from .hollows import narrow_hollows
from .result import Fault, FaultKind, Waypoint
from .survey import Explorer, LevelSurvey
from .walkthrough import MOST_STATES, RouteStop, TooManyStates, WalkState

GATE_SECONDS = 3.0  # from a win until its gates have come to rest, at most
LANDING_SPREAD = 2  # cells round a bold body's landing in which the cautious one may be the first to fit


def falls(survey: LevelSurvey) -> Iterator[Fault]:
    """Yields a fault for each collider from whose edge a walking player falls out of the world."""
    if VOID not in survey.bold.walked.came_by:
        return
    explorer = survey.cautious if VOID in survey.cautious.walked.came_by else survey.bold
    is_certain = explorer is survey.cautious
    walked = explorer.walked
    moves = (move for region in walked.came_by for move in explorer.walking.out_of.get(region, ()))
    by_edge = {explorer.places.solids[move.take_off]: move for move in moves if _falls(move, walked)}
    for solid, move in by_edge.items():
        can = "can" if is_certain else "may just"
        edge = explorer.name_under(move.take_off)
        message = f"A player {can} fall out of the world from {edge}. Put a wall there, or a floor with a collider"
        way = explorer.way([*walked.moves_to(move.source), move])
        yield Fault(FaultKind.FALL, message, explorer.point(move.take_off), (int(solid),), (), way, is_certain)


def _falls(move: Move, walked: Exploration) -> bool:
    return move.target == VOID and move.gates <= walked.opened


class Traps:
    """Finds where a walking player is stranded, in a level that they can finish."""

    def __init__(self, survey: LevelSurvey) -> None:
        self._survey = survey
        self._bold = survey.bold
        self._walkthroughs = survey.walkthroughs
        self._descents = [each for each in self._bold.walking.descents if _is_taken(each, self._bold.walked)]

    def faults(self) -> Iterator[Fault]:
        landings = self._landings()
        stranded = [state for state in landings if not self._is_harmless(state)]
        yield from self._faults_at_landings(stranded)
        if not stranded:
            yield from self._pits_too_small_to_stand_in()
        if self._walkthroughs.shutting_gates and not stranded:
            yield from self._faults_of_gates(landings)

    def _landings(self) -> list[WalkState]:
        """A state for each safe region to which a way leads down, with the least that is done by then."""
        paths = self._survey.paths
        descents_to = defaultdict[int, list[Descent]](list)
        place_in: dict[int, int] = {}
        for descent in self._descents:
            places = self._safe_places_at(descent.places)
            regions, firsts = np.unique(paths.regions.of_place[places], return_index=True)
            for region, place in zip(regions.tolist(), places[firsts].tolist()):
                descents_to[region].append(descent)
                place_in.setdefault(region, place)
        if not descents_to:
            return []
        world = self._survey.world
        moves = self._bold.walking
        without_puzzles = [
            Exploration(moves, self._bold.aim, without_puzzle=each) for each in range(len(world.puzzles))
        ]
        shared_gates = [number for number, gate in enumerate(world.gates) if gate.needed < len(gate.puzzles)]
        without_gates = {gate: Exploration(moves, self._bold.aim, without_gate=gate) for gate in shared_gates}
        states = []
        for region, descents in descents_to.items():
            solved = frozenset(number for number, each in enumerate(without_puzzles) if _misses_all(descents, each))
            needed_gates = {gate for gate, each in without_gates.items() if _misses_all(descents, each)}
            opened = world.gates_opened_by(solved) | needed_gates
            states.append(WalkState(paths.same_place(place_in[region], opened), solved, opened))
        return list(dict.fromkeys(state for state in states if state.place != NOWHERE))

    def _safe_places_at(self, landings: Indices) -> Indices:
        bold = self._bold.places
        regions = self._bold.floor.regions
        for _ in range(LANDING_SPREAD):
            landings = np.unique(landings)
            spread = [landings]
            for side in SIDES:
                which, others = bold.beside(landings, side)
                is_level = abs(bold.floors[others] - bold.floors[landings[which]]) < bold.slide_per_cell
                spread.append(others[is_level & (regions.of_place[others] == regions.of_place[landings[which]])])
            landings = np.concatenate(spread)
        landings = np.unique(landings)
        return self._survey.paths.safe_places_near(bold.cells[landings], bold.floors[landings] + bold.body.rounding)

    def _is_harmless(self, state: WalkState) -> bool:
        """Whether a player can still finish. A way back to Spawn shows that, unless a gate can shut off a way."""
        paths = self._survey.paths
        spawn = paths.same_place(self._survey.start.place, state.opened)
        reachable = paths.reachable(paths.region_of(state.place), state.opened)
        gets_back = spawn != NOWHERE and paths.region_of(spawn) in reachable
        return (gets_back and not self._walkthroughs.shutting_gates) or self._walkthroughs.can_finish(state)

    def _faults_at_landings(self, stranded: list[WalkState]) -> Iterator[Fault]:
        """Yields a fault for each area. It is certain if the cautious body gets in, and the bold one not out."""
        cautious = self._survey.cautious
        for state in {self._walkthroughs.area_of(state): state for state in stranded}.values():
            region = int(cautious.floor.regions.of_place[state.place])
            gets_there = region in cautious.walked.came_by
            everything = frozenset(range(len(self._survey.world.puzzles)))
            hopeful = WalkState(state.place, everything, self._survey.world.gates_opened_by(everything))
            hopeful = hopeful._replace(place=self._survey.paths.same_place(state.place, hopeful.opened))
            is_early = hopeful.place != NOWHERE and self._walkthroughs.can_finish(hopeful)
            message = f"A player who drops on to {cautious.name_under(state.place)} "
            if is_early:
                message += (
                    "too early cannot get back to the puzzles that are left. Add a way back, or a gate before the drop"
                )
            else:
                message += "cannot get out without jumping. Add stairs or a ramp, or put a wall round it"
            way = cautious.way(cautious.walked.moves_to(region), state.place) if gets_there else ()
            solids = (int(cautious.places.solids[state.place]),)
            is_certain = gets_there and (is_early or self._bold_region_at(state.place) not in self._leading_to_finish())
            yield Fault(FaultKind.TRAP, message, cautious.point(state.place), solids, (), way, is_certain)

    def _bold_region_at(self, place: int) -> int:
        _, found = self._bold.places.holding(self._survey.paths.places.points(np.array([place])))
        return int(self._bold.floor.regions.of_place[found].max(initial=VOID))

    def _leading_to_finish(self) -> set[int]:
        """The regions from which the bold body gets to Finish, with every gate open or shut as it likes."""
        sources = defaultdict[int, list[int]](list)
        for region, moves in self._bold.walking.out_of.items():
            for move in moves:
                sources[move.target].append(region)
        finish = self._bold.walked.used_from[self._bold.aim.finish]
        queue = [int(self._bold.floor.regions.of_place[finish])]
        found = set(queue)
        for region in queue:
            fresh = set(sources[region]) - found
            found |= fresh
            queue += fresh
        return found

    def _pits_too_small_to_stand_in(self) -> Iterator[Fault]:
        """Yields a fault for each hole that the cautious body may not fit in, and that a player may not get out of."""
        bold = self._bold
        leading_on = self._leading_to_finish()
        for region, move in bold.walked.came_by.items():
            if move and region != VOID and region not in leading_on and move.source in leading_on:
                yield _fault_of_hole(bold, move.take_off, move.landing, bold.way(bold.walked.moves_to(region)))
        for rim, bottom in narrow_hollows(self._survey):
            moves = bold.walked.moves_to(int(bold.floor.regions.of_place[bottom]))
            yield _fault_of_hole(bold, rim, bottom, bold.way(moves, bottom))

    def _faults_of_gates(self, landings: list[WalkState]) -> Iterator[Fault]:
        """Tries every order of solving and dropping, with the player on each side of a gate that they can run to."""
        world = self._survey.world
        queue = [(state, -1) for state in (self._survey.start, *landings)]
        seen = set()
        blamed = set()
        for state, last_solved in queue:
            area = self._walkthroughs.area_of(state)
            if (min(area), state.solved) in seen:
                continue
            seen.add((min(area), state.solved))
            if len(seen) > MOST_STATES:
                raise TooManyStates
            if self._walkthroughs.can_finish(state):
                queue += self._next_states(state, area, last_solved)
            elif last_solved not in blamed:
                blamed.add(last_solved)
                shutting = [gate for gate in self._walkthroughs.shutting_gates if gate in state.opened]
                gate = next((gate for gate in shutting if last_solved in world.gates[gate].puzzles), shutting[0])
                message = (
                    f"{world.gates[gate].name} shuts off a way when it opens, and can strand a player who has solved "
                    f"{world.puzzles[last_solved].name}. Give it another open pose, or add a way round"
                )
                solids = tuple(number for number, solid in enumerate(world.solids) if solid.gate == gate)
                yield Fault(FaultKind.TRAP, message, self._survey.cautious.point(state.place), solids, (last_solved,))

    def _next_states(self, state: WalkState, area: frozenset[int], last_solved: int) -> Iterator[tuple[WalkState, int]]:
        walkthroughs = self._walkthroughs
        for visit in walkthroughs.visits_from(state, area):
            for place in self._places_to_run_to(visit, area):
                after = walkthroughs.after_solving(visit.site, state._replace(place=place))
                if after.place != NOWHERE:
                    yield after, visit.site
        for dropped in walkthroughs.drops_from(state, area):
            yield dropped, last_solved

    def _places_to_run_to(self, visit: RouteStop, area: frozenset[int]) -> Iterator[int]:
        """Yields a place in each region in which a player can be by the time that a puzzle's gates have moved."""
        yield visit.place
        paths = self._survey.paths
        player = self._survey.world.player
        controls = self._survey.world.puzzles[visit.site].controls
        for region in sorted(area & self._beside_shutting_gates):
            places = paths.regions.places_of(region)
            points = paths.places.points(places)
            distances = np.linalg.norm(points - points.clip(controls.min(axis=0), controls.max(axis=0)), axis=1)
            if distances.min() <= player.reach + player.speed * GATE_SECONDS:
                yield int(places[distances.argmin()])

    @cached_property
    def _beside_shutting_gates(self) -> set[int]:
        """The regions that such a gate may part from each other."""
        return {region for gate in self._walkthroughs.shutting_gates for region in self._walkthroughs.beside(gate)}


def _fault_of_hole(bold: Explorer, rim: int, bottom: int, way: tuple[Waypoint, ...]) -> Fault:
    message = (
        f"A player may just fit into the hole by {bold.name_under(rim)}, and could not get out. "
        "Fill it, or make it wider and add a way out"
    )
    solids = (int(bold.places.solids[rim]),)
    return Fault(FaultKind.TRAP, message, bold.point(bottom), solids, (), way, is_certain=False)


def _is_taken(descent: Descent, exploration: Exploration) -> bool:
    return descent.source in exploration.came_by and descent.gates <= exploration.opened


def _misses_all(descents: list[Descent], exploration: Exploration) -> bool:
    return not any(_is_taken(descent, exploration) for descent in descents)
