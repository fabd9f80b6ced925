"""Gridlock and Klotski: a walled tray on the floor, with cars or wooden blocks."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import count
from math import dist, radians

from mathutils import Matrix, Vector

from ....solver_core.interface.cells import Cell, box, size_of
from ....solver_core.interface.editing.cell_editor import BoardItem
from ....solver_core.interface.roles import Role
from ....solver_core.modes.sliding.board import (
    MAX_SIDE,
    STEPS,
    BlockedSlide,
    Move,
    Position,
    SlidingBoard,
    axis_of,
    place,
)
from ....solver_core.modes.sliding.table import SlidingTable
from ...kit.geometry.mesh_builder import Point
from ...kit.geometry.paints import PIECE_PAINTS
from ...kit.models.props import Prop
from ...kit.models.trays import TRAY_BASE, TRAY_BORDER, TURNS, tray_walls
from ...kit.themes import THEMES
from ..motion import Drag
from ..parts import Part, Pose
from ..reading import BoardReader
from ..views import Departure, Slide, View, light
from .boards import BOARD, BoardLayout

CELLS_OUT = 3  # that the hero travels at a win. It vanishes on the last, so it never stands in a player's way


class GridlockReader(BoardReader):
    """Reads Gridlock's board back from the scene, with its exit."""

    def read(self, item: BoardItem, rest: Pose, placed: Matrix, children: Sequence[Matrix]) -> BoardItem:
        """Reads an item. The exit goes to the nearest wall, whichever way it faces."""
        if item.role != Role.EXIT:
            return super().read(item, rest, placed, children)
        x, y, _ = (self.to_cells @ placed.translation)[:]
        width, height, _ = self.size
        beyond = {"left": -x, "right": x - (width - 1), "up": -y, "down": y - (height - 1)}
        side = max(beyond, key=beyond.__getitem__)
        across, down, _ = size_of(item.cells)
        span = down if axis_of(item.direction) == "x" else across
        column, row, _ = self.nearest(Vector((x - (span - 1) / 2, y - (span - 1) / 2, 0)))
        if axis_of(side) == "x":
            cells = box((0 if side == "left" else width - 1, row, 0), (1, span, 1))
        else:
            cells = box((column, 0 if side == "up" else height - 1, 0), (span, 1, 1))
        return item._replace(cells=cells, direction=side)


