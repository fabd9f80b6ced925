"""Models for what only a level has, in metres. Whatever has a front faces -y."""

from ..geometry.mesh_builder import UPRIGHT, MeshBuilder
from ..geometry.outlines import CHEVRON, STAR
from ..theme import Theme


def seal(model: MeshBuilder, theme: Theme) -> None:
    """Models a seal, with its origin on the wall behind its middle."""
    with model.placed(turn=UPRIGHT, scale=0.85):
        model.disc(0.22, 0.05, "frame")
        with model.placed((0, 0, 0.05)):
            theme.lamp_rim(model, "accent")
        model.disc(0.178, 0.07, "glass")


def seal_light(model: MeshBuilder, theme: Theme) -> None:
    with model.placed(turn=UPRIGHT):
        model.lathe([(0.14, 0.04), (0.14, 0.08), (0.07, 0.13)], "goal", sides=8)


def _pad(model: MeshBuilder, theme: Theme) -> None:
    model.disc(0.6, 0.02, "frame", sides=24)
    with model.placed((0, 0, 0.02), scale=(2.4, 2.4, 0.4)):
        theme.lamp_rim(model, "accent")


def start_pad(model: MeshBuilder, theme: Theme) -> None:
    """Models the pad on which the player starts. It points along +y."""
    _pad(model, theme)
    with model.placed((0, 0, 0.02), (0, 0, 90)):
        model.emblem(CHEVRON, 0.5, "label")


def finish_pad(model: MeshBuilder, theme: Theme) -> None:
    _pad(model, theme)
    model.emblem(STAR, 0.66, "goal", (0, 0, 0.02))
