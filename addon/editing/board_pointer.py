"""Follows a drag across a board's cells, and shows what it would draw."""

from itertools import product
from math import floor

import gpu
from bpy.types import Context
from gpu_extras.batch import batch_for_shader
from mathutils import Matrix, Vector
from mathutils.geometry import intersect_line_plane

from ...solver_core.interface.cells import Cell
from ...solver_core.interface.editing.cell_editor import CellEditor
from ...solver_core.interface.editing.strokes import Stroke, extended
from ..layouts.modes import layout_of
from ..layouts.modes.boards import BOARD, BoardLayout
from ..layouts.reading import cell_space
from ..rooms.room import Room, SceneError, room_of
from ..rooms.scene_index import INDEX, ROLE, SceneIndex
from ..window.viewport import Ray, hits_along

TINT = (0.25, 0.95, 0.55, 0.55)
REACH = 0.44  # of a tinted square from the middle of its cell


class BoardPointer:
    """Collects the cells of one drag across a room's board."""

    def __init__(self, context: Context, room: Room, brush: str, layer: int) -> None:
        self.room = room
        self.puzzle = room.puzzle
        self.brush = brush
        layout = layout_of(self.puzzle, room.look)
        board = SceneIndex(context.scene).members(room).parts.get(BOARD)
        if board is None or not isinstance(layout, BoardLayout):
            raise SceneError("This room has no board to draw on")
        self.grid = layout.grid
        self.layer = min(layer, layout.grid.depth - 1)
        x, y, z = layout.centre(0, 0, 0)
        on_surface = x, y, z if self.grid.depth > 1 else 0  # where the cells of a flat board are seen
        self.from_cells: Matrix = board.matrix_world @ cell_space(layout.cell, on_surface)
        self.stroke: Stroke = ()
        self.clicked: Cell | None = None

    def press(self, context: Context, ray: Ray) -> bool:
        """Starts the drag, and returns whether the ray meets the board."""
        self.clicked = self._cell_of_piece(context, ray)
        if (cell := self._cell_under(ray)) and self.grid.in_box(cell):
            self.stroke = (cell,)
        return bool(self.stroke or self.clicked)

    def move(self, ray: Ray) -> None:
        """Extends the drag to the cell under the ray. A drag that leaves the board goes on along its edge."""
        if self.stroke and (cell := self._cell_under(ray)):
            inside = tuple(min(max(along, 0), side - 1) for along, side in zip(cell, self.grid.size))
            self.stroke = extended(self.stroke, inside)

    @property
    def result(self) -> Stroke:
        """The cells to draw on. A click means the piece that is seen there, and not the cell behind it."""
        return (self.clicked,) if self.clicked and len(self.stroke) < 2 else self.stroke

    def _cell_under(self, ray: Ray) -> Cell | None:
        to_cells = self.from_cells.inverted_safe()
        near = to_cells @ ray.origin
        far = to_cells @ (ray.origin + ray.direction)
        point = intersect_line_plane(near, far, (0, 0, self.layer), (0, 0, 1))
        if point is None or (point - near).dot(far - near) < 0:  # above the horizon
            return None
        return floor(point.x + 0.5), floor(point.y + 0.5), self.layer

    def _cell_of_piece(self, context: Context, ray: Ray) -> Cell | None:
        """Finds the first piece or obstacle that the ray meets, and returns its cell nearest to that point."""
        editor = self.puzzle.mode.parts.editor
        if not isinstance(editor, CellEditor):
            return None
        for obj, point in hits_along(context, ray):
            while obj.parent and ROLE not in obj:
                obj = obj.parent
            if obj.get(ROLE) in ("piece", "obstacle") and room_of(obj) == self.room:
                at = self.from_cells.inverted_safe() @ point
                items = (item for item in editor.items(self.puzzle.board) if item.role == obj[ROLE])
                cells = (cell for item in items if item.origin == obj.get(INDEX) for cell in item.cells)
                return min(cells, key=lambda cell: (Vector(cell) - at).length, default=None)
        return None

    def draw(self) -> None:
        cells = self.puzzle.mode.parts.editor.covered(self.puzzle.board, self.brush, self.result)
        squares = [
            [self.from_cells @ Vector((x + across, y + down, z)) for across, down in product((-REACH, REACH), repeat=2)]
            for x, y, z in set(cells)
        ]
        shader = gpu.shader.from_builtin("UNIFORM_COLOR")
        points = [square[corner][:] for square in squares for corner in (0, 1, 2, 1, 3, 2)]
        batch = batch_for_shader(shader, "TRIS", {"pos": points})
        gpu.state.blend_set("ALPHA")
        shader.uniform_float("color", TINT)
        batch.draw(shader)
        gpu.state.blend_set("NONE")
