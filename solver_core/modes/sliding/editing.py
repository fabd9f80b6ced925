"""Editing Gridlock and Klotski."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ...errors import InputError
from ...interface.cells import CORNER, Cell, CellGrid, size_of
from ...interface.editing.cell_editor import BoardItem, CellEditor, Misplaced
from ...interface.editing.editor import Button, Change, Focus, Row, Section
from ...interface.editing.strokes import Stroke, in_reading_order, straightened
from ...interface.roles import Role
from ...interface.settings import Settings
from .board import COUNTINGS, MAX_SIDE, STEPS, Exit, Piece, SlidingBoard, axis_of
from .forms import BENT_FORMS, fault_of, mirrored, orientations, turned
from .settings import GridlockSettings, KlotskiSettings


class SlidingEditor(CellEditor[SlidingBoard]):
    def __init__(self, *sizes: tuple[int, int]) -> None:
        self.sizes = sizes  # of new pieces

    def stored_name(self, board: SlidingBoard, role: Role, index: int) -> str:
        if role == Role.PIECE:
            return f"piece {board.label(index)}"
        return f"the {role}" if role in (Role.EXIT, Role.TARGET) else super().stored_name(board, role, index)

    def items(self, board: SlidingBoard) -> list[BoardItem]:
        """Lists the board's parts, the goal last. An exit's cells are those where the hero wins, as a target's are."""
        goal = _cells(board.pieces[board.hero], board.target)
        return [
            *(BoardItem(Role.PIECE, at, _cells(piece)) for at, piece in enumerate(board.pieces)),
            *(BoardItem(Role.OBSTACLE, at, ((*cell, 0),)) for at, cell in enumerate(board.obstacles)),
            *(BoardItem(Role.CHECKPOINT, at, ((*cell, 0),)) for at, cell in enumerate(board.checkpoints)),
            BoardItem(Role.EXIT, 0, goal, board.exit.side) if board.exit else BoardItem(Role.TARGET, 0, goal),
        ]

    def assembled(self, board: SlidingBoard, items: Sequence[BoardItem]) -> SlidingBoard:
        blocks = [item for item in items if item.role == Role.PIECE]
        hero = next((item for item in blocks if item.origin == board.hero and not item.copy), None)
        if hero is None:
            raise Misplaced(f"the hero, {self.stored_name(board, Role.PIECE, board.hero)}, cannot be removed")
        goal = _only_goal(items, Role.EXIT if board.exit else Role.TARGET)
        tray = replace(
            board,
            pieces=_pieces(board, blocks, hero),
            obstacles=_cells_of_role(items, Role.OBSTACLE),
            checkpoints=_cells_of_role(items, Role.CHECKPOINT),
        )
        for item, piece in zip(blocks, tray.pieces):
            if fault := fault_of(piece, is_car=bool(board.exit)):
                raise Misplaced(f"{self.name(board, item)} {fault}", item)
        return _with_goal(tray, goal, hero, self.name(board, hero))

    def blank_board(self, settings: Settings) -> SlidingBoard:
        assert isinstance(settings, GridlockSettings | KlotskiSettings)
        return _blank_gridlock(settings) if isinstance(settings, GridlockSettings) else _blank_klotski(settings)

    def brushes(self, board: SlidingBoard) -> tuple[str, ...]:
        if board.exit:
            return "piece", "hero", "obstacle", "checkpoint", "hole"
        return "piece", "hero", "target", "obstacle", "checkpoint", "hole"

    def covered(self, board: SlidingBoard, brush: str, stroke: Stroke) -> Stroke:
        if brush == "target":
            return _cells(board.pieces[board.hero], stroke[-1][:2])
        if brush == "hero" and len(stroke) == 1:  # a click moves it as it is
            return _cells(board.pieces[board.hero], stroke[0][:2])
        return straightened(stroke) if board.exit and brush in ("piece", "hero") else stroke

    def drawn_piece(self, board: SlidingBoard, brush: str, cells: Stroke) -> Change:
        items = self.items(board)
        cells = in_reading_order(cells)
        if brush == "piece":
            return self.arranged(board, [*items, BoardItem(Role.PIECE, None, cells)])
        moved = items[board.hero if brush == "hero" else -1]
        return self.replaced(board, moved, moved._replace(cells=cells))

    def with_grid(self, board: SlidingBoard, grid: CellGrid) -> SlidingBoard:
        """Returns the board on another grid. An exit moves with its wall."""
        tray = super().with_grid(board, grid)
        hero = board.pieces[board.hero]
        return replace(tray, target=tray.exit.target(grid.width, grid.height, hero.w, hero.h)) if tray.exit else tray

    def sections(self, board: SlidingBoard, focus: Focus) -> Iterator[Section]:
        def adder(name: str, *forms: Piece) -> Button:
            items = (BoardItem(Role.PIECE, None, _cells(form)) for form in forms)
            return self.adder(board, focus, f"{name} piece", name.replace("x", "×").capitalize(), *items)

        marks = [
            self.adder(board, focus, role, role.title(), BoardItem(role, None, (CORNER,)))
            for role in (Role.OBSTACLE, Role.CHECKPOINT)
        ]
        rows = [Row("", [adder(f"{w}x{h}", Piece(0, 0, w, h)) for w, h in self.sizes])]
        if not board.exit:
            rows.append(Row("", [adder(name, *orientations(shape)) for name, shape in BENT_FORMS.items()]))
        yield self.board_section(board, focus, (MAX_SIDE, MAX_SIDE))
        if not board.exit:
            yield Section("", [Row("Count", [_counting(board, way) for way in COUNTINGS])])
        yield Section("Add at the 3D Cursor", [*rows, Row("", marks)])
        for item in self.items(board)[:-1]:
            if item.is_at(focus) and (item.role, item.origin) != (Role.PIECE, board.hero):
                yield self.section_for(board, item, *self._turning(board, item))

    def _turning(self, board: SlidingBoard, item: BoardItem) -> Iterator[Row]:
        """Yields the buttons that turn and mirror a bent piece, whose box keeps its top-left cell."""
        piece = Piece.covering(item.cells)
        if item.role != Role.PIECE or not piece.shape:
            return

        def button(verb: str, tip: str, changed: Piece) -> Button:
            moved = item._replace(cells=_cells(changed, (piece.x, piece.y)))
            return Button(verb.lower(), verb, tip, lambda: self.replaced(board, item, moved))

        turn = button("Turn", "Turn the piece a quarter turn clockwise", turned(piece))
        yield Row("", [turn, button("Mirror", "Mirror the piece from left to right", mirrored(piece))])


