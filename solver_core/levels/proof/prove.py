"""Proves a level, on a grid that is as large and as fine as it needs to be.

The proof has three parts. A cautious body, which can do less than the player, must solve every puzzle and get to Finish
without jumping. A bold body, which can do more, must not get there while a required puzzle is unsolved. And wherever
the bold body can drop to, the cautious one must be able to finish from there. A fault that may come from rounding alone
is looked at again on a finer grid. If it stays in doubt, the level is not Proven.
"""

from collections.abc import Iterator
from math import radians, sqrt, tan

import numpy as np

from ...labels import joined
from ...progress import OnProgress, Progress, ignore
from ..player import GRAVITY, Player
from ..space.arrays import HEIGHT_RANGE
from ..space.footpaths import NOWHERE
from ..space.grid import TILE, Grid
from ..space.places import NO_SOLID, TooManyGates
from ..space.sight import Sight
from ..world import NO_TRIANGLES, Floats, World, transformed
from .dead_ends import DeadEnd
from .exploring import Exploration
from .result import Fault, FaultKind, FloorTile, Proof, Waypoint
from .route import Router
from .short_cuts import short_cuts
from .survey import LevelSurvey
from .traps import Traps, falls
from .walkthrough import RouteStop, TooManyStates

MOST_TRIANGLES = 1_000_000
MOST_CELLS = 8_000_000  # 125,000 square metres for the default player
LONGEST_SIDE = 8000.0  # metres
MOST_CELLS_TO_LOOK_CLOSER = 1_500_000
MOST_CELLS_WITHOUT_A_GLANCE = 200_000
GLANCE = 1.6  # times the usual spacing, at which a large level is tried first. A proof holds on any grid
CLOSER_LOOKS = 2  # each halves the spacing
FIRST_MARGIN = 40.0  # metres round Spawn, Finish and the puzzles; what lies beyond counts only if a player gets near it
TILE_SIZE = 0.5  # of the floor that is shown
PARTS = ("Measuring the level", "Looking for the way", "Looking for short cuts", "Laying the route")


class LevelTooLarge(Exception):
    """A level is past a limit. The argument says which, and what to do."""


def prove(world: World, watch: OnProgress = ignore) -> Proof:
    """Proves a level, or lists its faults. `watch` is told how far the work has come, and may raise to stop it."""
    try:
        return _Prover(world, watch).proof()
    except LevelTooLarge as error:
        message = str(error)
    except TooManyGates as error:
        names = joined([world.gates[gate].name for gate in error.args[0]])
        message = f"{names} move through the same place, in too many ways to check. Join some, or move them apart"
    except TooManyStates:
        message = "Its drops, and its gates that shut off a way, can be taken in too many orders to check. Use fewer"
    return Proof.refused(Fault(FaultKind.UNDECIDED, message, world.spawn))


def proofs(world: World, watch: OnProgress) -> Iterator[Proof]:
    """Yields the one proof of a level, as a worker's task must."""
    yield prove(world, watch)


def spacing_for(player: Player) -> float:
    """The coarsest grid on which the bold body does not take the seams of a wall for ledges."""
    return min(player.radius / 2.64, _widest_spacing(player))


def _widest_spacing(player: Player) -> float:
    """The coarsest grid on which a slope rises by less than a step from one cell to the next."""
    return 0.95 * player.step / tan(radians(player.slope))


