"""The parts of Classic, Lights Out and Trilight."""

from ...interface.editor import ON
from ...interface.mode import ModeParts
from ...interface.roles import Role
from .analysis import ClassicAnalyser, GridAnalyser
from .classic import ClassicRules
from .classic_generator import ClassicGenerator
from .editing import ClassicEditor, GridEditor
from .grid import LightsOutRules, TrilightRules
from .grid_generator import GridGenerator
from .notation import LeverTable, LightGrid
from .play import ClassicPlay, GridPlay

PARTS = {
    "classic": ModeParts(
        ClassicRules(),
        ClassicGenerator,
        ClassicAnalyser,
        ClassicEditor(),
        LeverTable(),
        ClassicPlay(Role.SWITCH, "lasers", "Click a lever"),
    ),
    "lights_out": ModeParts(
        LightsOutRules(),
        GridGenerator,
        GridAnalyser,
        GridEditor(LightsOutRules(), ("", ON)),
        LightGrid({".": 0, "0": 0, "#": 1, "1": 1}, ".#", "Lights Out has # or 1 for lit, and . or 0 for dark"),
        GridPlay("dark", "lit"),
    ),
    "trilight": ModeParts(
        TrilightRules(),
        GridGenerator,
        GridAnalyser,
        GridEditor(TrilightRules(), ("", "1", "2")),
        LightGrid({".": 0, "0": 0, "o": 1, "1": 1, "#": 2, "2": 2}, "012", "Trilight has the digits 0 to 2"),
        GridPlay("dark", "dim", "fully lit"),
    ),
}
