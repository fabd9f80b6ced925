"""Turns a way from place to place into a few straight stretches that keep clear of walls, brinks and floor plates."""

from collections import defaultdict
from itertools import pairwise
from math import ceil, sqrt

import numpy as np

from ..player import GRAVITY
from ..space.footpaths import NOWHERE, Footpaths
from ..space.grid import SIDES
from ..space.places import Places
from ..space.regions import Links
from ..world import Floats, Indices, Mask, Point, as_point

WANTED_CLEARANCE = 0.4  # metres between a route's player and a wall or a brink, where there is room
PLATE_CLEARANCE = 0.6  # from the middle of a floor plate
TIGHT_DELAY = 3  # cells of detour that are worth one cell more of clearance
PLATE_DELAY = 40
FALL_INTERVAL = 0.1  # seconds between the points of a fall


class Pathfinder:
    """Finds short ways along steps between places."""

    def __init__(self, places: Places, steps: Links) -> None:
        self.places = places
        self._beside = np.full((len(places) + 1, len(SIDES)), NOWHERE)  # the last row is that of NOWHERE
        self._beside[steps.first, steps.sides] = steps.second
        self._most_clearance = ceil(WANTED_CLEARANCE / places.grid.spacing)
        self.clearances = self._find_clearances(steps)
        self._delays = 1 + TIGHT_DELAY * (self._most_clearance - self.clearances)
        self._came_from = np.full(len(places) + 1, NOWHERE)

    def set_links(self, links: Links, exist: Mask) -> None:
        """Takes some links away, and then puts back those that exist now."""
        self._beside[links.first, links.sides] = NOWHERE
        self._beside[links.first[exist], links.sides[exist]] = links.second[exist]

    def avoid(self, places: Indices) -> None:
        self.clearances[places] = -1
        self._delays[places] = PLATE_DELAY

    def corners(self, start: int, goal: int) -> list[int]:
        """The places at which a way turns, from `start` to `goal`. If there is none, just those two."""
        way = self._cheapest_way(start, goal)
        corners = [0]
        while (here := corners[-1]) < len(way) - 1:
            there = here + 1
            stride = 1
            grows = True
            while stride:  # doubles the stride until a stretch is not straight, and then halves it
                further = min(there + stride, len(way) - 1)
                is_straight = further > there and self._is_straight(way[here : further + 1])
                there = further if is_straight else there
                grows = grows and is_straight
                stride = 2 * stride if grows else stride // 2
            corners.append(there)
        return [way[corner] for corner in corners]

    def _find_clearances(self, steps: Links) -> Indices:
        """Counts, for each place, how many steps it is from one that lacks a neighbour."""
        clearances = np.full(len(self.places) + 1, self._most_clearance)
        is_edge = np.zeros(len(self._beside), bool)
        is_edge[steps.first] = True
        is_edge &= np.minimum.reduce(list(self._beside.T)) == NOWHERE
        front = np.flatnonzero(is_edge)
        for clearance in range(self._most_clearance):
            clearances[front] = clearance
            beside = self._beside[front].ravel()
            front = np.unique(beside[(clearances[beside] > clearance) & (beside != NOWHERE)])
        return clearances

    def _cheapest_way(self, start: int, goal: int) -> list[int]:
        """Dijkstra's search, with a list of places for each cost. Places that cost more wait before they go on."""
        came_from = self._came_from
        came_from[[start, NOWHERE]] = start
        due = defaultdict[int, list[Indices]](list, {0: [np.array([start])]})
        visited = [np.array([start])]
        while due and came_from[goal] == NOWHERE:
            cost = min(due)
            front = np.concatenate(due.pop(cost))
            beside = self._beside.take(front, axis=0).ravel()
            [new] = (came_from[beside] == NOWHERE).nonzero()
            sources = front[new // len(SIDES)]
            reached = beside[new]
            came_from[reached] = sources
            reached = reached[came_from[reached] == sources]
            visited.append(reached)
            delays = self._delays[reached]
            for delay in set(delays.tolist()):
                due[cost + delay].append(reached[delays == delay])
        way = [goal] if came_from[goal] != NOWHERE else [goal, start]
        while way[-1] != start:
            way.append(int(came_from[way[-1]]))
        came_from[np.concatenate(visited)] = NOWHERE
        return way[::-1]

    def _is_straight(self, way: list[int]) -> bool:
        """Whether the straight line between the ends of a way can be walked, and is nowhere tighter than the way."""
        x = self.places.x
        y = self.places.y
        across = int(x[way[-1]] - x[way[0]])
        along = int(y[way[-1]] - y[way[0]])
        turns = np.concatenate([(np.arange(abs(count)) + 0.5) / abs(count) for count in (across, along)])
        sides = np.repeat([0 if across > 0 else 2, 1 if along > 0 else 3], [abs(across), abs(along)])
        line = [way[0]]
        for side in sides[np.argsort(turns, kind="stable")].tolist():
            line.append(self._beside.item(line[-1], side))
        return line[-1] == way[-1] and self._tightness(line) <= self._tightness(way) + 1

    def _tightness(self, way: list[int]) -> int:
        return int((self._delays[way] - 1).sum())


class Router:
    """Lays the route of a walk-through, whose footpaths change as its gates open."""

    def __init__(self, paths: Footpaths) -> None:
        self._paths = paths
        places = paths.places
        self._finder = Pathfinder(places, paths.steps)
        steps = paths.steps
        at_gates = steps.taken((places.conditions[steps.first] | places.conditions[steps.second]) > 0)
        drops = paths.drops
        self._changing = Links(*map(np.concatenate, zip(drops[:3], at_gates)))
        self._between = np.concatenate([drops.conditions, np.zeros(len(at_gates.first), np.intp)])
        for puzzle in places.world.puzzles:
            if puzzle.is_walked_on:
                self._finder.avoid(self._places_near(puzzle.controls))

    def points(self, start: int, goal: int, opened: frozenset[int]) -> list[Point]:
        """The points after `start` of a way to `goal`, while exactly the gates `opened` are open."""
        places = self._paths.places
        met = self._paths.conditions_met(opened)
        self._finder.set_links(self._changing, met[self._between] & met[places.conditions[self._changing.second]])
        corners = self._finder.corners(start, goal)
        points = []
        for before, after in pairwise(corners):
            points += self._points_to(before, after)
        return points

    def _points_to(self, before: int, after: int) -> list[Point]:
        """A drop has points down its fall, so that whoever follows them has landed before they go on."""
        (_, _, top), (x, y, bottom) = self._paths.places.points(np.array([before, after])).tolist()
        drops = self._paths.drops
        is_drop = ((drops.starts == before) & (drops.ends == after)).any()
        times = np.arange(0, sqrt(2 * (top - bottom) / GRAVITY), FALL_INTERVAL) if is_drop else ()
        heights = [*(top - GRAVITY / 2 * time**2 for time in times), bottom]
        return [as_point(np.array((x, y, height))) for height in heights]

    def _places_near(self, plates: Floats) -> Indices:
        places = self._paths.places
        low = plates.min(axis=0) - PLATE_CLEARANCE
        high = plates.max(axis=0) + PLATE_CLEARANCE
        _, found = places.in_cells(places.grid.cells_around(low, high))
        return found[(low[2] < places.floors[found]) & (places.floors[found] < high[2])]
