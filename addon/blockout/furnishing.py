"""Finds the places on a blockout for lamps, wall panels and decor, clear of whatever else stands there."""

from collections.abc import Iterator
from itertools import groupby, product
from math import atan2, degrees, inf, pi
from typing import NamedTuple

from mathutils import Matrix, Vector

from ...solver_core.levels.player import Player
from ...solver_core.stream import Stream
from ..colliders.shapes import LOWEST_DECOR_TOP
from ..kit.custom.custom_kit import CustomKit
from ..kit.custom.fitting import bounds_around
from ..kit.geometry.mesh_builder import MeshBuilder, Point
from ..kit.models.building import BEAM_PITCH
from ..kit.models.dressing import decor_bounds
from ..kit.models.props import SLOTS, Prop
from ..kit.models.trim import PANEL_RELIEF, PANEL_TOP, PANELS, TINTS, wall_trim
from ..kit.theme import DecorPlace
from ..kit.themes import THEMES
from ..layouts.architecture.dressing import AMOUNTS, LOWEST_WALL, NARROWEST_BAY, WALL_END
from .patches import UP, Patch
from .paving import WALL_TOP
from .site import OFF_THE_WALL, Site
from .styles import CoverStyle

BAY = 2.1
MOST_BAYS = 60  # on one wall
LOWEST_BAY = 2.3
HIGHEST_PILASTER = 8
SCONCE_HEIGHT = 2.55
SCONCE_SPACING = 5.5
CEILING_LAMP_SPACING = 3 * BEAM_PITCH
MOST_LAMPS_IN_A_ROW = 8
CEILING_LAMP_STRENGTH = 4
# The percentage of bays that get such decor at an amount of 1
CHANCES = {DecorPlace.WALL: 75, DecorPlace.CORNER: 70}


class Furnishing(NamedTuple):
    """A prop at its place in the world."""

    prop: Prop
    matrix: Matrix
    light: Point | None = None  # where it has a light, in its own space
    strength: float = 1
    drop: float = 0  # metres from a ceiling's lamp to the floor


class Bay(NamedTuple):
    """A stretch of whole wall over a level floor."""

    foot: Vector  # its middle, on the floor
    width: float
    height: float


