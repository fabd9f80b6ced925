"""The buttons. Each is a few lines that call a module."""

from . import (
    analysis,
    browser,
    colliders,
    drawing,
    editing,
    export,
    gates,
    levels,
    looks,
    manage,
    packs,
    play,
    preview,
    puzzles,
    settings,
    shapes,
)

MODULES = (
    analysis,
    browser,
    colliders,
    drawing,
    editing,
    export,
    gates,
    levels,
    looks,
    manage,
    packs,
    play,
    preview,
    puzzles,
    settings,
    shapes,
)
