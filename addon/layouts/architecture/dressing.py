"""Seeded dressing and trim for any space with walls. Each spot draws by its own name, so a change stays local."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import cos, pi, sin
from typing import NamedTuple

from ....solver_core.stream import Stream
from ...kit.geometry.mesh_builder import Flat
from ...kit.models.dressing import decor_bounds
from ...kit.models.props import LIGHT, Prop
from ...kit.models.trim import INLAYS, PANEL_RELIEF, PANELS, PILASTERS, TINTS
from ...kit.theme import Decor, DecorPlace
from ...kit.themes import THEMES
from ...settings.look import Look
from ..parts import Part, Pose
from .walls import Area, PartMaker

DECOR = "Decor_"  # in the name of every such part
AMOUNTS = {"light": 0.35, "medium": 0.7, "rich": 1.15}
# The percentage of spots that are filled at an amount of 1
WALL_CHANCE = 125
CORNER_CHANCE = 120
STANDING_CHANCE = 40
FLOOR_CHANCE = 35
CEILING_CHANCE = 45
BAY_WIDTHS = (1.5, 1.9, 2.3)
SPACIOUS_BAY_WIDTH = 2.6
SPACIOUS_AMOUNT = 0.8
NARROWEST_BAY = 1.1
MOST_BAYS = 8
WALL_END = 0.25  # stays bare for a column or a door frame
FOOTPRINT = 0.55  # how far what stands or lies on the floor reaches from its origin
HEADROOM = 2.3
LOWEST_WALL = 2.9
WAY = 1.0  # half the width of the way down the middle, on which nothing stands


class DressedSpace(NamedTuple):
    """A room, a corridor or a stretch of a hall."""

    maker: PartMaker
    inside: Area
    height: float
    shell: tuple[Part, ...]  # what hangs on the structure
    keep_clear: tuple[Area, ...] = ()  # the puzzle, with the room to see it and to walk around it
    inlaid: bool = True
    is_spacious: bool = False  # its architecture is its ornament, so it gets wider bays and fewer props
    is_round: bool = False  # it lacks the corners of `inside`


class Wall(NamedTuple):
    """The face of a wall, seen from above."""

    name: str
    middle: Flat
    turn: float
    length: float

    @classmethod
    def of(cls, part: Part) -> "Wall":
        return cls(part.name, part.pose.location[:2], part.pose.rotation[2], _sizes(part)[0])

    @property
    def is_slanting(self) -> bool:
        return abs(sin(2 * self.turn)) > 0.01

    def at(self, along: float, out: float) -> Flat:
        """Returns the point that is `along` the wall from its middle, and `out` from its face."""
        x, y = self.middle
        across = cos(self.turn)
        ahead = sin(self.turn)
        return round(x + along * across + out * ahead, 3), round(y + along * ahead - out * across, 3)

    def before(self, half: float, out: float) -> Area:
        """Returns the area that reaches `half` to each side of the wall's middle, and `out` from its face."""
        xs, ys = zip(self.at(-half, 0), self.at(half, out))
        return Area(min(xs), max(xs), min(ys), max(ys))

    def free_span(self, taken: Sequence[Area]) -> Flat:
        """Returns the ends of the longest stretch of the wall that none of these areas touches."""
        face = self.before(self.length / 2, 0.15)
        blocked = sorted(self._span_of(area) for area in taken if face.overlaps(area))
        start = WALL_END - self.length / 2
        end = self.length / 2 - WALL_END
        free = []
        for low, high in blocked:
            free.append((start, min(low, end)))
            start = max(start, high)
        free.append((start, end))
        return max(free, key=lambda span: round(span[1] - span[0], 3))

    def _span_of(self, area: Area) -> Flat:
        """Returns where an area starts and ends along the wall, from the wall's middle."""
        x, y = self.middle
        corners = ((area.left, area.front), (area.right, area.back))
        low, high = sorted((a - x) * cos(self.turn) + (b - y) * sin(self.turn) for a, b in corners)
        return low, high


def _sizes(wall: Part) -> list[float]:
    """Returns a wall's length, its top and, over a doorway, its bottom."""
    return [size for size in wall.prop.details if isinstance(size, int | float)]


