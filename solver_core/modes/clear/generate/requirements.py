"""What the settings ask of a board, in cells and pieces."""

from collections.abc import Iterator
from math import prod

from ....interface.generator import Miss
from ..board import ClearBoard
from ..colours import ColourMap
from ..settings import ClearSettings

USUAL_FILL = 0.6
FILL_TOLERANCE = 0.05
SNAKE_TOLERANCE = 0.8


def ceil_div(number: int, divisor: int) -> int:
    return -(-number // divisor)


class Requirements:
    def __init__(self, settings: ClearSettings) -> None:
        self.settings = settings
        self.free = len(settings.grid.cells) - settings.obstacles
        self.usual_cells = max(1, round((settings.fill or USUAL_FILL) * self.free))
        self.fills = [cells for cells in range(1, self.free + 1) if self._meets_fill(cells, self.free)]
        self.longest_snake = (settings.snake_max_length or self.free) if settings.snake_ratio else 0
        self.longest_piece = max(settings.max_length, self.longest_snake)
        self.colours = ColourMap.from_text(settings.colours).stretched(settings.size) if settings.colours else []

    def _meets_fill(self, cells: int, free: int) -> bool:
        fill = self.settings.fill
        return cells == free if fill == 1 else not fill or abs(cells / free - fill) <= FILL_TOLERANCE

    def _meets_snake_ratio(self, snake_cells: int, cells: int) -> bool:
        return snake_cells / cells >= SNAKE_TOLERANCE * self.settings.snake_ratio

    def fewest_pieces(self) -> int:
        return ceil_div(self.fills[0], self.longest_piece)

    def most_pieces(self) -> int:
        """Returns the most pieces that fit: single cells, and just enough snakes of two."""
        cells = self.fills[-1]
        in_snakes = next(count for count in range(cells + 1) if self._meets_snake_ratio(count, cells))
        return cells - ceil_div(in_snakes, 2)

    def lowest_depth(self) -> int:
        """Returns a chain depth that no board of these settings is below."""
        settings = self.settings
        longest = self.longest_piece
        fewest_pieces = self.fewest_pieces()
        if settings.unique:
            return fewest_pieces
        sides = [side for side in settings.size if side > 1]
        # In one round only one piece can leave by each end of each line.
        depth = ceil_div(fewest_pieces, sum(2 * settings.volume // side for side in sides))
        is_solid_box = self.fills[0] == self.free and not settings.grid.shape
        if is_solid_box and not settings.snake_ratio:  # a round takes one block's length off each face
            while prod(max(0, side - 2 * depth * longest) for side in sides) > settings.obstacles:
                depth += 1
        return depth

    def misses(self, board: ClearBoard) -> Iterator[Miss]:
        settings = self.settings
        cells = board.filled_cells
        snakes = board.lengths(snakes=True)
        blocks = board.lengths(snakes=False)
        if board.grid != settings.grid:
            yield Miss("size", "its size or shape is not the one asked for")
        if len(board.obstacles) != settings.obstacles:
            yield Miss("obstacles", f"obstacles is {len(board.obstacles)}, not {settings.obstacles}; ask for fewer")
        if not self._meets_fill(cells, board.free_cells):
            message = f"fill is {cells / board.free_cells:.2f}, not {settings.fill:g}; set it to 0 or change the size"
            yield Miss("fill", message, 1 + 20 * abs(cells - self.usual_cells) // self.free)
        if not self._meets_snake_ratio(sum(snakes), cells):
            share = sum(snakes) / cells
            advice = "lower snake_ratio, fill, obstacles or the chain depth"
            message = f"snakes hold {share:.2f} of the filled cells, not {settings.snake_ratio:g}; {advice}"
            yield Miss("snake_ratio", message, 1 + int(10 * (settings.snake_ratio - share)))
        for name, lengths, most in (
            ("max_length", blocks, settings.max_length),
            ("snake_max_length", snakes, settings.snake_max_length or cells),
        ):
            if max(lengths, default=0) > most:
                yield Miss(name, f"a piece has {max(lengths)} cells, but {name} is {most}; raise it")
