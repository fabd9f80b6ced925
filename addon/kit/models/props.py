"""The slots of a kit, and the built-in model that fills each."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from enum import Enum
from inspect import signature
from itertools import accumulate
from math import radians
from typing import NamedTuple

from ..geometry.mesh_builder import ORIGIN, MeshBuilder, Point
from ..theme import DecorPlace, Theme
from . import building as building_models
from . import clues as clue_models
from . import gates as gate_models
from . import halls as hall_models
from . import levels as level_models
from . import light_grids as light_grid_models
from . import pieces as piece_models
from . import roofs as roof_models
from . import switches as switch_models
from . import trays as tray_models
from . import trim as trim_models
from .dressing import decor_model
from .switches import DESK_HEIGHT, DESK_TILT, GATE_WIDTH, WALL_DESK

LIGHT = "light"  # the one prop that is a lamp and not a mesh; its one detail, if any, scales its strength
GROUP = "group"  # the prop that is several others in one mesh; its details are its members
SOLID_RUNS = "puzzle_solid_runs"  # on a group's mesh: where the vertices of each solid member start and end
FRAME_RUNS = "puzzle_frame_runs"  # the same for members that a player walks through along y, between two posts
# The version is part of each mesh's name. A release that changes a model raises it, so that rebuilds take the new one.
MODELS_VERSION = 2
# The slots that version 3 changed, in every theme or in one. The others keep their meshes, and an artist's edits.
REVISED = {
    "clue_sign",
    "target",
    *(f"temple {slot}" for slot in ("wall", "corridor_wall", "wall_decor", "doorway", "entrance")),
}
Model = Callable[..., None]


class Prop(NamedTuple):
    """Names a mesh. Parts with equal props share one."""

    slot: str
    details: tuple[Hashable, ...] = ()  # the model's arguments
    scale: float = 1  # metres in one of the model's units; it is baked in, so that objects keep unit scale
    copy: int = 0  # tells apart props that look alike, but must not share a mesh


class Member(NamedTuple):
    """One prop of a group."""

    prop: Prop
    location: Point
    turn: float  # about z, in radians


class PropFit(Enum):
    """How a studio's prop takes the place of the built-in one."""

    ORIGIN = "keeps its origin and its size in metres"
    CELLS = "is scaled to cover its cells"
    BOX = "is scaled on all three axes to fill its space"
    TILED = "is repeated along its length, and a floor along its depth"


class Body(Enum):
    """What kind of collider a prop gets in an engine."""

    STATIC = "never moves"
    POSTS = "is static, and a player walks between its two posts"
    RAILING = "is static, and has no gaps"
    STEPS = "is static, and has a box for each tread"
    MOVABLE = "moves in play"


class Socket(NamedTuple):
    """Where another part goes on a prop, relative to that prop."""

    location: Point = ORIGIN
    rotation: Point = ORIGIN  # XYZ Euler, in radians


class Slot(NamedTuple):
    model: Model
    fit: PropFit
    body: Body | None = None
    trigger: tuple[float, float] | None = None  # how many metres it reaches in front of the prop, and above it
    sockets: Mapping[str, Socket] = {}  # the same in every theme


def _from_theme(name: str) -> Model:
    """Returns a model that is wholly the theme's."""

    def model(builder: MeshBuilder, theme: Theme, *details: Hashable) -> None:
        getattr(theme, name)(builder, *details)

    model.__name__ = name
    return model


