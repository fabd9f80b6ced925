"""Play and Animate Solution, for the current room."""

from bpy.types import Context

from ..options.play import PlayOptions
from ..rooms.rest_poses import PlayedRoom
from ..ui.properties import settings_of
from ..ui.viewport import active_room
from .widgets import Sidebar, button


class PUZZLE_ROOMS_PT_play(Sidebar):
    bl_label = "Play"

    @classmethod
    def poll(cls, context: Context) -> bool:
        return bool(PlayedRoom.current() or active_room(context))

    def draw(self, context: Context) -> None:
        layout, room = self.layout, active_room(context)
        row = layout.row()
        row.scale_y = 1.5
        if PlayedRoom.current():
            button(row, "leave_play", icon="PAUSE", depress=True)
        else:
            button(row, "play", "Play", "PLAY")
        options = layout.column(align=True)
        options.enabled = not PlayedRoom.current()
        for name in PlayOptions.declared():
            options.prop(settings_of(context).play, name)
        row = layout.row(align=True)
        button(row, "animate", icon="KEYFRAME_HLT")
        if room and room.metadata.animated:
            button(row, "remove_animation", "", "X")
