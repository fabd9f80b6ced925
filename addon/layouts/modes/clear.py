"""Clear: arrow blocks and snakes, in a tray on the floor or in a lattice that floats over a plinth."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, partial
from math import ceil, pi, pow

from mathutils import Euler, Matrix, Vector

from ....solver_core.interface.cells import Cell
from ....solver_core.interface.editing.cell_editor import BoardItem, Misplaced
from ....solver_core.interface.roles import Role
from ....solver_core.modes.clear.board import ClearBoard, ClearPiece, exit_distance
from ....solver_core.modes.clear.geometry import STEPS, direction_between
from ....solver_core.modes.clear.piece_set import Removed
from ....solver_core.modes.clear.table import ClearTable
from ....solver_core.modes.clear.wording import short_name
from ...kit.geometry.mesh_builder import Flat, Point
from ...kit.geometry.paints import PIECE_PAINTS, paints_for
from ...kit.models.props import Prop
from ...kit.models.trays import TRAY_BASE, TRAY_BORDER
from ..architecture.walls import Area
from ..architecture.winning import from_floor
from ..motion import Motion
from ..parts import FULL, Extent, Part, Pose
from ..reading import BoardReader, squared
from ..views import Departure, View
from .boards import BOARD, WALKWAY, BoardLayout

# For each direction: the rotation that turns +x that way, which of a block's sides then lie along x, y and z, a paint
WAYS: dict[str, tuple[Point, tuple[int, int, int], str]] = {
    "right": ((0, 0, 0), (0, 1, 2), "orange"),
    "left": ((0, 0, pi), (0, 1, 2), "blue"),
    "up": ((0, 0, pi / 2), (1, 0, 2), "teal"),
    "down": ((0, 0, -pi / 2), (1, 0, 2), "yellow"),
    "in": ((0, pi / 2, 0), (2, 1, 0), "violet"),
    "out": ((0, -pi / 2, 0), (2, 1, 0), "pink"),
}
FLAT_BLOCK = 0.7  # the height of a block on a flat board, in cells
MOST_DETAILED_BLOCKS = 150  # a larger board, or one that shows a picture, gets plain blocks
HOVER = 0.6  # metres from the floor to a lattice


class ClearReader(BoardReader):
    """Reads Clear's arrows and snakes back from the scene."""

    def read(self, item: BoardItem, rest: Pose, placed: Matrix, children: Sequence[Matrix]) -> BoardItem:
        if item.role != Role.PIECE:
            return super().read(item, rest, placed, children)
        turn = squared(self.to_cells @ placed)
        direction = max(STEPS, key=lambda way: turn.col[0].dot(STEPS[way]))  # every model faces +x
        if self.size[2] == 1 and STEPS[direction][2]:
            raise self.not_flat(item)
        if not item.snake:
            return super().read(item, rest, placed, children)._replace(direction=direction)
        return item._replace(cells=self._snake(item, placed, turn, children), direction=direction)

    def _snake(self, item: BoardItem, placed: Matrix, turn: Matrix, links: Sequence[Matrix]) -> tuple[Cell, ...]:
        """Returns a snake's cells. The body snaps with the head, so that a rough turn does not tear it."""
        cells = [self.nearest(self.to_cells @ placed.translation)]
        cell = self.cell
        head = Vector(cells[0])
        for link in reversed(links):  # each reaches from its origin one cell back
            ends = [head + turn @ (link @ Vector((x, 0, 0))) / cell for x in (0, -cell)]
            if self.size[2] == 1 and abs(ends[0].z - ends[1].z) > 0.5:
                raise self.not_flat(item)
            front, back = map(self.nearest, ends)
            if front != cells[-1] or not direction_between(back, front):
                name = self.editor.name(self.board, item)
                raise Misplaced(f"{name} is torn; move, turn or delete a snake by its head", item)
            cells.append(back)
        return tuple(reversed(cells))


