"""Gridlock and Klotski: blocks slide in a tray, and par is proven by breadth-first search, many trays at once."""

from ...interface.mode import Mode, ModeParts
from ...interface.rules import AnyRules
from .settings import GRIDLOCK_PRESETS, KLOTSKI_PRESETS, GridlockSettings, KlotskiSettings


def import_rules() -> dict[str, AnyRules]:
    from .rules import GridlockRules, KlotskiRules

    return {"gridlock": GridlockRules(), "klotski": KlotskiRules()}


def import_parts() -> dict[str, ModeParts]:
    from .analysis import SlidingAnalyser
    from .editing import SlidingEditor
    from .generate.gridlock import GridlockGenerator
    from .generate.klotski import KlotskiGenerator
    from .lessons import GridlockLessons, KlotskiLessons
    from .notation.letter_grids import GridlockNotation, KlotskiNotation
    from .play import SlidingPlay
    from .steering import SlidingSteering

    rules = import_rules()
    return {
        "gridlock": ModeParts(
            GridlockGenerator,
            SlidingAnalyser,
            SlidingEditor((2, 1), (3, 1), (1, 2), (1, 3)),
            GridlockNotation(),
            SlidingPlay(),
            SlidingSteering(rules["gridlock"]),
            GridlockLessons(),
        ),
        "klotski": ModeParts(
            KlotskiGenerator,
            SlidingAnalyser,
            SlidingEditor((1, 1), (2, 1), (1, 2), (2, 2)),
            KlotskiNotation(),
            SlidingPlay(),
            SlidingSteering(rules["klotski"]),
            KlotskiLessons(),
        ),
    }


GRIDLOCK = Mode(
    "gridlock",
    "Gridlock",
    "Slide cars along their lanes until the hero can drive out",
    GridlockSettings,
    GRIDLOCK_PRESETS,
    import_rules,
    import_parts,
)
KLOTSKI = Mode(
    "klotski",
    "Klotski",
    "Slide blocks in any direction until the hero stands on its target",
    KlotskiSettings,
    KLOTSKI_PRESETS,
    import_rules,
    import_parts,
)
