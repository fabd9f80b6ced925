"""Theme My Blockout as work that leaves the window live."""

from collections.abc import Sequence

from bpy.types import Context, Object

from ...solver_core.labels import counted
from ..blockout.theming import Theming
from ..rooms.room import SceneError, Style
from .work import ApplyResult, Outcome, Work, summed_up


def theme_blockout(objects: Sequence[Object], style: Style, has_lamps: bool) -> Work:
    """Returns the work of theming these meshes. If it is cancelled, they stay as they were."""
    uids = {obj.session_uid for obj in objects}

    def apply(context: Context, results: list[None]) -> ApplyResult:
        chosen = [obj for obj in context.scene.objects if obj.session_uid in uids]
        theming = Theming(context.scene, sorted(chosen, key=lambda obj: obj.name), style, has_lamps)
        try:
            for progress in theming.preparing():
                if (yield progress):
                    return Outcome("Nothing was changed")
            if not theming.covers:
                raise SceneError(next(iter(theming.warnings), "None of these meshes has a face to theme"))
            theming.put_on()
        finally:
            theming.tidy()
        return summed_up(f"Themed {counted(len(theming.covers), 'object')}", theming.warnings)

    return Work(lambda watch: iter(()), apply)
