"""The parts of Gridlock and Klotski."""

from ...interface.mode import ModeParts
from .analysis import SlidingAnalyser
from .editing import SlidingEditor
from .generator import GridlockGenerator, KlotskiGenerator
from .notation import GridlockNotation, KlotskiNotation
from .play import SlidingPlay
from .rules import GridlockRules, KlotskiRules

PARTS = {
    "gridlock": ModeParts(
        GridlockRules(),
        GridlockGenerator,
        SlidingAnalyser,
        SlidingEditor((2, 1), (3, 1), (1, 2), (1, 3)),
        GridlockNotation(),
        SlidingPlay(),
    ),
    "klotski": ModeParts(
        KlotskiRules(),
        KlotskiGenerator,
        SlidingAnalyser,
        SlidingEditor((1, 1), (2, 1), (1, 2), (2, 2)),
        KlotskiNotation(),
        SlidingPlay(),
    ),
}