class _Prover:
    def __init__(self, world: World, watch: OnProgress) -> None:
        self._world = world
        self._watch = watch
        if sum(len(solid.triangles) + 12 * len(solid.boxes) for solid in world.solids) > MOST_TRIANGLES:
            raise LevelTooLarge(
                f"Its colliders have over {MOST_TRIANGLES:,} triangles. Give dense meshes simpler colliders"
            )
        self._triangles = np.concatenate([NO_TRIANGLES, *_in_every_pose(world)])
        self._marks = np.concatenate([[world.spawn, world.finish], *(puzzle.controls for puzzle in world.puzzles)])
        points = np.concatenate([self._triangles.reshape(-1, 3), self._marks])
        self._low = points.min(axis=0)
        self._high = points.max(axis=0)
        if not (np.isfinite(points).all() and abs(points[:, 2]).max() < HEIGHT_RANGE / 2 - 10):
            raise LevelTooLarge(
                f"Something is over {HEIGHT_RANGE / 2000:.0f} km above or below it. Move that, or delete it"
            )
        self._sight = Sight(world)
        # A puzzle that is shown on one grid to have no way round it need not be looked at on the next.
        self._maybe_skipped = [number for number, puzzle in enumerate(world.puzzles) if not puzzle.is_optional]

    def proof(self) -> Proof:
        spacing = spacing_for(self._world.player)
        margin = FIRST_MARGIN
        survey = self._survey(spacing, margin)
        while self._gets_to_the_edge(survey, margin):
            margin *= 3
            survey = self._survey(spacing, margin)
        if survey.grid.cell_count > MOST_CELLS_WITHOUT_A_GLANCE and margin == FIRST_MARGIN:
            proof = self._proof_on(self._survey(min(GLANCE * spacing, _widest_spacing(self._world.player)), margin))
            if proof.is_proven:
                return proof
        return self._proof_looking_closer(survey, margin)

    def _proof_looking_closer(self, survey: LevelSurvey, margin: float) -> Proof:
        """Proves the level on a grid, and on finer ones for as long as all its faults are in doubt."""
        proof = self._proof_on(survey)
        for look in range(1, CLOSER_LOOKS + 1):
            is_in_doubt = proof.faults and not any(fault.is_certain for fault in proof.faults)
            if not is_in_doubt or 4 * survey.grid.cell_count > MOST_CELLS_TO_LOOK_CLOSER:
                break
            had_no_way = survey.visits is None
            survey = self._survey(survey.grid.spacing / 2, margin)
            if had_no_way and look == CLOSER_LOOKS and survey.visits is None:
                break  # the fault stands, and to word it afresh would take most of the time
            proof = self._proof_on(survey)
        return proof

    def _window(self, margin: float) -> tuple[Floats, Floats, float]:
        """The corners of what is measured, and how far from a collider a flight can be that ends on another."""
        player = self._world.player
        height = self._high[2] - self._low[2]
        seconds = sqrt(2 * player.jump / GRAVITY) + sqrt(2 * (player.jump + height) / GRAVITY)
        air = player.radius + player.speed * seconds / 2
        low = np.maximum(self._low - air, self._marks.min(axis=0) - margin)
        high = np.minimum(self._high + air, self._marks.max(axis=0) + margin)
        return low[:2], high[:2], air

    def _survey(self, spacing: float, margin: float) -> LevelSurvey:
        low, high, air = self._window(margin)
        if (high - low).max() > LONGEST_SIDE:
            raise LevelTooLarge(f"It is over {LONGEST_SIDE / 1000:.0f} km long. Split it into several levels")
        grid = Grid(self._triangles, low, high, spacing, air)
        if grid.cell_count > MOST_CELLS:
            raise LevelTooLarge(
                f"It covers over {MOST_CELLS * spacing**2:,.0f} square metres. "
                "Put walls round the part that is played, or split it into several levels"
            )
        return LevelSurvey(self._world, grid, self._sight)

    def _gets_to_the_edge(self, survey: LevelSurvey, margin: float) -> bool:
        """Whether a player comes near to colliders that the grid leaves out."""
        low, high, air = self._window(margin)
        inner_low = np.where(low > self._low[:2], low + air + TILE * survey.grid.spacing, -np.inf)
        inner_high = np.where(high < self._high[:2], high - air - TILE * survey.grid.spacing, np.inf)
        if np.isinf([inner_low, inner_high]).all():
            return False
        bold = survey.bold
        reached = [region for region in Exploration(bold.jumping(), bold.aim).came_by if region >= 0]
        points = bold.places.points(np.flatnonzero(np.isin(bold.floor.regions.of_place, reached)))[:, :2]
        return bool(((points < inner_low) | (points > inner_high)).any())

    def _begin(self, part: int) -> None:
        self._watch(Progress(part + 1, len(PARTS), doing=PARTS[part]))

    def _proof_on(self, survey: LevelSurvey) -> Proof:
        self._begin(0)
        if survey.start.place == NOWHERE or not survey.bold.floor.start_places.size:
            return Proof.refused(_misplaced_spawn(survey))
        self._begin(1)
        walkthroughs = survey.walkthroughs
        visits = survey.visits
        if visits is None:
            assert walkthroughs.furthest
            faults = DeadEnd(survey, walkthroughs.furthest).faults()
            visits = walkthroughs.visits_to_furthest
        else:
            faults = list(Traps(survey).faults())
        self._begin(2)
        found = list(short_cuts(survey, self._maybe_skipped))
        self._maybe_skipped = sorted(puzzle for fault in found for puzzle in fault.puzzles)
        faults += [*falls(survey), *found]
        self._begin(3)
        order = [visit.site for visit in visits if visit.site < len(self._world.puzzles)]
        after, idle_gates = walkthroughs.what_is_needed(survey.start) if not faults else ([], [])
        return Proof(faults, order, _route(survey, visits), after, idle_gates, _floor(survey, visits), TILE_SIZE)


