"""Clear: pieces leave along their arrows. Leaving never blocks anything, so it is solved on the blocker graph."""

from ...interface.mode import Mode, ModeParts
from ...interface.rules import AnyRules
from .settings import PRESETS, ClearSettings


def import_rules() -> dict[str, AnyRules]:
    from .rules import ClearRules

    return {"clear": ClearRules()}


def import_parts() -> dict[str, ModeParts]:
    from .analysis import ClearAnalyser
    from .editing import ClearEditor
    from .generate.generator import ClearGenerator
    from .lessons import ClearLessons
    from .notation import PieceList
    from .play import ClearPlay
    from .steering import ClearSteering

    steering = ClearSteering(import_rules()["clear"])
    return {
        "clear": ModeParts(
            ClearGenerator, ClearAnalyser, ClearEditor(), PieceList(), ClearPlay(), steering, ClearLessons()
        )
    }


CLEAR = Mode(
    "clear",
    "Clear",
    "A piece leaves along its arrow if nothing is in its way; remove them all",
    ClearSettings,
    PRESETS,
    import_rules,
    import_parts,
)
