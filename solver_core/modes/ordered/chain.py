"""Grows the chain of an Ordered board: the switches that its shortest sequences press.

Each step lights a *key*, a state that nothing else can light, so the presses still needed are always the dark keys.
That fixes par, and is why no decoy can help and every trap costs. A step waits for states of earlier steps. Strands of
steps fork and join, and the last step joins them all. The other states are lit beside a key, lit from the start, or
stay dark.
"""

from dataclasses import dataclass

from ...stream import Stream
from .board import Switch

MOST_STRANDS = 3  # open at once; more would multiply the positions without making a better puzzle
SECOND_ROOT_PERCENT = 20
# What becomes of the states that are not keys: lit by a step beside its key, lit from the start, or never lit.
SPARE_USES = ("extra",) * 6 + ("lit", "dark")


@dataclass(frozen=True)
class Chain:
    steps: list[Switch]  # in an order that wins
    keys: list[int]  # of each step
    lit: list[int]  # from the start
    dark: list[int]  # to the end

    def lit_by(self, presses: int) -> list[int]:
        """Lists the states that the first so many steps light, earliest first."""
        return [state for step in self.steps[:presses] for state in step.turns_on]

    def unlit_by(self, presses: int) -> list[int]:
        """Lists the states that only the steps after the first so many light."""
        return [state for step in self.steps[presses:] for state in step.turns_on]

    @property
    def extras(self) -> list[int]:
        return [state for state in self.unlit_by(0) if state not in self.keys]


def grow_chain(states: int, par: int, single_order: bool, stream: Stream) -> Chain:
    numbers = stream.shuffled(range(states))
    keys = numbers[:par]
    spare = numbers[par:]
    uses: dict[str, list[int]] = {use: [] for use in SPARE_USES}
    for at, state in enumerate(spare):
        # The first is always an extra, since detours need one. A short chain cannot carry them all.
        open_uses = SPARE_USES if len(uses["extra"]) < 2 * par else SPARE_USES[-3:]
        uses[stream.choice(open_uses) if at else "extra"].append(state)
    effects = [[key] for key in keys]
    carriers = stream.shuffled(range(par))
    for at, state in enumerate(uses["extra"]):
        effects[carriers[at % par]].append(state)
    steps = [
        Switch.of([stream.choice(effects[earlier]) for earlier in unlockers], turns_on=turns_on)
        for unlockers, turns_on in zip(_unlockers(par, single_order, stream), effects)
    ]
    return Chain(steps, keys, uses["lit"], uses["dark"])


def _unlockers(par: int, single_order: bool, stream: Stream) -> list[list[int]]:
    """Chooses, for each step, the earlier steps that it waits for. The last one joins every strand."""
    branching = stream.between(40, 90)
    joining = stream.between(15, 45)  # percentages that give a board its character
    found: list[list[int]] = [[]]
    tips = [0]  # the steps that nothing waits for yet
    for step in range(1, par):
        passed = [earlier for earlier in range(step) if earlier not in tips]
        may_branch = not single_order and len(tips) < MOST_STRANDS
        if step == par - 1:
            waits = tips
        elif may_branch and stream.chance(branching // len(tips) if passed else SECOND_ROOT_PERCENT):
            waits = stream.sample(passed[-3:], 1)
        else:
            waits = stream.sample(tips, 2 if stream.chance(joining) else 1)
        if len(waits) == 1 and stream.chance(joining):
            waits = waits + stream.sample(passed, 1)
        found.append(waits)
        tips = [tip for tip in tips if tip not in waits] + [step]
    return found
