"""How many cells a picture or a model gets."""

from collections.abc import Sequence
from math import prod
from typing import NamedTuple

from ...solver_core.errors import InputError
from ...solver_core.fields import Json
from ...solver_core.interface.mode import Mode
from ...solver_core.interface.shape_setting import SIDES

USUAL_AREA = 900  # cells in the box of a flat shape whose size nobody chose
USUAL_VOLUME = 6000  # the same in a lattice; a face needs about 24 cells from ear to ear


class SizeLimit(NamedTuple):
    """The box that a shape must fit. It keeps its proportions, so it may be smaller along some sides."""

    largest: tuple[int, ...]  # width, height and depth
    usual_cells: int = 0  # if not 0, nobody chose a size, and the shape's own box gets about this many cells
    if_flat: "SizeLimit | None" = None  # for a source that turns out to be one layer thick

    @classmethod
    def of(cls, mode: Mode, values: Json, *, solid: bool) -> "SizeLimit":
        """Makes the limit from the sides in `values`. A `solid` source fills a lattice, unless a side rules it out."""
        declared = mode.settings.declared()
        if "shape" not in declared:
            raise InputError(f"{mode.label} has no grid, so it cannot take a shape")
        chosen = {side: declared[side].read(side, values[side]) for side in SIDES if side in values.keys() & declared}
        highest = {side: int(declared[side].high) if side in declared else 1 for side in SIDES}
        flat = cls(_largest(chosen, highest | {"depth": 1}))
        if not chosen.keys() & {"width", "height"}:
            flat = flat._replace(usual_cells=min(USUAL_AREA, 3 * prod(flat.largest) // 4))
        if not solid or highest["depth"] == 1:
            return flat
        highest |= mode.settings.read({"depth": 2})[0].ceilings()
        fits = all(chosen[side] <= highest[side] for side in chosen)
        is_lattice = chosen["depth"] > 1 if "depth" in chosen else fits
        if not is_lattice:
            return flat
        return cls(_largest(chosen, highest), 0 if chosen else USUAL_VOLUME, flat)

    def size_for(self, extent: Sequence[float]) -> tuple[int, ...]:
        """Returns the cells along the width, height and depth of a source with this extent."""
        scale = self.scale_for(extent if self.largest[2] > 1 else extent[:2])
        size = tuple(max(1, min(round(side * scale), most)) for side, most in zip(extent, self.largest))
        return self.if_flat.size_for(extent) if self.if_flat and size[2] == 1 else size

    def scale_for(self, extent: Sequence[float]) -> float:
        """Returns the cells for each unit of a source that has this width and height, and in a lattice this depth."""
        scale = min((most / side for most, side in zip(self.largest, extent) if side > 0), default=1.0)
        if self.usual_cells:
            cells = prod(max(1, side * scale) for side in extent)
            scale *= min(1, self.usual_cells / cells) ** (1 / len(extent))
        return scale


def _largest(chosen: dict[str, int], highest: dict[str, int]) -> tuple[int, ...]:
    return tuple(max(1, min(chosen.get(side, highest[side]), highest[side])) for side in SIDES)
