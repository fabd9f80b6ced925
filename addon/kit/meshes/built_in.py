"""Makes the meshes of a theme's own props, and of groups that have only those."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from bpy.types import Material, Mesh

from ..geometry.finishing import FinishedModel, finished_model, joined
from ..models.props import Member, Prop, build_model, runs_of
from ..themes import THEMES
from .meshing import written

REMEMBERED_MODELS = 256  # a wall is in several groups, and the next Generate needs most of the last one's props


@lru_cache(maxsize=REMEMBERED_MODELS)
def _model(prop: Prop, theme: str, backwards: bool) -> FinishedModel:
    return finished_model(build_model(prop, THEMES[theme]), backwards)


def built_in_mesh(prop: Prop, theme: str, name: str, material_of: Callable[[str], Material], backwards: bool) -> Mesh:
    return written(_model(prop, theme, backwards), name, material_of)


def built_in_group(members: Sequence[Member], theme: str, name: str, material_of: Callable[[str], Material]) -> Mesh:
    """Returns one mesh of these props, which knows the vertices of each solid one."""
    models = [_model(prop, theme, False).placed(location, turn) for prop, location, turn in members]
    group = written(joined(models), name, material_of)
    group.id_properties_ensure().update(runs_of(members, [len(model.points) for model in models]))
    return group
