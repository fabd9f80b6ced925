"""Theme My Blockout as work that leaves the window live."""

from collections.abc import Container, Sequence
from dataclasses import replace

from bpy.types import Context, Object, Scene

from ...solver_core.labels import counted
from ..blockout.styles import CoverStyle, chosen_styles, following
from ..blockout.theming import Theming
from ..common.steps import Steps
from ..rooms.room import SceneError, Style
from ..rooms.scene_index import SceneIndex
from .work import ApplyResult, Outcome, Work, summed_up


def theme_blockout(objects: Sequence[Object], style: CoverStyle) -> Work:
    """Returns the work of theming these meshes. If it is cancelled, they stay as they were."""
    uids = {obj.session_uid for obj in objects}

    def apply(context: Context, results: list[None]) -> ApplyResult:
        scene = context.scene
        chosen = [obj for obj in scene.objects if obj.session_uid in uids]
        theming = Theming(scene, chosen_styles(chosen, style, SceneIndex(scene)))
        if not (yield from theming.running()):
            return Outcome("Nothing was changed")
        if not theming.covers:
            raise SceneError(next(iter(theming.warnings), "None of these meshes has a face to theme"))
        return summed_up(f"Themed {counted(len(theming.covers), 'object')}", theming.warnings)

    return Work(lambda watch: iter(()), apply)


def restyling_blockouts(scene: Scene, uids: Container[int], chosen: Style, names: Sequence[str]) -> Steps[list[str]]:
    """Lets themed meshes follow the rooms with these session uids, which have been restyled. Returns warnings."""
    scene_index = SceneIndex(scene)
    restyled = {room for room in scene_index.rooms if room.root.session_uid in uids}
    styles: dict[Object, CoverStyle] = {}
    for theme in {room.look.theme for room in restyled}:  # which `mixed` has drawn for them
        alike = {room for room in restyled if room.look.theme == theme}
        styles |= following(alike, chosen._replace(look=replace(chosen.look, theme=theme)), names, scene_index)
    if not styles:
        return []
    theming = Theming(scene, styles)
    is_done = yield from theming.running()
    return theming.warnings if is_done else ["Your blockout has its old look still; press Update All"]
