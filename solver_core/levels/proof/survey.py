"""A level measured on one grid: all that the checks of the proof share. Each part is worked out when first needed."""

from functools import cache, cached_property
from itertools import pairwise

import numpy as np

from ..space.body import RoundedBody
from ..space.footpaths import NOWHERE, Footpaths
from ..space.grid import Grid
from ..space.moves import Floor, Move, Moves
from ..space.places import NO_SOLID, Places
from ..space.sight import Sight
from ..world import Point, World, as_point
from .aiming import BoldAim, CautiousAim
from .exploring import Exploration
from .result import Waypoint
from .route import Pathfinder
from .walkthrough import RouteStop, WalkState, Walkthroughs

SPAWN_TOLERANCE = 0.3  # metres from Spawn within which the cautious body must fit


class Explorer:
    """A body that tries everything, with and without jumping."""

    def __init__(self, places: Places, sight: Sight) -> None:
        self.places = places
        self.floor = Floor(places)
        self._sight = sight
        self._jumping: dict[frozenset[int], Moves] = {}

    @cached_property
    def aim(self) -> BoldAim:
        return BoldAim(self.places, self.floor.regions, self._sight)

    @cached_property
    def walking(self) -> Moves:
        moves = Moves(self.floor, 0)
        moves.drop_what_comes_too_late(cache(lambda gate: Exploration(moves, self.aim, without_gate=gate).came_by))
        return moves

    def jumping(self, locked: frozenset[int] = frozenset()) -> Moves:
        """Returns its moves with jumps. Those that need one of the gates `locked` may be missing."""
        jump = self.places.body.jump
        if locked not in self._jumping:
            self._jumping[locked] = Moves(self.floor, jump, locked) if jump else self.walking
        return self._jumping[locked]

    @cached_property
    def walked(self) -> Exploration:
        """How far it gets without jumping, if it solves all that it can."""
        return Exploration(self.walking, self.aim)

    @cached_property
    def _pathfinder(self) -> Pathfinder:
        steps = self.floor.links.taken(self.floor.is_step)
        conditions = self.places.conditions
        return Pathfinder(self.places, steps.taken(conditions[steps.first] == conditions[steps.second]))

    def way(self, moves: list[Move], goal: int | None = None) -> tuple[Waypoint, ...]:
        """The points of some moves from Spawn, and then of a walk to the place `goal`."""
        first_region = moves[0].source if moves else self.floor.regions.of_place[goal]
        starts = self.floor.start_places
        here = int(starts[self.floor.regions.of_place[starts] == first_region][0])
        way = []
        for move in moves:
            way += self._walk(here, move.take_off)
            way[-1] = way[-1]._replace(jumps=self.needs_a_jump(move))
            here = move.landing
        if goal is not None:
            return (*way, *self._walk(here, goal))
        x, y, z = self.point(here)
        return (*way, Waypoint((x, y, max(z, way[-1].point[2] - 2))))

    def needs_a_jump(self, move: Move) -> bool:
        """Whether a move is more than a step or a drop."""
        if not move.is_flight or any(each.target == move.target for each in self.walking.out_of.get(move.source, ())):
            return False
        x, y, rise = np.subtract(self.point(move.landing), self.point(move.take_off))
        player = self.places.body.player
        return bool(rise > -player.step or np.hypot(x, y) > player.width)

    def point(self, place: int) -> Point:
        return as_point(self.places.points(np.array([place]))[0])

    def name_under(self, place: int) -> str:
        """The name of what the body rests on."""
        solid = self.places.solids[place]
        return "nothing" if solid == NO_SOLID else self.places.world.solids[solid].name

    def tightest_place(self, way: tuple[Waypoint, ...]) -> Point:
        """The point of a way at which the body has the least room."""
        ends = [np.array(each.point) for each in way]
        points = np.concatenate([np.linspace(start, end, 40) for start, end in pairwise([ends[0], *ends])])
        which, places = self.places.holding(points)
        clearances = np.where(self.places.stands[places], self._pathfinder.clearances[places], np.inf)
        return as_point(points[which[clearances.argmin()]])

    def _walk(self, start: int, goal: int) -> list[Waypoint]:
        return [Waypoint(self.point(place)) for place in self._pathfinder.corners(start, goal)]


class LevelSurvey:
    """A level on one grid, as the bold and the cautious body find it."""

    def __init__(self, world: World, grid: Grid, sight: Sight) -> None:
        self.world = world
        self.grid = grid
        self.sight = sight

    @cached_property
    def bold(self) -> Explorer:
        return Explorer(
            Places(self.world, self.grid, RoundedBody.bold(self.world.player, self.grid.spacing)), self.sight
        )

    @cached_property
    def cautious(self) -> Explorer:
        return Explorer(
            Places(self.world, self.grid, RoundedBody.cautious(self.world.player, self.grid.spacing)), self.sight
        )

    @cached_property
    def paths(self) -> Footpaths:
        return Footpaths(self.cautious.floor)

    @cached_property
    def walkthroughs(self) -> Walkthroughs:
        return Walkthroughs(self.paths, CautiousAim(self.paths.places, self.paths.regions, self.sight))

    @cached_property
    def visits(self) -> list[RouteStop] | None:
        """The visits by which the cautious body solves every puzzle and goes to Finish, if there are such."""
        return None if self.start.place == NOWHERE else self.walkthroughs.solving_all(self.start)

    def hovering(self, name: str, point: Point) -> str:
        """Says how far a marker is above the floor, if that is more than a step."""
        places = self.cautious.places
        for place in places.under(point).tolist():
            height = point[2] - places.floors[place]
            if places.stands[place] and height > self.world.player.step:
                floor = self.cautious.name_under(place)
                return f"{name} is {height:.2g} m above {floor}. Move it down, to where a player's feet are"
        return ""

    @cached_property
    def start(self) -> WalkState:
        """The state in which a walk-through starts. Its place is the safe one nearest to Spawn, or NOWHERE."""
        spawn = np.array(self.world.spawn)
        places = self.paths.places
        cells = self.grid.cells_around(spawn - SPAWN_TOLERANCE / 2, spawn + SPAWN_TOLERANCE / 2)
        found = self.paths.safe_places_near(cells, np.full(len(cells), spawn[2]))
        found = found[self.paths.conditions_met(frozenset())[places.conditions[found]]]
        if not len(found):
            return WalkState(NOWHERE)
        return WalkState(int(found[np.linalg.norm(places.points(found) - spawn, axis=1).argmin()]))