def _only_goal(items: Sequence[BoardItem], role: Role) -> BoardItem:
    goals = [item for item in items if item.role == role]
    if len(goals) != 1:
        raise Misplaced(f"a board needs exactly one {role}, not {len(goals)}", *goals[1:])
    return goals[0]


def _cells_of_role(items: Sequence[BoardItem], role: Role) -> tuple[Cell, ...]:
    return tuple(item.cells[0][:2] for item in items if item.role == role)


def _with_goal(tray: SlidingBoard, goal: BoardItem, hero: BoardItem, hero_name: str) -> SlidingBoard:
    """Returns the tray with its exit or target where `goal` is. An exit that was not moved follows the hero."""
    w, h, _ = size_of(hero.cells)
    x = min(cell[0] for cell in goal.cells)
    y = min(cell[1] for cell in goal.cells)
    way_out = None
    if tray.exit:
        way_out = Exit(goal.direction, y if axis_of(goal.direction) == "x" else x)
        lanes = _exits(tray)
        if lanes and way_out not in lanes:
            if way_out != tray.exit:
                raise Misplaced(f"the exit is not in the lane of the hero, {hero_name}", goal, hero)
            way_out = min(lanes, key=lambda lane: lane.side != goal.direction)
        x, y = way_out.target(tray.width, tray.height, w, h)
    if x + w > tray.width or y + h > tray.height:
        raise Misplaced(f"the hero, {hero_name}, does not fit on the board at the {goal.role}", goal)
    return replace(tray, target=(x, y), exit=way_out)