class TrayLayout(BoardLayout[SlidingBoard, Position, Move]):
    """Klotski's tray and blocks, and what Gridlock shares with them."""

    border = TRAY_BORDER
    dragged = True
    reader = BoardReader
    table_type = SlidingTable
    table: SlidingTable
    step_seconds = 0.1

    def usual_cell(self) -> float:
        return 0.8

    def name(self, index: int) -> str:
        return f"Piece_{index + 1}"

    def piece(self, index: int) -> tuple[Prop, int]:
        """Returns the prop of a piece, and the degrees by which that is turned."""
        piece = self.board.pieces[index]
        slot = "hero" if piece.hero else "piece"
        return self.prop(slot, piece.w, piece.h, self.label(index), self._paint(index), piece.shape), 0

    def _paint(self, index: int) -> str:
        piece = self.board.pieces[index]
        if piece.hero:
            return "hero"
        if piece.w == piece.h:
            return "wood"
        return "wood_2" if piece.w > piece.h else "wood_3"

    def piece_paints(self) -> list[str]:
        return [self._paint(index) for index in range(len(self.board.pieces))]

    def label(self, index: int) -> str:
        return self.board.label(index) if self.look.labels == "all" else ""

    def adjective(self, index: int) -> str:
        """Returns the word by which a player can tell a piece that has no letter."""
        piece = self.board.pieces[index]
        if piece.hero:
            return "red"
        if piece.shape:
            return "bent"
        if piece.w == piece.h:
            return "big" if piece.w > 1 else "small"
        return "wide" if piece.w > piece.h else "tall"

    def noun(self, index: int) -> str:
        """Returns what a player would call a piece, as the theme shows it."""
        slot = self.piece(index)[0].slot
        model = {"car": "car", "hero_car": "car", "truck": "truck"}.get(slot, "block")
        return THEMES[self.look.theme].piece_nouns[model]

    def named_board(self) -> SlidingBoard:
        if self.look.labels == "all":
            return self.board
        names = [f"the {self.adjective(index)} {self.noun(index)}" for index in range(len(self.board.pieces))]
        counts = Counter(names)
        pieces = []
        for piece, name in zip(self.board.pieces, names):
            start = f" (from {place(piece.cells()[0])})" if counts[name] > 1 else ""
            pieces.append(replace(piece, label=name + start))
        return replace(self.board, pieces=tuple(pieces))

    def reworded(self, text: str) -> str:
        """Calls no piece a block, nor by a letter that the room does not show.

        A piece's place is dropped from its name where the sentence gives that place anyway.
        """
        if self.look.labels != "all" and re.search(r"\bpieces? ", text):
            text = self._without_letters(text)
        text = re.sub(r"\bblock(?=s?\b)", "piece", text)
        return re.sub(r" \(from [^)]*\)(?=, which starts at)", "", text)

    def _without_letters(self, text: str) -> str:
        """Turns a phrase such as `pieces B and D` into their names in the room."""
        named = self.named_board()
        names = {self.board.label(index): named.label(index) for index in range(len(named.pieces))}
        letter = rf"(?<!\w)(?:{'|'.join(map(re.escape, names))})(?!\w)"

        def renamed(phrase: re.Match[str]) -> str:
            return re.sub(letter, lambda found: names[found[0]], phrase[1])

        return re.sub(rf"\bpieces? ({letter}(?:(?:, | and ){letter})*)", renamed, text)

    def puzzle_parts(self) -> Iterator[Part]:
        board = self.board
        yield self.on_floor(self.prop("tray", board.width, board.height, self.grid.shape), TRAY_BASE)
        yield from self.goal()
        for index, cell in enumerate(board.obstacles):
            yield Part(
                f"Obstacle_{index + 1}", self.prop("obstacle"), Pose(self.at(*cell)), BOARD, Role.OBSTACLE, index
            )
        for index, cell in enumerate(board.checkpoints):
            name = f"Checkpoint_{index + 1}"
            yield Part(name, self.prop("checkpoint"), Pose(self.at(*cell)), BOARD, Role.CHECKPOINT, index)
            yield Part(f"{name}_Light", self.prop("checkpoint_light"), parent=name)
        for index, prop in enumerate(self._own_props()):
            yield Part(self.name(index), prop, parent=BOARD, role=Role.PIECE, number=index)

    def _own_props(self) -> list[Prop]:
        """Returns the props of the pieces. Each has its own mesh, so that repainting one leaves the others alone."""
        props = [self.piece(index)[0] for index in range(len(self.board.pieces))]
        kept = {at: self.kept_variants.get(self._place(at)) for at in range(len(props)) if self.kept_variants}
        own = {index: props[index]._replace(copy=copy) for index, copy in kept.items() if copy is not None}
        taken = set(own.values())
        for index, prop in enumerate(props):
            if index not in own:
                own[index] = next(each for copy in count() if (each := prop._replace(copy=copy)) not in taken)
                taken.add(own[index])
        return [own[index] for index in range(len(props))]

    def _place(self, index: int) -> str:
        x, y = self.board.pieces[index].cells()[0]
        return f"r{y + 1}c{x + 1}"

    def variants(self, indices: Iterable[int]) -> dict[str, int]:
        props = self._own_props()
        return {self._place(index): props[index].copy for index in indices}

    def goal(self) -> Iterator[Part]:
        """Yields the walls of the tray, and the parts that show where the hero must go."""
        hero = self.board.pieces[self.board.hero]
        x, y = self.board.target
        yield from self.walls()
        target = self.prop("target", hero.w, hero.h, hero.shape)
        yield Part("Target", target, Pose(self.at(x, y, hero.w, hero.h)), BOARD, Role.TARGET)
        if self.grid.shape:  # the pointers stand on the walls of a full box
            return
        for side, (dx, _) in STEPS.items():
            location = self.on_edge(side, y + hero.h / 2 if dx else x + hero.w / 2, TRAY_BORDER / 2)
            pose = Pose(location, (0, 0, radians(TURNS[side] + 180)))
            yield Part(f"Target_Pointer_{side.title()}", self.prop("target_pointer"), pose, BOARD)

    def on_edge(self, side: str, along: float, out: float) -> Point:
        """Returns the point `along` cells from the top or left end of a side, and `out` cells beyond that side."""
        x, y = {
            "left": (-out, along),
            "right": (self.board.width + out, along),
            "up": (along, -out),
            "down": (along, self.board.height + out),
        }[side]
        return self.at(x, y, 0, 0)

    def walls(self, gap: tuple[str, int, int] = ("", 0, 0)) -> Iterator[Part]:
        """Yields the tray's walls. `gap` is a side, where on it an opening starts, and how wide that is."""
        walls = list(tray_walls(self.board.width, self.board.height, self.grid.shape, gap))
        for side, turn in TURNS.items():
            facing = sorted((x, -y, length) for (x, y, _), degrees, length in walls if (degrees + 90 - turn) % 360 == 0)
            for number, (x, down, length) in enumerate(facing, 1):
                pose = Pose((x * self.cell, -down * self.cell, 0), (0, 0, radians(turn - 90)))
                yield Part(f"Tray_{side.title()}_{number}", self.prop("tray_wall", length), pose, BOARD)

    def puzzle_views(self) -> Iterator[View]:
        for index, cell in enumerate(self.board.checkpoints):
            yield light(f"Checkpoint_{index + 1}_Light", self.table.covered(cell))
        yield from map(self._slide, range(len(self.board.pieces)))

    def _slide(self, index: int) -> Slide:
        piece = self.board.pieces[index]
        _, column, row = self.table.place(index)
        origin = Pose(self.at(0, 0, piece.w, piece.h), (0, 0, radians(self.piece(index)[1])))
        return Slide(self.name(index), origin, {column: (self.cell, 0, 0), row: (0, -self.cell, 0)})

    def _standing(self, index: int, x: float, y: float) -> dict[str, Pose]:
        return {self.name(index): self._slide(index).moved((x, y))}

    def seconds(self, move: Move) -> float:
        return 0.25 + self.step_seconds * move.distance

    def trail(self, position: Position, move: Move) -> dict[str, Pose]:
        return self._standing(move.piece, *self.rules.apply(self.board, position, move)[move.piece])

    def drag(self, position: Position, piece: int, right: float, up: float) -> Drag:
        if self.board.counts_paths:
            return self._drag_round_corners(position, piece, right / self.cell, -up / self.cell)
        pulls = {way: (dx * right - dy * up) / self.cell for way, (dx, dy) in STEPS.items()}
        strongest = max(pulls, key=pulls.__getitem__)
        way = max((way for way in STEPS if axis_of(way) in self.board.axes(piece)), key=pulls.__getitem__)
        free = sum(move[:2] == (piece, way) for move in self.rules.moves(self.board, position))
        travel = min(pulls[way], free)
        x, y = position[piece]
        dx, dy = STEPS[way]
        refused = None
        if pulls[way] > free + 0.4:
            refused = Move(piece, way, min(free + 1, MAX_SIDE - 1))
        elif pulls[way] < 0.5 and pulls[strongest] > 0.8:  # across its lane
            refused = Move(piece, strongest, 1)
        moves = (Move(piece, way, round(travel)),) if round(travel) else ()
        return Drag(self._standing(piece, x + dx * travel, y + dy * travel), moves, refused)

    def _drag_round_corners(self, position: Position, piece: int, across: float, down: float) -> Drag:
        """Takes a piece as near to the pointer as it can get, and leans it on where it is free."""
        routes = self._routes(position, piece)
        pointer = position[piece][0] + across, position[piece][1] + down
        x, y = min(routes, key=lambda corner: dist(corner, pointer))
        pulls = {way: dx * (pointer[0] - x) + dy * (pointer[1] - y) for way, (dx, dy) in STEPS.items()}
        way = max(pulls, key=pulls.__getitem__)
        dx, dy = STEPS[way]
        lean = min(pulls[way], 0.5) if (x + dx, y + dy) in routes else 0
        refused = Move(piece, way, 1) if not routes[x, y] and not lean and pulls[way] > 0.4 else None
        return Drag(self._standing(piece, x + dx * lean, y + dy * lean), routes[x, y], refused)

    def _routes(self, position: Position, piece: int) -> dict[Cell, tuple[Move, ...]]:
        """Returns, for each place that a piece can get to, the fewest slides that take it there."""
        routes: dict[Cell, tuple[Move, ...]] = {position[piece]: ()}
        reached = [position]
        for here in reached:
            for way in STEPS:
                with suppress(BlockedSlide):
                    for move in (Move(piece, way, distance) for distance in count(1)):
                        there = self.rules.apply(self.board, here, move)
                        if there[piece] not in routes:
                            routes[there[piece]] = (*routes[here[piece]], move)
                            reached.append(there)
        return routes


