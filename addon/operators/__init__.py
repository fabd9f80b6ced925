"""The buttons. Each is a few lines that call a module."""

from . import analysis, editing, looks, manage, packs, puzzles, settings

CLASSES = (
    *puzzles.CLASSES,
    *manage.CLASSES,
    *looks.CLASSES,
    *packs.CLASSES,
    *settings.CLASSES,
    *analysis.CLASSES,
    *editing.CLASSES,
)
