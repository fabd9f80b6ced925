"""Clear: pieces leave along their arrows. Leaving never blocks anything, so it is solved on the blocker graph."""

from ...interface.mode import ModeParts
from ...interface.rules import AnyRules


def import_rules() -> dict[str, AnyRules]:
    from .rules import ClearRules

    return {"clear": ClearRules()}


def import_parts() -> dict[str, ModeParts]:
    from .analysis import ClearAnalyser
    from .editing import ClearEditor
    from .generator import ClearGenerator
    from .notation import PieceList
    from .play import ClearPlay

    return {"clear": ModeParts(ClearGenerator, ClearAnalyser, ClearEditor(), PieceList(), ClearPlay())}
