"""The operator that gives an artist's objects a collider in the engine."""

import bpy
from bpy.types import Context, OperatorProperties

from ....solver_core.labels import counted
from ...jobs.work import Outcome
from ...rooms.room import PUZZLE, SceneError
from ...rooms.solid import SOLID
from .base import BaseOperator

WITH_FACES = ("MESH", "CURVE", "SURFACE", "FONT", "META")


class PUZZLE_ROOMS_OT_set_collider(BaseOperator):
    bl_idname = "puzzle_rooms.set_collider"
    bl_label = "Set Collider"
    solid: bpy.props.BoolProperty(name="Solid", default=True, options={"SKIP_SAVE"})

    @classmethod
    def description(cls, context: Context, properties: OperatorProperties) -> str:
        if properties.solid:
            return "In an export for an engine, give the selected objects colliders that follow their shapes"
        return "In an export for an engine, let a player walk through the selected objects"

    def act(self, context: Context) -> Outcome:
        selected = (obj for obj in context.view_layer.objects.selected if not obj.library and PUZZLE not in obj)
        chosen = [obj for obj in selected if obj.type in WITH_FACES or obj.is_instancer]
        if not chosen:
            raise SceneError("Select a mesh, a curve, a text or a collection instance first")
        for obj in chosen:
            obj[SOLID] = self.solid
            obj.update_tag()  # which outdates a level's proof
        return Outcome(
            f"{counted(len(chosen), 'object')} will be exported {'with a' if self.solid else 'with no'} collider"
        )