_DESK = Socket((0, 0, DESK_HEIGHT), (radians(DESK_TILT), 0, 0))
_WALL_DESK = Socket(WALL_DESK, (radians(90), 0, 0))
_LEVER_CLUE = Socket((0, 0.19, 1.45))
_CONSOLE_CLUE = Socket((0, 0.2, 1.12))
_WALL_CLUE = Socket((0, -0.06, 1.9))
_REACH = (0.5, 0.25)
_SLOTS = (
    Slot(building_models.doorway, PropFit.ORIGIN, Body.POSTS, trigger=(0, 0)),
    Slot(building_models.entrance, PropFit.ORIGIN, Body.POSTS),
    Slot(building_models.door, PropFit.ORIGIN, Body.MOVABLE),
    Slot(clue_models.door_glow, PropFit.ORIGIN),
    Slot(_from_theme("sconce"), PropFit.ORIGIN, sockets={"light": Socket((0, -0.45, 0))}),
    Slot(_from_theme("ceiling_light"), PropFit.ORIGIN, sockets={"light": Socket((0, 0, -0.6))}),
    Slot(roof_models.rose_window, PropFit.ORIGIN),
    Slot(level_models.seal, PropFit.ORIGIN),
    Slot(level_models.seal_light, PropFit.ORIGIN),
    Slot(level_models.floor_seal, PropFit.ORIGIN),
    Slot(gate_models.gate_frame, PropFit.ORIGIN, Body.POSTS),
    Slot(gate_models.portcullis, PropFit.ORIGIN, Body.MOVABLE),
    Slot(gate_models.bridge_gantry, PropFit.ORIGIN, Body.POSTS),
    Slot(hall_models.fountain, PropFit.ORIGIN, Body.STATIC),
    Slot(hall_models.relic, PropFit.ORIGIN, Body.STATIC),
    Slot(hall_models.treasure, PropFit.ORIGIN, Body.STATIC),
    Slot(level_models.start_pad, PropFit.ORIGIN),
    Slot(level_models.finish_pad, PropFit.ORIGIN),
    Slot(_from_theme("finish_trophy"), PropFit.ORIGIN, Body.STATIC),
    Slot(switch_models.lever, PropFit.ORIGIN, Body.STATIC, _REACH, {"pivot": _DESK, "clue": _LEVER_CLUE}),
    Slot(switch_models.wall_lever, PropFit.ORIGIN, Body.STATIC, _REACH, {"pivot": _WALL_DESK, "clue": _WALL_CLUE}),
    Slot(_from_theme("handle"), PropFit.ORIGIN),
    Slot(switch_models.gate, PropFit.ORIGIN, Body.POSTS),
    Slot(switch_models.emitter, PropFit.ORIGIN, sockets={"beam": Socket((-GATE_WIDTH / 2, 0, 0))}),
    Slot(switch_models.beam, PropFit.ORIGIN, trigger=(0, 0)),
    Slot(
        switch_models.console,
        PropFit.ORIGIN,
        Body.STATIC,
        _REACH,
        {"pivot": _DESK, "light": _DESK, "clue": _CONSOLE_CLUE},
    ),
    Slot(
        switch_models.wall_console,
        PropFit.ORIGIN,
        Body.STATIC,
        _REACH,
        {"pivot": _WALL_DESK, "light": _WALL_DESK, "clue": _WALL_CLUE},
    ),
    Slot(_from_theme("button"), PropFit.ORIGIN),
    Slot(switch_models.ready_light, PropFit.ORIGIN),
    Slot(switch_models.lamp_board, PropFit.ORIGIN),
    Slot(switch_models.lamp, PropFit.ORIGIN, sockets={"light": Socket()}),
    Slot(switch_models.lamp_light, PropFit.ORIGIN),
    Slot(tray_models.exit, PropFit.ORIGIN, trigger=(0, 0.15)),
    Slot(tray_models.target_pointer, PropFit.ORIGIN),
    Slot(tray_models.plinth, PropFit.ORIGIN, Body.STATIC),
    Slot(tray_models.lattice, PropFit.ORIGIN),
    Slot(piece_models.snake_head, PropFit.ORIGIN, Body.MOVABLE),
    Slot(piece_models.snake_body, PropFit.ORIGIN, Body.MOVABLE),
    Slot(piece_models.snake_tail, PropFit.ORIGIN, Body.MOVABLE),
    *(
        Slot(decor_model(place), PropFit.ORIGIN, Body.STATIC if place is DecorPlace.CORNER else None)
        for place in DecorPlace
    ),
    Slot(_from_theme("cell"), PropFit.CELLS, trigger=(0, 0.15)),
    Slot(light_grid_models.cell_dim, PropFit.CELLS),
    Slot(_from_theme("cell_lit"), PropFit.CELLS),
    Slot(light_grid_models.goal_mark, PropFit.CELLS),
    Slot(tray_models.target, PropFit.CELLS, trigger=(0, 0.15)),
    Slot(tray_models.checkpoint, PropFit.CELLS, trigger=(0, 0.15)),
    Slot(tray_models.checkpoint_light, PropFit.CELLS),
    Slot(_from_theme("obstacle"), PropFit.CELLS, Body.STATIC),
    Slot(piece_models.car, PropFit.CELLS, Body.MOVABLE),
    Slot(piece_models.truck, PropFit.CELLS, Body.MOVABLE),
    Slot(piece_models.hero_car, PropFit.CELLS, Body.MOVABLE),
    Slot(piece_models.piece, PropFit.CELLS, Body.MOVABLE),
    Slot(piece_models.hero, PropFit.CELLS, Body.MOVABLE),
    Slot(_from_theme("column"), PropFit.BOX, Body.STATIC),
    Slot(light_grid_models.panel, PropFit.BOX, Body.STATIC),
    Slot(tray_models.tray, PropFit.BOX, Body.STATIC),
    Slot(_from_theme("tray_wall"), PropFit.BOX, Body.STATIC),
    Slot(piece_models.arrow, PropFit.BOX, Body.MOVABLE),
    Slot(hall_models.arch, PropFit.BOX, Body.POSTS),
    Slot(gate_models.bridge, PropFit.BOX, Body.MOVABLE),
    Slot(gate_models.bridge_rail, PropFit.BOX, Body.RAILING),
    Slot(hall_models.stairs, PropFit.BOX, Body.STEPS),
    Slot(hall_models.stair_railing, PropFit.BOX, Body.STEPS),
    Slot(hall_models.railing, PropFit.BOX, Body.RAILING),
    Slot(roof_models.vault, PropFit.BOX, Body.STATIC),
    Slot(roof_models.dome, PropFit.BOX, Body.STATIC),
    Slot(roof_models.arcade, PropFit.BOX, Body.STATIC),
    Slot(roof_models.balustrade, PropFit.BOX, Body.RAILING),
    Slot(clue_models.power_track, PropFit.BOX),
    Slot(clue_models.power, PropFit.BOX),
    Slot(building_models.floor, PropFit.TILED, Body.STATIC),
    Slot(building_models.wall, PropFit.TILED, Body.STATIC),
    Slot(building_models.ceiling, PropFit.TILED, Body.STATIC),
)
FALLBACKS = {f"corridor_{slot}": slot for slot in ("floor", "wall", "ceiling")}  # used if a kit lacks the first
SLOTS = {slot.model.__name__: slot for slot in _SLOTS}
SLOTS |= {slot: SLOTS[fallback] for slot, fallback in FALLBACKS.items()}
PHYSICAL = {*SLOTS, GROUP}  # the props that may have colliders
# No studio prop could stand in for these. The first picture the board, and the others are made to measure.
_PICTURES: tuple[Model, ...] = (light_grid_models.goal_sign, clue_models.clue_sign, clue_models.cables)
PICTURES = {model.__name__ for model in _PICTURES}
_BUILT_IN_ONLY: tuple[Model, ...] = (
    *_PICTURES,
    trim_models.wall_trim,
    trim_models.floor_inlay,
    roof_models.lamp_rod,
)
MODELS = {name: slot.model for name, slot in SLOTS.items()} | {model.__name__: model for model in _BUILT_IN_ONLY}
_ON_THE_FLOOR = {"doorway", "entrance", "door", "finish_trophy", "lever", "console", "gate", "column", "standing_decor"}