class GridlockLayout(TrayLayout):
    """Gridlock's tray, with cars and an exit."""

    reader = GridlockReader

    def _number(self, index: int) -> int:
        """Returns the number of a car's letter. Unlike its index, that stays when another is removed."""
        return sum(map(ord, self.board.label(index))) - ord("A")

    def _paint(self, index: int) -> str:
        return "hero" if self.board.pieces[index].hero else PIECE_PAINTS[self._number(index) % len(PIECE_PAINTS)]

    def adjective(self, index: int) -> str:
        paint = self._paint(index)
        return {"hero": "red", "sky": "light blue"}.get(paint, paint)

    def departures(self) -> list[Departure]:
        name = self.name(self.board.hero)
        home = self._slide(self.board.hero).moved(self.board.target)
        across, down = STEPS[self.board.exit.side]
        leaving = Slide(name, home, {0: (across * self.cell, -down * self.cell, 0)})

        def path(cells: float, scale: Point) -> dict[str, Pose]:
            return {name: leaving.moved([cells])._replace(scale=scale)}

        return [Departure(name, 0, CELLS_OUT, path)]

    def piece(self, index: int) -> tuple[Prop, int]:
        piece = self.board.pieces[index]
        label = self.label(index)
        exit = self.board.exit
        number = self._number(index)
        paint = self._paint(index)
        if piece.w == piece.h:
            return self.prop("hero" if piece.hero else "piece", piece.w, piece.h, label, paint), 0
        ways = ("right", "left") if piece.w > piece.h else ("up", "down")
        turn = TURNS[exit.side if piece.hero and exit.side in ways else ways[number % 2]]
        length = max(piece.w, piece.h)
        span = min(piece.w, piece.h)
        vehicle = "car" if length == 2 else "truck"
        slot = "hero_car" if piece.hero else vehicle
        label_turn = turn if label else 0
        return self.prop(slot, length, span, label, paint, label_turn), turn

    def goal(self) -> Iterator[Part]:
        hero = self.board.pieces[self.board.hero]
        side, lane = self.board.exit
        span = hero.h if STEPS[side][0] else hero.w
        yield from self.walls(gap=(side, lane, span))
        pose = Pose(self.on_edge(side, lane + span / 2, 0), (0, 0, radians(TURNS[side])))
        yield Part("Exit", self.prop("exit", span), pose, BOARD, Role.EXIT)
