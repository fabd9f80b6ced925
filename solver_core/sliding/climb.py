"""Hard trays are made, not found: the best layouts so far are changed a little and surveyed again."""

from __future__ import annotations

from typing import Any
import os
from .layouts import Layouts
from .survey import Finding, Surveyor

E = lambda n, d: int(os.environ.get(n, d))
BROOD = E("BROOD", 24)  # layouts surveyed together
PARENTS = E("PARENTS", 6)
PATIENCE = E("PAT", 25)  # rounds without a higher par, before starting afresh
LARGEST_BUDGET = 60_000
ROUND_STATES = 300_000


class Climb:
    def __init__(self, layouts: Layouts[Any], surveyor: Surveyor, ceiling: int, budget: int) -> None:
        self.layouts, self.surveyor, self.ceiling = layouts, surveyor, ceiling
        self.budget = budget  # of states for one layout; it starts low, since small puzzles are cheap to survey
        self.parents: list[Finding] = []
        self._stalled = 0

    def round(self) -> list[Finding]:
        """The new puzzles, hardest first."""
        layouts, stream = self.layouts, self.layouts.stream
        size = min(BROOD, ROUND_STATES // self.budget)
        if self.parents:
            trays = [layouts.varied(stream.choice(self.parents).tray) for _ in range(size)]
        else:
            trays = [layouts.fresh(sure=not at % 4) for at in range(size)]
        findings, overran = self.surveyor.hardest(trays, self.ceiling, self.budget)
        findings.sort(key=lambda finding: -finding.par)
        rose = bool(findings) and (not self.parents or findings[0].par > self.parents[0].par)
        self._stalled = 0 if rose else self._stalled + 1
        if not rose and 2 * overran > size:
            self.budget = min(LARGEST_BUDGET, self.budget * 3 // 2)
        different = {(each.par, each.states): each for each in [*self.parents, *findings]}
        self.parents = sorted(reversed(different.values()), key=lambda each: -each.par)[:PARENTS]
        if self._stalled > PATIENCE:
            self.parents = []
        return findings