def _around(point: Flat, reach: float) -> Area:
    return Area(point[0], point[0], point[1], point[1]).grown(reach, reach)


@lru_cache(maxsize=256)
def dressing(space: DressedSpace, look: Look, seed: str) -> tuple[Part, ...]:
    """Returns the trim, inlay and props of a space. The same seed and look give the same parts."""
    return tuple(_Dresser(space, look, seed).parts()) if look.dressing in AMOUNTS else ()


class _Dresser:
    """Dresses one space, and remembers what it has put where."""

    def __init__(self, space: DressedSpace, look: Look, seed: str) -> None:
        self.space = space
        self.theme = look.theme
        self.amount = AMOUNTS[look.dressing]
        self.seed = f"{look.variation} {seed}"
        self._choose_colours()
        stream = Stream(self.seed)
        self.pilaster = stream.choice(PILASTERS)
        self.bay = stream.choice(BAY_WIDTHS)
        if space.is_spacious:
            self.bay = SPACIOUS_BAY_WIDTH
            self.pilaster = "none"
            self.amount *= SPACIOUS_AMOUNT
        decors = stream.shuffled(THEMES[look.theme].dressing)
        self.decks = {place: [decor for decor in decors if decor.place is place] for place in DecorPlace}
        self.drawn = dict.fromkeys(DecorPlace, 0)
        self.is_lit = False
        self._survey()

    def _choose_colours(self) -> None:
        """Gives rooms whose ids count up, as a batch's do, the tints and panels in turn, so that neighbours differ."""
        counted = re.fullmatch(r"(.*?)(?:[-_](\d{1,9}))?", self.seed, re.DOTALL)
        series = Stream(counted[1])
        number = int(counted[2] or 1)
        self.tint = series.shuffled(TINTS)[number % len(TINTS)]
        self.panel = series.shuffled(PANELS)[number % len(PANELS)]
        self.inlay = series.shuffled(INLAYS)[number % len(INLAYS)]

    def _survey(self) -> None:
        """Finds the walls that can be dressed, and what must stay free on the floor and overhead."""
        space = self.space
        walls = [part for part in self._of("wall", "corridor_wall") if _sizes(part)[1] >= LOWEST_WALL]
        self.walls = [Wall.of(part) for part in walls if len(_sizes(part)) == 2 and not part.cutaway]
        self.ways = [Wall.of(part).before(1.4, 2.5) for part in walls if len(_sizes(part)) == 3]
        self.ways.append(space.inside._replace(left=-WAY, right=WAY))
        self.on_floor = list(space.keep_clear)
        self.overhead = [*space.keep_clear, *self._covered("ceiling_light", 0.62)]
        self.has_ceiling = bool(self._of("ceiling", "corridor_ceiling"))

    def _of(self, *slots: str) -> list[Part]:
        return [part for part in self.space.shell if part.prop and part.prop.slot in slots]

    def _covered(self, slot: str, reach: float) -> list[Area]:
        return [_around(part.pose.location[:2], reach) for part in self._of(slot)]

    def parts(self) -> Iterator[Part]:
        left, right, front, back = self.space.inside.grown(-FOOTPRINT - 0.1, -FOOTPRINT - 0.1)
        corners = (left, back, 0.0), (right, back, 0.0), (left, front, pi), (right, front, pi)
        for number, (x, y, turn) in enumerate(() if self.space.is_round else corners, 1):
            yield from self._on_floor(DecorPlace.CORNER, f"Corner_{number}", CORNER_CHANCE, (x, y), turn)
        taken = [*self.space.keep_clear, *self._covered("sconce", 0.35), *self._covered("seal", 0.3)]
        for wall in self.walls:
            yield from self._along(wall, *wall.free_span(() if wall.is_slanting else taken))
        if self.space.inlaid:
            yield from self._inlay()

    def _along(self, wall: Wall, start: float, end: float) -> Iterator[Part]:
        """Yields the trim of a stretch of wall, and the props of each of its bays."""
        if end - start < NARROWEST_BAY:
            return
        bays = min(MOST_BAYS, max(1, round((end - start) / self.bay)))
        bay = round((end - start) / bays, 2)
        side = wall.name.removeprefix(f"{self.space.maker.prefix}Wall_")
        trim = Prop("wall_trim", (bays, bay, self.space.height, self.tint, self.panel, self.pilaster))
        yield self._part(f"Trim_{side}", trim, wall.at((start + end) / 2, 0), wall.turn)
        for number in range(1, bays + 1):
            along = start + (number - 0.5) * bay
            name = f"{side}_{number}"
            turn = wall.turn
            hung = self._draw(DecorPlace.WALL, f"Wall_{name}", WALL_CHANCE, bay - 0.3)
            yield from self._placed(hung, f"Wall_{name}", wall.at(along, PANEL_RELIEF - 0.01), turn)
            if not hung or decor_bounds(self.theme, hung.name)[0][2] > 0.5:
                yield from self._on_floor(
                    DecorPlace.CORNER, f"Standing_{name}", STANDING_CHANCE, wall.at(along, 0.6), turn
                )
            if self.space.is_spacious:
                continue
            yield from self._on_floor(DecorPlace.FLOOR, f"Floor_{name}", FLOOR_CHANCE, wall.at(along, 1.25), turn)
            hanging = self._draw(DecorPlace.CEILING, f"Ceiling_{name}", CEILING_CHANCE, bay)
            at = wall.at(along, 0.6)
            if self.has_ceiling and not any(map(_around(at, 0.35).overlaps, self.overhead)):
                yield from self._placed(hanging, f"Ceiling_{name}", at, turn)
                self.overhead.append(_around(at, 1))

    def _draw(self, place: DecorPlace, name: str, chance: int, width: float = 9) -> Decor | None:
        """Draws the next prop of a deck that fits, or None for a spot that stays bare.

        A bare spot uses up a prop too, so a larger amount of dressing only adds.
        """
        deck = self.decks[place]
        first = self.drawn[place]
        self.drawn[place] += 1
        if Stream(f"{self.seed} {self.space.maker.prefix}{name}").below(100) >= chance * self.amount:
            return None
        for step in range(len(deck)):
            decor = deck[(first + step) % len(deck)]
            (left, _, bottom), (right, _, top) = decor_bounds(self.theme, decor.name)
            if right - left <= width and top < self.space.height and self.space.height + bottom >= HEADROOM:
                return decor
        return None

    def _on_floor(self, place: DecorPlace, name: str, chance: int, at: Flat, turn: float) -> Iterator[Part]:
        decor = self._draw(place, name, chance)
        ground = _around(at, FOOTPRINT)
        if decor and not any(map(ground.overlaps, [*self.on_floor, *self.ways])):
            self.on_floor.append(ground)
            yield from self._placed(decor, name, at, turn)

    def _placed(self, decor: Decor | None, name: str, at: Flat, turn: float) -> Iterator[Part]:
        if decor is None:
            return
        part = self._part(name, Prop(decor.place.value, (decor.name,)), at, turn)
        if decor.place is DecorPlace.CEILING:
            part = part._replace(pose=part.pose._replace(location=(*at, self.space.height)), cutaway=True)
        yield part
        if decor.light and not self.is_lit:  # an engine lights one mesh with only a few lamps
            self.is_lit = True
            yield Part(
                f"{part.name}_Light", Prop(LIGHT, (0.4,)), Pose(decor.light), part.name, fixture=True, shell=True
            )

    def _inlay(self) -> Iterator[Part]:
        """Yields the floor's inlay. A border goes round the room; the others lead from entrance to puzzle."""
        inside = self.space.inside
        middle = inside._replace(left=-0.7, right=0.7, front=inside.front + 0.35)
        in_the_way = [area.front for area in self.space.keep_clear if area.overlaps(middle)]
        middle = middle._replace(back=min([inside.back, *in_the_way]))
        style = self.inlay if middle.back - middle.front > 0.8 else "border"
        area = inside.grown(-0.2, -0.2) if style == "border" else middle
        if self.space.is_round:
            style = "ring"
            area = inside.grown(-0.45, -0.45)
        yield self._part("Inlay", Prop("floor_inlay", (*area.size, self.tint, style)), area.middle, 0)

    def _part(self, name: str, prop: Prop, at: Flat, turn: float) -> Part:
        return self.space.maker.part(DECOR + name, prop, (*at, 0), turn)
