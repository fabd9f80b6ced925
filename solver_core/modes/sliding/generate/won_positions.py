"""Lists every way in which a layout of cars can stand when the hero has just driven out."""

import numpy as np

from ..search.field_encoding import FieldEncoding
from ..search.keys import Flags, Keys, distinct, scrambled


def endings(space: FieldEncoding, most: int, most_partial: int) -> tuple[Keys, Flags, int]:
    """The endings of the trays that have at most `most`, which trays have more, and how many were tried.

    The cars are placed slot by slot, each anywhere in its lane. The trays have at most 64 cells.
    """
    [covers] = space.covers
    trays = len(space.trays)
    numbers = np.arange(trays, dtype=np.int64)
    fields = space.targets % space.hero_fields
    spots = space.spot(0, numbers, fields)
    behind = space.spot(0, numbers, fields - 1 + 2 * (fields == 0))  # where the hero came from
    covered = covers.take(spots) | covers.take(behind)
    keys = space.values.take(spots, axis=1)
    keys[0] |= space.tray_edges[:-1]
    overran = np.zeros(trays, np.bool_)
    tried = 0
    for slot in range(1, len(space.places)):
        options = np.arange(space.places[slot].max(), dtype=np.int64)[:, None]
        masks = np.where(options < space.places[slot], covers.take(space.spot(slot, np.arange(trays), options)), -1)
        fits = masks.take(numbers, axis=1) & covered == 0
        if space.follows_twin[slot].any():  # twins in the other order are the same ending
            fits &= options >= (fields + 1) * space.follows_twin[slot].take(numbers)
        chosen = fits.ravel().nonzero()[0]
        fields = chosen // max(1, len(numbers))
        sources = chosen - fields * len(numbers)
        numbers = numbers.take(sources)
        over = np.bincount(numbers, minlength=trays) > (most if slot == len(space.places) - 1 else most_partial)
        if over.any():
            overran |= over
            kept = (~over).take(numbers).nonzero()[0]
            sources = sources.take(kept)
            fields = fields.take(kept)
            numbers = numbers.take(kept)
        spots = space.spot(slot, numbers, fields)
        covered = covered.take(sources) | covers.take(spots)
        keys = keys.take(sources, axis=1) + space.values.take(spots, axis=1)
        tried += len(chosen)
    return distinct([scrambled(keys)]), overran, tried
