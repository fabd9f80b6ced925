"""Models for what only a level has, in metres. Whatever has a front faces -y."""

from .mesh_builder import CHEVRON, STAR, UPRIGHT, MeshBuilder
from .themes import Theme


def seal(model: MeshBuilder, theme: Theme) -> None:
    """Its origin is on the wall, behind its middle."""
    with model.placed(turn=UPRIGHT):
        model.disc(0.2, 0.05, "frame")
        model.disc(0.15, 0.06, "glass")


def seal_light(model: MeshBuilder, theme: Theme) -> None:
    with model.placed(turn=UPRIGHT):
        model.disc(0.14, 0.09, "goal")


def start_pad(model: MeshBuilder, theme: Theme) -> None:
    model.disc(0.6, 0.025, "frame")
    with model.placed((0, 0, 0.025), (0, 0, 90)):
        model.emblem(CHEVRON, 0.6, "strip")


def finish_pad(model: MeshBuilder, theme: Theme) -> None:
    model.disc(0.6, 0.025, "frame")
    model.emblem(STAR, 0.7, "goal", (0, 0, 0.025))


def finish_trophy(model: MeshBuilder, theme: Theme) -> None:
    model.box((0.8, 0.8, 0.8), "body", bevel=0.04)
    model.lathe([(0.2, 0), (0.04, 0.1), (0.04, 0.3), (0.25, 0.45), (0.3, 0.75)], "gold", (0, 0, 0.8))
