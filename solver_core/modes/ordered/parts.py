"""The parts of Ordered."""

from ...interface.mode import ModeParts
from .analysis import OrderedAnalyser
from .editing import OrderedEditor
from .generator import OrderedGenerator
from .notation import SwitchTable
from .play import OrderedPlay
from .rules import OrderedRules

PARTS = {
    "ordered": ModeParts(
        OrderedRules(), OrderedGenerator, OrderedAnalyser, OrderedEditor(), SwitchTable(), OrderedPlay()
    )
}
