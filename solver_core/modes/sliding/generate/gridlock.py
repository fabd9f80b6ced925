"""What is particular to making a Gridlock board.

Layouts have cars of two and three cells. Single squares are added on small, narrow or crowded trays, and cars of four
when few pieces must fill a large one. A new car usually takes an empty lane if there is one, because hard boards have
cars in nearly every lane. A small tray is tightened, and on a large one mostly idle cars are replaced: see
`solved_layout.py`. With `pieces` on auto the idle cars are then taken out, except on a small board of two stars, where
they are decoys as on published beginner cards.
"""

from collections import deque
from collections.abc import Iterator

from ....interface.generator import Conflict
from ....interface.rules import Limits
from ....interface.verdict import stars_for
from ....stream import Stream
from ..board import STEPS, Exit, Piece, SlidingBoard, axis_of
from ..forms import SINGLE, PieceForm
from ..settings import GridlockSettings
from .generator import SlidingGenerator
from .idle_cars import trimmed
from .policy import POLICY, Variation
from .random_trays import RandomTrays, cell_mask
from .solved_layout import SolvedLayout

# The highest pars on 6x6 by the number of obstacles, from Michael Fogleman's complete search.
RECORDS_6X6 = (51, 60, 60)


class RandomGridlockTrays(RandomTrays[GridlockSettings]):
    def __init__(self, settings: GridlockSettings, stream: Stream) -> None:
        super().__init__(settings, stream)
        self._rows = [cell_mask(self.width, 0, y, self.width, 1) for y in range(self.height)]
        self._columns = [cell_mask(self.width, x, 0, 1, self.height) for x in range(self.width)]
        self._recent: deque[SolvedLayout] = deque(maxlen=2 * POLICY.parents)
        self._is_choosy = not settings.pieces  # a number of pieces that was asked for may need every place
        sides = [side for side, lanes in settings.lanes.items() if lanes and settings.exit_side in (side, "any")]
        self.side = stream.choice(sides)
        lanes = settings.lanes[self.side]
        last = (self.height if axis_of(self.side) == "x" else self.width) - 1
        long = {lane: length for lane, length in lanes.items() if length >= min(5, max(lanes.values()))}
        inner = [(lane, length) for lane, length in long.items() if 0 < lane < last]
        self._lanes = inner if inner and last > 3 else list(long.items())  # by a wall, cars cross from one side only

    @property
    def _is_large(self) -> bool:
        return self.width * self.height > POLICY.listable_cells

    def _variation(self) -> Variation:
        return POLICY.large_gridlock if self._is_large else POLICY.gridlock

    def _bare(self, sure: bool) -> SlidingBoard:
        w, h = (2, 1) if axis_of(self.side) == "x" else (1, 2)
        lane, length = self.stream.choice(self._lanes)
        way_out = Exit(self.side, lane)
        away = 1 if sure or self.settings.obstacles > self.cells // 2 else self.stream.between(1, length - 2)
        x, y = way_out.target(self.width, self.height, w, h)
        dx, dy = STEPS[self.side]
        hero = Piece(x - dx * away, y - dy * away, w, h, hero=True)
        return SlidingBoard(self.width, self.height, (hero,), (), (), (x, y), way_out, self.settings.grid.shape)

    def _spare(self) -> int:
        floor = self.settings.floor
        return max(1, self.stream.between(min(floor // 7, 5), min(floor // 3, self.variation.most_spare)))

    def _most_spare(self, emptied: SlidingBoard) -> int:
        """Leaves so few cells empty that a change adds a car, because taking one out never raises par."""
        return min(self.variation.most_spare, self._empty(emptied).bit_count() - 2)

    def _solved(self, tray: SlidingBoard) -> SolvedLayout:
        """Returns a layout with its solution, which is remembered while the climb may still breed from it."""
        for solved in self._recent:
            if solved.tray is tray:
                return solved
        self._recent.appendleft(SolvedLayout(tray, self.pinned))
        return self._recent[0]

    def tightened(self, tray: SlidingBoard) -> Iterator[SlidingBoard]:
        if self._is_large:
            return iter(())  # it is crowded already, and nearly every such change would jam it
        return self._solved(tray).tightened(dict.fromkeys(self._bag), self._empty(tray), not self.settings.pieces)

    def _to_replace(self, tray: SlidingBoard, pieces: list[Piece]) -> int:
        if self._is_large and self.stream.chance(POLICY.idle_car_percent):
            corners = self._solved(tray).idle
            if idle := [at for at, car in enumerate(pieces) if (car.x, car.y) in corners]:
                return self.stream.choice(idle)
        return super()._to_replace(tray, pieces)

    def _place(self, pieces: list[Piece], form: PieceForm, usable: int, may_pair: bool = False) -> int:
        """Adds a car: usually in an empty lane, and otherwise in one where it leaves room to move."""
        if form.w == form.h:
            return super()._place(pieces, form, usable)
        is_wide = form.w > form.h
        taken: dict[int, int] = {}  # the cells under cars, by the mask of their lane
        for piece in pieces:
            if piece.w > piece.h if is_wide else piece.h > piece.w:
                lane = self._lane_of(piece)
                taken[lane] = taken.get(lane, 0) + piece.w * piece.h
        if self.stream.chance(POLICY.own_lane_percent):
            placed = super()._place(pieces, form, usable & ~sum(taken))
            if placed:
                return placed
        if self._is_choosy:
            room = (self.width if is_wide else self.height) - form.w * form.h
            hero_lane = self._lane_of(pieces[0])
            usable &= ~sum(lane for lane, cells in taken.items() if cells >= room or lane == hero_lane)
        return super()._place(pieces, form, usable)

    def _lane_of(self, car: Piece) -> int:
        return self._rows[car.y] if car.w > car.h else self._columns[car.x]

    def _forms(self) -> list[PieceForm]:
        floor = self.settings.floor
        pieces = self.settings.pieces
        trucks = max(1, min(3, (self.width + self.height) // 2 - 4))  # they tie a large tray together
        cars = [(2, 1), (1, 2)] * 3 + [(3, 1), (1, 3)] * trucks
        if self.cells > 36 and 0 < 4 * pieces < floor:
            cars += [(4, 1), (1, 4)] * trucks
        forms = [PieceForm(w, h) for w, h in cars if w < self.width and h < self.height]
        is_hard = self.settings.window.low > floor // 3 or self.settings.stars > 3
        is_narrow = min(self.width, self.height) <= (4 if is_hard else 3)
        is_small_shape = bool(self.settings.shape) and floor < (32 if is_hard else 26)
        if floor <= 16 or is_narrow or is_small_shape or 2 * pieces > floor * 7 // 8:
            forms += [SINGLE] * 2  # cars alone give too few puzzles here, or do not fit
        return forms


class GridlockGenerator(SlidingGenerator[GridlockSettings]):
    layouts = RandomGridlockTrays

    def conflicts(self) -> Iterator[Conflict]:
        side = self.settings.exit_side
        open_sides = [side for side, lanes in self.settings.lanes.items() if lanes]
        lane = "the exit needs three cells in a line that end at the edge of the box"
        if not open_sides:
            yield Conflict(f"the shape leaves the hero no way out: {lane}; widen the shape", {"shape": ""})
        if side not in (*open_sides, "any"):
            message = f"the shape leaves the hero no way out on the side {side}: {lane}; try {open_sides[0]}"
            yield Conflict(message, {"exit_side": open_sides[0]})
        yield from super().conflicts()

    def usual_pars(self) -> tuple[int, int]:
        low = min(max(3, 2 * self.settings.floor // 9), 10)
        return low, (3 * low + 1) // 2

    def first_budget(self, par: int) -> int:
        return min(3000 + 6 * par * par, 12_000 if self.settings.floor > POLICY.listable_cells else 8000)

    def highest_par(self, pieces: int) -> tuple[int, str]:
        return (1, "the hero alone leaves in one move") if pieces == 1 else super().highest_par(pieces)

    def record_par(self) -> int:
        settings = self.settings
        is_known = (settings.width, settings.height) == (6, 6) and not settings.shape and not settings.checkpoints
        is_known &= settings.pieces < 15  # more bring in single squares
        return RECORDS_6X6[settings.obstacles] if is_known and settings.obstacles < len(RECORDS_6X6) else 0

    def attempts(self) -> int:
        is_rare = self.settings.floor > 30 and self.starred_window().low in POLICY.rare_gridlock_pars
        return super().attempts() * (POLICY.rare_gridlock_attempts if is_rare else 1)

    def finished(self, tray: SlidingBoard, par: int, limits: Limits) -> SlidingBoard:
        """Takes out idle cars, except on a small board of two stars, where only they hide the short solution."""
        keeps_decoys = stars_for(par, self.rules.star_bands) == 2 and self.settings.floor <= POLICY.card_cells
        if self.settings.pieces or keeps_decoys:
            return tray
        return trimmed(tray, self.settings.unique, limits.pulse, self.pinned)
