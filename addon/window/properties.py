"""`scene.puzzle_rooms`: the panel's settings, derived from their declarations."""

import zlib
from collections.abc import Callable, Iterable
from typing import Any

import bpy
from bpy.props import (
    BoolProperty,
    BoolVectorProperty,
    EnumProperty,
    FloatProperty,
    IntProperty,
    PointerProperty,
    StringProperty,
)
from bpy.types import PropertyGroup

from ...solver_core.fields import Json
from ...solver_core.interface.lessons import USUAL_RUN
from ...solver_core.interface.mode import Mode
from ...solver_core.interface.settings import NO_LIMIT, Declared, Setting, Settings
from ...solver_core.labels import marks, read_rows
from ...solver_core.levels.plans.branching import Branching
from ...solver_core.modes import MODES
from ..rooms.room import Style
from ..rooms.scene_index import GROUP_COLLECTION, OWN_COLLECTION
from ..settings.level import PLAN_DESCRIPTIONS
from ..settings.look import Look
from ..settings.output import Output
from ..settings.play import PlayOptions
from ..settings.preview import Preview
from .preferences import Preferences
from .sidebar import SidebarView

MAX_ROOMS_AT_ONCE = 1000
ACRONYMS = ("glb", "fbx", "eevee")
STYLE_LABELS = {name: each.label for name, each in Look.declared().items()} | {"kit": "Kit"}
CANVAS = 16  # the side of the largest painted pattern


def enum_item(name: str, label: str = "", description: str = "") -> tuple[str, str, str, int]:
    """Returns an item of an enum. A .blend stores its number, so that comes from the name and not from the order."""
    return (
        name.upper(),
        label or (name.upper() if name in ACRONYMS else name.replace("_", " ").title()),
        description,
        zlib.crc32(name.encode()) >> 12,
    )


def _painted(name: str, each: Setting) -> dict[str, object]:
    """Returns the text of a pattern and the toggles behind it, which keep what lies outside a board that shrinks."""

    def to_text(group: Any) -> str:
        rows = getattr(group, f"{name}_cells")[: group.height]
        return "/".join(marks(row[: group.width]) for row in rows)

    def from_text(group: PropertyGroup, text: str) -> None:
        rows = [*read_rows(text, name), *[()] * CANVAS][:CANVAS]
        setattr(group, f"{name}_cells", [[*map(bool, row), *[False] * CANVAS][:CANVAS] for row in rows])

    return {
        name: StringProperty(name=each.label, description=each.help, get=to_text, set=from_text),
        f"{name}_cells": BoolVectorProperty(
            name="Lit", description="Click or drag to paint", size=(CANVAS, CANVAS), options=set()
        ),
    }


def _properties(name: str, each: Setting, **options: object) -> dict[str, object]:
    """Returns the Blender properties that hold one setting, by name."""
    if each.painted:
        return _painted(name, each)
    common: dict[str, Any] = {"name": each.label, "description": each.help, "default": each.default, "options": set()}
    common |= options
    if each.choices:
        items = [enum_item(choice, description=each.help) for choice in each.choices]
        return {name: EnumProperty(items=items, **common | {"default": each.default.upper()})}
    if each.suggestions:
        common |= {"search": lambda group, context, text: each.suggestions}
    if each.is_number:
        common |= {"min": each.low, "max": each.high, "soft_max": 100 if each.high == NO_LIMIT else each.high}
    kinds: dict[type, Any] = {bool: BoolProperty, int: IntProperty, float: FloatProperty, str: StringProperty}
    return {name: kinds[type(each.default)](**common)}


def _marks_as_set(name: str) -> Callable[[PropertyGroup, bpy.types.Context], None]:
    """Returns the callback by which a setting of the look, or the kit, notes that it was set."""

    def mark(group: Any, context: bpy.types.Context) -> None:
        setattr(group.id_data.puzzle_rooms.to_restyle, name, True)

    return mark


class RestyleMarks(PropertyGroup):
    """Notes which settings of the look, and whether the kit, were set since the panel last dealt with a room."""

    __annotations__ = {
        name: BoolProperty(
            name=f"Restyle {label}",
            description="Give this setting to all the rooms when several are restyled. Setting it turns this on",
            options=set(),
        )
        for name, label in STYLE_LABELS.items()
    }


def _group(name: str, declared: type[Declared]) -> type[PropertyGroup]:
    """Makes the property group of some declared settings."""
    annotations: dict[str, object] = {}
    for key, each in declared.declared().items():
        options = {"update": _marks_as_set(key)} if declared is Look else {}
        annotations |= _properties(key, each, **options)
    return type(f"PUZZLE_ROOMS_PG_{name}", (PropertyGroup,), {"__annotations__": annotations})


def counts(group: bpy.types.bpy_struct, each: Setting) -> bool:
    """Returns whether a setting has any effect, given the others of its group."""
    return each.shown_if is None or getattr(group, each.shown_if[0]).lower() == each.shown_if[1]


def values_of(group: bpy.types.bpy_struct, declared: type[Declared]) -> Json:
    return {name: getattr(group, name) for name, each in declared.declared().items() if counts(group, each)}


def assign(group: PropertyGroup, declared: type[Declared], values: Json) -> None:
    for name, value in values.items():
        setattr(group, name, value.upper() if declared.declared()[name].choices else value)


GROUPS = {
    name: _group(name, declared)
    for name, declared in {
        **{mode.name: mode.settings for mode in MODES.values()},
        "branching": Branching,
        "look": Look,
        "preview": Preview,
        "output": Output,
        "play": PlayOptions,
    }.items()
}


