"""The Puzzle Rooms tab. Panels only draw what is already worked out."""

from . import analysis, browser, editing, export, figures, generator, play, rooms
from .generator import add_menu_entry

__all__ = ["CLASSES", "add_menu_entry", "figures", "generator"]
CLASSES = (
    *generator.CLASSES,
    *rooms.CLASSES,
    *analysis.CLASSES,
    *play.CLASSES,
    *editing.CLASSES,
    *browser.CLASSES,
    *export.CLASSES,
)
