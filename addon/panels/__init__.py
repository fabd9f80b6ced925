"""The Puzzle Rooms tab. Panels only draw what is already worked out."""

from . import browser, generator, rooms
from .generator import add_menu_entry

__all__ = ["CLASSES", "add_menu_entry"]
CLASSES = (*generator.CLASSES, *rooms.CLASSES, *browser.CLASSES)
