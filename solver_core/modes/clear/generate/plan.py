"""What one attempt aims for, and how the aim is corrected after a miss. Ratios are whole percents."""

from collections.abc import Sequence
from math import isqrt
from typing import NamedTuple

from ....interface.settings import NO_LIMIT, Window
from ....stream import Stream
from .requirements import Requirements, ceil_div

BLOCK_LENGTHS = {1: (1,), 2: (1, 2), 3: (1, 1, 2, 2, 3)}  # drawn from, by max_length
SHORT_BLOCKS = {1: (1,), 2: (1, 1, 1, 2), 3: (1, 1, 1, 1, 1, 2, 2, 3)}
LONG_BLOCKS = {1: (1,), 2: (1, 2, 2, 2), 3: (2, 3, 3)}
PACES = (55, 70, 85, 100, 115, 135, 170, 250, 500, 1200, 5000)
# A single chain through a solid board must not leave a cell behind. Keeping to a band shows such a slip while it
# is still cheap to undo; the narrower the band, the surer and the plainer the board.
BANDS = (0, 0, 6, 4, 3, 2, 2, 1)
LARGE_LATTICE = 500  # cells, beyond which wide bands fail, and slowly
HURRIED = 170  # the pace from which a pleasing layout gives way to covering ground
MANY_PIECES = 500
EVEN_PACE_INDEX = PACES.index(100)
EASIEST = -100
HARDEST = 100  # the ends of the hardness, which is 0 where no stars are asked for
ATTEMPTS_BY_COLOUR = 4  # after these a piece may lie across colours, which a speckled picture needs


class CarvingPlan(NamedTuple):
    """What one attempt aims for."""

    depth: int
    window: Window  # the depths that will do
    unique: bool
    band: int  # if not 0, pieces keep within that many rows of the first unfinished one
    cells: int  # to fill
    enough_cells: int
    most_cells: int
    pace: int  # of the early rounds, against an even spread of the cells over all rounds
    block_lengths: tuple[int, ...]
    snake_lengths: range
    longest_snake: int
    snake_share: int
    bendiness: float
    piece_size: int  # the mean, in hundredths of a cell
    colours: Sequence[str]  # of each cell, if every piece must keep to one; else empty


