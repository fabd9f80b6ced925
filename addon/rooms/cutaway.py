"""Ceilings and front walls are there for a player, but would hide a room from its artist."""

from bpy.types import Object


def set_cutaway(obj: Object, on: bool) -> None:
    """Lets the viewport and cameras see through a part. On the shell this is never taken for an edit."""
    obj.display_type = "BOUNDS" if on else "TEXTURED"
    obj.visible_camera = not on
