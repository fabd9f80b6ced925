"""Joins play to a window: its events, and what is drawn over the viewport.

A modal operator holds off autosave. So the one that listens ends when the player is idle, and keymap items, which exist
only during play, start it again with the event that woke it.
"""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

import bpy
from bpy.types import Area, Context, Event, Region

from ..common.state import State, Until
from ..window import viewport
from ..window.viewport import free_space, ray_at
from .commands import COMMANDS
from .highlights import Highlights
from .hud import Hud
from .play_mode import PlayMode
from .pointer import Pointer

IDLE_SECONDS = 3
GIZMO_WIDTH = 110  # of Blender's navigation buttons, in the top right corner
GIZMO_HEIGHT = 260


class Controls(State):
    """Hands a window's mouse and keys to play, and draws the HUD and highlights, for as long as play lasts."""

    until = Until.LOAD

    def __init__(self, play_mode: PlayMode) -> None:
        self.play_mode = play_mode
        self.pointer = Pointer()
        self.hud = Hud(play_mode)
        self.last_input = time.monotonic()
        self._drag_region = 0  # the one in which a drag began
        self.install()
        cleanup = play_mode.cleanup
        space = bpy.types.SpaceView3D
        cleanup.callback(self.drop)
        cleanup.enter_context(_without_relationship_lines())
        for draw, stage in ((Highlights(play_mode).draw, "POST_VIEW"), (self.hud.draw, "POST_PIXEL")):
            handle = space.draw_handler_add(partial(self._draw, draw), (), "WINDOW", stage)
            cleanup.callback(space.draw_handler_remove, handle, "WINDOW")
        items: Any = bpy.context.window_manager.keyconfigs.addon.keymaps.new("Object Mode").keymap_items
        for key, value in (("MOUSEMOVE", "ANY"), *((key, "PRESS") for key in ("LEFTMOUSE", *COMMANDS))):
            cleanup.callback(items.remove, items.new("puzzle_rooms.play_input", key, value, any=True, head=True))

    def _draw(self, draw: Callable[[Context], None]) -> None:
        if bpy.context.window == self.play_mode.window and not self.play_mode.failed:
            try:
                draw(bpy.context)
            except ReferenceError:  # the room was deleted, which the next tick notices
                return
            except Exception:
                self.play_mode.failed = True
                raise

    @property
    def idle(self) -> bool:
        return not self.pointer.grip and time.monotonic() > self.last_input + IDLE_SECONDS

    def handle(self, context: Context, event: Event) -> bool:
        """Returns whether play has used the event up. All that navigates is left to Blender."""
        if event.type.startswith("TIMER") or event.type == "INBETWEEN_MOUSEMOVE":
            return False
        self.last_input = time.monotonic()
        with self.play_mode.guard():
            if context.window != self.play_mode.window or not self.play_mode.is_undisturbed():
                return False
            area, region = self._view_under(context, event)
            if self.pointer.grip:
                return self._dragging(region, event)
            if event.type == "MOUSEMOVE":
                self._hover(region, event)
            elif event.value in ("PRESS", "DOUBLE_CLICK") and area and region:
                return self._pressed(context, area, region, event)
        return False

    def _hover(self, region: Region | None, event: Event) -> None:
        button = self.hud.button_at(region, event) if region else None
        if button != self.hud.hovered:
            self.hud.hovered = button
            viewport.redraw("WINDOW")
        ray = ray_at(region, event) if region and not button else None
        self.pointer.move(self.play_mode.game, ray)

    def _dragging(self, region: Region | None, event: Event) -> bool:
        if event.type in ("MOUSEMOVE", "LEFTMOUSE") and region:
            self.pointer.move(self.play_mode.game, ray_at(region, event))
        if event.type == "LEFTMOUSE":
            self.pointer.release()
        elif event.type in ("ESC", "RIGHTMOUSE", "WINDOW_DEACTIVATE") and event.value != "RELEASE":
            self.pointer.cancel()
        return True

    def _pressed(self, context: Context, area: Area, region: Region, event: Event) -> bool:
        """Runs the command of a key or a button, or presses on the room. Returns whether play has used the event."""
        # Ctrl+Z by habit takes back a move, and not the Generate that made the room.
        if event.shift or event.alt or ((event.ctrl or event.oskey) and event.type != "Z"):
            return False
        clicked = event.type == "LEFTMOUSE"
        command = self.hud.button_at(region, event) if clicked else COMMANDS.get(event.type)
        if command:
            if event.type == "Z" or not event.is_repeat:
                command.run(self.play_mode)
            return True
        if not clicked:
            return False
        self._drag_region = region.as_pointer()
        hit = self.pointer.press(self.play_mode.game, ray_at(region, event))
        return hit or not _is_on_gizmo(context, area, region, event)

    def _view_under(self, context: Context, event: Event) -> tuple[Area | None, Region | None]:
        """Finds the 3D view that the event is meant for, if there is one."""
        views = (area for area in context.window.screen.areas if area.type == "VIEW_3D")
        for area in views:
            for region in area.regions:
                if region.type == "WINDOW" and self._takes(area, region, event):
                    return area, region
        return None, None

    def _takes(self, area: Area, region: Region, event: Event) -> bool:
        """Tells whether this view gets the event.

        A drag stays with the view where it began; otherwise the mouse must be clear of sidebars and headers.
        """
        if self.pointer.grip:
            return region.as_pointer() == self._drag_region
        return free_space(area, region).holds(event.mouse_x - region.x, event.mouse_y - region.y)


def _is_on_gizmo(context: Context, area: Area, region: Region, event: Event) -> bool:
    space = free_space(area, region)
    scale = context.preferences.system.ui_scale
    x = event.mouse_x - region.x
    y = event.mouse_y - region.y
    return x > space.right - GIZMO_WIDTH * scale and y > space.top - GIZMO_HEIGHT * scale


@contextmanager
def _without_relationship_lines() -> Iterator[None]:
    """Hides the dashed lines to parents. Views are looked up afresh, as one may be closed meanwhile."""
    lined = {view.as_pointer() for view in _views() if view.overlay.show_relationship_lines}

    def show(shown: bool) -> None:
        for view in _views():
            if view.as_pointer() in lined:
                view.overlay.show_relationship_lines = shown

    show(False)
    try:
        yield
    finally:
        show(True)


def _views() -> list[Any]:
    spaces = (space for screen in bpy.data.screens for area in screen.areas for space in area.spaces)
    return [space for space in spaces if space.type == "VIEW_3D"]
