"""Operators that give the artist's own architecture the theme."""

from bpy.props import FloatProperty
from bpy.types import Context, Event, OperatorProperties
from mathutils import Matrix

from ....solver_core.labels import counted
from ...blockout.covers import can_be_themed, owner_of, remove_theme, themed_in
from ...jobs.work import Outcome, Work
from ...kit.mesh_cache import MeshCache
from ...rooms.building.placement import metre_in
from ...rooms.level import level_of, levels_in
from ...rooms.nearest import theme_at
from ...rooms.room import SceneError
from ...rooms.scene_index import SceneIndex
from ...window import viewport
from ...window.properties import settings_of
from .base import BaseOperator, OperatorResult, ScopedOperator, choice, chosen_description

SIZES = {
    "STAIRS": ("width", "height"),
    "RAILING": ("length",),
    "ARCH": ("width", "height"),
    "COLUMN": ("height",),
    "BRIDGE": ("length",),
}


class PUZZLE_ROOMS_OT_theme_blockout(ScopedOperator):
    bl_idname = "puzzle_rooms.theme_blockout"
    bl_label = "Theme My Blockout"
    scope: choice(
        "Scope",
        SELECTED="Cover your selected meshes with the theme's floor, walls, ceiling and trim. They stay as they are",
        ALL="Theme again every mesh that has a theme, as after an edit or for another look",
    )

    def act(self, context: Context) -> Work:
        from ...blockout.styles import CoverStyle
        from ...jobs.blockout import theme_blockout

        if self.scope == "ALL":
            chosen = themed_in(context.scene.objects)
        else:
            chosen = [obj for obj in map(owner_of, context.view_layer.objects.selected) if obj and can_be_themed(obj)]
        if not chosen and self.scope == "ALL":
            raise SceneError("No mesh has a theme yet; select yours, and press Theme My Blockout")
        if not chosen:
            raise SceneError("Select meshes of your own first, such as floors, walls and stairs")
        panel = settings_of(context)
        return theme_blockout(chosen, CoverStyle(*panel.read_style(), panel.blockout_lamps, panel.blockout_dressing))


class PUZZLE_ROOMS_OT_remove_theme(ScopedOperator):
    bl_idname = "puzzle_rooms.remove_theme"
    bl_label = "Take Theme Off"
    scope: choice(
        "Scope",
        SELECTED="Take the theme off your selected meshes. Lamps and props that you have moved stay",
        ALL="Take the theme off all your meshes. Lamps and props that you have moved stay",
    )

    def act(self, context: Context) -> Outcome:
        selected = set(map(owner_of, context.view_layer.objects.selected))
        chosen = [obj for obj in themed_in(context.scene.objects) if self.scope == "ALL" or obj in selected]
        remove_theme(chosen, SceneIndex(context.scene))
        if not chosen:
            return Outcome("There is no themed mesh to take the theme off", "WARNING")
        return Outcome(f"Took the theme off {counted(len(chosen), 'object')}")


class PUZZLE_ROOMS_OT_add_architecture(BaseOperator):
    bl_idname = "puzzle_rooms.add_architecture"
    bl_label = "Add Architecture"
    piece: choice(
        "Piece",
        STAIRS="Add stairs with railings at the 3D cursor",
        RAILING="Add a railing at the 3D cursor",
        ARCH="Add an arch at the 3D cursor",
        COLUMN="Add a column at the 3D cursor",
        BRIDGE="Add a fixed bridge with railings at the 3D cursor",
    )
    width: FloatProperty(name="Width", description="In metres, of the way up or through", default=2.4, min=1.2, max=12)
    height: FloatProperty(name="Height", description="In metres", default=3.6, min=0.2, max=20)
    length: FloatProperty(name="Length", description="In metres", default=4, min=0.6, max=40)

    @classmethod
    def description(cls, context: Context, properties: OperatorProperties) -> str:
        return chosen_description(properties, "piece")

    def invoke(self, context: Context, event: Event) -> OperatorResult:
        return set(context.window_manager.invoke_props_dialog(self, title=f"Add {self.piece.title()}"))

    def draw(self, context: Context) -> None:
        for name in SIZES[self.piece]:
            self.layout.prop(self, name)

    def act(self, context: Context) -> Outcome:
        from ...blockout.pieces import add_piece, parts_of

        scene = context.scene
        levels = levels_in(scene)
        level = level_of(context.view_layer.objects.active) or (levels[0] if len(levels) == 1 else None)
        if level:
            level.check_editable()
        style = settings_of(context).read_style()
        parts = parts_of(self.piece.lower(), round(self.width, 3), round(self.height, 3), round(self.length, 3))
        matrix = scene.cursor.matrix @ Matrix.Scale(metre_in(scene), 4)
        meshes = MeshCache(theme_at(scene.cursor.location, style.look, SceneIndex(scene)), style.kit)
        top = add_piece(parts, matrix, level.root if level else scene.collection, meshes)
        viewport.select(context, [top])
        return Outcome(f"Added {top.name}")