def model_version(theme: str, slot: str) -> int:
    return MODELS_VERSION if REVISED.isdisjoint((slot, f"{theme} {slot}")) else MODELS_VERSION + 1


def runs_of(members: Sequence[Member], vertices: Sequence[int]) -> dict[str, str]:
    """Returns the custom properties that tell a group's colliders, from how many vertices each member has."""
    runs: dict[str, list[str]] = {SOLID_RUNS: [], FRAME_RUNS: []}
    for member, count, end in zip(members, vertices, accumulate(vertices)):
        if (slot := SLOTS.get(member.prop.slot)) and slot.body:
            runs[FRAME_RUNS if slot.body is Body.POSTS else SOLID_RUNS].append(f"{end - count} {end}")
    return {key: " ".join(own) for key, own in runs.items()}


def details_of(prop: Prop) -> dict[str, Hashable]:
    """Returns a prop's details by the names of its model's arguments, with their defaults."""
    arguments = signature(MODELS[prop.slot]).bind(None, None, *prop.details)
    arguments.apply_defaults()
    return arguments.arguments


def build_model(prop: Prop, theme: Theme) -> MeshBuilder:
    builder = MeshBuilder(theme.wear)
    with builder.placed(scale=prop.scale):
        MODELS[prop.slot](builder, theme, *prop.details)
    if prop.slot in _ON_THE_FLOOR:
        builder.shadow(2, 0, 0.6)
    return builder
