"""Gathers what the proof reads from a level's objects: in an artist's scene, and as an export has staged them."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import cache
from math import ceil
from typing import NamedTuple

import numpy as np
from bpy.types import Object
from mathutils import Matrix

from ....solver_core.interface.roles import Role
from ....solver_core.levels.player import Player, Point
from ....solver_core.levels.world import (
    NO_BOXES,
    NO_GATE,
    NO_TRIANGLES,
    POSE_SPACING,
    Floats,
    PuzzleSite,
    Solid,
    World,
    WorldGate,
    box_corners,
    transformed,
)
from ...colliders.game_start import GameStart
from ...colliders.shapes import MOVABLE, TRIGGER, Shape, bounds_of, shapes_of, with_replacements
from ...gates.gate import Gate
from ...kit.models.props import PHYSICAL
from ...layouts.architecture.doors import door_views
from ...layouts.modes.base import AnyLayout
from ...layouts.parts import Part, Pose
from ...layouts.views import Choice
from ...rooms.collider_names import NOT_IMPORTED, imported_name
from ...rooms.solid import COLLIDER, SOLID, is_solid
from ...rooms.visibility import is_left_out
from .sites import RoomGeometry, piece_space, site_of

MOST_POSES = 12
MOST_POSES_OF_A_LIFT = 64  # it can put a rider off at any height. One that goes further is too fast to ride
OF_THE_BOARD = 1 << 19  # in place of a control's number, for what belongs to a board and is no control


class Objects(NamedTuple):
    """The objects of a room, or a level's own."""

    parts: Mapping[Part, Object]
    dressing: Sequence[Object]
    matrix: Callable[[Object], Matrix]  # in the level's space, as the game starts
    start: GameStart
    hidden: Collection[Object] = ()  # by their collections
    adjusted: Collection[Object] = ()  # the parts that the artist has moved
    stand_ins: Mapping[Object, str] = {}  # dressing that replaces a collider of another name than its own


class RoomFacts(NamedTuple):
    """What a room's objects do not say of themselves."""

    name: str
    place: int  # in its level
    layout: AnyLayout
    posed: Callable[[Part, Pose], Matrix]  # a part's transform under its parent, when its layout gives it a pose
    is_mirrored: bool = False  # in its meshes
    is_optional: bool = False


class GateFacts(NamedTuple):
    """A gate or a room's door."""

    name: str
    rooms: Sequence[int]  # their places in the level
    needed: int
    stops: Mapping[Object, Sequence[Matrix]]  # each object that moves, with its transforms under its parent on the way

    @classmethod
    def of(cls, gate: Gate) -> "GateFacts":
        return cls(gate.node.name, gate.rooms, gate.needed, {leaf.obj: leaf.local_stops for leaf in gate.leaves})


class WorldPart(NamedTuple):
    """Some of a level's solids, gates and puzzles, as plain data. Its solids number its gates from 0."""

    solids: list[Solid]
    gates: list[WorldGate]
    sites: list[PuzzleSite]


class WorldBuilder:
    """Collects the solids, gates and puzzles of a level, one room at a time."""

    def __init__(self) -> None:
        self.solids: list[Solid] = []
        self.owners: list[Object] = []  # of each solid, unless a part was added
        self._gates: list[WorldGate] = []
        self._sites: list[PuzzleSite] = []

    def world(self, spawn: Point, finish: Point, player: Player) -> World:
        return World(self.solids, self._gates, self._sites, spawn, finish, player)

    def part(self) -> WorldPart:
        """Returns what was collected, for another builder to add."""
        return WorldPart(self.solids, self._gates, self._sites)

    def add_part(self, part: WorldPart) -> None:
        """Adds rooms that another builder has collected, after those that come before them in the level."""
        for solid in part.solids:
            self.solids.append(solid if solid.gate == NO_GATE else solid._replace(gate=solid.gate + len(self._gates)))
        self._gates += part.gates
        self._sites += part.sites

    def add_architecture(self, objects: Objects, gates: Sequence[Gate]) -> None:
        """Adds a level's own parts and dressing."""
        solids = dict(_solids(objects, is_architecture=True))
        for gate in gates:
            self._add_gate(GateFacts.of(gate), objects, solids)
        self._keep(solids)

    def add_room(self, objects: Objects, room: RoomFacts) -> None:
        """Adds a room, after those that come before it in the level."""
        solids = dict(_solids(objects, is_architecture=False))
        geometry = RoomGeometry(room.layout, objects.parts, objects.matrix, _corner_finder(objects), room.is_mirrored)
        for gate in _door_of(objects, room):
            self._add_gate(gate, objects, solids)
        attached = _mark_controls(solids, geometry, room.place)
        _loosen_what_play_moves(solids, objects, room)
        self._sites.append(site_of(room.name, geometry, attached)._replace(is_optional=room.is_optional))
        _gather_pieces(solids, geometry, room.name)
        self._keep(solids)

    def _keep(self, solids: dict[Object, Solid]) -> None:
        self.solids += solids.values()
        self.owners += solids

    def _add_gate(self, gate: GateFacts, objects: Objects, solids: dict[Object, Solid]) -> None:
        """Makes each solid that is a moving object of a gate, or hangs on one, move with it."""
        movers = {obj: mover for obj in solids if (mover := _nearest(obj, gate.stops))}

        @cache
        def motion(mover: Object, share: float) -> Floats:
            stops = gate.stops[mover]
            leg = min(int(share * (len(stops) - 1)), len(stops) - 2)
            return _motion(objects, mover, stops[leg].lerp(stops[leg + 1], share * (len(stops) - 1) - leg))

        travel = 0.0
        rise = 0.0
        for obj, mover in movers.items():
            corners = _corners_round(solids[obj])
            way = np.array([transformed(corners, motion(mover, share / 4)) for share in range(5)])
            travel = max(travel, np.linalg.norm(np.diff(way, axis=0), axis=2).sum(axis=0).max())
            rise = max(rise, np.ptp(way[..., 2], axis=0).max())
        poses = _pose_count(travel, rise)
        for obj, mover in movers.items():
            motions = np.array([motion(mover, pose / (poses - 1)) for pose in range(poses)])
            solids[obj] = solids[obj]._replace(gate=len(self._gates), motions=motions)
        self._gates.append(WorldGate(gate.name, tuple(gate.rooms), gate.needed, poses))