def _blank_gridlock(settings: GridlockSettings) -> SlidingBoard:
    """Returns a board with only the hero, at the far end of the longest lane that is nearest to the middle."""
    width = settings.width
    height = settings.height
    sides = [side for side in settings.lanes if settings.exit_side in (side, "any") and settings.lanes[side]]
    if not sides:
        raise InputError("this shape has no lane of 3 cells to the exit side; choose another side or shape")
    side = sides[0]
    lanes = settings.lanes[side]
    is_sideways = axis_of(side) == "x"
    w, h = (2, 1) if is_sideways else (1, 2)
    middle = ((height if is_sideways else width) - 1) / 2
    way_out = Exit(side, min(lanes, key=lambda lane: (-lanes[lane], abs(lane - middle))))
    x, y = way_out.target(width, height, w, h)
    dx, dy = STEPS[side]
    back = lanes[way_out.index] - 2
    hero = Piece(x - dx * back, y - dy * back, w, h, hero=True)
    return SlidingBoard(width, height, (hero,), (), (), (x, y), way_out, settings.grid.shape)


def _blank_klotski(settings: KlotskiSettings) -> SlidingBoard:
    """Returns a board with only the hero at the top and its target at the bottom, both near to the middle."""
    grid = settings.grid
    hero = Piece(0, 0, settings.hero_width, settings.hero_height, hero=True)
    corners = [(x, y) for x, y, _ in grid.cells if all(map(grid.holds, hero.cells((x, y))))]
    if not corners:
        raise InputError(f"a hero of {hero.w}x{hero.h} does not fit this shape")
    corners.sort(key=lambda corner: abs(2 * corner[0] + hero.w - grid.width))
    x, y = min(corners, key=lambda corner: corner[1])
    target = max(corners, key=lambda corner: corner[1])
    pieces = (replace(hero, x=x, y=y),)
    return SlidingBoard(grid.width, grid.height, pieces, (), (), target, None, grid.shape, settings.counting)


def _counting(board: SlidingBoard, way: str) -> Button:
    tip = "A move takes a piece anywhere that it can get to" if way == "paths" else "A move is one straight slide"
    return Button(f"count {way}", way.title(), tip, lambda: Change(replace(board, counting=way)), board.counting == way)


def _cells(piece: Piece, corner: Cell | None = None) -> tuple[Cell, ...]:
    return tuple((x, y, 0) for x, y in piece.cells(corner))


def _pieces(board: SlidingBoard, blocks: Sequence[BoardItem], hero: BoardItem) -> tuple[Piece, ...]:
    """Returns the edited pieces. Each keeps its letter, which is stored once it no longer follows from the order."""
    origins = [None if item.copy else item.origin for item in blocks]
    shifted = any(origin not in (None, at) for at, origin in enumerate(origins))
    kept = [board.label(at) if shifted else piece.label for at, piece in enumerate(board.pieces)]
    labels = ["" if at is None else kept[at] for at in origins]
    return tuple(Piece.covering(item.cells, item is hero, label) for item, label in zip(blocks, labels))


def _exits(tray: SlidingBoard) -> list[Exit]:
    """Returns the exits at the ends of the hero's lane, or none if the hero can go either way."""
    hero = tray.pieces[tray.hero]
    ends = {"x": [Exit("right", hero.y), Exit("left", hero.y)], "y": [Exit("up", hero.x), Exit("down", hero.x)]}
    return ends.get(tray.axes(tray.hero), [])
