"""Carves one board to a plan, round by round.

Pieces are carved out of the open cells in the order in which they will leave, and the open cells in a new piece's path
stay empty. So the board is solvable, and each piece's round is known as it is placed. Each round goes behind the one
before, and is as wide as the target depth allows. Placement evens out directions, and avoids parallel neighbours and
tunnels, along which every arrow would point one way. A block stops short of a piece with its arrow. A single chain
backtracks out of dead ends. A board that narrowly misses its chain depth has its last rounds carved again.
"""

from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from dataclasses import dataclass

from ....interface.cells import Cell
from ....stream import Stream
from ..geometry import DIRECTIONS, BoxTables
from ..snake_growth import grow_snake
from .draft import NEVER, Draft
from .plan import HURRIED, PACES, CarvingPlan

Outlet = tuple[int, int]  # a cell and a direction in which the open cells at or behind it could leave

SLOWEST = 40  # the lowest pace of a retry
RETRIES = 24
RECENT = 24  # pieces whose size predicts that of the next
EXITS_PER_PIECE = 8  # a sample of the exits of a large board gives choice enough
GAP_SHARE = 90  # percent of the empty cells to spread along the way; the rest gives the last rounds some choice

# What counts against a place for a piece:
PER_ROUND_EARLY = 24
PER_CELL_OVERSPENT = 4
PER_PARALLEL_NEIGHBOUR = 40
PER_OPEN_NEIGHBOUR = 20  # taking stragglers first keeps the open cells together, within reach of the chain
PER_OPEN_SIDE = 80  # the same, for a single chain, which can never go back for them
FOR_A_COMMON_DIRECTION = 8
FOR_NO_NECK = 150
NOISE = 8


@dataclass
class _OfOneColour(Container[Cell]):
    """A view of some cells that shows only those of one colour."""

    cells: Container[Cell]
    tables: BoxTables
    colours: Sequence[str]
    colour: str

    def __contains__(self, cell: Cell) -> bool:  # type: ignore[override]
        return cell in self.cells and self.colours[self.tables.id_of[cell]] == self.colour


