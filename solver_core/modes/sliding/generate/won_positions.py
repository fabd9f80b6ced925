"""Lists every way in which a layout of cars can stand when the hero has just driven out."""

import numpy as np

from ..search.field_encoding import FieldEncoding
from ..search.keys import Flags, Keys, scrambled


def list_endings(encoding: FieldEncoding, most: int, most_partial: int) -> tuple[Keys, Flags, int]:
    """Returns the endings of the trays that have at most `most`, which trays have more, and how many were tried.

    The cars are placed slot by slot, each anywhere in its lane, and a tray with more than `most_partial` ways to place
    the first cars is dropped too. The trays have at most 64 cells.
    """
    [covers] = encoding.covers
    trays = len(encoding.trays)
    numbers = np.arange(trays, dtype=np.int64)
    fields = encoding.targets % encoding.hero_fields
    spots = encoding.spot(0, numbers, fields)
    behind = encoding.spot(0, numbers, np.where(fields == 0, 1, fields - 1))  # where the hero came from
    covered = covers.take(spots) | covers.take(behind)
    keys = encoding.values.take(spots, axis=1)
    keys[0] |= encoding.tray_bits
    overran = np.zeros(trays, np.bool_)
    tried = 0
    for slot in range(1, len(encoding.places)):
        options = np.arange(encoding.places[slot].max(), dtype=np.int64)[:, None]
        cells = covers.take(encoding.spot(slot, np.arange(trays), options))
        masks = np.where(options < encoding.places[slot], cells, -1)
        fits = masks.take(numbers, axis=1) & covered == 0
        if encoding.follows_twin[slot].any():  # twins in the other order are the same ending
            fits &= options >= np.where(encoding.follows_twin[slot].take(numbers), fields + 1, 0)
        chosen = fits.ravel().nonzero()[0]
        fields = chosen // max(1, len(numbers))
        sources = chosen - fields * len(numbers)
        numbers = numbers.take(sources)
        is_last = slot == len(encoding.places) - 1
        over = np.bincount(numbers, minlength=trays) > (most if is_last else most_partial)
        if over.any():
            overran |= over
            kept = (~over).take(numbers).nonzero()[0]
            sources = sources.take(kept)
            fields = fields.take(kept)
            numbers = numbers.take(kept)
        spots = encoding.spot(slot, numbers, fields)
        covered = covered.take(sources) | covers.take(spots)
        keys = keys.take(sources, axis=1) + encoding.values.take(spots, axis=1)
        tried += len(chosen)
    return scrambled(keys), overran, tried
