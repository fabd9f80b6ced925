"""What an engine is told of Gridlock and Klotski, besides the board."""

from ..fields import Json
from .board import STEPS, Tray

MOVE = "A piece slides any distance over free cells, in one direction along its axes."
WIN = "The hero's top-left cell is on the target, and a piece covers each checkpoint."


def _facts(rules: object, tray: Tray) -> Json:
    axes = [tray.axes(index) for index in range(len(tray.pieces))]
    facts: Json = {"rules": {"move": MOVE, "win": WIN, "axes": axes, "hero": tray.hero, "target": list(tray.target)}}
    if tray.exit:  # the hero drives out from the target, where no cell is ahead of it
        hero, side = tray.pieces[tray.hero], tray.exit.side
        distance = hero.w if STEPS[side][0] else hero.h
        facts["exit_paths"] = [{"piece": tray.hero, "direction": side, "cells": [], "distance": distance}]
    return facts


GRIDLOCK = KLOTSKI = _facts
