"""Decides what covers each patch of a blockout: which masonry, and which trim, treads, cornice and beams."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import groupby
from math import ceil, cos, floor, inf, sin

from mathutils import Vector

from ..kit.geometry.masonry import Masonry
from ..kit.geometry.mesh_builder import MeshBuilder
from ..kit.geometry.surfaces import Floats
from ..kit.models.building import BEAM_PITCH
from ..kit.theme import Theme
from .kit_tiles import KitTile
from .patches import SHARP, UP, Edge, Patch, square_to
from .paving import BACKING, Rows, add_beam, backing, paving
from .survey import HIGHEST_STEP, Survey

LEDGE = 0.5  # the breadth of a patch below which it is one slab, as a tread or the top of a wall is
TRIM_WIDTH = 0.09
TREAD_WIDTH = 0.3
# Metres by which trim stands out, which is more than any tile does
WALL_TRIM = 0.045
FLOOR_TRIM = 0.018
SHORTEST_TRIM = 0.12
PROBE = 0.02
PROBE_PITCH = 0.1
MOST_PROBES = 200
RUNNER_STAIRS = (1.4, 6)  # the widths of the stairs that get a runner


class Coverer:
    """Adds the cover of one mesh to `model` and `copies`, which its user may empty between two steps."""

    def __init__(self, theme: Theme, kit_tiles: Mapping[str, KitTile], survey: Survey, lift: float) -> None:
        """The tiles of a kit are given by their slots, and replace the theme's masonry."""
        self.model = MeshBuilder(theme.wear)
        self.copies: defaultdict[KitTile, list[Floats]] = defaultdict(list)
        self._kit_tiles = kit_tiles
        self._theme = theme
        self._survey = survey
        self._lift = lift
        self._counted = 0  # of the model's sheets
        self._sheet_faces = 0

    @property
    def faces(self) -> int:
        """About how many faces the model has."""
        self._sheet_faces += sum(len(sheet.polygons) for sheet in self.model.sheets[self._counted :])
        self._counted = len(self.model.sheets)
        return self._sheet_faces + 6 * len(self.model.solids)

    def take_model(self) -> MeshBuilder:
        """Returns the model, and begins another."""
        model = self.model
        self.model = MeshBuilder(model.wear)
        self._counted = 0
        self._sheet_faces = 0
        return model

    def covering(self, patch: Patch) -> Iterator[None]:
        """Covers a patch in short steps."""
        plain = self._plain_paint(patch)
        self.model.sheets.append(backing(patch, plain or "joint", self._lift))
        if not plain:
            tile = self._kit_tiles.get(patch.slot)
            yield from self._tiling(patch, tile) if tile else self._paving(patch)
        for number, edge in enumerate(patch.edges):
            if edge.turn > SHARP and (edge.end - edge.start).length > SHORTEST_TRIM:
                self._add_trim(patch, edge, self._lift + number % 4 * 0.0005)  # strips overlap at corners
                yield
        yield

    def _paving(self, patch: Patch) -> Iterator[None]:
        for rows in self._rows_of(patch):
            for sheets in paving(patch, rows, self._lift, self._theme.wear):
                self.model.sheets += sheets
                yield
        self._add_beams(patch)

    def _tiling(self, patch: Patch, tile: KitTile) -> Iterator[None]:
        """Repeats a kit's prop. A wall's rows run from the floor before it to the ceiling, or else to its own top."""
        foot = 0.0
        top = 0.0
        if patch.is_wall:
            ceiling = self._survey.setting(patch).ceiling
            foot = _y_of(patch, self._survey.base_of(patch))
            top = patch.bounds[3] if ceiling is None else _y_of(patch, ceiling)
        for triangles in tile.laid_on(patch, foot, top - foot, self._lift):
            if len(triangles):
                self.copies[tile].append(triangles)
                yield

    def _plain_paint(self, patch: Patch) -> str:
        """Returns the paint of a patch that is too narrow or too hidden for tiles, or else an empty text."""
        if patch.is_wall:
            return "dado" if self._survey.setting(patch).is_riser or self._survey.is_buried(patch) else ""
        if patch.is_ceiling and not self._survey.is_overhead(patch):
            return "dado"
        is_framed = any(abs(edge.turn) > SHARP and edge.neighbour for edge in patch.edges)
        return "coping" if patch.breadth < LEDGE and is_framed else ""

    def _rows_of(self, patch: Patch) -> Iterator[Rows]:
        if patch.is_wall and not self._survey.setting(patch).is_outside:
            yield from self._courses(patch)
        elif patch.is_floor:
            yield Rows(self._theme.floor)
        elif patch.is_ceiling:
            yield Rows(self._theme.ceiling)
        else:
            yield Rows(self._theme.outer_wall)

    def _courses(self, wall: Patch) -> Iterator[Rows]:
        """Yields the theme's courses from the floor before a wall upwards, and plain masonry below that."""
        foot = _y_of(wall, self._survey.base_of(wall))
        yield Rows(self._theme.outer_wall, foot, high=foot)
        bottom = 0.0
        for top, masonry in self._theme.wall:
            yield Rows(_fitted(masonry, top - bottom), foot + bottom, foot + bottom, foot + top, foot)
            bottom = top

    def _add_beams(self, patch: Patch) -> None:
        """Adds the cornice of a wall, or the beams of a ceiling."""
        left, right, low, high = patch.bounds
        is_jamb = right - left < LEDGE and all(edge.turn > SHARP for edge in patch.edges)
        if patch.is_wall and not is_jamb and (ceiling := self._survey.setting(patch).ceiling) is not None:
            y = _y_of(patch, ceiling)
            add_beam(self.model, patch, y - 0.2, y, 0.08 + self._lift, self._theme.beams)
        elif patch.is_ceiling:
            pitch = BEAM_PITCH * ceil((high - low) / 200)
            for number in range(floor(low / pitch), ceil(high / pitch)):
                y = (number + 0.5) * pitch
                add_beam(self.model, patch, y - 0.11, y + 0.11, 0.12 + self._lift, self._theme.beams)

    def _add_trim(self, patch: Patch, edge: Edge, lift: float) -> None:
        """Adds a patch's half of the trim round an outer edge. On a step it is a tread, and perhaps has a runner."""
        is_step = self._is_step(patch, edge)
        width = min(TRIM_WIDTH, patch.breadth / 2)
        if is_step:
            width = min(TREAD_WIDTH, patch.breadth) if patch.is_floor else 0.04
        for start, end in self._exposed(patch, edge):
            self._add_strip(patch, edge._replace(start=start, end=end), width, lift, "coping")
        if is_step and self._has_runner(edge, patch.normal if patch.is_wall else edge.neighbour.normal):
            middle = edge._replace(start=edge.start.lerp(edge.end, 0.25), end=edge.start.lerp(edge.end, 0.75))
            self._add_strip(patch, middle, self._runner_depth(patch, edge), lift + 0.005, "tint_1")

    def _is_step(self, patch: Patch, edge: Edge) -> bool:
        """Tells whether an edge lies between a level floor and a low wall that stands on another floor."""
        if edge.neighbour is None or (edge.end - edge.start).length < LEDGE:
            return False
        riser, tread = sorted((patch, edge.neighbour), key=lambda each: each.normal.z)
        drop = edge.start.z - self._survey.floor_under(edge.start.lerp(edge.end, 0.5) + 0.1 * riser.normal + 0.02 * UP)
        return tread.normal.z > 0.99 and riser.is_wall and 0.02 < drop < HIGHEST_STEP

    def _has_runner(self, edge: Edge, outwards: Vector) -> bool:
        """Tells whether a step is one of a straight flight."""
        middle = edge.start.lerp(edge.end, 0.5)
        above, below, further = (
            self._survey.floor_under(middle + out * outwards + 0.9 * UP) for out in (-0.6, 0.1, 0.7)
        )
        is_in_flight = above > middle.z + 0.05 or further < below - 0.05
        return is_in_flight and RUNNER_STAIRS[0] < (edge.end - edge.start).length < RUNNER_STAIRS[1]

    def _runner_depth(self, patch: Patch, edge: Edge) -> float:
        """Returns how far a tread or a riser reaches from its edge, to the next one."""
        inwards = square_to(patch.normal, edge.end - edge.start)
        distance = self._survey.distance(edge.start.lerp(edge.end, 0.5) + PROBE * patch.normal, inwards)
        return distance if distance < 2 * TREAD_WIDTH else min(TREAD_WIDTH, patch.breadth)

    def _exposed(self, patch: Patch, edge: Edge) -> Iterator[tuple[Vector, Vector]]:
        """Yields the stretches of an edge at which no other surface goes on, or stands against it."""
        way = edge.end - edge.start
        outwards = square_to(way, patch.normal)
        offsets = PROBE * (patch.normal + 2 * outwards), PROBE * (2 * patch.normal + outwards)
        count = min(MOST_PROBES, ceil(way.length / PROBE_PITCH))

        def is_free(number: int) -> bool:
            point = edge.start + way * (number + 0.5) / count
            return not any(self._survey.is_near(point + offset, 1.3 * PROBE) for offset in offsets)

        for free, run in groupby(range(count), is_free):
            numbers = list(run)
            if free:
                yield edge.start + way * numbers[0] / count, edge.start + way * (numbers[-1] + 1) / count

    def _add_strip(self, patch: Patch, edge: Edge, width: float, lift: float, paint: str) -> None:
        """Adds a strip along an edge, mitred to meet that of the next patch."""
        rise = _trim_rise(patch) + lift
        if edge.neighbour and sin(edge.turn) > 0.3:
            overhang = (_trim_rise(edge.neighbour) + lift - rise * cos(edge.turn)) / sin(edge.turn)
            profile = [(0.0, 0.0), (width, BACKING), (width, rise), (-overhang, rise)]
        else:
            profile = [(-FLOOR_TRIM, 0), (width, BACKING), (width, rise), (-FLOOR_TRIM, rise)]
        inwards = square_to(patch.normal, edge.end - edge.start)
        rings = [[end + x * inwards + z * patch.normal for x, z in profile] for end in (edge.start, edge.end)]
        self.model.loft([[(point.x, point.y, point.z) for point in ring] for ring in rings], paint)


def _trim_rise(patch: Patch) -> float:
    return WALL_TRIM if patch.is_wall else FLOOR_TRIM


def _y_of(wall: Patch, height: float) -> float:
    """Returns the y at which a wall's own plane has a height in the world."""
    return float((height - wall.frame[2][3]) / wall.frame[2][1])


def _fitted(masonry: Masonry, height: float) -> Masonry:
    """Returns masonry of which a whole number of rows fill a course of this height."""
    return masonry if height == inf else masonry._replace(height=height / max(1, round(height / masonry.height)))
