"""The parts of Clear."""

from ...interface.mode import ModeParts
from .analysis import ClearAnalyser
from .editing import ClearEditor
from .generator import ClearGenerator
from .notation import PieceList
from .play import ClearPlay
from .rules import ClearRules

PARTS = {"clear": ModeParts(ClearRules(), ClearGenerator, ClearAnalyser, ClearEditor(), PieceList(), ClearPlay())}
