"""What is particular to making a Klotski board.

The climb is on the hero's journey as well as on par. It aims for half of the longest journey that the tray allows,
counted across plus down, up to 5 cells and less at a low par. The aim drops a cell at a time as the search goes on, and
a shorter journey is never a miss. With `pieces` on auto a large tray gets mostly 2x2 blocks and no single squares:
among small blocks, each step of the hero would use up most of the par.

Left to itself, a climb ends at the same few sets of blocks. So each climb draws a style, unless `pieces` or
`bent_pieces` is set or the par is rare. A style is a few blocks that the board must have, at times a long bar or a
second square. Or it is a start that is its own mirror image, with the hero in the middle. A style that makes no headway
is soon exchanged, and a search that takes long goes on without one.
"""

from collections.abc import Iterator

from ....interface.generator import Conflict
from ....interface.rules import Limits
from ....stream import Stream
from ..board import Piece, SlidingBoard
from ..forms import BAR, POST, SINGLE, SQUARE, TALL, WIDE, PieceForm
from ..search.solver import solve_all
from ..settings import KlotskiSettings
from .generator import SlidingGenerator
from .policy import POLICY, Variation
from .random_trays import RandomTrays

# The highest pars on 4x5 by the way of counting, which are those of Gil Dogon's Super Century.
RECORDS_4X5 = {"slides": 150, "paths": 138}


