"""The slots of a kit, and the built-in model that fills each."""

from collections.abc import Callable, Hashable
from enum import Enum
from inspect import signature
from typing import NamedTuple

from . import building_models, level_models, light_grid_models, piece_models, switch_models, tray_models
from .mesh_builder import MeshBuilder
from .themes import Theme

LIGHT = "light"  # the one prop that is a lamp and not a mesh; its one detail, if any, scales its strength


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


class Body(Enum):
    """What kind of collider a prop gets in an engine."""

    STATIC = "never moves"
    POSTS = "is static, and a player walks between its two posts"
    MOVABLE = "moves in play"


class Slot(NamedTuple):
    model: Callable[..., None]
    fit: Fit
    body: Body | None = None
    trigger: tuple[float, float] | None = None  # how many metres it reaches in front of the prop, and above it


_SLOTS = (
    Slot(building_models.doorway, Fit.ORIGIN, Body.POSTS, trigger=(0, 0)),
    Slot(building_models.entrance, Fit.ORIGIN, Body.POSTS),
    Slot(building_models.ceiling_light, Fit.ORIGIN),
    Slot(level_models.seal, Fit.ORIGIN),
    Slot(level_models.seal_light, Fit.ORIGIN),
    Slot(level_models.start_pad, Fit.ORIGIN),
    Slot(level_models.finish_pad, Fit.ORIGIN),
    Slot(level_models.finish_trophy, Fit.ORIGIN, Body.STATIC),
    Slot(building_models.door, Fit.ORIGIN, Body.MOVABLE),
    Slot(building_models.sconce, Fit.ORIGIN),
    Slot(switch_models.lever, Fit.ORIGIN, Body.STATIC, trigger=(0.5, 0.25)),
    Slot(switch_models.handle, Fit.ORIGIN),
    Slot(switch_models.gate, Fit.ORIGIN, Body.POSTS),
    Slot(switch_models.emitter, Fit.ORIGIN),
    Slot(switch_models.beam, Fit.ORIGIN, trigger=(0, 0)),
    Slot(switch_models.console, Fit.ORIGIN, Body.STATIC, trigger=(0.5, 0.25)),
    Slot(switch_models.button, Fit.ORIGIN),
    Slot(switch_models.ready_light, Fit.ORIGIN),
    Slot(switch_models.lamp_board, Fit.ORIGIN),
    Slot(switch_models.lamp, Fit.ORIGIN),
    Slot(switch_models.lamp_light, Fit.ORIGIN),
    Slot(tray_models.exit, Fit.ORIGIN, trigger=(0, 0.15)),
    Slot(tray_models.target_pointer, Fit.ORIGIN),
    Slot(tray_models.plinth, Fit.ORIGIN, Body.STATIC),
    Slot(tray_models.lattice, Fit.ORIGIN),
    Slot(piece_models.snake_head, Fit.ORIGIN, Body.MOVABLE),
    Slot(piece_models.snake_body, Fit.ORIGIN, Body.MOVABLE),
    Slot(piece_models.snake_tail, Fit.ORIGIN, Body.MOVABLE),
    Slot(light_grid_models.cell, Fit.CELLS, trigger=(0, 0.15)),
    Slot(light_grid_models.cell_dim, Fit.CELLS),
    Slot(light_grid_models.cell_lit, Fit.CELLS),
    Slot(light_grid_models.goal_mark, Fit.CELLS),
    Slot(tray_models.target, Fit.CELLS, trigger=(0, 0.15)),
    Slot(tray_models.checkpoint, Fit.CELLS, trigger=(0, 0.15)),
    Slot(tray_models.checkpoint_light, Fit.CELLS),
    Slot(tray_models.obstacle, Fit.CELLS, Body.STATIC),
    Slot(piece_models.car, Fit.CELLS, Body.MOVABLE),
    Slot(piece_models.truck, Fit.CELLS, Body.MOVABLE),
    Slot(piece_models.hero_car, Fit.CELLS, Body.MOVABLE),
    Slot(piece_models.piece, Fit.CELLS, Body.MOVABLE),
    Slot(piece_models.hero, Fit.CELLS, Body.MOVABLE),
    Slot(building_models.column, Fit.BOX, Body.STATIC),
    Slot(light_grid_models.panel, Fit.BOX, Body.STATIC),
    Slot(tray_models.tray, Fit.BOX, Body.STATIC),
    Slot(tray_models.tray_wall, Fit.BOX, Body.STATIC),
    Slot(piece_models.arrow, Fit.BOX, Body.MOVABLE),
    Slot(building_models.floor, Fit.TILED, Body.STATIC),
    Slot(building_models.wall, Fit.TILED, Body.STATIC),
    Slot(building_models.ceiling, Fit.TILED, Body.STATIC),
)
FALLBACKS = {f"corridor_{slot}": slot for slot in ("floor", "wall", "ceiling")}  # used if a kit lacks the first
SLOTS = {slot.model.__name__: slot for slot in _SLOTS}
SLOTS |= {slot: SLOTS[fallback] for slot, fallback in FALLBACKS.items()}
MODELS: dict[str, Callable[..., None]] = {name: slot.model for name, slot in SLOTS.items()}
MODELS["goal_sign"] = light_grid_models.goal_sign  # a picture of the board, which no studio prop could stand in for


def paint_of(prop: Prop) -> str | None:
    """For props that come in several colours."""
    arguments = signature(MODELS[prop.slot]).bind(None, None, *prop.details)
    arguments.apply_defaults()
    paint: str | None = arguments.arguments.get("paint")
    return paint


def build_model(prop: Prop, theme: Theme) -> MeshBuilder:
    builder = MeshBuilder()
    with builder.placed(scale=prop.scale):
        MODELS[prop.slot](builder, theme, *prop.details)
    return builder