def _in_every_pose(world: World) -> Iterator[Floats]:
    for solid in world.solids:
        triangles = solid.all_triangles()
        yield from (transformed(triangles, motion) for motion in solid.motions)


def _misplaced_spawn(survey: LevelSurvey) -> Fault:
    if message := survey.hovering("Spawn", survey.world.spawn):
        return Fault(FaultKind.NO_WAY, message, survey.world.spawn)
    spawn = np.array(survey.world.spawn)
    radius = survey.world.player.radius
    angles = np.linspace(0, 2 * np.pi, 16, endpoint=False)
    ends = spawn + np.column_stack([np.cos(angles), np.sin(angles), np.tile((0.5, 1.6), 8)]) * (
        2 * radius,
        2 * radius,
        1,
    )
    starts = np.tile(spawn + np.array((0, 0, 1)), (len(ends), 1))
    triangles = survey.sight.standing(survey.sight.near(spawn - 2, spawn + 2), ())
    solids = tuple(sorted(set(survey.sight.obstacles(starts, ends, triangles).tolist()) - {NO_SOLID}))
    names = joined([survey.world.solids[solid].name for solid in solids])
    message = f"Spawn is too close to {names}" if solids else "Spawn is not on free floor"
    return Fault(FaultKind.NO_WAY, f"{message}. Move it to where a player can stand", survey.world.spawn, solids)


def _route(survey: LevelSurvey, visits: list[RouteStop]) -> list[Waypoint]:
    router = Router(survey.paths)
    here = survey.start.place
    route = [Waypoint(survey.cautious.point(here))]
    for visit in visits:
        route += map(Waypoint, router.points(here, visit.place, visit.before.opened))
        if visit.site < len(survey.world.puzzles):
            route.append(Waypoint(route[-1].point, solves=visit.site))
        here = visit.after.place
    return route


def _floor(survey: LevelSurvey, visits: list[RouteStop]) -> list[FloorTile]:
    """The floor that opens up along the route."""
    paths = survey.paths
    stages = np.full(len(paths.regions) + 1, -1)
    for stage, state in enumerate([survey.start, *(visit.after for visit in visits)]):
        reached = np.array([*paths.reachable(paths.region_of(state.place), state.opened)])
        stages[reached[stages[reached] < 0]] = stage
    stride = max(1, round(TILE_SIZE / survey.grid.spacing))
    places = paths.places
    of_place = stages[paths.regions.of_place]
    shown = np.flatnonzero((of_place >= 0) & (places.x % stride == 0) & (places.y % stride == 0))
    shown = shown[np.argsort(-of_place[shown], kind="stable")]  # where poses share some floor, the earliest comes last
    middles = zip(*places.points(shown).round(3).T.tolist())
    tiles = dict(zip(middles, of_place[shown].tolist()))
    return [FloorTile(*tile) for tile in tiles.items()]
