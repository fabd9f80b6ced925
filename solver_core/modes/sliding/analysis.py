"""The analysis of Gridlock and Klotski. Their solutions are the shortest sequences."""

from collections.abc import Iterator
from functools import partial, reduce
from typing import NamedTuple

from ...interface.analyser import SequenceAnalyser, some_of
from ...interface.analysis_items import Fact, Figure, Item, Moves, Note, SolutionRole, Tile, Tone
from ...interface.rules import Limits
from ...labels import counted
from .board import Move, Position, SlidingBoard, apply, place
from .greedy_player import GAMES, GreedyPlayer
from .search.choosing import encoding_for
from .search.replay import Replay
from .search.shortest_paths import ShortestPaths
from .search.solver import sweep_to_wins, usual_budget

Node = tuple[int, Position]  # a state of `ShortestPaths`, and where each piece is in it
LONGEST_GAME = 100  # the par beyond which the greedy player gets no more time, so that an analysis stays quick
TIMED_PARS = range(6, 16)  # of the 6x6 Gridlock boards on which people were timed


class Turn(NamedTuple):
    """One move of a solution. It has several slides only on a board that counts paths."""

    piece: int
    slides: tuple[Move, ...]


class SlidingAnalyser(SequenceAnalyser[SlidingBoard, Position, Move | Turn, Node]):
    modest_states = 300_000
    _roles: tuple[SolutionRole, ...] = ()

    def label(self, index: int) -> str:
        return self.board.label(index)

    def name(self, move: Move | Turn) -> str:
        if isinstance(move, Move):
            return super().name(move)
        return " and ".join([self.name(move.slides[0]), *(f"{way} {far}" for _, way, far in move.slides[1:])])

    def figure(self, position: Position, coming: Move | Turn | None = None) -> Figure:
        tray = self.board
        owners = self.board.owners(position)
        idle = self.having("idle")
        marks = dict.fromkeys(tray.pieces[tray.hero].cells(tray.target), "target")
        marks |= dict.fromkeys(tray.checkpoints, "checkpoint")
        if isinstance(coming, Move):
            marks[tray.pieces[coming.piece].cells(position[coming.piece])[-1]] = coming.direction

        def tone(index: int) -> Tone:
            if coming and index == coming.piece:
                return "next"
            if index == tray.hero:
                return "hero"
            return "idle" if index in idle else "piece"

        def tile(x: int, y: int) -> Tile:
            index = owners.get((x, y))
            mark = marks.get((x, y), "")
            if index is None:
                return Tile("wall" if (x, y) in tray.walls else "floor", mark=mark)

            joins = owners.get((x + 1, y)) == index, owners.get((x, y + 1)) == index
            return Tile(tone(index), tray.label(index), mark, joins=joins, piece=index)

        return Figure.of("", ([tile(x, y) for x in range(tray.width)] for y in range(tray.height)), "picture")

    def board_items(self) -> Iterator[Item]:
        yield self.figure(self.board.start)._replace(title="Start")

    def rule_items(self) -> Iterator[Item]:
        tray = self.board
        hero = self.label(self.board.hero)
        if tray.exit:
            yield Note("A move slides one block any distance: wide ones sideways, tall ones up and down.")
            edge = {"up": "top", "down": "bottom"}.get(tray.exit.side, tray.exit.side)
            yield Note(f"The hero, {hero}, must reach the exit in the {edge} edge.")
        else:
            how = "anywhere that it can get to" if tray.counts_paths else "any distance in one direction"
            yield Note(f"A move slides one block {how}.")
            yield Note(f"The hero, {hero}, must get its top-left cell to {place(tray.target)}.")
        yield from (Note(f"A block must then cover the checkpoint at {place(cell)}.") for cell in tray.checkpoints)

    def diagnostics(self) -> Iterator[Item]:
        moves = list(self.rules.moves(self.board, self.board.start))
        tray = self.board
        par = self.verdict.par or 0
        if par in TIMED_PARS and _is_classic_gridlock(tray):
            seconds = 1.16 * par**1.6  # the fit to people's times that `rules.py` describes
            yield Fact("Typical solving time", f"about {5 * round(seconds / 5)} seconds")
        yield Fact("Free at start", some_of(map(self.label, sorted({move.piece for move in moves}))) or "none")
        yield Fact("Legal first slides" if self.board.counts_paths else "Legal first moves", str(len(moves)))

    def search(self, limits: Limits) -> bool:
        encoding = encoding_for([self.board])
        sweep, _ = sweep_to_wins(encoding, limits.max_states or usual_budget(encoding), limits.pulse)
        if sweep.overran.any():
            return False
        self._routes = ShortestPaths(self.board, sweep)
        self._roles = tuple(self._routes.role_of(piece.anchor) for piece in self.board.pieces)
        return True

    def origin(self) -> Node:
        return 0, self.board.start

    def onward(self, node: Node, depth: int) -> Iterator[tuple[Turn, Node]]:
        state, position = node
        tray = self.board.starting_at(position)
        turns = [(Replay(tray).move(old, new), after) for old, new, after in self._routes.onward(state, depth)]
        for slides, after in sorted(turns):
            yield Turn(slides[0].piece, slides), (after, reduce(partial(apply, tray), slides, position))

    def solutions(self) -> Iterator[Moves]:
        return (tuple(slide for turn in turns for slide in turn.slides) for turns in super().solutions())

    def roles(self) -> tuple[SolutionRole, ...]:
        return self._roles

    def mindless_strategy(self) -> str:
        if self.having("required", "optional") == [self.board.hero]:
            return "moving only the hero"
        par = min(len(self.verdict.solution), LONGEST_GAME)
        if GreedyPlayer(self.board).wins_at_least(GAMES // 2, par):
            return "always making the slide that most clears or shortens the hero's way"
        return ""

    def design_notes(self) -> Iterator[Item]:
        if self.openings:
            yield Fact("Best openings", some_of(map(self.name, self.openings)))
        if idle := self.having("idle"):
            yield Note(f"No shortest solution moves {some_of(map(self.label, idle))}.")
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


def _is_classic_gridlock(tray: SlidingBoard) -> bool:
    """Tells whether a board is like those on which people were timed: 6x6, with only cars of 2 and 3 cells."""
    is_bare = (tray.width, tray.height) == (6, 6) and not tray.walls and not tray.checkpoints
    return bool(tray.exit) and is_bare and all(piece.area in (2, 3) for piece in tray.pieces)
