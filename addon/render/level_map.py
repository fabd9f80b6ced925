"""Renders a level from above, without its ceilings, and marks its rooms, gates, storeys and route.

Each storey has a colour. If rooms stand over each other, each storey gets a picture of its own, cut at head height.
"""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from itertools import groupby, pairwise
from math import pi
from pathlib import Path
from typing import NamedTuple

import bpy
import numpy as np
from bpy.types import Camera, Object
from mathutils import Vector

from ..kit.meshes.meshing import Floats
from ..layouts.architecture.walls import Area
from ..layouts.plans.base import FINISH, SPAWN
from ..layouts.plans.clusters import bounds_of
from ..levels.plans import Member, corners_of, floor_of, overlaps
from ..settings.preview import Preview
from .images import pixels_of, png_of
from .map_marks import INK, Marks
from .roofs import without_roofs
from .studio import Studio, open_studio
from .subjects import Subject

MARGIN = 1.12
ABOVE = 31  # metres over the highest floor, which no room reaches
CUT = 2.2  # metres over its floor at which a storey is cut, to show it alone
LEAST_STOREY = 1.5  # floors that differ by less are one storey
LETTERS_ACROSS = 44  # of the picture
MOST_ROWS = 6
ROW_COST = 1.15  # a further row must make the level this much larger
STOREY_COLOURS = ("ffd24d", "5fd4ff", "ff8ad8", "7dff8a", "ff9a4d")
PLAIN = "ffffff"
GATE_COLOUR = "ff6b5e"


class MapContent(NamedTuple):
    """What a map shows besides the level itself."""

    bounds: Area
    members: Sequence[Member]
    optional: Collection[int] = ()
    gates: Sequence[tuple[Vector, Sequence[int], int]] = ()  # each one's place, its rooms, and how many it needs
    route: Sequence[Vector] = ()


class MapFrame(NamedTuple):
    """How a level lies in its picture."""

    is_turned: bool  # a quarter turn, so that its longer side lies along the picture's
    length: float  # metres, from left to right
    rows: int
    span: float  # the metres that one row shows

    @property
    def turn(self) -> float:
        return pi / 2 if self.is_turned else 0

    def offset(self, right: float, up: float) -> Vector:
        """Returns a step in the picture as one in the level."""
        return Vector((-up, right, 0) if self.is_turned else (right, up, 0))


def render_map(staged: Subject, content: MapContent, theme: str, options: Preview, path: Path) -> None:
    """Saves the map of a level as a PNG. A long level is cut into rows, which read like lines of text."""
    level_map = _LevelMap(staged, content, options.preview_width / options.preview_height)
    strips = []
    with without_roofs(staged, level_map.places), open_studio(staged.collection, theme, options) as studio:
        studio.hide(obj for part, obj in staged.parts.items() if part.cutaway and "Ceiling" in part.name)
        _look_down(studio.camera, level_map.frame)
        for row, _ in enumerate(level_map.rows(studio)):
            height = (options.preview_height + row) // level_map.row_count  # so that the rows add up to the whole
            strips.append(_render(studio, options.preview_width, max(4, height), path))
    pixels = np.concatenate(strips[::-1])
    path.write_bytes(png_of(pixels if options.transparent else pixels[..., :3]))


def _render(studio: Studio, width: int, height: int, path: Path) -> Floats:
    """Returns the pixels that the camera sees, which pass through the file at `path`."""
    bpy.context.scene.render.resolution_y = height
    studio.save_picture(path)
    return pixels_of(path, width, height)


def _frame_for(width: float, depth: float, aspect: float, most_rows: int) -> MapFrame:
    """Chooses the turn and the number of rows that show a level of this size largest."""
    is_turned = (depth > width) == (aspect > 1)
    length, breadth = (depth, width) if is_turned else (width, depth)
    frames = [
        MapFrame(is_turned, length, rows, span=MARGIN * max(length / rows, breadth * rows * aspect))
        for rows in range(1, most_rows + 1)
    ]
    return min(frames, key=lambda frame: frame.span * ROW_COST**frame.rows)


def _look_down(camera: Object, frame: MapFrame) -> None:
    lens = camera.data
    assert isinstance(lens, Camera)
    lens.type = "ORTHO"
    lens.ortho_scale = frame.span
    lens.sensor_fit = "HORIZONTAL"
    lens.clip_start = 0.01
    lens.clip_end = 1000
    camera.rotation_euler.z = frame.turn


def storeys_of(heights: Collection[float]) -> list[float]:
    """Returns the lowest floor of each storey, from the bottom up."""
    storeys: list[float] = []
    for height in sorted(heights):
        if not storeys or height - storeys[-1] >= LEAST_STOREY:
            storeys.append(height)
    return storeys


