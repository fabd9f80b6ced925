"""What stands on and round a blockout, and where a solid prop changes nothing for a player.

A prop could block a way, or be a step to somewhere new. It blocks none if a player can walk all round it, except at
the wall behind. It leads nowhere if, as far and as high as a leap from its top goes, there is only its own level floor
between sheer walls.
"""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import cos, sin, sqrt, tau

import numpy as np
from mathutils import Vector

from ...solver_core.levels.player import GRAVITY, Player
from ...solver_core.levels.world import box_corners, triangles_of
from ..kit.geometry.surfaces import Floats
from .patches import UP, tree_of
from .survey import Survey

PROP_REACH = 0.55  # metres from its origin
OFF_THE_WALL = 0.62
DIRECTIONS = [Vector((cos(tau * number / 48), sin(tau * number / 48), 0)) for number in range(48)]
PITCH = 0.3  # metres between two rays
LEVEL = 0.05
MARGIN = 0.3


class Site:
    """A blockout with its surroundings, which remembers the lamps and solid props that are put there."""

    def __init__(
        self, survey: Survey, solids: Iterable[Sequence[Vector]], boxes: Floats, lamps: Sequence[Vector]
    ) -> None:
        """Polygons that stop a player are `solids`. `boxes` has the lowest and highest corner of all that is small."""
        self.survey = survey
        self._boxes = boxes
        self._lamps = list(lamps)
        of_boxes = triangles_of(np.reshape([box_corners(*box) for box in boxes], (-1, 8, 3)))
        self._solids = tree_of([*solids, *of_boxes.tolist()])

    def is_clear(self, foot: Vector, reach: float, height: float) -> bool:
        """Tells whether no box is within some metres of a point of the floor, up to a height."""
        low = np.add(foot[:], (-reach, -reach, 0.01))
        high = np.add(foot[:], (reach, reach, height))
        return not ((self._boxes[:, 0] < high) & (self._boxes[:, 1] > low)).all(axis=1).any()

    def claim_lamp(self, at: Vector, spacing: float) -> bool:
        """Notes a lamp and returns True, unless another is near, about as high, and in sight."""
        for other in self._lamps:
            way = other - at
            is_near = way.length < spacing and abs(way.z) < 0.8
            if is_near and self.survey.distance(at.lerp(other, 0.05), way) > 0.9 * way.length:
                return False
        self._lamps.append(at)
        return True

    def claim_floor(self, foot: Vector, outwards: Vector, height: float, player: Player) -> bool:
        """Notes a solid prop that stands before a wall and returns True, unless it would change a player's ways."""
        around = PROP_REACH + player.width + MARGIN
        is_harmless = (
            self.is_clear(foot + (around - PROP_REACH) * outwards, around, player.height)
            and all(self._is_open(foot, way, around, player) for way in DIRECTIONS if way.dot(outwards) > -0.1)
            and all(self._is_sheer(foot, way, height, player) for way in DIRECTIONS)
        )
        if is_harmless:
            box = np.add(foot[:], [(-PROP_REACH, -PROP_REACH, 0), (PROP_REACH, PROP_REACH, height)])
            self._boxes = np.concatenate([self._boxes, [box]])
        return is_harmless

    def _is_open(self, foot: Vector, way: Vector, reach: float, player: Player) -> bool:
        """Tells whether nothing stands in one direction, from the floor to a player's head."""
        heights = np.arange(LEVEL, player.height + PITCH, PITCH)
        return all(self._distance(foot + height * UP, way, reach) == reach for height in heights.tolist())

    def _is_sheer(self, foot: Vector, way: Vector, height: float, player: Player) -> bool:
        """Tells whether a leap in one direction, from this high over a point, can end only on that point's floor."""
        top = height + player.jump
        seconds = sqrt(2 * player.jump / GRAVITY) + sqrt(2 * top / GRAVITY)
        reach = PROP_REACH + player.radius + player.speed * seconds
        highest = self._distance(foot + LEVEL * UP, UP, top + player.step + MARGIN) - LEVEL
        heights = np.linspace(player.step, highest, 6).tolist()
        distances = [self._distance(foot + each * UP, way, reach) for each in heights]
        if any(upper > lower + MARGIN for lower, upper in pairwise(distances)):
            return False
        above = (foot + out * way + highest * UP for out in np.arange(0, distances[-1] - MARGIN, PITCH).tolist())
        return all(abs(self._distance(point, -UP, highest + 1) - highest) < player.step for point in above)

    def _distance(self, start: Vector, way: Vector, most: float) -> float:
        distance = self._solids.ray_cast(start, way, most)[3]
        return most if distance is None else float(distance)
