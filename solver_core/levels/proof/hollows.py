"""Finds the trap that both bodies miss: a hollow that is too narrow for the cautious one, and no bar to the bold one.

The bold body's places are joined again, by only those steps that a player can surely take. A hollow is a group of them
from which no way leads down, and every way up is a higher step than that.
"""

from collections.abc import Iterator

import numpy as np

from ..space.arrays import components
from ..space.regions import is_step
from .survey import LevelSurvey

TOLERANCE = 0.002  # metres


def narrow_hollows(survey: LevelSurvey) -> Iterator[tuple[int, int]]:
    """Yields, for each such hollow that a walking player gets to, a place of the bold body on its rim and one in it."""
    floor = survey.bold.floor
    places = floor.places
    player = places.body.player
    first, second, _ = floor.links
    is_high = floor.is_step & ~is_step(places, floor.links, player.step + TOLERANCE)
    goes_down = places.floors[second] < places.floors[first]
    is_firm = places.grounds >= places.contacts - player.overhang - TOLERANCE
    ways_in = np.flatnonzero(is_high & goes_down)
    ways_in = ways_in[is_firm[second[ways_in]]]
    ways_in = ways_in[np.isin(floor.regions.of_place[second[ways_in]], list(survey.bold.walked.came_by))]
    if not len(ways_in):
        return
    is_sure = floor.is_step & ~is_high
    groups = components(len(places), first[is_sure], second[is_sure])
    ways_down = np.flatnonzero(goes_down & (groups[first] != groups[second]))
    ways_in = ways_in[~np.isin(groups[second[ways_in]], groups[first[ways_down]])]
    hollows, firsts = np.unique(groups[second[ways_in]], return_index=True)
    for hollow, way_in in zip(hollows.tolist(), ways_in[firsts].tolist()):
        own = np.flatnonzero(groups == hollow)
        if not len(survey.paths.safe_places_near(places.cells[own], places.floors[own] + places.body.rounding)):
            yield int(first[way_in]), int(second[way_in])