class RandomKlotskiTrays(RandomTrays[KlotskiSettings]):
    def __init__(self, settings: KlotskiSettings, stream: Stream) -> None:
        super().__init__(settings, stream)
        steps = settings.hero_steps[settings.step_cells]
        self._steps = [*steps, *(step[::-1] for step in steps)]
        centre = self.width - settings.hero_width
        self._central_steps = [(here, there) for here, there in self._steps if 2 * here[0] == 2 * there[0] == centre]
        self._is_rare = settings.window.low >= POLICY.rare_klotski_par
        self._is_short = settings.window.low < 26 and settings.stars < 4  # such pars come easier with more room
        self._has_style = not (settings.pieces or settings.bent or self._is_rare)
        is_mirrored = all(settings.grid.holds((self.width - 1 - x, y)) for x, y, _ in settings.grid.cells)
        self._may_mirror = is_mirrored and bool(self._central_steps) and not (settings.obstacles or settings.unique)
        self._extra_spare = 0

    def _variation(self) -> Variation:
        return POLICY.klotski

    def renew(self, styled: bool) -> None:
        """Drops the style of the last climb, and draws a new one if `styled` and the settings leave room for it."""
        self.symmetric = False
        self.keeps_starts = False
        self.required = ()
        self._extra_spare = 0
        self.patience = self.variation.patience
        self.round_size = self.variation.round_size
        if styled and self._has_style:
            self._draw_style()

    def _draw_style(self) -> None:
        stream = self.stream
        if self._is_coarse:
            self.patience = POLICY.coarse_style_patience
        else:
            self.patience = 0  # another style is likelier to help than another round
            self.round_size = POLICY.style_round_size
        self.symmetric = self._may_mirror and stream.chance(POLICY.symmetric_percent)
        self.keeps_starts = self.symmetric
        if not self.symmetric:
            self._draw_blocks()

    def _draw_blocks(self) -> None:
        """Draws the blocks that a style requires, and whether it leaves one more cell empty."""
        stream = self.stream
        unusual = stream.choice(POLICY.unusual_blocks) if self.settings.floor >= 20 else ()
        room = 0 if self._is_coarse else max(0, self.settings.floor - 8 - 3 * len(unusual))
        dominoes = stream.between(room // 6, room // 2)
        wide = stream.between(0, dominoes)
        self.required = (*unusual, *[TALL] * (dominoes - wide), *[WIDE] * wide)
        percent = POLICY.short_spare_percent if self._is_short else POLICY.usual_spare_percent
        if stream.chance(POLICY.unusual_spare_percent if unusual else percent):
            self._extra_spare = 1

    def _bare(self, sure: bool) -> SlidingBoard:
        """Returns a tray with only the hero. Its target is a stand-in until the search chooses one."""
        settings = self.settings
        (x, y), target = self.stream.choice(self._central_steps if self.symmetric else self._steps)
        hero = Piece(x, y, settings.hero_width, settings.hero_height, hero=True)
        shape = settings.grid.shape
        return SlidingBoard(self.width, self.height, (hero,), (), (), target, None, shape, settings.counting)

    @property
    def _is_coarse(self) -> bool:
        """Whether the tray is so large that the hero would never cross it among small blocks."""
        return self.settings.floor >= POLICY.coarse_cells and not self.settings.pieces

    def _spare(self) -> int:
        if self._is_coarse:
            return self.stream.between(4, 5)  # so that a square can pass
        most_more = self.cells // 25 + (1 if self.settings.bent else 0)
        return 2 + self._extra_spare + self.stream.between(0, most_more)

    def _forms(self) -> list[PieceForm]:
        floor = self.settings.floor
        pieces = self.settings.pieces
        if self._is_coarse:
            return [WIDE, TALL, BAR, POST, PieceForm(3, 2), PieceForm(2, 3)] + [SQUARE] * 6
        forms = [SINGLE, WIDE, TALL]
        if floor > 30 or 0 < 2 * pieces < floor - 2:
            forms += [BAR, POST, SQUARE]
        if 0 < 3 * pieces < floor:
            forms += [PieceForm(3, 2), PieceForm(2, 3), SQUARE]
        if 0 < 5 * pieces < floor and min(self.width, self.height) > 4:
            forms += [PieceForm(3, 3), PieceForm(4, 2), PieceForm(2, 4)]
        return forms


class KlotskiGenerator(SlidingGenerator[KlotskiSettings]):
    layouts = RandomKlotskiTrays

    def conflicts(self) -> Iterator[Conflict]:
        settings = self.settings
        if not settings.hero_steps:
            message = f"the shape leaves a hero of {settings.hero_width}x{settings.hero_height} no room to move"
            smaller = {"hero_width": 1, "hero_height": 1} if settings.hero_cells > 1 else {"shape": ""}
            yield Conflict(f"{message}; widen the shape, or make the hero smaller", smaller)
        most = max(0, settings.floor - settings.hero_cells - settings.step_cells) // 3
        if settings.bent > most:
            message = f"{settings.bent} is too many bent pieces for this board; {most} is the most"
            yield Conflict(message, {"bent_pieces": most})
        if 0 < settings.pieces <= settings.bent:
            message = f"bent_pieces {settings.bent} needs pieces {settings.bent + 1} or more, because the hero is one"
            yield Conflict(message, {"pieces": settings.bent + 1})
        yield from super().conflicts()

    def usual_pars(self) -> tuple[int, int]:
        low = min(max(3, self.settings.floor - 4), 16)
        return low, 2 * low

    def usual_journey(self, par: int) -> int:
        settings = self.settings
        longest = settings.width - settings.hero_width + settings.height - settings.hero_height
        moves_per_cell = 4 if settings.floor >= POLICY.coarse_cells else 7
        return min((longest + 1) // 2, 1 + par // moves_per_cell, POLICY.longest_journey)

    def first_budget(self, par: int) -> int:
        return POLICY.rare_klotski_budget if par >= POLICY.rare_klotski_par else min(max(300, 4 * par * par), 30_000)

    def highest_par(self, pieces: int) -> tuple[int, str]:
        settings = self.settings
        if pieces == 1 and settings.counting == "paths":
            return 1, "the hero alone gets anywhere in one move"
        if pieces == 1 and not settings.obstacles and not settings.shape:
            return 2, "the hero alone gets anywhere in two moves"
        return super().highest_par(pieces)

    def record_par(self) -> int:
        settings = self.settings
        is_bare = not (settings.shape or settings.obstacles or settings.checkpoints or settings.bent)
        is_classic = {settings.width, settings.height} == {4, 5} and settings.hero_cells == 4
        return RECORDS_4X5[settings.counting] if is_bare and is_classic else 0

    def attempts(self) -> int:
        is_rare = self.starred_window().low >= POLICY.rare_klotski_par and self.settings.floor >= 20
        return super().attempts() * (POLICY.rare_klotski_attempts if is_rare else 1)

    def is_dull(self, tray: SlidingBoard, par: int, limits: Limits) -> bool:
        """Tells whether the greedy player wins a board, or most of its bent pieces are only scenery."""
        if self.settings.bent:
            [outcome] = solve_all([tray], limits)
            moved = {move.piece for move in outcome.solution if tray.pieces[move.piece].shape}
            if 2 * len(moved) < self.settings.bent:
                return True
        return super().is_dull(tray, par, limits)
