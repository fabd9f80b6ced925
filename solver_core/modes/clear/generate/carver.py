"""Carves one board to a plan, round by round: each round's pieces are put behind those of the round before."""

from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from dataclasses import dataclass

from ....interface.cells import Cell
from ....stream import Stream
from ..geometry import DIRECTIONS, BoxTables
from ..snake_growth import grow_snake
from .draft import NEVER, Draft
from .plan import HURRIED, PACES, CarvingPlan

Sight = tuple[int, int]  # a spot and a way: the open cells at or behind the spot could leave through it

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
FOR_A_COMMON_WAY = 8
FOR_NO_NECK = 150
NOISE = 8


@dataclass
class _OfOneColour(Container[Cell]):
    cells: Container[Cell]
    space: BoxTables
    colours: Sequence[str]
    colour: str

    def __contains__(self, cell: Cell) -> bool:  # type: ignore[override]
        return cell in self.cells and self.colours[self.space.spot_of[cell]] == self.colour


class Carver:
    def __init__(self, draft: Draft, plan: CarvingPlan, stream: Stream, on_work: Callable[[], None]) -> None:
        self.draft = draft
        self.space = draft.space
        self.plan = plan
        self.stream = stream
        self.on_work = on_work
        self.empty_cells = draft.room - plan.cells
        self.gaps = GAP_SHARE * max(0, self.empty_cells - plan.unique * draft.room // 10) // 100
        self.usable = draft.open_cells
        self.scale = 100  # of the pieces of this round, in percent of their usual size
        self.lost = False  # a single chain has broken, so the board can only be a near miss

    def carve(self) -> None:
        """A board that misses its depth narrowly has only its last rounds carved again, which costs far less."""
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
        draft = self.draft
        plan = self.plan
        retreats = 40 + min(plan.cells, 800)
        furthest = failures = 0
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
            else:  # the chain is broken; some cell always has a way out, so start another
                self.usable = draft.open_cells
                self.lost = plan.unique
                width = max(self._width(), plan.unique * self._cells_left() // 16)
                self._add_pieces(self.space.exits, NEVER - 1, len(draft.pieces) + width, insist=True)

    def _cells_left(self) -> int:
        return max(0, min(self.plan.cells - self.draft.filled, self.draft.room))

    def _short_of_pieces(self) -> bool:
        return 100 * self._cells_left() < 2 * self.plan.piece_size * (self.plan.window.low - len(self.draft.rounds))

    def _rounded(self, hundredths: int) -> int:
        return (hundredths + self.stream.below(100)) // 100

    def _width(self) -> int:
        """The number of pieces for the next round. Where that cannot vary, their size does instead."""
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
        """The mean to expect, in hundredths of a cell. On a crowded board pieces come out smaller than planned."""
        recent = self.draft.pieces[-RECENT:]
        if self.plan.unique or self.scale < 100 or len(recent) < RECENT:
            return self.plan.piece_size
        return min(self.plan.piece_size, 100 * sum(len(piece.spots) for piece in recent) // RECENT)

    def _next_round(self) -> bool:
        draft = self.draft
        space = self.space
        plan = self.plan
        round = len(draft.rounds) + 1
        before = len(draft.pieces)
        width = self._width()
        sights = space.exits
        if plan.band:
            self.usable = draft.open_band(plan.band)
        if draft.rounds:
            sights = [(spot, way) for piece in draft.rounds[-1] for spot in piece.spots for way in space.ways]
        self._add_pieces(sights, round, before + width, round <= plan.depth or draft.filled < plan.enough_cells)
        if len(draft.rounds) < round:
            return False
        # A chain that branches too slowly would overrun its depth; pieces that leave earlier make up for it.
        wanted = before + (width if plan.pace > 100 or round >= plan.depth else width // 2)
        while len(draft.pieces) < wanted and self._cells_to_spare() and self._add_at_exits(round, wanted):
            pass
        return True

    def _add_at_exits(self, round: int, total: int) -> bool:
        exits = self.space.exits
        enough = EXITS_PER_PIECE * (total - len(self.draft.pieces) + 8)
        if 2 * enough < len(exits) and self._add_pieces(self.stream.sample(exits, enough), round, total):
            return True
        return self._add_pieces(exits, round, total)

    def _cells_to_spare(self) -> int:
        """What is left beyond the smallest pieces for the rounds still to come."""
        rounds_left = 0 if self.lost else max(0, self.plan.depth - len(self.draft.rounds))
        return max(0, self._cells_left() - rounds_left * (100 + self.plan.snake_share) // 100)

    def _snake_is_due(self) -> bool:
        return 100 * self.draft.in_snakes < self.plan.snake_share * (self.draft.filled + 1)

    def _has_snakes_enough(self) -> bool:
        """Whether a block may stand in for a snake; a tenth of the share is allowed to."""
        return 110 * self.draft.in_snakes >= self.plan.snake_share * self.draft.filled

    def _gaps_due(self) -> int:
        """The cells to leave empty now, so that gaps are spread evenly."""
        plan = self.plan
        draft = self.draft
        due = self.gaps * (100 * draft.filled + plan.piece_size) // (100 * plan.cells)
        return max(0, min(due - draft.emptied, draft.room - self._cells_left()))

    def _add_pieces(self, sights: Iterable[Sight], round: int, total: int, insist: bool = False) -> bool:
        """Adds pieces that leave by `round` until the draft has `total`; one at least, if `insist` and any can be."""
        draft = self.draft
        before = len(self.draft.pieces)
        for _, head, way in sorted(self._openings(sights, round)):
            forced = insist and len(draft.pieces) == before
            if not forced and (len(draft.pieces) >= total or not self._cells_to_spare()):
                break
            if draft.open[head]:
                self._add_piece(head, way, round, forced)
        return len(draft.pieces) > before

    def _openings(self, sights: Iterable[Sight], round: int) -> Iterator[tuple[int, int, int]]:
        """The places for a head, each after its penalty."""
        draft = self.draft
        space = self.space
        gaps_due = self._gaps_due()
        snake = self._snake_is_due()
        affordable = self._affordable()
        wanted_round = min(round, len(draft.rounds) + 1)
        usual_count = len(draft.pieces) // len(space.ways)
        needs_neck = snake and not (self.plan.unique and self._has_snakes_enough())
        heads: dict[Sight, None] = {}
        for spot, way in sights:
            line = draft.open[spot : spot + 1] + draft.open[space.rays[way ^ 1][spot]]
            for run in (b"\1", b"\1\1")[: 1 + snake]:
                if (behind := line.find(run)) >= 0:
                    heads[spot - behind * space.strides[way], way] = None
        for head, way in heads:
            self.on_work()
            leaves, emptied = draft.ahead(head, way)
            if leaves > round or emptied > affordable or space.cells[head] not in self.usable:
                continue
            penalty = (
                PER_ROUND_EARLY * (wanted_round - leaves)
                + PER_CELL_OVERSPENT * max(0, emptied - gaps_due)
                + PER_PARALLEL_NEIGHBOUR * draft.parallel_neighbours(head, way)
                + PER_OPEN_NEIGHBOUR * draft.open_neighbours(head)
                + (PER_OPEN_SIDE * draft.open_sides(head) if self.plan.unique else 0)
                + FOR_A_COMMON_WAY * (draft.way_counts[way] > usual_count)
                + FOR_NO_NECK * (needs_neck and not self._has_neck(head, way))
                + self.stream.below(NOISE)
            )
            yield penalty, head, way

    def _affordable(self) -> int:
        """The most cells that can still be left empty."""
        return self.draft.room - max(1, self.plan.enough_cells - self.draft.filled)

    def _has_neck(self, head: int, way: int) -> bool:
        space = self.space
        return space.room[way ^ 1][head] > 0 and space.cells[head - space.strides[way]] in self._usable_from(head)

    def _usable_from(self, head: int) -> Container[Cell]:
        """The cells that a piece with this head may cover."""
        colours = self.plan.colours
        return _OfOneColour(self.usable, self.space, colours, colours[head]) if colours else self.usable

    def _add_piece(self, head: int, way: int, round: int, forced: bool) -> None:
        draft = self.draft
        plan = self.plan
        leaves, emptied = draft.ahead(head, way)
        snake = self._snake_is_due()
        gaps_due = self._gaps_due()
        choosy = not forced and plan.pace < HURRIED
        if leaves > round or emptied > (gaps_due if choosy else self._affordable()):
            return
        if choosy and (draft.parallel_neighbours(head, way) > 1 or draft.is_tunnel(head)):
            return
        head = self._set_back(head, way, round, gaps_due - emptied, snake)
        emptied = draft.ahead(head, way)[1]
        if snake and self._has_neck(head, way) and min(plan.most_cells - draft.filled, draft.room - emptied) > 1:
            spots = self._snake(head, way)
        elif snake and not forced and (self.empty_cells or not self._has_snakes_enough()):
            return
        else:
            spots = self._block(head, way, round, snake)
            snake = False
        draft.add(spots, way, snake)
        if round < NEVER - 1 and (plan.unique or self.scale < 100) and self._is_blind_alley(spots, head, way):
            draft.undo()

    def _is_blind_alley(self, spots: list[int], head: int, way: int) -> bool:
        """Whether a chain of single pieces that went on from here could never turn off this line."""
        draft = self.draft
        space = self.space
        if draft.filled >= self.plan.enough_cells:
            return False
        line = [spot for spot in space.spots[space.rays[way ^ 1][head]] if draft.open[spot]]
        looks = (draft.ahead(spot, side) for spot in spots + line for side in space.ways if side >> 1 != way >> 1)
        allowance = min(self._affordable(), self._gaps_due() + self.empty_cells // 8)
        return not any(leaves < NEVER and emptied <= allowance for leaves, emptied in looks)

    def _set_back(self, head: int, way: int, round: int, gaps: int, snake: bool) -> int:
        """A spot up to `gaps` open cells behind `head`."""
        if gaps <= 0:
            return head
        draft = self.draft
        spots = [head]
        for spot in self.space.spots[self.space.rays[way ^ 1][head]]:
            if gaps == 0 or draft.round_at[spot] >= round:
                break
            gaps -= draft.open[spot]
            if draft.open[spot] and (not snake or self._has_neck(spot, way)):
                spots.append(spot)
        return self.stream.choice(spots)

    def _length(self, usual: int, shortest: int, longest: int) -> int:
        spare = self._cells_to_spare() + (len(self.draft.rounds) < self.plan.depth)
        return max(shortest, min(self._rounded(usual * self.scale), longest, spare, self._cells_left()))

    def _snake(self, head: int, way: int) -> list[int]:
        draft = self.draft
        space = self.space
        plan = self.plan
        longest = plan.longest_snake
        if not plan.unique or plan.pace <= 100:
            longest = min(longest, plan.snake_share * plan.cells // 100 + 1 - draft.in_snakes)
        longest = min(longest, draft.room - draft.ahead(head, way)[1])
        length = self._length(self.stream.choice(plan.snake_lengths), 2, longest)
        free = self._usable_from(head)
        body = grow_snake(free, space.cells[head], DIRECTIONS[way], length, plan.bendiness, self.stream)
        return [space.spot_of[cell] for cell in body]

    def _block(self, head: int, way: int, round: int, stopgap: bool) -> list[int]:
        """A bar that runs back from `head`, or across its way where the wider path is clear."""
        draft = self.draft
        space = self.space
        plan = self.plan
        length = 1 if stopgap else self._length(self.stream.choice(plan.block_lengths), 1, plan.block_lengths[-1])
        length = min(length, draft.room - draft.ahead(head, way)[1])
        best = [head]
        if length == 1:
            return best
        across = self.stream.shuffled(side for side in space.ways if side >> 1 != way >> 1)
        allowance = max(0, min(self._gaps_due(), draft.room - length) - draft.ahead(head, way)[1])
        choosy = plan.pace < HURRIED and not plan.unique
        usable = self._usable_from(head)
        for side in [way ^ 1, *across] if plan.pace >= HURRIED else [*across, way ^ 1]:
            bar = [head]
            emptied = 0
            for spot in space.spots[space.rays[side][head]][: length - 1]:
                leaves, more = draft.ahead(spot, way) if side in across else (0, 0)
                emptied += more
                if space.cells[spot] not in usable or leaves > round or emptied > allowance:
                    break
                if choosy and draft.parallel_neighbours(spot, way):
                    break
                bar.append(spot)
            best = max(best, bar, key=len)
            if len(best) == length:
                break
        return sorted(best)