class SceneSettings(PropertyGroup):
    """The panel's settings. There is also a group for each mode, under the mode's name."""

    mode: str
    seed: str
    count: int
    ramp: bool
    teach: bool
    mix_forms: bool
    mix: bool
    modes: set[str]
    mixed_stars: int
    plan: str
    branching: PropertyGroup
    clear_on_generate: bool
    only_unique: bool
    blockout_lamps: bool
    blockout_dressing: bool
    kit: bpy.types.Collection | None
    look: PropertyGroup
    to_restyle: RestyleMarks
    preview: PropertyGroup
    output: Any
    export_folder: str
    play: PropertyGroup

    def chosen_mode(self) -> Mode:
        return MODES[self.mode.lower()]

    def group(self) -> PropertyGroup:
        group: PropertyGroup = getattr(self, self.mode.lower())
        return group

    def read(self) -> tuple[Settings, list[str]]:
        """Returns the chosen mode's settings, and notes on any value that was clamped."""
        mode = self.chosen_mode()
        return mode.settings.read(values_of(self.group(), mode.settings))

    def write(self, values: Json) -> None:
        assign(self.group(), self.chosen_mode().settings, values)

    def level_size(self) -> int:
        """Returns the number of rooms of a new level: the count, or while that is 1, a room or a run for each mode."""
        if self.teach:
            return self.course_size(len(self.modes))
        return self.count if self.count > 1 else max(2, len(self.modes))

    def course_size(self, modes: int) -> int:
        """Returns the number of rooms of a course in so many modes: the count, or a run for each while that is 1."""
        return self.count if self.count > 1 else USUAL_RUN * modes

    def read_branching(self) -> Branching:
        return Branching.read(values_of(self.branching, Branching))[0]

    def read_style(self) -> Style:
        return Style(Look.read(values_of(self.look, Look))[0], self.kit)

    def marked_to_restyle(self) -> list[str]:
        """Names the settings of the look, and "kit", that Restyle gives to several rooms."""
        return [name for name in STYLE_LABELS if getattr(self.to_restyle, name)]

    def clear_restyle_marks(self) -> None:
        """Starts afresh, once the panel has made, loaded or restyled a room."""
        for name in STYLE_LABELS:
            setattr(self.to_restyle, name, False)


def _modes() -> Iterable[tuple[str, str, str, int]]:
    return [enum_item(mode.name, mode.label, mode.summary) for mode in MODES.values()]


SceneSettings.__annotations__ = {
    "mode": EnumProperty(
        name="Mode", description="The kind of puzzle", items=_modes(), default="CLASSIC", options=set()
    ),
    "seed": StringProperty(name="Seed", description="Any text, which fixes the boards; empty draws fresh ones"),
    "count": IntProperty(
        name="Count",
        description="How many rooms. At 1, a level or a course gets as many as its modes need",
        default=1,
        min=1,
        soft_max=20,
        max=MAX_ROOMS_AT_ONCE,
        options=set(),
    ),
    "ramp": BoolProperty(
        name="Ramp",
        description="Rise from easy to hard, from the first room to the last",
        options=set(),
    ),
    "mix_forms": BoolProperty(
        name="Mix Forms",
        description="Where the look's form is Box, give each room of a new level a form that suits its puzzle",
        default=True,
        options=set(),
    ),
    "teach": BoolProperty(
        name="Teach",
        description="Make a course. Each mode gets 2 to 4 rooms, which show its rule, test it, and end with a twist",
        options=set(),
    ),
    "mix": BoolProperty(name="Mix Modes", description="Take turns among several modes", options=set()),
    "modes": EnumProperty(
        name="Modes",
        description="The modes that take turns in a mix or a level. Shift-click to choose several",
        items=[(*item[:3], 1 << place) for place, item in enumerate(_modes())],
        default={name.upper() for name in MODES},
        options={"ENUM_FLAG"},
    ),
    "mixed_stars": IntProperty(
        name="Stars (0 for Any)",
        description="How hard mixed rooms are. In a ramp or a level, how hard the last room is",
        min=0,
        max=5,
        options=set(),
    ),
    "plan": EnumProperty(
        name="Plan",
        description="How the rooms of a new level are joined",
        items=[enum_item(name, description=text) for name, text in PLAN_DESCRIPTIONS.items()],
        default="WINDING",
        options=set(),
    ),
    "clear_on_generate": BoolProperty(
        name="Replace Unkept Rooms",
        description="Generate replaces all rooms that were not kept, imported, moved, renamed, edited or dressed",
        options=set(),
    ),
    "only_unique": BoolProperty(name="Only Unique", description="List only rooms with one solution", options=set()),
    "blockout_lamps": BoolProperty(
        name="Lamps", description="Theme My Blockout also hangs lamps on walls and ceilings", options=set()
    ),
    "blockout_dressing": BoolProperty(
        name="Dressing", description="Theme My Blockout also adds wall panels and props", options=set()
    ),
    "export_folder": StringProperty(
        name="Folder",
        description="Where exported rooms go",
        subtype="DIR_PATH",
        options={"PATH_SUPPORTS_BLEND_RELATIVE"} if bpy.app.version >= (4, 5) else set(),
    ),
    "kit": PointerProperty(
        name="Kit",
        description="A collection of your own props, named after the slots that they fill",
        type=bpy.types.Collection,
        poll=lambda settings, collection: not {OWN_COLLECTION, GROUP_COLLECTION} & set(collection.keys()),
        update=_marks_as_set("kit"),
    ),
    "to_restyle": PointerProperty(type=RestyleMarks),
    **{name: PointerProperty(type=group) for name, group in GROUPS.items()},
}
CLASSES = (*GROUPS.values(), RestyleMarks, SceneSettings, SidebarView, Preferences)


def settings_of(context: bpy.types.Context) -> SceneSettings:
    settings: SceneSettings = context.scene.puzzle_rooms  # type: ignore[attr-defined]
    return settings
