"""Whether every preset is met on fresh seeds, and how long the slowest takes."""

from functools import partial
from statistics import mean

import puzzle_rooms
from puzzle_rooms.solver_core.stream import fresh_seed

from .timing import line, many, seconds, shown, table

SEEDS = many(20)


def draw(mode: str, preset: str, seed: str) -> None:
    matched.append(not puzzle_rooms.generate(mode, preset=preset, seed=seed).misses)


table("presets of", "matched", "slowest preset", "its mean", "its slowest seed")
for mode in puzzle_rooms.MODES.values():
    matched: list[bool] = []
    spent = {
        preset: {seed: seconds(partial(draw, mode.name, preset, seed)) for seed in (fresh_seed() for _ in range(SEEDS))}
        for preset in mode.presets
    }
    preset = max(spent, key=lambda preset: sum(spent[preset].values()))
    seed, worst = max(spent[preset].items(), key=lambda pair: pair[1])
    usual = shown(mean(spent[preset].values()))
    line(mode.name, f"{sum(matched)} of {len(matched)}", preset, usual, f"{shown(worst)} (`{seed}`)")
