"""The buttons. Each is a few lines that call a module."""

from . import analysis, browser, editing, looks, manage, packs, presets, puzzles, settings

CLASSES = (
    *puzzles.CLASSES,
    *manage.CLASSES,
    *looks.CLASSES,
    *packs.CLASSES,
    *settings.CLASSES,
    *editing.CLASSES,
    *analysis.CLASSES,
    *browser.CLASSES,
    *presets.CLASSES,
)
