"""The slots of a kit, and the built-in model that fills each."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from enum import Enum
from inspect import signature
from typing import NamedTuple

from . import architecture, lights, pieces, switchgear, trays
from .shape import Shape
from .themes import Theme

LIGHT = "light"  # the one prop that is a lamp and not a mesh


class Prop(NamedTuple):
    """Names a mesh. Parts with equal props share one."""

    slot: str
    details: tuple[Hashable, ...] = ()  # the model's arguments
    scale: float = 1  # metres in one of the model's units; it is baked in, so that objects keep unit scale


class Fit(Enum):
    """How a studio's prop takes the place of the built-in one."""

    ORIGIN = "keeps its origin and its size in metres"
    CELLS = "is scaled to cover its cells"
    BOX = "is scaled on all three axes to fill its space"
    TILED = "is repeated along its length, and a floor along its depth"


class Slot(NamedTuple):
    model: Callable[..., None]
    fit: Fit


_MODELS: dict[Fit, tuple[Callable[..., None], ...]] = {
    Fit.ORIGIN: (
        *(architecture.doorway, architecture.door, architecture.sconce),
        *(switchgear.lever, switchgear.handle, switchgear.gate, switchgear.emitter, switchgear.beam),
        *(switchgear.console, switchgear.button, switchgear.ready_light),
        *(switchgear.lamp_board, switchgear.lamp, switchgear.lamp_light),
        *(trays.exit, trays.target_pointer, trays.plinth, trays.lattice),
        *(pieces.snake_head, pieces.snake_body, pieces.snake_tail),
    ),
    Fit.CELLS: (
        *(lights.cell, lights.cell_dim, lights.cell_lit, lights.goal_mark),
        *(trays.target, trays.checkpoint, trays.checkpoint_light, trays.obstacle),
        *(pieces.car, pieces.truck, pieces.hero_car, pieces.piece, pieces.hero),
    ),
    Fit.BOX: (architecture.column, lights.panel, trays.tray, trays.tray_wall, pieces.arrow),
    Fit.TILED: (architecture.floor, architecture.wall),
}
SLOTS = {model.__name__: Slot(model, fit) for fit, models in _MODELS.items() for model in models}
MODELS: dict[str, Callable[..., None]] = {name: slot.model for name, slot in SLOTS.items()}
MODELS["goal_sign"] = lights.goal_sign  # a picture of the board, which no studio prop could stand in for


def paint_of(prop: Prop) -> str | None:
    """For props that come in several colours."""
    arguments = signature(MODELS[prop.slot]).bind(None, None, *prop.details)
    arguments.apply_defaults()
    paint: str | None = arguments.arguments.get("paint")
    return paint


def shape_of(prop: Prop, theme: Theme) -> Shape:
    shape = Shape()
    with shape.placed(scale=prop.scale):
        MODELS[prop.slot](shape, theme, *prop.details)
    return shape
