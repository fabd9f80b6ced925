"""The slots of a kit, and the built-in model that fills each."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from typing import NamedTuple

from . import architecture, lights, switchgear
from .shape import Shape
from .themes import Theme

LIGHT = "light"  # the one prop that is a lamp and not a mesh


class Prop(NamedTuple):
    """Names a mesh. Parts with equal props share one."""

    slot: str
    details: tuple[Hashable, ...] = ()  # the model's arguments
    scale: float = 1  # metres in one of the model's units; it is baked in, so that objects keep unit scale


MODELS: dict[str, Callable[..., None]] = {
    model.__name__: model
    for model in (
        architecture.floor,
        architecture.wall,
        architecture.column,
        architecture.doorway,
        architecture.door,
        architecture.sconce,
        switchgear.lever,
        switchgear.handle,
        switchgear.gate,
        switchgear.emitter,
        switchgear.beam,
        switchgear.console,
        switchgear.button,
        switchgear.ready_light,
        switchgear.lamp_board,
        switchgear.lamp,
        switchgear.lamp_light,
        lights.panel,
        lights.cell,
        lights.cell_dim,
        lights.cell_lit,
        lights.goal_mark,
        lights.goal_sign,
    )
}


def shape_of(prop: Prop, theme: Theme) -> Shape:
    shape = Shape()
    with shape.placed(scale=prop.scale):
        MODELS[prop.slot](shape, theme, *prop.details)
    return shape
