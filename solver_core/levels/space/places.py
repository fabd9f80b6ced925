"""Every place at which a body fits: a cell of the grid, and a range of heights for the feet that is free there.

A cell that a gate covers in any of its poses has a set of places for each pose, and each such place has a *condition*
that names the pose. So one set of arrays holds the level in every state, and a search picks the places that apply.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cached_property
from itertools import product
from math import prod
from typing import Any

import numpy as np

from ..world import NO_GATE, Floats, Indices, Mask, Point, Solid, World
from .arrays import HEIGHT_RANGE, expand, height_key, is_first_of_run, occurrences, starts_of
from .body import RoundedBody
from .grid import SIDES, Grid
from .layers import Ground, Layer, layers_of
from .spans import Shapes, Spans, touched_spans

ALWAYS = 0  # the number of the condition that names no gate
NO_SOLID = -1
MOST_CONDITIONS_OF_A_CELL = 1024
GatePose = tuple[int, int]  # a gate, and the number of one of its poses
Condition = tuple[GatePose, ...]


class TooManyGates(Exception):
    """So many gates move through one cell that their poses cannot all be combined. Its argument lists the gates."""


class Places:
    """The places of one body, in the order of their cells. Each array has an item for each place."""

    cells: Indices
    conditions: Indices  # numbers in `condition_table`
    floors: Floats  # the lowest height of the feet; minus infinity over the void
    ceilings: Floats  # the highest height of the feet
    contacts: Floats  # the height of what the body rests on
    grounds: Floats  # the height of the walkable ground under its foot, or minus infinity
    solids: Indices  # what it rests on, or NO_SOLID
    _ARRAYS = ("cells", "conditions", "floors", "ceilings", "contacts", "grounds", "solids")

    def __init__(self, world: World, grid: Grid, body: RoundedBody) -> None:
        self.world = world
        self.grid = grid
        self.body = body
        self.condition_table: list[Condition] = [()]
        self._find_free_ranges(*self._columns())
        self._sort()
        if body.is_bold and any(solid.is_loose for solid in world.solids):
            self._add_tops_of_loose_solids()
        self.x, self.y = grid.indices_of(self.cells)
        self.is_on_loose_solid: Mask = np.array([*(solid.is_loose for solid in world.solids), False])[self.solids]
        self.gates_under, self.poses_under = self._gates_and_poses_under()
        self.is_contained, self.is_repeated = self._compared_with_rest()
        self.stands: Mask = self._can_stand() & ~self.is_repeated

    def __len__(self) -> int:
        return len(self.cells)

    def in_cells(self, cells: Indices) -> tuple[Indices, Indices]:
        """All places of some cells, each after the position of its cell in `cells`. A negative cell has none."""
        cells = np.where(cells < 0, self.grid.cell_count, cells)
        return expand(self._starts[cells], self._counts[cells])

    def beside(self, places: Indices, offset: Indices) -> tuple[Indices, Indices]:
        """The places one offset further that share some height with `places`, each after a position in `places`."""
        which, others = self.in_cells(self.grid.cells_at(self.x[places] + offset[0], self.y[places] + offset[1]))
        own = places[which]
        overlaps = (self.floors[others] < self.ceilings[own]) & (self.floors[own] < self.ceilings[others])
        kept = np.flatnonzero(overlaps)
        return which[kept], others[kept]

    def holding(self, points: Floats) -> tuple[Indices, Indices]:
        """The places in which feet at these points are, give or take a step, each after the number of its point."""
        which, places = self.in_cells(self.grid.cells_under(points))
        heights = points[which, 2]
        holds = (self.floors[places] <= heights + self.body.step) & (heights - self.body.step <= self.ceilings[places])
        return which[holds], places[holds]

    def under(self, point: Point) -> Indices:
        """The places in which a player is who starts at a point, while all gates are shut."""
        _, places = self.holding(np.array([point]))
        return places[self.conditions_met(frozenset())[self.conditions[places]]]

    def conditions_met(self, opened: Collection[int]) -> Mask:
        """Which conditions hold once the gates `opened` have come to rest, while the others are shut."""
        last_poses = {gate: self.world.gates[gate].poses - 1 for gate in opened}
        table = self.condition_table
        return np.array([all(pose == last_poses.get(gate, 0) for gate, pose in condition) for condition in table])

    @cached_property
    def is_under_way(self) -> Mask:
        """Marks the places that exist only while a gate is between shut and open."""
        gates = self.world.gates
        moving = [any(0 < pose < gates[gate].poses - 1 for gate, pose in each) for each in self.condition_table]
        return np.array(moving)[self.conditions]

    def judge_conditions(self, first: Indices, second: Indices, test: Callable[[Condition, Condition], bool]) -> Mask:
        """Tests the conditions of pairs of places. Each different pair of conditions is tested once."""
        table = self.condition_table
        pairs, inverse = np.unique(self.conditions[first] * len(table) + self.conditions[second], return_inverse=True)
        verdicts = [test(table[pair // len(table)], table[pair % len(table)]) for pair in pairs.tolist()]
        return np.array(verdicts, bool)[inverse]

    def goes_back_in_time(self, take_offs: Any, landings: Any) -> Any:
        """Whether each move would lead from a gate on to the same gate in an earlier pose."""
        is_same_gate = self.gates_under[take_offs] == self.gates_under[landings]
        return is_same_gate & (self.poses_under[landings] < self.poses_under[take_offs])

    def points(self, places: Indices) -> Floats:
        """Where the feet are, for a body that rests at these places."""
        flat = self.grid.origin + np.column_stack([self.x[places], self.y[places]]) * self.grid.spacing
        return np.column_stack([flat, self.floors[places] + self.body.player.radius - self.body.radius])

    def _columns(self) -> tuple[Layer, Indices, Indices]:
        """All spans, with the cell and the condition of each column. A column is a cell under one condition."""
        static, gate_layers = self._layers()
        layers = []
        column_cells = []
        column_conditions = []
        is_plain = np.ones(self.grid.cell_count, bool)
        first_column = 0
        for condition, cells in self._conditions_of_cells(gate_layers):
            present = [static, *(gate_layers[pose] for pose in condition)]
            layers += [layer.within(cells, first_column) for layer in present]
            column_cells.append(cells)
            column_conditions.append(np.full(len(cells), len(self.condition_table)))
            self.condition_table.append(condition)
            is_plain[cells] = False
            first_column += len(cells)
        column_cells.append(np.flatnonzero(is_plain))
        column_conditions.append(np.full(is_plain.sum(), ALWAYS))
        blocked, ground = Layer.joined(layers)
        whole = Layer.joined([Layer(blocked.merged(), ground), static.where(is_plain, first_column)])
        return whole, np.concatenate(column_cells), np.concatenate(column_conditions)

    def _layers(self) -> tuple[Layer, dict[GatePose, Layer]]:
        """Returns the layer of what never moves, and that of each gate in each pose.

        The bold body is stopped by no loose solid. The cautious one waits until a gate has come to rest.
        """
        by_gate = defaultdict[int, dict[int, Solid]](dict)
        for number, solid in enumerate(self.world.solids):
            if not (solid.is_loose and self.body.is_bold):
                by_gate[solid.gate][number] = solid
        still = by_gate.pop(NO_GATE, {})
        moved = {}
        for gate, solids in sorted(by_gate.items()):
            poses = self.world.gates[gate].poses
            for pose in range(poses) if self.body.is_bold else (0, poses - 1):
                moved[gate, pose] = {number: solid.moved(solid.motions[pose]) for number, solid in solids.items()}
        static, *of_gates = layers_of(self.grid, [still, *moved.values()], self.body)
        return static, dict(zip(moved, of_gates))

    def _conditions_of_cells(self, gate_layers: dict[GatePose, Layer]) -> Iterator[tuple[Condition, Indices]]:
        """Yields each combination of poses of the gates that share some cells, with those cells."""
        poses_of = defaultdict[int, list[GatePose]](list)
        for gate, pose in gate_layers:
            poses_of[gate].append((gate, pose))
        gates_of = defaultdict[int, tuple[int, ...]](tuple)
        for gate, poses in poses_of.items():
            covered = np.concatenate([spans.columns for pose in poses for spans in gate_layers[pose]])
            for cell in np.unique(covered).tolist():
                gates_of[cell] += (gate,)
        cells_of = defaultdict[tuple[int, ...], list[int]](list)
        for cell, gates in gates_of.items():
            cells_of[gates].append(cell)
        for gates, cells in cells_of.items():
            if prod(len(poses_of[gate]) for gate in gates) > MOST_CONDITIONS_OF_A_CELL:
                raise TooManyGates(gates)
            for condition in product(*(poses_of[gate] for gate in gates)):
                yield condition, np.array(cells)

    def _find_free_ranges(self, layer: Layer, column_cells: Indices, column_conditions: Indices) -> None:
        """Makes a place on top of each span, and one under the lowest span of each column."""
        spans = layer.blocked
        radius = self.body.player.radius  # the feet are this far under the capsule's lower centre
        column_count = len(column_cells)
        is_lowest = is_first_of_run(spans.columns)
        void_ceilings = np.full(column_count, np.inf)
        void_ceilings[spans.columns[is_lowest]] = spans.lows[is_lowest]
        next_lows = np.where(np.roll(is_lowest, -1), np.inf, np.roll(spans.lows, -1))
        columns = np.concatenate([np.arange(column_count), spans.columns])
        bottomless = np.full(column_count, -np.inf)
        self.cells = column_cells[columns]
        self.conditions = column_conditions[columns]
        self.floors = np.concatenate([bottomless, spans.highs - radius])
        self.ceilings = np.concatenate([void_ceilings, next_lows]) - radius
        self.contacts = np.concatenate([bottomless, spans.contacts])
        self.grounds = np.concatenate([bottomless, _highest_under(layer.ground, spans.columns, spans.highs)])
        self.solids = np.concatenate([np.full(column_count, NO_SOLID), spans.solids])

    def _sort(self) -> None:
        order = np.argsort(self.cells, kind="stable")
        for name in self._ARRAYS:
            setattr(self, name, getattr(self, name)[order])
        self._starts = starts_of(self.cells, self.grid.cell_count + 1)
        self._counts = np.diff(self._starts)

    def _add_tops_of_loose_solids(self) -> None:
        """Adds places on pieces, which may be there to stand on, and yet be gone when they would be in the way."""
        loose = Shapes.of({number: solid for number, solid in enumerate(self.world.solids) if solid.is_loose})
        tops = Spans.joined(list(touched_spans(self.grid, loose.walkable(self.body.slope), self.body.foot)))
        which, places = self.in_cells(tops.columns)
        floors = tops.contacts[which] - self.body.rounding
        is_free = (self.floors[places] < floors) & (floors < self.ceilings[places])
        tops = tops.taken(which[is_free])
        added = {name: getattr(self, name)[places[is_free]] for name in self._ARRAYS}
        added |= {"floors": floors[is_free], "contacts": tops.contacts, "grounds": tops.contacts, "solids": tops.solids}
        for name, values in added.items():
            setattr(self, name, np.concatenate([getattr(self, name), values]))
        self._sort()

    def _gates_and_poses_under(self) -> tuple[Indices, Indices]:
        """For each place, the gate that the body rests on or NO_GATE, and that gate's pose or 0."""
        gates = np.array([*(solid.gate for solid in self.world.solids), NO_GATE])[self.solids]
        poses = np.zeros(len(self), np.intp)
        on_gates = np.flatnonzero(gates != NO_GATE)
        pairs = zip(self.conditions[on_gates].tolist(), gates[on_gates].tolist())
        poses[on_gates] = [dict(self.condition_table[condition]).get(gate, 0) for condition, gate in pairs]
        return gates, poses

    def _compared_with_rest(self) -> tuple[Mask, Mask]:
        """Marks the places under way that lie within one whose gates are at rest, and those that share its floor too.

        Most cells near a moving gate are the same in most of its poses, and a search need not visit them again.
        """
        moving = np.flatnonzero(self.is_under_way)
        resting = np.flatnonzero(~self.is_under_way & (self.conditions != ALWAYS))
        which, positions = occurrences(self.cells[moving], self.cells[resting])
        own = moving[which]
        others = resting[positions]
        contains = (self.floors[others] <= self.floors[own]) & (self.ceilings[own] <= self.ceilings[others])
        contains &= self.judge_conditions(others, own, _needs_no_more_gates)
        repeats = contains & (self.floors[others] == self.floors[own]) & (self.gates_under[own] == NO_GATE)
        marks = np.zeros((2, len(self)), bool)
        marks[0, own[contains]] = True
        marks[1, own[repeats]] = True
        return marks[0], marks[1]

    def _can_stand(self) -> Mask:
        """Whether the body stands at each place, and does not slide off or fall."""
        stands: Mask = (self.solids != NO_SOLID) & (self.grounds >= self.contacts - self.body.overhang)
        if not self.body.is_bold:
            return stands & ~self.is_on_loose_solid
        on_steep = np.flatnonzero(~stands & (self.solids != NO_SOLID))
        perched = on_steep[self._is_on_ridge(on_steep) | self._is_wedged(on_steep)]
        self.grounds[perched] = self.floors[perched] + self.body.rounding
        stands[perched] = True
        return stands

    def _is_on_ridge(self, places: Indices) -> Mask:
        """Whether the body rests on a point that is right under it, such as the top of a wall of no thickness."""
        above_contact = self.floors[places] + self.body.player.radius - self.contacts[places]
        return self.body.radius**2 - above_contact**2 <= self.body.rounding**2

    def _is_wedged(self, places: Indices) -> Mask:
        """Whether there is no steep way down, as between two boulders."""
        is_wedged = np.ones(len(places), bool)
        for side in SIDES:
            which, others = self.beside(places, side)
            is_wedged[which[self.floors[others] < self.floors[places[which]] - self.slide_per_cell]] = False
        return is_wedged

    @property
    def slide_per_cell(self) -> float:
        """The least by which a slope that is too steep to stand on falls from one cell to the next."""
        return 0.7 * self.grid.spacing * float(np.tan(np.radians(self.body.slope)))


def _highest_under(ground: Ground, columns: Indices, heights: Floats) -> Floats:
    """The highest point of `ground` that is in each column and under each height, or minus infinity."""
    keys = np.sort(np.append(height_key(ground.columns, ground.heights), -np.inf), kind="stable")
    found = keys[np.searchsorted(keys, height_key(columns, heights)) - 1] - columns * HEIGHT_RANGE
    return np.where(found > -HEIGHT_RANGE / 2, found, -np.inf)


def _needs_no_more_gates(condition: Condition, other: Condition) -> bool:
    return gates_to_open(condition) <= gates_to_open(other)


def gates_to_open(condition: Sequence[GatePose]) -> frozenset[int]:
    """The gates that a condition wants in another pose than shut."""
    return frozenset(gate for gate, pose in condition if pose)