class Carver:
    """Fills a draft with pieces. `on_work` is called often, so that a long attempt can be cancelled."""

    def __init__(self, draft: Draft, plan: CarvingPlan, stream: Stream, on_work: Callable[[], None]) -> None:
        self.draft = draft
        self.tables = draft.tables
        self.plan = plan
        self.stream = stream
        self.on_work = on_work
        self.empty_cells = draft.room - plan.cells
        reserve = draft.room // 10 if plan.unique else 0
        self.gaps = GAP_SHARE * max(0, self.empty_cells - reserve) // 100
        self.usable = draft.open_cells
        self.scale = 100  # of the pieces of this round, in percent of their usual size
        self.chain_is_broken = False  # if so, a board that must be unique can only be a near miss

    def carve(self) -> None:
        """Carves the board.

        If it misses its depth narrowly, only its last rounds are carved again, which costs far less.
        """
        draft = self.draft
        plan = self.plan
        self._carve_the_rest()
        pieces_to_redo = 0 if plan.unique else len(draft.pieces)
        for retry in range(RETRIES):
            depth = len(draft.rounds)
            miss = plan.window.distance(depth)
            if not 0 < miss <= 2 + plan.depth // 4 or pieces_to_redo <= 0:
                return
            kept = min(depth, plan.depth) - self.stream.between(miss, 2 * miss + 1 + retry // 2)
            while len(draft.rounds) > max(kept, 0):
                draft.undo()
                pieces_to_redo -= 1
            pace = self.plan.pace * 3 // 2 if depth > plan.window.high else self.plan.pace * 2 // 3
            self.plan = plan._replace(pace=max(SLOWEST, min(pace, PACES[-1])))
            self._carve_the_rest()

    def _carve_the_rest(self) -> None:
        """Adds rounds until the board is full enough, and backs out of dead ends while its budget of retreats lasts."""
        draft = self.draft
        plan = self.plan
        retreats = 40 + min(plan.cells, 800)
        furthest = 0
        failures = 0
        while self._cells_left():
            depth = len(draft.rounds)
            enough = draft.filled >= plan.enough_cells
            if enough and depth >= min(plan.depth + 2, plan.window.high):
                return
            if self._next_round():
                continue
            if enough and depth >= plan.window.low:
                return
            if retreats > 0 and (plan.unique or self._short_of_pieces()):
                # The longer a dead end holds out, the further back its cause must lie.
                failures = 0 if draft.filled > furthest else failures + 1
                furthest = max(furthest, draft.filled)
                steps = self.stream.between(1, 2 + failures)
                retreats -= steps
                for _ in range(min(steps, len(draft.pieces))):
                    draft.undo()
            else:
                self._start_another_chain()

    def _start_another_chain(self) -> None:
        """Goes on where no piece fits behind the last round. Some cell always has a way out."""
        self.usable = self.draft.open_cells
        self.chain_is_broken = self.plan.unique
        width = self._width()
        if self.plan.unique:
            width = max(width, self._cells_left() // 16)
        self._add_pieces(self.tables.exits, NEVER - 1, len(self.draft.pieces) + width, insist=True)

    def _cells_left(self) -> int:
        return max(0, min(self.plan.cells - self.draft.filled, self.draft.room))

    def _short_of_pieces(self) -> bool:
        return 100 * self._cells_left() < 2 * self.plan.piece_size * (self.plan.window.low - len(self.draft.rounds))

    def _rounded(self, hundredths: int) -> int:
        """Rounds hundredths up or down at random, so that the mean is kept."""
        return (hundredths + self.stream.below(100)) // 100

    def _width(self) -> int:
        """Chooses the number of pieces for the next round. Where that cannot vary, it sets their `scale` instead."""
        plan = self.plan
        rounds_left = max(1, plan.depth - len(self.draft.rounds))
        width = 100 * plan.pace * self._cells_left() // (self._piece_size() * rounds_left)
        if plan.unique and plan.depth + plan.depth // 8 < plan.window.high:  # a few more rounds will do no harm
            width = min(width, plan.pace)
        self.scale = width if plan.unique else min(width, max(100, plan.pace))
        if not self.draft.rounds and plan.pace <= 100:  # the first look at a board should find few free pieces
            width = max(width // 2, min(width, 200))
        return 1 if plan.unique else max(1, self._rounded(width))

    def _piece_size(self) -> int:
        """Returns the mean size to expect, in hundredths of a cell.

        On a crowded board pieces are smaller than planned.
        """
        recent = self.draft.pieces[-RECENT:]
        if self.plan.unique or self.scale < 100 or len(recent) < RECENT:
            return self.plan.piece_size
        return min(self.plan.piece_size, 100 * sum(len(piece.cell_ids) for piece in recent) // RECENT)

    def _next_round(self) -> bool:
        """Adds a round behind the last one. Returns False if no piece fits there."""
        draft = self.draft
        tables = self.tables
        plan = self.plan
        round = len(draft.rounds) + 1
        before = len(draft.pieces)
        width = self._width()
        outlets = tables.exits
        if plan.band:
            self.usable = draft.open_band(plan.band)
        if draft.rounds:
            outlets = [
                (cell_id, direction_id)
                for piece in draft.rounds[-1]
                for cell_id in piece.cell_ids
                for direction_id in tables.direction_ids
            ]
        self._add_pieces(outlets, round, before + width, round <= plan.depth or draft.filled < plan.enough_cells)
        if len(draft.rounds) < round:
            return False
        # A chain that branches too slowly would overrun its depth; pieces that leave earlier make up for it.
        wanted = before + (width if plan.pace > 100 or round >= plan.depth else width // 2)
        while len(draft.pieces) < wanted and self._cells_to_spare() and self._add_at_exits(round, wanted):
            pass
        return True

    def _add_at_exits(self, round: int, total: int) -> bool:
        exits = self.tables.exits
        enough = EXITS_PER_PIECE * (total - len(self.draft.pieces) + 8)
        if 2 * enough < len(exits) and self._add_pieces(self.stream.sample(exits, enough), round, total):
            return True
        return self._add_pieces(exits, round, total)

    def _cells_to_spare(self) -> int:
        """Counts the cells that are left beyond the smallest pieces for the rounds still to come."""
        rounds_left = 0 if self.chain_is_broken else max(0, self.plan.depth - len(self.draft.rounds))
        return max(0, self._cells_left() - rounds_left * (100 + self.plan.snake_share) // 100)

    def _snake_is_due(self) -> bool:
        return 100 * self.draft.in_snakes < self.plan.snake_share * (self.draft.filled + 1)

    def _has_snakes_enough(self) -> bool:
        """Whether a block may stand in for a snake; a tenth of the share is allowed to."""
        return 110 * self.draft.in_snakes >= self.plan.snake_share * self.draft.filled

    def _gaps_due(self) -> int:
        """Counts the cells to leave empty now, so that gaps are spread evenly."""
        plan = self.plan
        draft = self.draft
        due = self.gaps * (100 * draft.filled + plan.piece_size) // (100 * plan.cells)
        return max(0, min(due - draft.emptied, draft.room - self._cells_left()))

    def _add_pieces(self, outlets: Iterable[Outlet], round: int, total: int, insist: bool = False) -> bool:
        """Adds pieces that leave by `round` until the draft has `total`; one at least, if `insist` and any can be."""
        draft = self.draft
        before = len(self.draft.pieces)
        for _, head, direction_id in sorted(self._openings(outlets, round)):
            forced = insist and len(draft.pieces) == before
            if not forced and (len(draft.pieces) >= total or not self._cells_to_spare()):
                break
            if draft.open[head]:
                self._add_piece(head, direction_id, round, forced)
        return len(draft.pieces) > before

    def _openings(self, outlets: Iterable[Outlet], round: int) -> Iterator[tuple[int, int, int]]:
        """Yields the places for a head, each as its penalty, its cell and its direction."""
        draft = self.draft
        tables = self.tables
        gaps_due = self._gaps_due()
        snake = self._snake_is_due()
        affordable = self._affordable()
        wanted_round = min(round, len(draft.rounds) + 1)
        usual_count = len(draft.pieces) // len(tables.direction_ids)
        needs_neck = snake and not (self.plan.unique and self._has_snakes_enough())
        for head, direction_id in self._heads(outlets, snake):
            self.on_work()
            leaves, emptied = draft.ahead(head, direction_id)
            if leaves > round or emptied > affordable or tables.cells[head] not in self.usable:
                continue
            penalty = (
                PER_ROUND_EARLY * (wanted_round - leaves)
                + PER_CELL_OVERSPENT * max(0, emptied - gaps_due)
                + PER_PARALLEL_NEIGHBOUR * draft.parallel_neighbours(head, direction_id)
                + PER_OPEN_NEIGHBOUR * draft.open_neighbours(head)
                + self.stream.below(NOISE)
            )
            if self.plan.unique:
                penalty += PER_OPEN_SIDE * draft.open_sides(head)
            if draft.direction_counts[direction_id] > usual_count:
                penalty += FOR_A_COMMON_DIRECTION
            if needs_neck and not self._has_neck(head, direction_id):
                penalty += FOR_NO_NECK
            yield penalty, head, direction_id

    def _heads(self, outlets: Iterable[Outlet], snake: bool) -> Iterable[Outlet]:
        """Finds the first open cell at or behind each outlet, and for a snake also the first two in a row."""
        is_open = self.draft.open
        tables = self.tables
        runs = (b"\1", b"\1\1") if snake else (b"\1",)
        heads: dict[Outlet, None] = {}  # a set that keeps its order
        for cell_id, direction_id in outlets:
            line = is_open[cell_id : cell_id + 1] + is_open[tables.rays[direction_id ^ 1][cell_id]]
            for run in runs:
                if (behind := line.find(run)) >= 0:
                    heads[cell_id - behind * tables.strides[direction_id], direction_id] = None
        return heads

    def _affordable(self) -> int:
        """Returns the most cells that can still be left empty."""
        return self.draft.room - max(1, self.plan.enough_cells - self.draft.filled)

    def _has_neck(self, head: int, direction_id: int) -> bool:
        """Whether the cell behind the head is usable, as a snake needs."""
        tables = self.tables
        if not tables.room[direction_id ^ 1][head]:
            return False
        return tables.cells[head - tables.strides[direction_id]] in self._usable_from(head)

    def _usable_from(self, head: int) -> Container[Cell]:
        """Returns the cells that a piece with this head may cover."""
        colours = self.plan.colours
        return _OfOneColour(self.usable, self.tables, colours, colours[head]) if colours else self.usable

    def _add_piece(self, head: int, direction_id: int, round: int, forced: bool) -> None:
        """Adds a snake or a block with its head at or behind this cell, if a good one fits.

        A `forced` one need not be good.
        """
        draft = self.draft
        plan = self.plan
        leaves, emptied = draft.ahead(head, direction_id)
        gaps_due = self._gaps_due()
        keeps_tidy = not forced and plan.pace < HURRIED
        allowance = gaps_due if keeps_tidy else self._affordable()
        if leaves > round or emptied > allowance:
            return
        if keeps_tidy and (draft.parallel_neighbours(head, direction_id) > 1 or draft.is_tunnel(head)):
            return
        snake = self._snake_is_due()
        head = self._set_back(head, direction_id, round, gaps_due - emptied, snake)
        if snake and self._snake_fits(head, direction_id):
            cell_ids = self._snake(head, direction_id)
        elif snake and not forced and (self.empty_cells or not self._has_snakes_enough()):
            return
        else:
            cell_ids = self._block(head, direction_id, round, snake)
            snake = False
        draft.add(cell_ids, direction_id, snake)
        if round < NEVER - 1 and (plan.unique or self.scale < 100) and self._is_dead_end(cell_ids, head, direction_id):
            draft.undo()

    def _snake_fits(self, head: int, direction_id: int) -> bool:
        """Whether a snake with this head has a neck, and the plan has two cells left for it."""
        draft = self.draft
        _, emptied = draft.ahead(head, direction_id)
        room = min(self.plan.most_cells - draft.filled, draft.room - emptied)
        return room > 1 and self._has_neck(head, direction_id)

    def _is_dead_end(self, cell_ids: list[int], head: int, direction_id: int) -> bool:
        """Whether a chain of single pieces that went on from here could never turn off this line."""
        draft = self.draft
        tables = self.tables
        if draft.filled >= self.plan.enough_cells:
            return False
        line = [cell_id for cell_id in tables.cell_ids[tables.rays[direction_id ^ 1][head]] if draft.open[cell_id]]
        looks = (
            draft.ahead(cell_id, side)
            for cell_id in cell_ids + line
            for side in tables.direction_ids
            if side >> 1 != direction_id >> 1
        )
        allowance = min(self._affordable(), self._gaps_due() + self.empty_cells // 8)
        return not any(leaves < NEVER and emptied <= allowance for leaves, emptied in looks)

    def _set_back(self, head: int, direction_id: int, round: int, gaps: int, snake: bool) -> int:
        """Chooses a cell for the head, up to `gaps` open cells behind `head`."""
        if gaps <= 0:
            return head
        draft = self.draft
        cell_ids = [head]
        for cell_id in self.tables.cell_ids[self.tables.rays[direction_id ^ 1][head]]:
            if gaps == 0 or draft.round_at[cell_id] >= round:
                break
            gaps -= draft.open[cell_id]
            if draft.open[cell_id] and (not snake or self._has_neck(cell_id, direction_id)):
                cell_ids.append(cell_id)
        return self.stream.choice(cell_ids)

    def _length(self, usual: int, shortest: int, longest: int) -> int:
        spare = self._cells_to_spare()
        if len(self.draft.rounds) < self.plan.depth:
            spare += 1  # the cell that was set aside for this round
        return max(shortest, min(self._rounded(usual * self.scale), longest, spare, self._cells_left()))

    def _snake(self, head: int, direction_id: int) -> list[int]:
        draft = self.draft
        tables = self.tables
        plan = self.plan
        longest = plan.longest_snake
        if not plan.unique or plan.pace <= 100:
            longest = min(longest, plan.snake_share * plan.cells // 100 + 1 - draft.in_snakes)
        longest = min(longest, draft.room - draft.ahead(head, direction_id)[1])
        length = self._length(self.stream.choice(plan.snake_lengths), 2, longest)
        free = self._usable_from(head)
        body = grow_snake(free, tables.cells[head], DIRECTIONS[direction_id], length, plan.bendiness, self.stream)
        return [tables.id_of[cell] for cell in body]

    def _block(self, head: int, direction_id: int, round: int, replaces_snake: bool) -> list[int]:
        """Returns a bar that runs back from `head`, or across its direction where the wider path is clear."""
        draft = self.draft
        tables = self.tables
        plan = self.plan
        length = (
            1 if replaces_snake else self._length(self.stream.choice(plan.block_lengths), 1, plan.block_lengths[-1])
        )
        length = min(length, draft.room - draft.ahead(head, direction_id)[1])
        best = [head]
        if length == 1:
            return best
        across = self.stream.shuffled(side for side in tables.direction_ids if side >> 1 != direction_id >> 1)
        allowance = max(0, min(self._gaps_due(), draft.room - length) - draft.ahead(head, direction_id)[1])
        keeps_tidy = plan.pace < HURRIED and not plan.unique
        usable = self._usable_from(head)
        for side in [direction_id ^ 1, *across] if plan.pace >= HURRIED else [*across, direction_id ^ 1]:
            bar = [head]
            emptied = 0
            for cell_id in tables.cell_ids[tables.rays[side][head]][: length - 1]:
                leaves, more = draft.ahead(cell_id, direction_id) if side in across else (0, 0)
                emptied += more
                if tables.cells[cell_id] not in usable or leaves > round or emptied > allowance:
                    break
                if keeps_tidy and draft.parallel_neighbours(cell_id, direction_id):
                    break
                bar.append(cell_id)
            best = max(best, bar, key=len)
            if len(best) == length:
                break
        return sorted(best)