def _pose_count(travel: float, rise: float) -> int:
    """Returns in how many poses a gate is looked at, which moves so many metres in all, and so many up or down."""
    along = min(1 + ceil(travel / POSE_SPACING), MOST_POSES)
    upwards = min(1 + ceil(rise / POSE_SPACING), MOST_POSES_OF_A_LIFT)
    return max(2, along, upwards)


def _solids(objects: Objects, is_architecture: bool) -> Iterator[tuple[Object, Solid]]:
    """Yields each object that stops a player, with its colliders."""
    dressing = [obj for obj in objects.dressing if COLLIDER not in obj and not is_left_out(obj, obj in objects.hidden)]
    by_name = {objects.stand_ins.get(obj) or imported_name(obj.name): obj for obj in dressing}
    dropped = {obj for obj in dressing if NOT_IMPORTED.search(obj.name)}
    for part, obj in objects.parts.items():
        placed = [(shape, objects.matrix(obj)) for shape in _shapes_of_part(part, objects, by_name)]
        if solid := _solid(obj.name, placed):
            yield obj, solid._replace(by_artist=obj in objects.adjusted)
    for obj in dressing:
        placed = list(_shapes_of_dressing(obj, objects, is_architecture, by_name))
        if not _nearest(obj, dropped) and (solid := _solid(obj.name, placed)):
            yield obj, solid._replace(by_artist=True)


def _shapes_of_part(part: Part, objects: Objects, by_name: Mapping[str, Object]) -> Sequence[Shape | None]:
    """Returns a part's shapes. A piece has only the box round it, since it may be anywhere on its board."""
    obj = objects.parts[part]
    shown = objects.start.shown(obj)
    if not (shown and part.prop and part.prop.slot in PHYSICAL) or is_left_out(obj, obj in objects.hidden):
        return []
    if part.role == Role.PIECE:
        return [Shape.of_box(MOVABLE, bounds_of(shown))] if obj.get(SOLID, True) else []
    return with_replacements(obj, shapes_of(obj, part.prop, shown), by_name)


def _shapes_of_dressing(
    obj: Object, objects: Objects, is_architecture: bool, by_name: Mapping[str, Object]
) -> Iterator[tuple[Shape | None, Matrix]]:
    """Yields the shapes of a piece of dressing and of its instances, each with its transform in the level.

    What is hidden and yet exported is there to be a collider. An instance is solid if its instancer was made so.
    """
    matrix = objects.matrix(obj)
    is_own_solid = obj.hide_render or obj in objects.hidden or is_solid(obj, is_architecture)
    is_a_pattern = obj.parent and obj.parent.instance_type in ("VERTS", "FACES")
    if is_own_solid and not is_a_pattern and (shown := objects.start.shown(obj)):
        for shape in with_replacements(obj, shapes_of(obj, None, shown), by_name):
            yield shape, matrix
    for source, offset, geometry in objects.start.instances.get(obj, ()):
        if source == obj:
            stops = is_own_solid
        elif source.hide_render:
            stops = not is_left_out(source)
        else:
            stops = obj[SOLID] if SOLID in obj else is_solid(source, is_architecture)
        for shape in shapes_of(source, None, geometry) if stops else ():
            yield shape, matrix @ offset


