"""The buttons. Each is a few lines that call a module."""

from . import editing, looks, manage, packs, play, puzzles, settings

CLASSES = (
    *puzzles.CLASSES,
    *manage.CLASSES,
    *looks.CLASSES,
    *packs.CLASSES,
    *settings.CLASSES,
    *editing.CLASSES,
    *play.CLASSES,
)
