"""The buttons. Each is a few lines that call a module."""

from . import manage, packs, puzzles, settings

CLASSES = (*puzzles.CLASSES, *manage.CLASSES, *packs.CLASSES, *settings.CLASSES)
