"""Operators that fill in the `shape` setting. They import the tracing code when first used."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

import bpy
from bpy.props import BoolProperty, BoolVectorProperty, EnumProperty, IntProperty, StringProperty
from bpy.types import Context, Event, Object

from ....solver_core.errors import about
from ....solver_core.fields import Json
from ....solver_core.interface.built_in_shapes import BUILT_IN_SHAPES
from ....solver_core.interface.cells import CellGrid
from ....solver_core.interface.mode import Mode
from ....solver_core.interface.shape_setting import SIDES
from ....solver_core.modes import MODES
from ...jobs import background, generating
from ...jobs.work import Outcome, Work, summed_up
from ...rooms.room import SceneError, room_of
from ...window.properties import settings_of
from ...window.shape_setting import grid_of, write_shape
from .base import BaseOperator, OperatorResult, choice
from .packs import path_of

if TYPE_CHECKING:
    from ...jobs.tracing import UseShape
    from ...shapes.sizing import SizeLimit
    from ...shapes.traced import TracedShape

CANVAS = 32  # the side of the largest shape that can be painted
TRACEABLE = ("MESH", "CURVE", "SURFACE", "FONT", "META")


class ShapeOperator(BaseOperator):
    """The base of operators that set the shape of the chosen mode, which must have a grid."""

    changes_scene = False

    @classmethod
    def poll_failure(cls, context: Context) -> str:
        mode = settings_of(context).chosen_mode()
        return "" if "shape" in mode.settings.declared() else f"{mode.label} has no grid, so it cannot take a shape"


class PUZZLE_ROOMS_OT_set_shape(ShapeOperator):
    """Fit this shape to the width and height"""

    bl_idname = "puzzle_rooms.set_shape"
    bl_label = "Set Shape"
    shape: StringProperty(description="A built-in name, or rows; empty is the full box", options={"SKIP_SAVE"})

    def act(self, context: Context) -> None:
        panel = settings_of(context)
        was_traced = getattr(panel.group(), "shape") not in BUILT_IN_SHAPES  # noqa: B009
        values = {"shape": self.shape}
        if was_traced:
            values["colours"] = ""
        write_shape(panel, values)


def _paint_all(properties: bpy.types.OperatorProperties, context: Context) -> None:
    """Fills, clears or inverts the canvas, and lets go of the button that was pressed."""
    if properties.every == "NONE":
        return
    if properties.every == "INVERT":
        properties.cells = [[not inside for inside in row] for row in properties.cells]
    else:
        properties.cells = [[properties.every == "FILL"] * CANVAS] * CANVAS
    properties.every = "NONE"


class PUZZLE_ROOMS_OT_paint_shape(ShapeOperator):
    """Click or drag over a grid to choose the cells that the board has"""

    bl_idname = "puzzle_rooms.paint_shape"
    bl_label = "Paint Shape"
    width: IntProperty(name="Width", min=1, max=CANVAS, default=5)
    height: IntProperty(name="Height", min=1, max=CANVAS, default=5)
    cells: BoolVectorProperty(name="Inside", description="Click or drag to paint", size=(CANVAS, CANVAS))
    every: EnumProperty(
        name="Every Cell",
        items=[(name, name.title(), "") for name in ("NONE", "FILL", "CLEAR", "INVERT")],
        update=_paint_all,
    )

    def invoke(self, context: Context, event: Event) -> OperatorResult:
        grid = grid_of(settings_of(context)) or CellGrid(5, 5)
        self.width = min(grid.width, CANVAS)
        self.height = min(grid.height, CANVAS)
        outline = {(x, y) for x, y, _ in grid.cells}
        self.cells = [  # a board that is too large is shown smaller
            [(x * grid.width // self.width, y * grid.height // self.height) in outline for x in range(CANVAS)]
            for y in range(CANVAS)
        ]
        return set(context.window_manager.invoke_props_dialog(self, width=max(360, 20 * self.width)))

    def draw(self, context: Context) -> None:
        row = self.layout.row(align=True)
        row.prop(self, "width")
        row.prop(self, "height")
        row = self.layout.row(align=True)
        for action in ("FILL", "CLEAR", "INVERT"):
            row.prop_enum(self, "every", action)
        rows = self.layout.column(align=True)
        rows.scale_y = min(max(18, self.width) / self.width, 24 / self.height)
        for y in range(self.height):
            row = rows.row(align=True)
            for x in range(self.width):
                row.prop(self, "cells", index=y * CANVAS + x, text=" ", toggle=True)

    def act(self, context: Context) -> None:
        """Stores the painted shape. A lattice keeps its depth, and has the painted cells in every layer."""
        panel = settings_of(context)
        depth = getattr(panel.group(), "depth", 1)
        layer = [inside for row in self.cells[: self.height] for inside in row[: self.width]]
        grid = CellGrid.from_mask((self.width, self.height, depth), layer * depth)
        write_shape(panel, {"shape": grid.shape, "width": grid.width, "height": grid.height})


class Traces:
    """The options that every operator that traces a source has."""

    size: IntProperty(name="Size", description="The most cells on a side; 0 suits the mode", min=0, max=100)
    colours: BoolProperty(name="Colours", description="Clear's pieces take the colours of the source", default=True)

    def sides(self) -> Json:
        """Returns the width and height that were asked for, if any."""
        return dict.fromkeys(SIDES[:2], self.size) if self.size else {}


def _use(mode: Mode, with_colours: bool, context: Context, traced: TracedShape) -> Outcome:
    """Writes a traced shape into the settings of a mode."""
    values = traced.settings(mode)
    if not with_colours:
        values["colours"] = ""
    write_shape(settings_of(context), values, mode)
    return summed_up(f"The shape is {traced.grid.size_in_words}", traced.notes)


class PUZZLE_ROOMS_OT_shape_from_image(Traces, ShapeOperator):
    """Take the shape and its colours from a picture or an SVG drawing"""

    bl_idname = "puzzle_rooms.shape_from_image"
    bl_label = "Shape from Image"
    filepath: StringProperty(subtype="FILE_PATH", options={"HIDDEN", "SKIP_SAVE"})
    filter_image: BoolProperty(default=True, options={"HIDDEN"})
    filter_glob: StringProperty(default="*.svg;*.svgz", options={"HIDDEN"})
    filter_folder: BoolProperty(default=True, options={"HIDDEN"})
    image: StringProperty(
        description="One that is open in Blender, in place of a file", options={"HIDDEN", "SKIP_SAVE"}
    )
    by: choice(
        "Inside",
        AUTO="What is opaque if the picture has transparent parts, and else what stands out from the ground",
        ALPHA="What is opaque",
        DARKNESS="What is dark, or strongly coloured",
        LIGHTNESS="What is light",
    )

    def invoke(self, context: Context, event: Event) -> OperatorResult:
        if self.image:
            return set(context.window_manager.invoke_props_dialog(self))
        context.window_manager.fileselect_add(self)
        return {"RUNNING_MODAL"}

    def act(self, context: Context) -> Work | Outcome:
        from ...jobs.tracing import is_slow_picture, trace_picture
        from ...shapes.files import shape_of_picture_file
        from ...shapes.pictures import shape_of_pixels
        from ...shapes.pixels import pixels_of_image
        from ...shapes.sizing import SizeLimit

        mode = settings_of(context).chosen_mode()
        limit = SizeLimit.of(mode, self.sides(), solid=False)
        use = partial(_use, mode, self.colours)
        if self.image in bpy.data.images:
            with about(self.image):
                traced = shape_of_pixels(pixels_of_image(bpy.data.images[self.image]), limit, self.by.lower())
        elif not self.image and (path := path_of(self.filepath)).is_file():
            with about(path.name):
                if self.was_clicked and is_slow_picture(path):
                    return trace_picture(path, limit, self.by.lower(), use)
                traced = shape_of_picture_file(path, limit, self.by.lower())
        else:
            raise SceneError(f"Cannot open the picture {self.image or self.filepath}")
        return use(context, traced)


def traceable(context: Context) -> list[Object]:
    """Returns the selected objects that have a surface and are no part of a room."""
    return [obj for obj in context.view_layer.objects.selected if obj.type in TRACEABLE and not room_of(obj)]


class TracesObjects(Traces, BaseOperator):
    """The options and steps of the operators that trace the selected objects."""

    flat: BoolProperty(name="Flat", description="Take only the outline, where Clear would fill a lattice")
    view: choice(
        "View",
        AUTO="From the front, but a text, a curve or a flat model face on",
        FRONT="Along Y",
        SIDE="Along X",
        TOP="From above",
    )

    @classmethod
    def selection_failure(cls, context: Context) -> str:
        """Returns why the selection cannot be traced, or an empty text if it can."""
        if context.mode != "OBJECT":
            return "Switch to Object Mode first, so that your edits count"
        return "" if traceable(context) else "Select a mesh, a text or a curve that is no part of a room"

    def limit(self, mode: Mode) -> SizeLimit:
        from ...shapes.sizing import SizeLimit

        return SizeLimit.of(mode, self.sides(), solid=not self.flat)

    def traced(self, context: Context, mode: Mode) -> TracedShape:
        """Traces the selection at once."""
        from ...shapes.objects import shape_of_objects

        objects = traceable(context)
        with about(objects[0].name):
            return shape_of_objects(objects, self.limit(mode), self.view.lower())

    def slow_work(self, context: Context, mode: Mode, use: UseShape) -> Work | None:
        """Returns the work of tracing the selection elsewhere, if the window would have to wait for it."""
        from ...jobs.tracing import is_slow_model, trace_objects

        objects = traceable(context)
        if self.was_clicked and is_slow_model(objects):
            return trace_objects(context, objects, self.limit(mode), self.view.lower(), use)
        return None


class PUZZLE_ROOMS_OT_shape_from_objects(TracesObjects, ShapeOperator):
    """Take the shape and its colours from the selected meshes, texts and curves"""

    bl_idname = "puzzle_rooms.shape_from_objects"
    bl_label = "Shape from Selection"

    @classmethod
    def poll_failure(cls, context: Context) -> str:
        return super().poll_failure(context) or cls.selection_failure(context)

    def invoke(self, context: Context, event: Event) -> OperatorResult:
        return set(context.window_manager.invoke_props_dialog(self))

    def act(self, context: Context) -> Work | Outcome:
        mode = settings_of(context).chosen_mode()
        use = partial(_use, mode, self.colours)
        return self.slow_work(context, mode, use) or use(context, self.traced(context, mode))


class PUZZLE_ROOMS_OT_generate_from_objects(TracesObjects):
    """Make a Clear puzzle that looks like the selected mesh, text or curve. Clear's settings take its shape"""

    bl_idname = "puzzle_rooms.generate_from_objects"
    bl_label = "Puzzle Shaped Like Selection"

    @classmethod
    def poll_failure(cls, context: Context) -> str:
        return super().poll_failure(context) or cls.selection_failure(context)

    def act(self, context: Context) -> Work:
        with_layers = next(mode for mode in MODES.values() if "depth" in mode.settings.declared())
        with_colours = self.colours
        label = self.bl_label

        def generation(context: Context, traced: TracedShape) -> Work:
            _use(with_layers, with_colours, context, traced)
            panel = settings_of(context)
            panel.mix = False
            panel.count = 1
            return generating.generate(context, traced.notes)

        def go_on(context: Context, traced: TracedShape) -> Outcome:
            background.run(context, label, generation(context, traced)._replace(quick_to_try=False))
            return Outcome("")

        if tracing := self.slow_work(context, with_layers, go_on):
            return tracing._replace(changes_scene=False)  # the room and its settings are one undo step
        return generation(context, self.traced(context, with_layers))
