"""Carves a board around pinned pieces.

A pinned piece waits on its cells as an obstacle does, so nothing is carved that it would block. It joins the draft once
that leaves few cells empty in its path, and pieces can then be carved behind it.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from ....interface.cells import CellGrid
from ....interface.generator import Miss, Reject
from ....interface.rules import AnyRules, Limits
from ....interface.steering import Pins
from ....stream import Stream
from ..board import ClearBoard, ClearPiece, exit_of
from ..geometry import DIRECTIONS
from ..settings import ClearSettings
from .carver import Carver
from .draft import NEVER, Draft
from .generator import ClearGenerator
from .plan import CarvingPlan
from .requirements import Requirements


class PinnedDraft(Draft):
    """A draft with pinned pieces, whose cells count as filled from the start."""

    def __init__(self, grid: CellGrid, obstacles: Sequence[int], late: int, pinned: dict[int, ClearPiece]) -> None:
        super().__init__(grid, (), late)
        self.pinned = pinned
        id_of = self.tables.id_of
        board = ClearBoard(*grid.size, ())
        self.cell_ids = {index: [id_of[cell] for cell in piece.cells] for index, piece in pinned.items()}
        self.paths = {
            index: [id_of[cell] for cell in exit_of(board, piece).path if cell not in piece.cells]
            for index, piece in pinned.items()
        }
        needed = set[int]().union(*self.cell_ids.values(), *self.paths.values())
        self.obstacles = [cell_id for cell_id in obstacles if cell_id not in needed]
        self.late_obstacles += len(obstacles) - len(self.obstacles)
        self._mark(self.obstacles, False, NEVER)
        self._pin_of = {cell_ids[0]: index for index, cell_ids in self.cell_ids.items()}
        self.waiting: set[int] = set()
        for index in pinned:
            self._wait(index)

    def _wait(self, index: int) -> None:
        self.waiting.add(index)
        self._mark(self.cell_ids[index], False, NEVER)
        self._count(index, 1)

    def _count(self, index: int, sign: int) -> None:
        cells = sign * len(self.cell_ids[index])
        self.filled += cells
        if self.pinned[index].snake:
            self.in_snakes += cells

    def ready(self) -> list[tuple[int, int, int]]:
        """Lists the waiting pieces that could leave: each as the cells that it would empty, its round and its index."""
        found = []
        for index in self.waiting:
            path = self.paths[index]
            last_round = max(map(self.round_at.__getitem__, path), default=0)
            if last_round < NEVER:
                found.append((sum(map(self.open.__getitem__, path)), last_round + 1, index))
        return sorted(found)

    def release(self, index: int) -> None:
        """Makes a waiting piece the next to leave."""
        piece = self.pinned[index]
        self.waiting.remove(index)
        self._count(index, -1)
        self.add(self.cell_ids[index], DIRECTIONS.index(piece.direction), piece.snake)

    def undo(self) -> None:
        index = self._pin_of.get(self.pieces[-1].cell_ids[0])
        super().undo()
        if index is not None:
            self._wait(index)

    def board(self, stream: Stream, colours: Sequence[str]) -> ClearBoard:
        """Returns the finished board, with each pinned piece at its index if there are pieces enough."""
        board = super().board(stream, colours)
        taken = {piece.cells[0] for piece in self.pinned.values()}
        pieces = [piece for piece in board.pieces if piece.cells[0] not in taken]
        for index, piece in sorted(self.pinned.items()):
            pieces.insert(index, piece)
        return replace(board, pieces=tuple(pieces))


class PinnedCarver(Carver):
    draft: PinnedDraft

    def __init__(self, draft: PinnedDraft, plan: CarvingPlan, stream: Stream, on_work: Callable[[], None]) -> None:
        super().__init__(draft, plan._replace(cells=max(1, plan.cells - draft.filled)), stream, on_work)
        self.plan = plan  # the cells to leave empty were counted without those that are filled already

    def _carve_the_rest(self) -> None:
        super()._carve_the_rest()
        while ready := self.draft.ready():
            for _, _, index in ready:
                self.draft.release(index)

    def _next_round(self) -> bool:
        """Adds a round, in which a pinned piece comes first if it is due."""
        draft = self.draft
        rounds = len(draft.rounds)
        for emptied, leaves, index in draft.ready():
            affordable = self._affordable() if self.plan.unique else self._gaps_due()
            is_due = leaves > rounds and emptied <= affordable
            if is_due or not emptied:
                draft.release(index)
            if is_due and self.plan.unique:
                return True
        return super()._next_round() or len(draft.rounds) > rounds

    def _start_another_chain(self) -> None:
        """Lets a pinned piece go first, since the open cells may have no way out while it waits."""
        draft = self.draft
        pieces = len(draft.pieces)
        if ready := draft.ready():
            draft.release(ready[0][-1])
        else:
            super()._start_another_chain()
        if len(draft.pieces) == pieces:  # nothing more fits
            self.plan = self.plan._replace(cells=draft.filled)

    def _affordable(self) -> int:
        """Returns the most cells that can be left empty. A pinned piece's path may have emptied too many already."""
        return max(0, super()._affordable())


class PinnedRequirements(Requirements):
    def misses(self, board: ClearBoard) -> Iterator[Miss]:
        """Yields the misses, but not of a length: only a pinned piece can be too long."""
        return (miss for miss in super().misses(board) if miss.setting not in ("max_length", "snake_max_length"))


class PinnedClearGenerator(ClearGenerator):
    def __init__(self, rules: AnyRules, settings: ClearSettings, pins: Pins) -> None:
        super().__init__(rules, settings)
        self.requirements = PinnedRequirements(settings)
        self.pinned: dict[int, ClearPiece] = {index: pins.board.pieces[index] for index in pins.indices}

    def drafts(self, stream: Stream, limits: Limits) -> Iterator[ClearBoard | Reject[ClearBoard]]:
        alone = ClearBoard(*self.settings.size, tuple(self.pinned.values()))
        if sum(map(len, alone.rounds)) < len(alone.pieces):  # they block each other for good
            yield Reject("pins", final=True)
        yield from super().drafts(stream, limits)

    def _carved(
        self, early: Sequence[int], late: int, plan: CarvingPlan, stream: Stream, on_work: Callable[[], None]
    ) -> Draft:
        draft = PinnedDraft(self.settings.grid, early, late, self.pinned)
        PinnedCarver(draft, plan, stream, on_work).carve()
        return draft

    def _faults(self, draft: Draft, board: ClearBoard) -> dict[str, int]:
        too_few = max(self.pinned) + 1 - len(board.pieces)
        return super()._faults(draft, board) | ({"pins": NEVER} if too_few > 0 else {})
