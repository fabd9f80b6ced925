"""Classic, Lights Out and Trilight: moves add to states, in any order, so they are solved by linear algebra."""

from ...interface.mode import Mode, ModeParts
from ...interface.rules import AnyRules
from .classic.settings import CLASSIC_PRESETS, ClassicSettings, auto
from .grid.settings import LIGHTS_OUT_PRESETS, TRILIGHT_PRESETS, GridSettings, TrilightSettings


def import_rules() -> dict[str, AnyRules]:
    from .classic.rules import ClassicRules
    from .grid.rules import LightsOutRules, TrilightRules

    return {"classic": ClassicRules(), "lights_out": LightsOutRules(), "trilight": TrilightRules()}


def import_parts() -> dict[str, ModeParts]:
    from ...interface.editing.editor import ON
    from ...interface.roles import Role
    from .analysis import ClassicAnalyser, GridAnalyser
    from .classic.generator import ClassicGenerator
    from .classic.rules import ClassicRules
    from .classic.steering import ClassicSteering
    from .editing import ClassicEditor, GridEditor
    from .grid.generator import GridGenerator
    from .grid.rules import LightsOutRules, TrilightRules
    from .grid.steering import GridSteering
    from .lessons import ClassicLessons, LightsOutLessons, TrilightLessons
    from .notation import LeverTable, LightGrid
    from .play import ClassicPlay, GridPlay

    return {
        "classic": ModeParts(
            ClassicGenerator,
            ClassicAnalyser,
            ClassicEditor(),
            LeverTable(),
            ClassicPlay(Role.SWITCH, "lasers", "Click a lever"),
            ClassicSteering(ClassicRules()),
            ClassicLessons(),
        ),
        "lights_out": ModeParts(
            GridGenerator,
            GridAnalyser,
            GridEditor(LightsOutRules(), ("", ON)),
            LightGrid({".": 0, "0": 0, "#": 1, "1": 1}, ".#", "Lights Out has # or 1 for lit, and . or 0 for dark"),
            GridPlay("dark", "lit"),
            GridSteering(LightsOutRules()),
            LightsOutLessons(),
        ),
        "trilight": ModeParts(
            GridGenerator,
            GridAnalyser,
            GridEditor(TrilightRules(), ("", "1", "2")),
            LightGrid({".": 0, "0": 0, "o": 1, "1": 1, "#": 2, "2": 2}, "012", "Trilight has the digits 0 to 2"),
            GridPlay("dark", "dim", "fully lit"),
            GridSteering(TrilightRules()),
            TrilightLessons(),
        ),
    }


CLASSIC = Mode(
    "classic",
    "Classic",
    "Each lever flips a set of lasers; clear the doorway",
    ClassicSettings,
    CLASSIC_PRESETS,
    import_rules,
    import_parts,
    auto,
)


LIGHTS_OUT = Mode(
    "lights_out",
    "Lights Out",
    "Pressing a cell flips it and its four neighbours",
    GridSettings,
    LIGHTS_OUT_PRESETS,
    import_rules,
    import_parts,
)


TRILIGHT = Mode(
    "trilight",
    "Trilight",
    "Pressing a cell steps it and its four neighbours from dark to dim to bright",
    TrilightSettings,
    TRILIGHT_PRESETS,
    import_rules,
    import_parts,
)
