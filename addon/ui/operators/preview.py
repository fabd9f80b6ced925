"""Render Preview. Another Blender renders a copy of the room, and this one shows the picture."""

from functools import partial
from pathlib import Path

import bpy
from bpy.types import Context, Image, SpaceImageEditor

from ....solver_core.labels import as_sentence
from ...export.one_preview import Picture, render_one
from ...export.request import ExportRequest
from ...jobs.work import Outcome, Work, summed_up
from ...settings.output import Output
from ...settings.preview import Preview
from ...window.properties import settings_of, values_of
from .base import BaseOperator, current_room

IMAGE = "Puzzle Room Preview"
IS_PREVIEW = "puzzle_preview"  # on the image, so that one of the artist's with the same name is never replaced


class PUZZLE_ROOMS_OT_render_preview(BaseOperator):
    """Render the selected room as an export would, and show the picture. You can work on meanwhile"""

    bl_idname = "puzzle_rooms.render_preview"
    bl_label = "Render Preview"
    bl_options = set()
    needs_room = True
    changes_scene = False

    @classmethod
    def poll_failure(cls, context: Context) -> str:
        if context.mode != "OBJECT":
            return "Switch to Object Mode first, so that your edits are rendered"
        return super().poll_failure(context)

    def act(self, context: Context) -> Work:
        from ...export.blender_workers import blender, in_another_blender
        from ...export.from_window import copy_scene

        room = current_room(context)
        room.pack  # noqa: B018  a damaged room is refused here, at once
        options = Preview.read(values_of(settings_of(context).preview, Preview))[0]
        name = room.root.name
        scratch, copy = copy_scene(context)
        request = ExportRequest(copy, Path(scratch.name), None, Output(previews=True), options, roots=(name,))

        def apply(context: Context, results: list[Picture]) -> Outcome:
            scratch.cleanup()  # or when this function is dropped, if there are no results
            [picture] = results
            image = _store(picture.png)
            if not bpy.app.background:
                _show(context, image)
            seen = f"through {picture.camera}" if picture.camera else f"in the {options.view.replace('_', '-')} view"
            done = f"Rendered {name} {seen}, as the image {image.name}"
            return summed_up(done, [as_sentence(problem) for problem in picture.problems])

        task = partial(in_another_blender, blender(), partial(render_one, request))
        return Work(task, apply, quick_to_try=False, changes_scene=False)


def _store(png: bytes) -> Image:
    """Packs the picture into an image, and returns that.

    Each preview replaces the last, unless the artist has renamed it, painted on it, or uses it as a texture.
    """
    image = next((each for each in bpy.data.images if IS_PREVIEW in each and _is_spare(each)), None)
    if image is None:
        image = bpy.data.images.new(IMAGE, 1, 1)
        image[IS_PREVIEW] = image.name
    image.pack(data=png, data_len=len(png))
    image.source = "FILE"
    image.buffers_free()
    return image


def _is_spare(image: Image) -> bool:
    if image[IS_PREVIEW] != image.name or image.is_dirty or image.library or image.use_fake_user:
        return False
    return all(isinstance(user, bpy.types.Screen) for user in bpy.data.user_map(subset=[image])[image])


def _show(context: Context, image: Image) -> None:
    """Shows the image where the artist's preferences show renders, unless an editor shows a preview already."""
    if not (editors := _editors(context, IS_PREVIEW)):
        bpy.ops.render.view_show("INVOKE_DEFAULT")
        editors = _editors(context, "")
    for editor in editors[:1]:
        editor.image = image


def _editors(context: Context, key: str) -> list[SpaceImageEditor]:
    """Returns the open editors whose image has this key, or with no key, those that show Blender's render result."""
    spaces = (area.spaces.active for window in context.window_manager.windows for area in window.screen.areas)
    showing = (space for space in spaces if isinstance(space, SpaceImageEditor) and space.image)
    return [space for space in showing if (key in space.image if key else space.image.type == "RENDER_RESULT")]
