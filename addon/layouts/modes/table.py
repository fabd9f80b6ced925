"""The layout of each mode."""

from .base import AnyLayout
from .clear import ClearLayout
from .grid import GridLayout
from .sliding import GridlockLayout, TrayLayout
from .switches import ClassicLayout, OrderedLayout

LAYOUTS: dict[str, type[AnyLayout]] = {
    "classic": ClassicLayout,
    "ordered": OrderedLayout,
    "lights_out": GridLayout,
    "trilight": GridLayout,
    "gridlock": GridlockLayout,
    "klotski": TrayLayout,
    "clear": ClearLayout,
}