def _solid(name: str, placed: Sequence[tuple[Shape | None, Matrix]]) -> Solid | None:
    triangles = [NO_TRIANGLES]
    boxes = [NO_BOXES]
    for shape, matrix in placed:
        if shape is None or shape.kind == TRIGGER:
            continue
        if shape.triangles is None:
            boxes.append(transformed(box_corners(*shape.box), np.array(matrix))[None])
        else:
            triangles.append(transformed(shape.triangles.astype(float), np.array(matrix)))
    if len(triangles) + len(boxes) == 2:
        return None
    return Solid(name, np.concatenate(triangles), np.concatenate(boxes))


def _motion(objects: Objects, mover: Object, local: Matrix) -> Floats:
    """Returns what happens to points in the level when an object gets another transform under its parent."""
    matrix = objects.matrix(mover)
    return np.array(matrix @ objects.start.local_matrix(mover).inverted_safe() @ local @ matrix.inverted_safe())


def _nearest(obj: Object | None, among: Collection[Object]) -> Object | None:
    """Returns the object itself, or the first that it hangs on, that is among some."""
    while obj is not None and obj not in among:
        obj = obj.parent
    return obj


def _points_of(solid: Solid) -> Floats:
    return np.concatenate([solid.triangles.reshape(-1, 3), solid.boxes.reshape(-1, 3)])


def _corners_round(solid: Solid) -> Floats:
    if len(solid.boxes) == 1 and not len(solid.triangles):
        corners: Floats = solid.boxes[0]
        return corners
    points = _points_of(solid)
    return box_corners(points.min(axis=0), points.max(axis=0))


def _corner_finder(objects: Objects) -> Callable[[Object], Floats]:
    @cache
    def corners(obj: Object) -> Floats:
        shown = objects.start.shown(obj)
        own = box_corners(*bounds_of(shown)) if shown else np.zeros((8, 3))
        return transformed(own, np.array(objects.matrix(obj)))

    return corners


def _door_of(objects: Objects, room: RoomFacts) -> Iterator[GateFacts]:
    """Yields the room's own door, if it has one."""
    by_name = {part.name: part for part in objects.parts}
    leaves = {by_name[view.part]: view.poses for view in door_views(room.layout.look.theme) if view.part in by_name}
    if leaves:
        stops = {objects.parts[part]: [room.posed(part, pose) for pose in poses] for part, poses in leaves.items()}
        yield GateFacts(f"The door of {room.name}", [room.place], 1, stops)


def _mark_controls(solids: dict[Object, Solid], room: RoomGeometry, number: int) -> list[Floats]:
    """Marks each solid on which a click is a click on a control. Returns the corners of those that only hang on one."""
    controls = {room.parts[part]: control for control, part in enumerate(room.playable)}
    attached = []
    for obj, solid in solids.items():
        if control := _nearest(obj, controls):
            solids[obj] = solid._replace(control=(number, controls[control]))
            attached += [_corners_round(solid)] if obj != control else []
    for part, obj in room.parts.items():
        if part.role == Role.OBSTACLE and obj in solids:
            solids[obj] = solids[obj]._replace(control=(number, OF_THE_BOARD))
    return attached


def _loosen_what_play_moves(solids: dict[Object, Solid], objects: Objects, room: RoomFacts) -> None:
    """Turns what hangs on a handle or a light into a loose box round wherever it can be."""
    by_name = {part.name: part for part in objects.parts}
    views = (view for view in (*room.layout.views, *room.layout.finale) if isinstance(view, Choice))
    poses = {objects.parts[by_name[view.part]]: view for view in views if view.part in by_name}
    for obj, solid in solids.items():
        if mover := _nearest(obj, poses):
            view = poses[mover]
            motions = (_motion(objects, mover, room.posed(by_name[view.part], pose)) for pose in view.poses)
            points = np.concatenate([transformed(_corners_round(solid), motion) for motion in motions])
            box = box_corners(points.min(axis=0), points.max(axis=0))
            solids[obj] = solid._replace(triangles=NO_TRIANGLES, boxes=box[None], is_loose=True)


def _gather_pieces(solids: dict[Object, Solid], room: RoomGeometry, name: str) -> None:
    """Replaces the solids of the pieces, and of what hangs on them, by one for the space that they move in."""
    pieces = {obj for part, obj in room.parts.items() if part.role == Role.PIECE}
    moving = [obj for obj in solids if _nearest(obj, pieces)]
    if moving and room.board:
        boxes = piece_space(room, [_corners_round(solids.pop(obj)) for obj in moving])
        solids[moving[0]] = Solid(f"the pieces of {name}", boxes=boxes, is_loose=True)
