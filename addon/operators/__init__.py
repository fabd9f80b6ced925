"""The buttons. Each is a few lines that call a module."""

from . import analysis, browser, editing, looks, manage, packs, presets, puzzles, settings

CLASSES = (
    *puzzles.CLASSES,
    *manage.CLASSES,
    *looks.CLASSES,
    *packs.CLASSES,
    *settings.CLASSES,
    *analysis.CLASSES,
    *editing.CLASSES,
    *browser.CLASSES,
    *presets.CLASSES,
)
