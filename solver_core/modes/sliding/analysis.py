"""The analysis of Gridlock and Klotski. Their solutions are the shortest sequences."""

from collections.abc import Iterator

from ...interface.analyser import SequenceAnalyser, some_of
from ...interface.analysis_items import Fact, Figure, Item, Note, SolutionRole, Tile, Tone
from ...interface.cells import Cell
from ...interface.rules import Limits
from ...labels import counted
from .board import STEPS, Move, Position, SlidingBoard, place
from .breadth_first import BreadthFirstSearch
from .shortest_paths import ShortestPaths
from .solver import usual_budget
from .space import Space

Node = tuple[int, Position]  # a state of `ShortestPaths`, and where each piece is in it
DIRECTION_OF = {step: direction for direction, step in STEPS.items()}


class SlidingAnalyser(SequenceAnalyser[SlidingBoard, Position, Move, Node]):
    modest_states = 300_000
    _roles: tuple[SolutionRole, ...] = ()

    def label(self, index: int) -> str:
        return self.board.label(index)

    def figure(self, position: Position, coming: Move | None = None) -> Figure:
        tray, owners, idle = self.board, self.board.owners(position), self.having("idle")
        marks = dict.fromkeys(tray.pieces[tray.hero].cells(tray.target), "target")
        marks |= dict.fromkeys(tray.checkpoints, "checkpoint")
        if coming:
            marks[tray.pieces[coming.piece].cells(position[coming.piece])[-1]] = coming.direction

        def tile(x: int, y: int) -> Tile:
            index, mark = owners.get((x, y)), marks.get((x, y), "")
            if index is None:
                return Tile("wall" if (x, y) in tray.obstacles else "floor", mark=mark)
            tone: Tone = "next" if coming and index == coming.piece else "idle" if index in idle else "piece"
            joins = owners.get((x + 1, y)) == index, owners.get((x, y + 1)) == index
            return Tile("hero" if index == tray.hero else tone, tray.label(index), mark, joins=joins)

        return Figure.of("", ([tile(x, y) for x in range(tray.width)] for y in range(tray.height)), "picture")

    def board_items(self) -> Iterator[Item]:
        yield self.figure(self.board.start)._replace(title="Start")

    def rule_items(self) -> Iterator[Item]:
        tray, hero = self.board, self.label(self.board.hero)
        if tray.exit:
            yield Note("A move slides one block any distance: wide ones sideways, tall ones up and down.")
            edge = {"up": "top", "down": "bottom"}.get(tray.exit.side, tray.exit.side)
            yield Note(f"The hero, {hero}, must reach the exit in the {edge} edge.")
        else:
            yield Note("A move slides one block any distance in one direction.")
            yield Note(f"The hero, {hero}, must get its top-left cell to {place(tray.target)}.")
        yield from (Note(f"A block must then cover the checkpoint at {place(cell)}.") for cell in tray.checkpoints)

    def diagnostics(self) -> Iterator[Item]:
        moves = list(self.rules.moves(self.board, self.board.start))
        yield Fact("Free at start", some_of(map(self.label, sorted({move.piece for move in moves}))) or "none")
        yield Fact("Legal first moves", str(len(moves)))

    def search(self, limits: Limits) -> bool:
        space, par = Space([self.board]), self.verdict.par or 0
        sweep = BreadthFirstSearch(space, space.starts, limits.max_states or usual_budget(space), limits.pulse).run(par)
        if sweep.overran.any():
            return False
        self._routes = ShortestPaths(self.board, sweep)
        uses = map(self._routes.use_of, self.board.start)
        self._roles = tuple("required" if always else "optional" if ever else "idle" for ever, always in uses)
        return True

    def origin(self) -> Node:
        return 0, self.board.start

    def onward(self, node: Node, depth: int) -> Iterator[tuple[Move, Node]]:
        state, position = node
        turns = [(_move(position.index(old), old, new), after) for old, new, after in self._routes.onward(state, depth)]
        return ((move, (after, self.rules.apply(self.board, position, move))) for move, after in sorted(turns))

    def roles(self) -> tuple[SolutionRole, ...]:
        return self._roles

    def design_notes(self) -> Iterator[Item]:
        if self.openings:
            yield Fact("Best openings", some_of(map(self.name, self.openings)))
        if idle := self.having("idle"):
            yield Note(f"No shortest solution moves {some_of(map(self.label, idle))}.")
        if self.verdict.par and self.having("required", "optional") == [self.board.hero]:
            yield Note("Only the hero has to move.", warning=True)
        for cell in filter(self._routes.is_idle, self.board.checkpoints):
            yield Note(f"The checkpoint at {place(cell)} is idle: par is the same without it.", warning=True)

    def hints(self) -> Iterator[str]:
        def located(index: int) -> str:
            return f"{self.label(index)}, which starts at {place(self.board.start[index])}"

        idle = self.having("idle")
        yield self.least_moves()
        if idle:
            yield f"{counted(len(idle), 'block')} can stay put."
            yield f"No shortest solution moves {located(idle[0])}."
        opening = {self.board.hero, *(move.piece for move in self.openings)}
        for index in [index for index in self.having("required") if index not in opening][:2]:
            yield f"Every shortest solution moves {located(index)}."
        yield from self.opening_hints()


def _move(piece: int, old: Cell, new: Cell) -> Move:
    across, down = new[0] - old[0], new[1] - old[1]
    distance = abs(across + down)
    return Move(piece, DIRECTION_OF[across // distance, down // distance], distance)
