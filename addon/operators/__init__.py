"""The buttons. Each is a few lines that call a module."""

from . import (
    analysis,
    browser,
    colliders,
    editing,
    export,
    levels,
    looks,
    manage,
    packs,
    play,
    presets,
    preview,
    puzzles,
    settings,
)

MODULES = (
    analysis,
    browser,
    colliders,
    editing,
    export,
    levels,
    looks,
    manage,
    packs,
    play,
    presets,
    preview,
    puzzles,
    settings,
)
