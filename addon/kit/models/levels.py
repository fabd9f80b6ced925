"""Models for what only a level has, in metres. Whatever has a front faces -y."""

from ..geometry.mesh_builder import UPRIGHT, MeshBuilder
from ..geometry.outlines import CHEVRON, STAR
from ..geometry.symbols import SEAL_FIGURES, mark_of, seal_figure, state_paint
from ..theme import Theme


def seal(model: MeshBuilder, theme: Theme, symbol: int = 0) -> None:
    """Models a seal with the symbol of a room, with its origin on the wall behind its middle."""
    with model.placed(turn=UPRIGHT):
        _medallion(model, theme, symbol)


def seal_light(model: MeshBuilder, theme: Theme, symbol: int = 0) -> None:
    """Models what covers the face of a seal once its room is solved."""
    with model.placed(turn=UPRIGHT):
        model.disc(0.185, 0.045, "goal", (0, 0, 0.05), sides=16)
        _symbol(model, symbol, "ink", 0.1)


def floor_seal(model: MeshBuilder, theme: Theme, symbol: int = 0) -> None:
    """Models a large seal that lies flat enough to walk over."""
    with model.placed(scale=(2.2, 2.2, 0.4)):
        _medallion(model, theme, symbol)


def _medallion(model: MeshBuilder, theme: Theme, symbol: int) -> None:
    model.disc(0.25, 0.05, "frame", sides=16)
    with model.placed((0, 0, 0.05)):
        theme.lamp_rim(model, "accent")
    model.disc(0.18, 0.07, "glass", sides=16)
    _symbol(model, symbol, state_paint(symbol), 0.08)


def _symbol(model: MeshBuilder, symbol: int, paint: str, z: float) -> None:
    """Adds a room's symbol. Once the figures run out, they come again over a number."""
    figure = mark_of(seal_figure(symbol), numbered=False)
    if symbol < SEAL_FIGURES:
        model.label(figure, 0.18, paint, (0, 0, z))
    else:
        model.label(figure, 0.11, paint, (0, 0.065, z))
        model.label(str(symbol // SEAL_FIGURES + 1), 0.09, paint, (0, -0.08, z))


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
