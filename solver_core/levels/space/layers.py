"""What groups of solids are to a body: those that never move, and those of each gate in each of its poses.

A level has hundreds of such groups, most of them one or two boxes. So all are measured together, and parted afterwards.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple, TypeVar

import numpy as np

from ..world import Floats, Indices, Mask, Solid
from .arrays import is_first_of_run, occurrences, taken
from .body import RoundedBody
from .grid import Grid
from .spans import Shapes, SpanPile, Spans, touched_spans


class Ground(NamedTuple):
    """The points that a body's foot can find. Each array has an item for each point."""

    columns: Indices
    heights: Floats

    @classmethod
    def joined(cls, parts: Sequence["Ground"]) -> "Ground":
        return cls(*map(np.concatenate, zip(NO_GROUND, *parts)))


NO_GROUND = Ground(np.zeros(0, np.intp), np.zeros(0))
InColumns = TypeVar("InColumns", Spans, Ground)


class Layer(NamedTuple):
    """Where the lower centre of a body cannot be, and what its foot finds. Both are in the order of their columns."""

    blocked: Spans
    ground: Ground

    @classmethod
    def joined(cls, layers: Sequence["Layer"]) -> "Layer":
        """Puts layers end to end."""
        return cls(Spans.joined([each.blocked for each in layers]), Ground.joined([each.ground for each in layers]))

    def within(self, cells: Indices, first_column: int) -> "Layer":
        """Returns the part that is in a few cells, which become the columns from `first_column` on."""
        return Layer(_within(self.blocked, cells, first_column), _within(self.ground, cells, first_column))

    def where(self, is_kept: Mask, first_column: int) -> "Layer":
        """Returns the part that is in the marked cells, which become the columns from `first_column` on."""
        columns = np.cumsum(is_kept) + (first_column - 1)
        return Layer(_where(self.blocked, is_kept, columns), _where(self.ground, is_kept, columns))


def layers_of(grid: Grid, groups: Sequence[dict[int, Solid]], body: RoundedBody) -> list[Layer]:
    """Returns the layer of each group, whose solids are given by their numbers. The columns are cells."""
    shapes = Shapes.of(dict(enumerate(solid for group in groups for solid in group.values())))
    numbers = np.array([number for group in groups for number in group], np.intp)
    group_of = np.repeat(np.arange(len(groups)), [len(group) for group in groups])
    upper_centre = body.player.height - 2 * body.player.radius  # above the lower one
    piles = [SpanPile() for _ in groups]
    for group, spans in _by_group(touched_spans(grid, shapes, body.radius), group_of):
        piles[group].add(spans._replace(lows=spans.lows - upper_centre, solids=numbers[spans.solids]))
    grounds: list[list[Ground]] = [[] for _ in groups]
    for group, spans in _by_group(touched_spans(grid, shapes.walkable(body.slope), body.foot), group_of):
        grounds[group].append(Ground(spans.columns, spans.contacts))
    return [Layer(pile.merged(), _in_order(Ground.joined(parts))) for pile, parts in zip(piles, grounds)]


def _by_group(chunks: Iterator[Spans], group_of: Indices) -> Iterator[tuple[int, Spans]]:
    """Cuts spans wherever the group of their solid changes, and yields each piece after its group."""
    for spans in chunks:
        groups = group_of[spans.solids]
        starts = np.flatnonzero(is_first_of_run(groups)).tolist()
        for start, end in pairwise([*starts, len(groups)]):
            yield groups[start], Spans._make(values[start:end] for values in spans)


def _in_order(ground: Ground) -> Ground:
    return taken(ground, np.argsort(ground.columns, kind="stable"))


def _within(items: InColumns, cells: Indices, first_column: int) -> InColumns:
    which, own = occurrences(cells, items.columns)
    return taken(items, own)._replace(columns=which + first_column)


def _where(items: InColumns, is_kept: Mask, columns: Indices) -> InColumns:
    kept = taken(items, is_kept[items.columns])
    return kept._replace(columns=columns[kept.columns])
