"""What is particular to making a Klotski board."""

from collections.abc import Iterator

from ....interface.generator import Conflict
from ....interface.rules import Limits
from ....stream import Stream
from ..board import Piece, SlidingBoard
from ..forms import Form
from ..search.solver import solve_all
from ..settings import KlotskiSettings
from .generator import SlidingGenerator
from .random_trays import SINGLE, RandomTrays

WIDE = Form(2, 1)
TALL = Form(1, 2)
SQUARE = Form(2, 2)
BAR = Form(3, 1)
POST = Form(1, 3)
UNUSUAL = ((), (), (), (BAR,), (BAR,), (POST,), (POST,), (SQUARE,), (SQUARE,), (POST, POST), (BAR, POST), (Form(1, 4),))
SYMMETRIC_PERCENT = 50  # of the climbs that use symmetric trays, where the settings allow them
RARE_PAR = 100  # on a small tray only the classic blocks reach it, and only among very many positions


class RandomKlotskiTrays(RandomTrays[KlotskiSettings]):
    jitter = (-1, 0, 0, 0, 0, 0, 0, 1)
    snugness = 80
    round_size = 12

    def __init__(self, settings: KlotskiSettings, stream: Stream) -> None:
        super().__init__(settings, stream)
        steps = settings.hero_steps[settings.step_cells]
        self._steps = [*steps, *(step[::-1] for step in steps)]
        centre = self.width - settings.hero_width
        central = sorted((here, there) for here, there in self._steps if 2 * here[0] == 2 * there[0] == centre)
        self._central_steps = central[:1] + central[-1:]  # from either end, so that the hero has far to go
        self._is_rare = settings.window.low >= RARE_PAR
        self._is_short = settings.window.low < 26 and settings.stars < 4  # such pars come easier with more room
        self._has_style = not (settings.pieces or settings.bent or self._is_rare)
        is_mirrored = all(settings.grid.holds((self.width - 1 - x, y)) for x, y, _ in settings.grid.cells)
        self._may_mirror = is_mirrored and bool(self._central_steps) and not (settings.obstacles or settings.unique)
        self._extra_spare = 0

    def renew(self, styled: bool) -> None:
        """Left to itself, a climb ends at the same few sets of blocks. So each must use some blocks drawn for it."""
        self.symmetric = False
        self.required = ()
        self._extra_spare = 0
        self.patience = RandomTrays.patience
        self.round_size = RandomKlotskiTrays.round_size
        if styled and self._has_style:
            self.patience = 3 if self._coarse else 0  # another style is likelier to help than another round
            self.round_size = 12 if self._coarse else 8  # the trays of one style are much alike
            stream = self.stream
            self.symmetric = self._may_mirror and stream.chance(SYMMETRIC_PERCENT)
            unusual = stream.choice(UNUSUAL) if self.settings.floor >= 20 and not self.symmetric else ()
            room = 0 if self._coarse else max(0, self.settings.floor - 8 - 3 * len(unusual))
            dominoes = stream.between(room // 6, room // 2)
            wide = stream.between(0, dominoes)
            self.required = (*unusual, *[TALL] * (dominoes - wide), *[WIDE] * wide)
            self._extra_spare = stream.chance(60 if unusual else 70 if self._is_short else 10)
            if self.symmetric and self._is_short:
                self._extra_spare = 1  # with two empty cells, hardly any symmetric start has a short solution

    def _bare(self, sure: bool) -> SlidingBoard:
        """The target only holds a place until the search chooses one."""
        settings = self.settings
        (x, y), target = self.stream.choice(self._central_steps if self.symmetric else self._steps)
        hero = Piece(x, y, settings.hero_width, settings.hero_height, hero=True)
        shape = settings.grid.shape
        return SlidingBoard(self.width, self.height, (hero,), (), (), target, None, shape, settings.counting)

    @property
    def _coarse(self) -> bool:
        """Among small blocks each step of the hero costs so many moves that it would never cross a large tray."""
        return self.settings.floor >= 30 and not self.settings.pieces

    def _spare(self) -> int:
        if self._coarse:
            return self.stream.between(4, 5)  # so that a square can pass
        return 2 + self._extra_spare + self.stream.below(1 + self.cells // 25 + bool(self.settings.bent))

    def _forms(self) -> list[Form]:
        floor = self.settings.floor
        pieces = self.settings.pieces
        if self._coarse:
            return [WIDE, TALL, BAR, POST, Form(3, 2), Form(2, 3)] + [SQUARE] * 6
        forms = [SINGLE, WIDE, TALL]
        if floor > 30 or 0 < 2 * pieces < floor - 2:
            forms += [BAR, POST, SQUARE]
        if 0 < 3 * pieces < floor:
            forms += [Form(3, 2), Form(2, 3), SQUARE]
        if 0 < 5 * pieces < floor and min(self.width, self.height) > 4:
            forms += [Form(3, 3), Form(4, 2), Form(2, 4)]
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
        return min((longest + 1) // 2, 1 + par // (4 if settings.floor >= 30 else 7), 5)

    def first_budget(self, par: int) -> int:
        return 120_000 if par >= RARE_PAR else min(max(300, 4 * par * par), 30_000)

    def highest_par(self, pieces: int) -> tuple[int, str]:
        settings = self.settings
        if pieces == 1 and settings.counting == "paths":
            return 1, "the hero alone gets anywhere in one move"
        if pieces == 1 and not settings.obstacles and not settings.shape:
            return 2, "the hero alone gets anywhere in two moves"
        return super().highest_par(pieces)

    def record_par(self) -> int:
        """That of Gil Dogon's Super Century."""
        settings = self.settings
        is_bare = not (settings.shape or settings.obstacles or settings.checkpoints or settings.bent)
        is_classic = {settings.width, settings.height} == {4, 5} and settings.hero_cells == 4
        return (138 if settings.counting == "paths" else 150) if is_bare and is_classic else 0

    def attempts(self) -> int:
        return super().attempts() * (8 if self.starred_window().low >= RARE_PAR and self.settings.floor >= 20 else 1)

    def is_dull(self, tray: SlidingBoard, par: int, limits: Limits) -> bool:
        """Also if most of its bent pieces are only scenery."""
        if self.settings.bent:
            [outcome] = solve_all([tray], limits)
            moved = {move.piece for move in outcome.solution if tray.pieces[move.piece].shape}
            if 2 * len(moved) < self.settings.bent:
                return True
        return super().is_dull(tray, par, limits)