class Furnisher:
    """Furnishes the patches of one mesh."""

    def __init__(self, style: CoverStyle, kit: CustomKit, site: Site, player: Player) -> None:
        look = style.furnished_look
        self._look = look
        self._theme = THEMES[look.theme]
        self._amount = AMOUNTS.get(look.dressing, 0)
        self._kit = kit
        self._site = site
        self._survey = site.survey
        self._player = player
        self._has_lamps = style.has_lamps
        stream = Stream(f"blockout {look.variation}")
        self._tint = stream.choice(TINTS)
        self._panel = stream.choice(PANELS)

    def furnish(self, patch: Patch, model: MeshBuilder) -> Iterator[Furnishing]:
        """Yields the props of a patch, and adds its panels to the model."""
        if patch.normal.z < -0.9 and self._has_lamps and patch.breadth > 0.7:
            yield from self._ceiling_lamps(patch)
        elif abs(patch.normal.z) < 0.02 and (self._has_lamps or self._amount):
            for bays in self._runs(patch):
                has_panels = not self._kit.variant("wall", 0).baked and self._add_panels(patch, bays, model)
                for bay in bays:
                    yield from self._in_bay(patch, bay, PANEL_RELIEF - 0.01 if has_panels else 0)

    def _runs(self, wall: Patch) -> Iterator[list[Bay]]:
        """Yields each row of neighbouring bays of one height, on each floor before a wall."""
        left, right, low, high = wall.bounds
        length = right - left - 2 * WALL_END if right - left > 2 * NARROWEST_BAY else 0.9 * (right - left)
        if high - low < LOWEST_BAY or length < 0.2:
            return
        count = min(MOST_BAYS, max(1, round(length / BAY)))
        xs = [(left + right - length) / 2 + (number + 0.5) * length / count for number in range(count)]
        floors = {round(height, 2) for x in xs for height in self._survey.floors_under(wall.at(x, high, 0.3))}
        top = wall.at(left, high).z
        for height in sorted(floors):
            feet = (Vector((*wall.at(x, low).xy[:], height)) for x in xs)
            bays = [self._bay(wall, foot, length / count, top) for foot in feet]
            for tall, run in groupby(bays, lambda bay: round(bay.height, 1)):
                if tall:
                    yield list(run)

    def _bay(self, wall: Patch, foot: Vector, width: float, top: float) -> Bay:
        """Measures a bay. Its height is 0 if it has a hole, no level floor, or something before it."""
        survey = self._survey
        points = [foot + share * width * wall.across + 0.5 * wall.normal for share in (-0.48, -0.2, 0, 0.2, 0.48)]
        height = min(top, *(survey.ceiling_over(point + 0.1 * UP) for point in points)) - foot.z
        heights = (0.2, 1.2, 1.9, min(height - 0.1, PANEL_TOP))
        is_good = (
            height >= LOWEST_BAY
            and all(abs(survey.floor_under(point + UP) - foot.z) < 0.03 for point in points)
            and all(abs(survey.distance(at + z * UP, -wall.normal) - 0.5) < 0.02 for at, z in product(points, heights))
            and self._site.is_clear(points[2], width / 2, heights[-1])
        )
        return Bay(foot, width, height if is_good else 0)

    def _add_panels(self, wall: Patch, bays: list[Bay], model: MeshBuilder) -> bool:
        """Adds a room's panels and pilasters to a row of bays, and returns whether they fitted."""
        _, width, height = bays[0]
        if not self._amount or width < NARROWEST_BAY or height < LOWEST_WALL:
            return False
        middle = bays[0].foot.lerp(bays[-1].foot, 0.5) + WALL_TOP * wall.normal
        pilaster = "column" if height <= HIGHEST_PILASTER else "none"
        with model.placed((middle.x, middle.y, middle.z), (0, 0, degrees(_heading(wall)))):
            wall_trim(model, self._theme, len(bays), width, height, self._tint, self._panel, pilaster)
        model.shadows.clear()  # they are meant for a model whose floor is at 0
        return True

    def _in_bay(self, wall: Patch, bay: Bay, relief: float) -> Iterator[Furnishing]:
        """Yields a bay's sconce or wall decor, or else perhaps something that stands before it."""
        turn = Matrix.Rotation(_heading(wall), 4, "Z")
        foot = bay.foot + (WALL_TOP + relief) * wall.normal
        sconce = foot + min(SCONCE_HEIGHT, bay.height - 0.5) * UP
        stream = Stream(f"{self._look.variation} {[round(value * 10) for value in bay.foot[:]]}")
        if self._has_lamps and self._site.claim_lamp(sconce, SCONCE_SPACING):
            yield Furnishing(
                Prop("sconce"), Matrix.Translation(sconce) @ turn, SLOTS["sconce"].sockets["light"].location
            )
        elif hung := self._draw(DecorPlace.WALL, bay, stream):
            yield Furnishing(hung, Matrix.Translation(foot) @ turn)
            return
        standing = self._draw(DecorPlace.CORNER, bay, stream)
        place = bay.foot + OFF_THE_WALL * wall.normal
        if standing and self._site.claim_floor(place, wall.normal, self._height_of(standing), self._player):
            yield Furnishing(standing, Matrix.Translation(place) @ turn)

    def _height_of(self, standing: Prop) -> float:
        """Returns how high the collider of a standing prop may be, whichever of a kit's variants it becomes."""
        variants = (self._kit.variant(standing.slot, number) for number in range(self._kit.count(standing.slot)))
        of_kit = [float(bounds_around(variant.baked.mesh)[1][2]) for variant in variants if variant.baked]
        return max(LOWEST_DECOR_TOP, *of_kit or [decor_bounds(self._look.theme, str(standing.details[0]))[1][2]])

    def _draw(self, place: DecorPlace, bay: Bay, stream: Stream) -> Prop | None:
        """Draws decor that fits a bay, or None if the bay stays bare."""
        decor = stream.choice([decor for decor in self._theme.dressing if decor.place is place])
        if stream.below(100) >= CHANCES[place] * self._amount:
            return None
        (left, _, _), (right, _, top) = decor_bounds(self._look.theme, decor.name)
        return Prop(place.value, (decor.name,)) if right - left < bay.width - 0.2 and top < bay.height else None

    def _ceiling_lamps(self, ceiling: Patch) -> Iterator[Furnishing]:
        left, right, low, high = ceiling.bounds
        for x, y in product(_spread(left, right), _spread(low, high)):
            between_beams = round(y / BEAM_PITCH) * BEAM_PITCH
            at = ceiling.at(x, between_beams if high - low > 2 * BEAM_PITCH else y)
            below = at - 0.3 * UP
            drop = at.z - self._survey.floor_under(below)
            fits = LOWEST_WALL <= drop < inf and abs(self._survey.ceiling_over(below) - at.z) < 0.02
            is_free = not self._survey.is_near(at - 1.2 * UP, 0.9) and self._site.is_clear(at - UP, 0.6, 0.9)
            if fits and is_free and self._site.claim_lamp(at, 2.5):
                light = SLOTS["ceiling_light"].sockets["light"].location
                yield Furnishing(Prop("ceiling_light"), Matrix.Translation(at), light, CEILING_LAMP_STRENGTH, drop)


def _heading(wall: Patch) -> float:
    """Returns the turn about z that makes a prop, which faces -y, face as the wall does."""
    return atan2(wall.normal.y, wall.normal.x) + pi / 2


def _spread(start: float, end: float) -> list[float]:
    count = min(MOST_LAMPS_IN_A_ROW, max(1, round((end - start) / CEILING_LAMP_SPACING)))
    return [start + (number + 0.5) * (end - start) / count for number in range(count)]