class Planner:
    """Plans the attempts at one puzzle. A greater `hardness` gives a deeper chain, and more and smaller pieces."""

    def __init__(self, requirements: Requirements, hardness: int = 0, usual_pieces: int = NO_LIMIT) -> None:
        settings = requirements.settings
        self.requirements = requirements
        self.window = settings.window
        self.hardness = hardness
        self.block_lengths = self._choose_block_lengths()
        self.snake_lengths = self._choose_snake_lengths()
        self.snake_share = ceil_div(round(10_000 * settings.snake_ratio), 100)
        snakes = 10_000 * self.snake_share * len(self.snake_lengths) // sum(self.snake_lengths)
        blocks = 10_000 * (100 - self.snake_share) * len(self.block_lengths) // sum(self.block_lengths)
        self.piece_size = 100_000_000 // (snakes + blocks)
        self.bands = BANDS[-2:] if settings.depth > 1 and requirements.free > LARGE_LATTICE else BANDS
        self.cells = self._choose_cells(usual_pieces)
        # An even pace cannot clear a large board in few rounds, and is slow to find that out.
        is_shallow = self.pieces > MANY_PIECES and 3 * self.window.high < 2 * self.usual_depths()[0]
        self.pace_index = PACES.index(HURRIED) if is_shallow else EVEN_PACE_INDEX

    def _choose_block_lengths(self) -> tuple[int, ...]:
        max_length = self.requirements.settings.max_length
        if self.hardness > 80:
            return SHORT_BLOCKS[1]
        if self.hardness > 55:
            return SHORT_BLOCKS[max_length]
        if self.hardness < -30:
            return LONG_BLOCKS[max_length]
        return BLOCK_LENGTHS[max_length]

    def _choose_snake_lengths(self) -> range:
        asked = self.requirements.settings.snake_max_length
        free = self.requirements.free
        side = isqrt(free)
        longest = min(asked or 3 + 2 * isqrt(side) + side // 3, free)
        if self.hardness > 40:
            longest = longest * (110 - self.hardness) // 70
        elif self.hardness < 0 and not asked:
            longest = min(longest * (50 - self.hardness) // 50, free)
        return range(max(2, ceil_div(longest, 2)), max(2, longest) + 1)

    def _choose_cells(self, usual_pieces: int) -> int:
        """Chooses how many cells to fill. An automatic fill follows the hardness and the chain depth."""
        requirements = self.requirements
        cells = requirements.usual_cells
        if not requirements.settings.fill:
            cells = min(cells, usual_pieces * self.piece_size // 100)
            extreme = requirements.free if self.hardness > 0 else cells // 4
            cells += (min(extreme, 2 * cells) - cells) * min(abs(self.hardness), 90) // 90
        if requirements.settings.unique:  # as many pieces as rounds
            cells = min(cells, self.window.high * max(self.piece_size, 75 * requirements.longest_piece) // 100)
        return self._allowed(max(cells, self.window.low * (125 + self.snake_share) // 100))

    @property
    def pieces(self) -> int:
        return ceil_div(100 * self.cells, self.piece_size)

    def _allowed(self, cells: int) -> int:
        return max(self.requirements.fills[0], min(cells, self.requirements.fills[-1]))

    def plan(self, attempt: int, stream: Stream) -> CarvingPlan:
        requirements = self.requirements
        settings = self.requirements.settings
        tolerance = requirements.free // 25
        is_solid_chain = settings.unique and requirements.fills[0] == requirements.free
        snake_share = self.snake_share
        if self.pace_index == 0:  # the pace can fall no further, but fewer snakes make more pieces
            snake_share = ceil_div(5 * snake_share, 6)
        return CarvingPlan(
            depth=self._depth(stream),
            window=self.window,
            unique=settings.unique,
            band=self.bands[(attempt - 1) % len(self.bands)] if is_solid_chain else 0,
            cells=self.cells,
            enough_cells=self._allowed(self.cells - min(tolerance, self.cells // 8)),
            most_cells=self._allowed(self.cells + max(1, tolerance)),
            pace=PACES[self.pace_index],
            block_lengths=self.block_lengths,
            snake_lengths=self.snake_lengths,
            longest_snake=requirements.longest_snake,
            snake_share=snake_share,
            bendiness=settings.snake_bendiness,
            piece_size=self.piece_size,
            colours=requirements.colours if attempt <= ATTEMPTS_BY_COLOUR else (),
        )

    def usual_depths(self) -> tuple[int, int]:
        """Returns the lowest and highest chain depth to aim at where the user set none.

        The depth grows with the root of the number of pieces, so that few of them are ever free at once.
        """
        pieces = self.pieces
        if self.requirements.settings.unique:
            usual_low = pieces - pieces // 10
            usual_high = pieces + pieces // 10
        else:
            usual_high = max(min(isqrt(6 * pieces), 3 * pieces // 4), min(self.cells // 2, 4), 1)
            extreme = max(usual_high, pieces // 2) if self.hardness > 0 else min(usual_high, max(3, usual_high // 3))
            usual_high += (extreme - usual_high) * abs(self.hardness) // HARDEST
            usual_low = ceil_div(3 * usual_high, 4)
        return usual_low, usual_high

    def _depth(self, stream: Stream) -> int:
        low, high = (max(self.window.low, min(depth, self.window.high)) for depth in self.usual_depths())
        return stream.between(low, high)

    def correct(self, depth: int) -> None:
        """Changes the pace after a board of this depth; where that has run out, the fill, as far as it is free."""
        if miss := self.window.distance(depth):
            faster = 1 if depth > self.window.high else -1
            steps = 2 if 4 * miss > depth else 1
            pace_index = self.pace_index + faster * steps
            self.pace_index = max(0, min(pace_index, len(PACES) - 1))
            if pace_index != self.pace_index:
                self.cells = self._allowed(self.cells - faster * ceil_div(self.cells, 10))
