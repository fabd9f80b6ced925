"""Ordered: switches with conditions and effects, so the order of presses matters and boards are solved by search."""

from ...interface.mode import Mode, ModeParts
from ...interface.rules import AnyRules
from .settings import PRESETS, OrderedSettings


def import_rules() -> dict[str, AnyRules]:
    from .rules import OrderedRules

    return {"ordered": OrderedRules()}


def import_parts() -> dict[str, ModeParts]:
    from .analysis import OrderedAnalyser
    from .editing import OrderedEditor
    from .generator import OrderedGenerator
    from .lessons import OrderedLessons
    from .notation import SwitchTable
    from .play import OrderedPlay
    from .steering import OrderedSteering

    steering = OrderedSteering(import_rules()["ordered"])
    return {
        "ordered": ModeParts(
            OrderedGenerator, OrderedAnalyser, OrderedEditor(), SwitchTable(), OrderedPlay(), steering, OrderedLessons()
        )
    }


ORDERED = Mode(
    "ordered",
    "Ordered",
    "Switches unlock one another; find the order among the decoys",
    OrderedSettings,
    PRESETS,
    import_rules,
    import_parts,
)
