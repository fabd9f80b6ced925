"""Says why a player who never jumps gets no further: what hides a control, what is in the way, or what is too high."""

from collections.abc import Iterator

import numpy as np

from ...labels import counted, joined
from ..space.places import NO_SOLID
from ..space.regions import NO_REGION
from ..world import NO_GATE, Floats, Indices, as_point
from .result import OWN_LOCK, Fault, FaultKind
from .survey import LevelSurvey
from .walkthrough import WalkState

MOST_EDGE_POINTS = 1500  # of each side of a barrier
HEIGHT_WEIGHT = 2  # so that the floor behind a cupboard is nearer than its top
PROBE_HEIGHTS = (0.25, 0.55, 0.9)  # as shares of the player's height


class DeadEnd:
    """The furthest that a walk-through gets."""

    def __init__(self, survey: LevelSurvey, state: WalkState) -> None:
        self._survey = survey
        self._world = survey.world
        self._paths = survey.paths
        self._aim = survey.walkthroughs.aim
        self._state = state
        self._reached = frozenset(self._paths.reachable(self._paths.region_of(state.place), state.opened))

    def faults(self) -> list[Fault]:
        """Lists a fault for each puzzle that is partly in sight, or else one for what stops the player going on."""
        left = [site for site in range(len(self._world.puzzles)) if site not in self._state.solved]
        found = [fault for site in left for fault in self._hidden_controls(site)]
        return found or [self._no_way(left[0] if left else self._aim.finish)]

    def _hidden_controls(self, site: int) -> Iterator[Fault]:
        puzzle = self._world.puzzles[site]
        access = self._aim.access(site, self._reached, self._state.opened)
        if access.is_full:
            message = (
                f"The controls of {puzzle.name} cannot all be used from floor that a player can walk to and fro on"
            )
            advice = "Add a way back from the drop between them, or keep its gate clear of where they are used"
            yield Fault(FaultKind.HIDDEN, f"{message}. {advice}", as_point(puzzle.controls[0]), (), (site,))
            return
        if not access.places:
            return
        by_cover: dict[int, list[int]] = {}
        for control in access.hidden[:: 1 + len(access.hidden) // 32].tolist():
            by_cover.setdefault(self._aim.cover_of(site, control, self._reached, self._state.opened), []).append(
                control
            )
        for cover, controls in by_cover.items():
            names = [puzzle.control_names[control] for control in controls]
            if len(names) > 3:
                names[2:] = [counted(len(access.hidden) - 2, "other control") if len(by_cover) == 1 else "others"]
            what = f"{joined(names)} of {puzzle.name}"
            if cover == NO_SOLID:
                message = (
                    f"A player cannot get within reach of {what}. Move it to where they can get before it is solved"
                )
            else:
                message = f"{self._world.solids[cover].name} hides {what}. Move one of them, or take the collider away"
            solids = () if cover == NO_SOLID else (cover,)
            yield Fault(FaultKind.HIDDEN, message, as_point(puzzle.controls[controls[0]]), solids, (site,))

    def _no_way(self, site: int) -> Fault:
        name = self._aim.sites[site].name
        puzzles = () if site == self._aim.finish else (site,)
        target = as_point(self._aim.sites[site].controls.mean(axis=0))
        beyond = self._regions_beyond(site)
        is_certain = site not in self._survey.bold.walked.used_from
        if not beyond:
            return self._out_of_reach(site)._replace(puzzles=puzzles, is_certain=site != self._aim.finish or is_certain)
        if (gate := self._shut_gate_before(beyond)) != NO_GATE:
            return self._locked(gate, site)._replace(point=target)
        message, point, solids = self._barrier(name, beyond)
        return Fault(FaultKind.NO_WAY, message, as_point(point), solids, puzzles, (), is_certain)

    def _out_of_reach(self, site: int) -> Fault:
        """Gives the fault of a site that no floor at all is near enough to, and in sight of."""
        puzzle = self._aim.sites[site]
        if site == self._aim.finish:
            hovering = self._survey.hovering("Finish", self._world.finish)
            message = hovering or "Finish is not on free floor. Move it to where a player can stand"
            return Fault(FaultKind.NO_WAY, message, self._world.finish)
        cover = self._aim.cover_of(site, 0, self._aim.regions_near[site], self._state.opened)
        if cover == NO_SOLID:
            message = f"There is no floor within reach of {puzzle.name}. Move it, or give its floor a collider"
            return Fault(FaultKind.HIDDEN, message, as_point(puzzle.controls[0]))
        message = f"{self._world.solids[cover].name} hides {puzzle.name}. Move one of them, or take the collider away"
        return Fault(FaultKind.HIDDEN, message, as_point(puzzle.controls[0]), (cover,))

    def _regions_beyond(self, site: int) -> set[int]:
        """The region from which a site is best used, and all that are joined to it on that side of the barrier."""
        places = self._aim.access(site, self._aim.regions_near[site] - self._reached, self._state.opened).places
        queue = sorted({self._paths.region_of(place) for place in places[:1]})
        found = set(queue)
        for region in queue:
            fresh = self._paths.neighbours(region) - found - self._reached
            found |= fresh
            queue += fresh
        return found

    def _shut_gate_before(self, beyond: set[int]) -> int:
        """A gate that is still shut, and that would let the player through to `beyond`."""
        for gate in range(len(self._world.gates)):
            if gate not in self._state.opened and self._paths.regions_at_gate(gate) & beyond:
                further = self._paths.reachable(self._paths.region_of(self._state.place), self._state.opened | {gate})
                if further & beyond - self._paths.regions_at_gate(gate):
                    return gate
        return NO_GATE

    def _locked(self, gate: int, site: int) -> Fault:
        own = self._world.gates[gate]
        name = self._aim.sites[site].name
        lacking = [puzzle for puzzle in own.puzzles if puzzle not in self._state.solved]
        solids = tuple(number for number, solid in enumerate(self._world.solids) if solid.gate == gate)
        if site in lacking:
            message = f"{name} {OWN_LOCK}: {own.name} needs it, and is in the way to it"
        elif lacking:
            needs = joined([self._world.puzzles[puzzle].name for puzzle in lacking])
            message = f"{own.name} is in the way to {name}, and needs {needs}, to which there is no way"
        else:
            message = f"{own.name} is in the way to {name}, and has too few puzzles ever to open"
        advice = "Move the puzzle before the gate, or let other puzzles open it"
        return Fault(FaultKind.NO_WAY, f"{message}. {advice}", self._world.spawn, solids, tuple(lacking))

    def _barrier(self, name: str, beyond: set[int]) -> tuple[str, Floats, tuple[int, ...]]:
        """Looks at where the two sides come closest, and prefers a spot at which only the artist's work parts them."""
        near = self._edge_points(self._reached)
        far = self._edge_points(beyond)
        squares = np.zeros((len(near), len(far)))
        for axis, weight in enumerate((1, 1, HEIGHT_WEIGHT)):
            squares += np.subtract.outer(weight * near[:, axis], weight * far[:, axis]) ** 2
        far = far[squares.argmin(axis=1)]
        lengths = np.sqrt(squares.min(axis=1))
        obstacles = self._obstacles_between(near, far)
        is_built_in = np.array([*(not solid.by_artist for solid in self._world.solids), False])[obstacles].any(axis=0)
        is_open = (obstacles == NO_SOLID).any(axis=0) & (lengths < 3)
        best = np.argmin(lengths + np.where(is_built_in, 1000, 0) + np.where(is_open, 0, 3))
        middle = (near[best] + far[best]) / 2
        solids = [int(solid) for solid in obstacles[:, best] if solid != NO_SOLID]
        rise = far[best, 2] - near[best, 2]
        _, holding = self._paths.places.holding(far[[best]])
        floor = tuple(self._paths.places.solids[holding[-1:]].tolist())
        if rise > self._world.player.step and len(solids) < len(PROBE_HEIGHTS):
            message = f"The way to {name} rises by {rise:.2g} m, which is too high a step. Add stairs or a ramp"
            return message, middle, floor
        if solids:
            blocker = self._world.solids[solids[0]].name
            return f"{blocker} blocks the way to {name}. Move it, or take its collider away", middle, (solids[0],)
        advice = "Give it a floor with a collider, and more room than the player is wide and tall"
        return f"The way to {name} is broken or too narrow. {advice}", middle, floor

    def _obstacles_between(self, near: Floats, far: Floats) -> Indices:
        """Finds, at each of a few heights, what stands between pairs of points."""
        sight = self._survey.sight
        both = np.concatenate([near, far])
        height = self._world.player.height
        triangles = sight.standing(sight.near(both.min(axis=0), both.max(axis=0) + height), self._state.opened)
        lifts = (np.array((0, 0, share * height)) for share in PROBE_HEIGHTS)
        return np.array([sight.obstacles(near + lift, far + lift, triangles) for lift in lifts])

    def _edge_points(self, regions: frozenset[int] | set[int]) -> Floats:
        """Some of the points at which the regions end."""
        places = self._paths.places
        of_place = self._paths.regions.of_place
        is_inside = np.isin(of_place, [*regions]) & (of_place != NO_REGION)
        is_inside &= self._paths.conditions_met(self._state.opened)[places.conditions] | (regions is not self._reached)
        edge = np.flatnonzero(is_inside & (np.bincount(self._paths.steps.first, minlength=len(places)) < 4))
        return places.points(edge[:: 1 + len(edge) // MOST_EDGE_POINTS])
