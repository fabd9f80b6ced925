"""A tray as JSON, and the checks on one that somebody typed."""

from dataclasses import replace

from .... import fields
from ....errors import InputError
from ....fields import Json
from ....interface.cells import Cell, CellGrid
from ..board import COUNTINGS, MAX_SIDE, STEPS, Exit, Piece, SlidingBoard, axis_of, place
from ..forms import fault_of

MAX_LABEL = 3


def read_tray(data: Json, has_exit: bool) -> SlidingBoard:
    """Reads a stored board. Raises `InputError`, naming the part that is wrong."""
    width = fields.whole(data.get("width"), "width", 1, MAX_SIDE)
    height = fields.whole(data.get("height"), "height", 1, MAX_SIDE)
    typed = fields.listed(data.get("pieces"), "pieces", 1, MAX_SIDE**2)
    pieces = tuple(_read_piece(item, number, has_exit) for number, item in enumerate(typed, 1))
    obstacles = _read_cells(data, "obstacle", width, height)
    checkpoints = _read_cells(data, "checkpoint", width, height)
    shape = CellGrid.read(data.get("shape"), width, height).shape
    counting = "slides" if data.get("counting") is None else fields.choice(data["counting"], "counting", COUNTINGS)
    if has_exit and counting != "slides":
        raise InputError("Gridlock always counts slides; only a Klotski board can count paths")
    draft = SlidingBoard(width, height, pieces, obstacles, checkpoints, (0, 0), None, shape, counting)
    _check_one_hero(draft)
    _check_labels(draft)
    _check_places(draft)
    if has_exit:
        return _with_exit(draft, fields.record(data.get("exit"), "exit"))
    hero = pieces[draft.hero]
    target = _read_cell(data.get("target"), "the hero's target", width - hero.w + 1, height - hero.h + 1)
    return replace(draft, target=target)


def _with_exit(draft: SlidingBoard, data: Json) -> SlidingBoard:
    hero = draft.pieces[draft.hero]
    side = fields.choice(data.get("side"), "exit.side", STEPS)
    last_lane = draft.height - hero.h if axis_of(side) == "x" else draft.width - hero.w
    way_out = Exit(side, fields.whole(data.get("index"), "exit.index", 0, last_lane))
    tray = replace(draft, target=way_out.target(draft.width, draft.height, hero.w, hero.h), exit=way_out)
    _check_lane(tray, way_out)
    return tray


def write_tray(tray: SlidingBoard) -> Json:
    return {
        "width": tray.width,
        "height": tray.height,
        **tray.grid.shape_json(),
        "pieces": [
            {"x": piece.x, "y": piece.y, "w": piece.w, "h": piece.h, "hero": piece.hero}
            | ({"shape": piece.shape} if piece.shape else {})
            | ({"label": piece.label} if piece.label else {})
            for piece in tray.pieces
        ],
        "obstacles": list(map(list, tray.obstacles)),
        "checkpoints": list(map(list, tray.checkpoints)),
        **({"exit": tray.exit._asdict()} if tray.exit else {"target": list(tray.target)}),
        **({"counting": tray.counting} if tray.counts_paths else {}),
    }


def _read_piece(item: object, number: int, is_car: bool) -> Piece:
    data = fields.record(item, f"piece {number}")
    try:
        piece = Piece(
            fields.whole(data.get("x"), "x", 0, MAX_SIDE - 1),
            fields.whole(data.get("y"), "y", 0, MAX_SIDE - 1),
            fields.whole(data.get("w"), "w", 1, MAX_SIDE),
            fields.whole(data.get("h"), "h", 1, MAX_SIDE),
            data.get("hero") is not None and fields.flag(data["hero"], "hero"),
            "" if data.get("label") is None else fields.text(data["label"], "label").strip(),
        )
        if data.get("shape") is not None:
            piece = replace(piece, shape=CellGrid.read(data["shape"], piece.w, piece.h).shape)
    except InputError as error:  # `about` costs more than the reading itself
        raise InputError(f"piece {number}: {error}") from None
    if fault := fault_of(piece, is_car):
        raise InputError(f"piece {number} {fault}")
    if len(piece.label) > MAX_LABEL or not piece.label.isprintable():
        raise InputError(f"piece {number}: label must be at most {MAX_LABEL} printable characters")
    return piece


def _read_cell(item: object, name: str, columns: int, rows: int) -> Cell:
    x, y = fields.listed(item, name, 2, 2)
    return fields.whole(x, f"x of {name}", 0, columns - 1), fields.whole(y, f"y of {name}", 0, rows - 1)


def _read_cells(data: Json, noun: str, width: int, height: int) -> tuple[Cell, ...]:
    typed = data.get(f"{noun}s")
    items = [] if typed is None else fields.listed(typed, f"{noun}s", 0, width * height)
    cells = [_read_cell(item, f"{noun} {number}", width, height) for number, item in enumerate(items, 1)]
    for at, cell in enumerate(cells):
        if cells.index(cell) < at:
            raise InputError(f"{noun}s {cells.index(cell) + 1} and {at + 1} are both at {place(cell)}")
    return tuple(cells)


def _named(tray: SlidingBoard, index: int) -> str:
    return f"piece {index + 1} ({tray.label(index)})"


def _check_one_hero(tray: SlidingBoard) -> None:
    heroes = [index for index, piece in enumerate(tray.pieces) if piece.hero]
    if not heroes:
        raise InputError('no piece is the hero; give one "hero": true')
    if len(heroes) > 1:
        raise InputError(f"{_named(tray, heroes[0])} and {_named(tray, heroes[1])} are both the hero; only one may be")


def _check_labels(tray: SlidingBoard) -> None:
    first: dict[str, int] = {}
    for number, piece in enumerate(tray.pieces, 1):
        if piece.label and first.setdefault(piece.label, number) != number:
            raise InputError(f"pieces {first[piece.label]} and {number} have the same label, {piece.label}")


def _check_places(tray: SlidingBoard) -> None:
    holes = set(tray.holes)
    for noun, cells in (("obstacle", tray.obstacles), ("checkpoint", tray.checkpoints)):
        for number, cell in enumerate(cells, 1):
            if cell in holes:
                raise InputError(f"{noun} {number} is outside the shape, at {place(cell)}")
    owners: dict[Cell, int | None] = dict.fromkeys(tray.obstacles)
    for index, piece in enumerate(tray.pieces):
        if piece.x + piece.w > tray.width or piece.y + piece.h > tray.height:
            where = f"{piece.w}x{piece.h} at {place((piece.x, piece.y))}"
            raise InputError(f"{_named(tray, index)}, {where}, is off the {tray.width}x{tray.height} board")
        for cell in piece.cells():
            if cell in holes:
                raise InputError(f"{_named(tray, index)} is outside the shape, at {place(cell)}")
            owner = owners.setdefault(cell, index)
            if owner != index:
                other = "an obstacle" if owner is None else _named(tray, owner)
                raise InputError(f"{_named(tray, index)} overlaps {other} at {place(cell)}")


def _check_lane(tray: SlidingBoard, way_out: Exit) -> None:
    hero = tray.pieces[tray.hero]
    axes = tray.axes(tray.hero)
    lane = hero.y if axes == "x" else hero.x
    sides = "left or right" if axes == "x" else "up or down"
    if axes != "xy" and (axes, lane) != (axis_of(way_out.side), way_out.index):
        raise InputError(
            f"the exit ({way_out.side}, index {way_out.index}) is not in the lane of the hero, "
            f"{_named(tray, tray.hero)}, which can leave {sides} at index {lane}"
        )
