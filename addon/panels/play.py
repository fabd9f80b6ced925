"""Play and Animate Solution, for the current room."""

from __future__ import annotations

from bpy.types import Context

from ..play.options import PlayOptions
from ..properties import settings_of
from ..rooms import posing
from ..viewport import active_room
from .widgets import Sidebar, button


class PUZZLE_ROOMS_PT_play(Sidebar):
    bl_label = "Play"

    @classmethod
    def poll(cls, context: Context) -> bool:
        return bool(posing.playing or active_room(context))

    def draw(self, context: Context) -> None:
        layout, room = self.layout, active_room(context)
        row = layout.row()
        row.scale_y = 1.5
        if posing.playing:
            button(row, "leave_play", icon="PAUSE", depress=True)
        else:
            button(row, "play", "Play", "PLAY")
        options = layout.column(align=True)
        options.enabled = not posing.playing
        for name in PlayOptions.declared():
            options.prop(settings_of(context).play, name)
        row = layout.row(align=True)
        button(row, "animate", icon="KEYFRAME_HLT")
        if room and room.memory.animated:
            button(row, "remove_animation", "", "X")


CLASSES = (PUZZLE_ROOMS_PT_play,)
