"""The buttons. Each is a few lines that call a module."""

from . import analysis, browser, editing, export, looks, manage, packs, play, presets, puzzles, settings

CLASSES = (
    *puzzles.CLASSES,
    *manage.CLASSES,
    *looks.CLASSES,
    *packs.CLASSES,
    *settings.CLASSES,
    *analysis.CLASSES,
    *play.CLASSES,
    *export.CLASSES,
    *editing.CLASSES,
    *browser.CLASSES,
    *presets.CLASSES,
)