class ClearLayout(BoardLayout[ClearBoard, Removed, int]):
    border = TRAY_BORDER
    reader = ClearReader
    table_type = ClearTable
    table: ClearTable

    @cached_property
    def flat(self) -> bool:
        return self.board.depth == 1

    @property
    def upright(self) -> bool:
        return not self.flat

    def usual_cell(self) -> float:
        side = max(self.grid.size)
        return max(0.25, min(0.7, 5.2 / side)) if self.flat else min(0.55, 2.4 / side)

    def name(self, index: int) -> str:
        return f"Piece_{index + 1}"

    def centre(self, x: float, y: float, z: float) -> Point:
        """Returns the centre of a cell on the Board."""
        across, up, _ = self.at(x, y)
        return across, up, ((FLAT_BLOCK / 2 - 0.03) if self.flat else (self.board.depth - 1) / 2 - z) * self.cell

    def puzzle_parts(self) -> Iterator[Part]:
        yield from self._board_parts()
        yield from self._obstacle_parts()
        yield from self._piece_parts()

    def _board_parts(self) -> Iterator[Part]:
        board = self.board
        if self.flat:
            yield self.on_floor(self.prop("tray", board.width, board.height, self.grid.shape), TRAY_BASE)
            return
        x, y = self._plinth_place()
        radius = round(max(0.5, 0.8 * self._reach()), 1)
        pose = Pose((x, y, HOVER + board.height * self.cell / 2 - self.pit_depth), (pi / 2, 0, 0))
        yield Part(BOARD, self.prop("lattice", *self.grid.size), pose, fixture=True)
        yield Part("Plinth", Prop("plinth", (radius,)), Pose((x, y, -self.pit_depth)), fixture=True)

    def _obstacle_parts(self) -> Iterator[Part]:
        tall = FLAT_BLOCK if self.flat else 0.9
        for index, cell in enumerate(self.board.obstacles):
            x, y, z = self.centre(*cell)
            pose = Pose((x, y, z - tall * self.cell / 2))
            yield Part(f"Obstacle_{index + 1}", self.prop("obstacle", tall), pose, BOARD, Role.OBSTACLE, index)

    def piece_paints(self) -> list[str]:
        pieces = self.board.pieces
        snakes = self._snake_paints()
        colours = paints_for(piece.colour for piece in pieces if piece.colour)
        return [
            colours.get(piece.colour) or snakes.get(index) or WAYS[piece.direction][2]
            for index, piece in enumerate(pieces)
        ]

    def _piece_parts(self) -> Iterator[Part]:
        pieces = self.board.pieces
        plain = any(piece.colour for piece in pieces) or len(pieces) > MOST_DETAILED_BLOCKS
        for index, (piece, paint) in enumerate(zip(pieces, self.piece_paints())):
            name = self.name(index)
            prop = self.prop("snake_head", paint) if piece.snake else self._block(piece, paint, plain)
            yield Part(name, prop, parent=BOARD, role=Role.PIECE, number=index)
            if piece.snake:
                for link in range(1, len(piece.cells)):
                    slot = "snake_body" if link > 1 else "snake_tail"
                    yield Part(f"{name}_Link_{link}", self.prop(slot, paint), parent=name)

    def _snake_paints(self) -> dict[int, str]:
        """Returns a paint for each snake by its index. Those that touch differ, while paints last."""
        paints: dict[int, str] = {}
        painted: dict[Cell, str] = {}
        for index, piece in enumerate(self.board.pieces):
            if piece.snake:
                near = {painted.get((x + a, y + b, z + c)) for x, y, z in piece.cells for a, b, c in STEPS.values()}
                first = index % len(PIECE_PAINTS)  # so that an edit leaves the paints of distant snakes alone
                paints[index] = min(PIECE_PAINTS[first:] + PIECE_PAINTS[:first], key=near.__contains__)
                if (kept := self.kept_variants.get(short_name(self.board, index))) is not None:
                    paints[index] = PIECE_PAINTS[kept % len(PIECE_PAINTS)]
                painted |= dict.fromkeys(piece.cells, paints[index])
        return paints

    def variants(self, indices: Iterable[int]) -> dict[str, int]:
        paints = self._snake_paints()
        return {short_name(self.board, at): PIECE_PAINTS.index(paints[at]) for at in indices if at in paints}

    def _block(self, piece: ClearPiece, paint: str, plain: bool) -> Prop:
        _, (x, y, z), _ = WAYS[piece.direction]
        low = min(piece.cells)
        high = max(piece.cells)  # opposite corners of its box
        long = high[x] - low[x] + 1
        wide = high[y] - low[y] + 1
        tall = high[z] - low[z] + 1
        return self.prop("arrow", (long, wide, FLAT_BLOCK if self.flat else tall), paint, plain)

    def puzzle_views(self) -> Iterator[View]:
        return map(self._departure, range(len(self.board.pieces)))

    def _departure(self, index: int) -> Departure:
        distance = exit_distance(self.board, self.board.pieces[index])
        return Departure(self.name(index), self.table.gone(index), distance, partial(self.piece_poses, index))

    def is_gone(self, position: Removed, number: int) -> bool:
        return number in position

    def seconds(self, move: int) -> float:
        return 0.3 + 0.16 * pow(self._departure(move).distance, 0.6)

    def motion(self, position: Removed, played: Sequence[int], move: int) -> Motion:
        path = self._departure(move).under_way
        end = path(1)
        return Motion(self.seconds(move), {name: (pose, end[name]) for name, pose in path(0).items()}, path)

    def piece_poses(self, index: int, travel: float, scale: Point = FULL) -> dict[str, Pose]:
        """Returns a piece's poses once it has gone `travel` cells. A snake's links follow its head."""
        piece = self.board.pieces[index]
        name = self.name(index)
        rotation = WAYS[piece.direction][0]
        cells = self._cells_after(piece, travel)
        if not piece.snake:
            x, y, z = min(cells)
            far_x, far_y, far_z = max(cells)
            return {name: Pose(self.centre((x + far_x) / 2, (y + far_y) / 2, (z + far_z) / 2), rotation, scale)}
        joints = [Vector(self.centre(*cell)) for cell in cells]
        to_head = Euler(rotation).to_matrix().transposed()
        poses = {name: Pose(self.centre(*cells[-1]), rotation, scale)}
        for link in range(1, len(joints)):
            along = to_head @ (joints[link] - joints[link - 1])
            turn = along.to_track_quat("X", "Z").to_euler()
            stretch = round(along.length / self.cell, 4)
            place = to_head @ (joints[link] - joints[-1])
            poses[f"{name}_Link_{link}"] = Pose.of([*place[:], *turn[:], stretch, 1, 1])
        return poses

    @staticmethod
    def _cells_after(piece: ClearPiece, travel: float) -> Sequence[Cell | tuple[float, ...]]:
        if not travel:
            return piece.cells
        steps = ceil(travel)
        pairs = zip(piece.cells_after(steps - 1), piece.cells_after(steps))
        return [tuple(b + (a - b) * (steps - travel) for a, b in zip(before, after)) for before, after in pairs]

    def _reach(self) -> float:
        """Returns how far a lattice reaches from its middle, along the floor."""
        return max(self.board.width, self.board.depth) * self.cell / 2 + 0.2

    def _plinth_place(self) -> Flat:
        """Returns where a lattice stands: beside the way to the door in a box, and in the middle of any other form."""
        return self.middle if self.form else -self._reach(), -self.before_door - self._reach()

    def space(self) -> Extent:
        if self.flat:
            return super().space()
        across = 2 * self._reach()
        height = HOVER + self.board.height * self.cell + 0.4
        if self.form:
            [around] = self.keep_clear()
            return Extent(around.left - 0.2, around.right + 0.2, -around.front, height)
        return Extent(-across - WALKWAY, 0, across + 1.7 * WALKWAY, height)

    def keep_clear(self) -> list[Area]:
        if self.flat:
            return super().keep_clear()
        across = 2 * self._reach()
        right = self.middle + self._reach() if self.form else 0
        lattice = Area(right - across, right, -self.before_door - across, -self.before_door)
        return [lattice.grown(WALKWAY - 0.2, WALKWAY - 0.2)]

    def power_line(self) -> tuple[Pose, float]:
        """Starts the track as for any board, or under a lattice's plinth if that is level with the door."""
        return super().power_line() if self.flat or self.pit_depth else from_floor(self._plinth_place())

    def view_pitch(self) -> float:
        if self.flat:
            return super().view_pitch()
        return 6 if self.grid.shape else 22  # a figure is seen face to face
