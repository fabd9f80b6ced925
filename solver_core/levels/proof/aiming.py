"""From where the controls of each puzzle, and Finish, can be aimed at."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..player import FINISH_REACH
from ..space.places import NO_SOLID, Places
from ..space.regions import NO_REGION, Regions
from ..space.sight import Sight, control_key
from ..world import Floats, Indices, Mask, PuzzleSite, World

EYE_SPACING = 0.25  # metres between the places from which a puzzle is looked at
REACH_MARGIN = 0.2  # by which someone who follows a route may stand further off
BEST_DISTANCE = 1.3  # from a puzzle, for a route to stop at
MOST_TARGETS = 64  # of one puzzle, where any one will do
FEWEST_VIEWPOINTS = 3  # of a region
MOST_LINES_AT_ONCE = 1 << 14


def sites_of(world: World) -> list[PuzzleSite]:
    """The puzzles, and after them Finish, as a control at the height of the eyes."""
    point = np.array([world.finish]) + np.array((0, 0, world.player.eye_height))
    return [*world.puzzles, PuzzleSite("Finish", point, ["Finish"], point)]


class Viewpoints(NamedTuple):
    """The places from which something is within reach, best first. Each array has an item for each place."""

    places: Indices
    regions: Indices
    eyes: Floats


class _Aim:
    """What both ways of aiming share. A *site* is the number of a puzzle, or the one after them for Finish."""

    def __init__(self, places: Places, regions: Regions, sight: Sight) -> None:
        self.sites = sites_of(places.world)
        self.finish = len(self.sites) - 1
        self.sites_near = defaultdict[int, list[int]](list)  # by region
        self._places = places
        self._sight = sight
        self._viewpoints = [self._find_viewpoints(site, regions) for site in range(len(self.sites))]
        self._triangles = [sight.near(*self._box_around(site)) for site in range(len(self.sites))]
        self.gates_near = list(map(sight.gates_among, self._triangles))
        self.regions_near = [frozenset(np.unique(each.regions).tolist()) for each in self._viewpoints]
        for site, near in enumerate(self.regions_near):
            for region in near:
                self.sites_near[region].append(site)
        self.sites_seen_past = defaultdict[int, list[int]](list)  # by gate
        for site, gates in enumerate(self.gates_near):
            for gate in gates:
                self.sites_seen_past[gate].append(site)
        self.gates_fed_by = defaultdict[int, list[int]](list)  # by site
        for number, each in enumerate(places.world.gates):
            for site in each.puzzles:
                self.gates_fed_by[site].append(number)

    def reach(self, site: int) -> float:
        """Returns from how far the eyes can use a site."""
        body = self._places.body
        reach = FINISH_REACH if site == self.finish else body.player.reach
        return reach + body.rounding + EYE_SPACING / 2 if body.is_bold else reach - REACH_MARGIN

    def _targets(self, site: int) -> Floats:
        """The points of a site of which one at least must be within reach."""
        raise NotImplementedError

    def _box_around(self, site: int) -> tuple[Floats, Floats]:
        puzzle = self.sites[site]
        views = () if puzzle.board_views is None else puzzle.board_views
        points = np.concatenate([puzzle.controls, puzzle.clickable, *views])
        return points.min(axis=0) - self.reach(site), points.max(axis=0) + self.reach(site)

    def _find_viewpoints(self, site: int, regions: Regions) -> Viewpoints:
        places = self._places
        cells = places.grid.cells_around(*self._box_around(site))
        _, found = places.in_cells(cells)
        found = found[regions.of_place[found] != NO_REGION]
        if site != self.finish:
            found = _thinned(places, found, regions)
        eyes = places.points(found) + np.array((0, 0, places.body.player.eye_height))
        targets = self._targets(site)
        middle = targets.mean(axis=0)
        in_reach = np.flatnonzero(_nearest_distances(eyes - middle, targets - middle) <= self.reach(site))
        offsets = eyes[in_reach] - middle
        wanted = 0 if site == self.finish else BEST_DISTANCE
        misses = abs(_nearest_distances(offsets[:, :2], (targets - middle)[:, :2]) - wanted)
        from_middle = np.linalg.norm(offsets, axis=1)
        best_first = in_reach[np.argsort(misses + from_middle / 4, kind="stable")]
        return Viewpoints(found[best_first], regions.of_place[found[best_first]], eyes[best_first])

    def _clear_lines(
        self, site: int, eyes: Floats, targets: Floats, triangles: Indices, aimed_at: Indices | None = None
    ) -> Mask:
        """Says, for each eye and target, whether the target is within reach and in sight."""
        is_clear = np.linalg.norm(eyes[:, None] - targets, axis=2) <= self.reach(site)
        eye, target = np.nonzero(is_clear)
        keys = None if aimed_at is None else aimed_at[target]
        is_clear[eye, target] = self._sight.obstacles(eyes[eye], targets[target], triangles, keys) == NO_SOLID
        return is_clear


class BoldAim(_Aim):
    """The aim of a short cut: a puzzle counts as solved by anyone who can click on any part of it."""

    def __init__(self, places: Places, regions: Regions, sight: Sight) -> None:
        super().__init__(places, regions, sight)
        self._known = defaultdict[tuple[int, frozenset[int]], dict[int, int | None]](dict)

    def _targets(self, site: int) -> Floats:
        return _spread_sample(self.sites[site].clickable)

    def place_to_use(self, site: int, regions: Collection[int], opened: frozenset[int]) -> int | None:
        """A place in one of the regions from which a site can be used, if the gates `opened` can be opened."""
        known = self._known[site, opened & self.gates_near[site]]  # by region
        for region in regions:
            if (place := known.get(region)) is not None:
                return place
        untried = [region for region in regions if region not in known]
        if not untried:
            return None
        viewpoints = self._viewpoints[site]
        targets = self._targets(site)
        triangles = self._sight.standing(self._triangles[site], opened, may_be_shut=True)
        triangles = self._sight.without_controls_of(site, triangles)
        for some in _batches(np.flatnonzero(np.isin(viewpoints.regions, untried)), len(targets)):
            sees = some[self._clear_lines(site, viewpoints.eyes[some], targets, triangles).any(axis=1)]
            if len(sees):
                known[int(viewpoints.regions[sees[0]])] = place = int(viewpoints.places[sees[0]])
                return place
        known.update(dict.fromkeys(untried))
        return None


class Access(NamedTuple):
    """What a player can do with a site from some regions."""

    places: list[int]  # from which it can be used, best first
    hidden: Indices  # the controls that cannot be aimed at

    @property
    def is_full(self) -> bool:
        return bool(self.places) and not len(self.hidden)


class CautiousAim(_Aim):
    """The aim of a route: a puzzle counts as solved only by someone who can aim at every one of its controls."""

    def __init__(self, places: Places, regions: Regions, sight: Sight) -> None:
        super().__init__(places, regions, sight)
        self._known: dict[tuple[int, frozenset[int], frozenset[int]], Access] = {}

    def _targets(self, site: int) -> Floats:
        return _spread_sample(self.sites[site].controls)

    def access(self, site: int, regions: frozenset[int], opened: frozenset[int]) -> Access:
        """Says what a player can use who walks to and fro in `regions`, while exactly the gates `opened` are open."""
        key = site, regions & self.regions_near[site], opened & self.gates_near[site]
        if key not in self._known:
            self._known[key] = self._find_access(*key)
        return self._known[key]

    def cover_of(self, site: int, control: int, regions: frozenset[int], opened: frozenset[int]) -> int:
        """The solid that most often hides a control, or NO_SOLID if it is too far from all of the regions."""
        puzzle = self.sites[site]
        viewpoints = self._viewpoints[site]
        starts = viewpoints.eyes[np.isin(viewpoints.regions, list(regions))]
        starts = starts[np.linalg.norm(starts - puzzle.controls[control], axis=1) <= self.reach(site)]
        if puzzle.board_views is not None and len(starts):
            starts = puzzle.board_views[:, control]
        ends = np.tile(puzzle.controls[control], (len(starts), 1))
        keys = np.full(len(starts), control_key(site, control))
        covers = self._sight.obstacles(starts, ends, self._sight.standing(self._triangles[site], opened), keys)
        covers = covers[covers != NO_SOLID]
        return int(np.bincount(covers).argmax()) if len(covers) else NO_SOLID

    def _find_access(self, site: int, regions: frozenset[int], opened: frozenset[int]) -> Access:
        puzzle = self.sites[site]
        triangles = self._sight.standing(self._triangles[site], opened)
        viewpoints = np.flatnonzero(np.isin(self._viewpoints[site].regions, list(regions)))
        everything = np.arange(len(puzzle.controls))
        if puzzle.board_views is None:
            return self._look(site, viewpoints, everything, triangles)
        openers = _spread_sample(np.array(puzzle.openers, np.intp))
        places, _ = self._look(site, viewpoints, openers, triangles, one_is_enough=True)
        if not places:
            return Access([], everything)
        covered = everything
        of_others = self._sight.without_controls_of(site, triangles)
        for starts in puzzle.board_views:
            covers = self._sight.obstacles(starts[covered], puzzle.controls[covered], of_others)
            covered = covered[covers != NO_SOLID]
        return Access(places, self._look(site, viewpoints, covered, triangles).hidden)

    def _look(
        self, site: int, viewpoints: Indices, controls: Indices, triangles: Indices, one_is_enough: bool = False
    ) -> Access:
        """Looks from the best viewpoints first, until all of `controls` have been seen."""
        own = self._viewpoints[site]
        places: list[int] = []
        for some in _batches(viewpoints, len(controls)):
            if not len(controls) or (places and one_is_enough):
                break
            targets = self.sites[site].controls[controls]
            is_clear = self._clear_lines(site, own.eyes[some], targets, triangles, control_key(site, controls))
            places += own.places[some[np.argsort(-is_clear.sum(axis=1), kind="stable")]][
                : is_clear.any(axis=1).sum()
            ].tolist()
            controls = controls[~is_clear.any(axis=0)]
        return Access(places, controls)


def _nearest_distances(points: Floats, others: Floats) -> Floats:
    """Returns, for each point, how far the nearest of the others is."""
    products = (-2 * others) @ points.T
    products += (others**2).sum(axis=1)[:, None]
    squares = products.min(axis=0) + np.einsum("ij,ij->i", points, points)
    return np.sqrt(np.maximum(squares, 0))


def _thinned(places: Places, found: Indices, regions: Regions) -> Indices:
    """Some of the places, evenly spread, and all of a small region."""
    stride = max(1, round(EYE_SPACING / places.grid.spacing / (1 if places.body.is_bold else 0.7)))
    is_kept = (places.x[found] % stride == 0) & (places.y[found] % stride == 0)
    of_found = regions.of_place[found]
    is_kept |= np.bincount(of_found, is_kept, len(regions))[of_found] < FEWEST_VIEWPOINTS
    return found[is_kept]


def _spread_sample(items: NDArray[Any]) -> NDArray[Any]:
    """Picks at most MOST_TARGETS items from all over an array, by the golden ratio, which suits no grid's rows."""
    if len(items) <= MOST_TARGETS:
        return items
    return items[(np.arange(MOST_TARGETS) * 0.6180339887 % 1 * len(items)).astype(int)]


def _batches(viewpoints: Indices, target_count: int) -> Iterator[Indices]:
    """A few viewpoints, and then more and more, since one of the first usually sees everything."""
    size = 8
    while len(viewpoints):
        some, viewpoints = np.split(viewpoints, [size])
        yield some
        size = max(1, min(8 * size, MOST_LINES_AT_ONCE // max(target_count, 1)))