class _LevelMap:
    """Decides the rows of a map, and draws the marks of each."""

    def __init__(self, staged: Subject, content: MapContent, aspect: float) -> None:
        self._content = content
        named = ((part.name, obj.matrix_world.translation) for part, obj in staged.parts.items())
        self._ends = {name: at for name, at in named if name in (SPAWN, FINISH)}
        places = [*self._ends.values(), *(member.matrix.translation for member in content.members)]
        self._storeys = storeys_of([place.z for place in places])
        self.places = [*places, *content.route]  # on which a player stands
        floors = {member.name: floor_of(member) for member in content.members}
        storeys = {member.name: self._storey_at(member.matrix.translation) for member in content.members}
        points = [*places, *content.route, *(corner for corners in floors.values() for corner in corners)]
        self._bounds = bounds_of([content.bounds, *(Area(at.x, at.x, at.y, at.y) for at in points)])
        is_stacked = any(storeys[first] != storeys[second] for first, second, _ in overlaps(floors))
        everything = range(len(self._storeys))
        self._views = [range(each, each + 1) for each in reversed(everything)] if is_stacked else [everything]
        self._aspect = aspect * len(self._views)
        self.frame = _frame_for(*self._bounds.size, self._aspect, 1 if is_stacked else MOST_ROWS)
        self.row_count = len(self._views) * self.frame.rows
        self._size = self.frame.span / LETTERS_ACROSS

    def rows(self, studio: Studio) -> Iterator[None]:
        """Sets the camera and the marks for each row from the top down, and yields when it can be rendered."""
        frame = self.frame
        for storeys in self._views:
            height = self._storeys[storeys[-1]] + (CUT if len(self._views) > 1 else ABOVE)
            middle = Vector((*self._bounds.middle, height + 0.1))
            places = [
                middle + frame.offset(frame.length * ((row + 0.5) / frame.rows - 0.5), 0) for row in range(frame.rows)
            ]
            with self._marked(storeys, height, places[0]):
                for place in places:
                    studio.camera.location = place
                    yield None

    @contextmanager
    def _marked(self, storeys: range, height: float, first_row: Vector) -> Iterator[None]:
        marks = Marks(height, self.frame.turn)
        try:
            self._mark_route(marks, storeys)
            self._mark_rooms(marks, storeys)
            self._mark_gates_and_ends(marks, storeys)
            self._mark_legend(marks, storeys, first_row)
            yield
        finally:
            marks.remove()

    def _storey_at(self, point: Vector) -> int:
        return min(range(len(self._storeys)), key=lambda storey: abs(self._storeys[storey] - point.z))

    def _mark_route(self, marks: Marks, storeys: range) -> None:
        """Draws the route in the colours of its storeys. A flight of stairs changes colour half way."""
        halves = []
        for start, end in pairwise(self._content.route):
            middle = (start + end) / 2
            halves += [(self._storey_at(start), start, middle), (self._storey_at(end), middle, end)]
        for storey, group in groupby(halves, key=lambda half: half[0]):
            legs = list(group)
            if storey in storeys:
                points = [legs[0][1], *(end for _, _, end in legs)]
                marks.line(points, self._size / 3.5, INK, 2)
                marks.line(points, self._size / 6, _colour(storey), 3)

    def _mark_rooms(self, marks: Marks, storeys: range) -> None:
        for number, member in enumerate(self._content.members):
            storey = self._storey_at(member.matrix.translation)
            if storey not in storeys:
                continue
            left, right, depth, _ = member.layout.extent()
            if len(self._storeys) > 1:
                corners = corners_of(Area(left, right, -depth, 0).grown(0.15, 0.15), member.matrix)
                marks.line([*corners, corners[0]], self._size / 7, _colour(storey), 1)
            at = member.matrix @ Vector((left + 1.2, 1.2 - depth, 0))
            marks.badge(str(number + 1), at, self._size, _colour(storey), number in self._content.optional)

    def _mark_gates_and_ends(self, marks: Marks, storeys: range) -> None:
        for at, rooms, needed in self._content.gates:
            if self._storey_at(at) in storeys:
                marks.tag(keys_in_words(rooms, needed), at, 0.75 * self._size, GATE_COLOUR)
        for name, at in self._ends.items():
            if self._storey_at(at) in storeys:
                marks.badge(name[0], at, self._size, PLAIN)

    def _mark_legend(self, marks: Marks, storeys: range, middle: Vector) -> None:
        """Writes along the top of the first row what the colours mean, if there is more than one."""
        entries = [(f"storey {storey + 1}", _colour(storey)) for storey in storeys if len(self._storeys) > 1]
        if self._content.gates:
            entries.append(("gate: its rooms", GATE_COLOUR))
        if self._content.optional:
            entries.append(("dark number: optional", PLAIN))
        size = 0.7 * self._size
        top = self.frame.span / self._aspect / self.frame.rows / 2 - size
        right = size - self.frame.span / 2
        for text, colour in entries:
            width = size * (0.44 * len(text) + 1.6)
            marks.tag(text, middle + self.frame.offset(right + width / 2, top), size, colour)
            right += width


def keys_in_words(rooms: Sequence[int], needed: int) -> str:
    """Says by their numbers which rooms open a gate, as in `1-3 5`, or `2 of 1-3 5`."""
    spans = []
    for _, group in groupby(enumerate(sorted(rooms)), key=lambda pair: pair[1] - pair[0]):
        numbers = [str(room + 1) for _, room in group]
        spans += [f"{numbers[0]}-{numbers[-1]}"] if len(numbers) > 2 else numbers
    return f"{needed} of {' '.join(spans)}" if needed < len(rooms) else " ".join(spans)


def _colour(storey: int) -> str:
    return STOREY_COLOURS[storey % len(STOREY_COLOURS)]
