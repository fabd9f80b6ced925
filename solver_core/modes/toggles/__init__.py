"""Classic, Lights Out and Trilight: moves add to states, in any order, so they are solved by linear algebra."""

from ...interface.mode import ModeParts
from ...interface.rules import AnyRules


def import_rules() -> dict[str, AnyRules]:
    from .classic import ClassicRules
    from .grid import LightsOutRules, TrilightRules

    return {"classic": ClassicRules(), "lights_out": LightsOutRules(), "trilight": TrilightRules()}


def import_parts() -> dict[str, ModeParts]:
    from ...interface.editor import ON
    from ...interface.roles import Role
    from .analysis import ClassicAnalyser, GridAnalyser
    from .classic_generator import ClassicGenerator
    from .editing import ClassicEditor, GridEditor
    from .grid import LightsOutRules, TrilightRules
    from .grid_generator import GridGenerator
    from .notation import LeverTable, LightGrid
    from .play import ClassicPlay, GridPlay

    return {
        "classic": ModeParts(
            ClassicGenerator,
            ClassicAnalyser,
            ClassicEditor(),
            LeverTable(),
            ClassicPlay(Role.SWITCH, "lasers", "Click a lever"),
        ),
        "lights_out": ModeParts(
            GridGenerator,
            GridAnalyser,
            GridEditor(LightsOutRules(), ("", ON)),
            LightGrid({".": 0, "0": 0, "#": 1, "1": 1}, ".#", "Lights Out has # or 1 for lit, and . or 0 for dark"),
            GridPlay("dark", "lit"),
        ),
        "trilight": ModeParts(
            GridGenerator,
            GridAnalyser,
            GridEditor(TrilightRules(), ("", "1", "2")),
            LightGrid({".": 0, "0": 0, "o": 1, "1": 1, "#": 2, "2": 2}, "012", "Trilight has the digits 0 to 2"),
            GridPlay("dark", "dim", "fully lit"),
        ),
    }
