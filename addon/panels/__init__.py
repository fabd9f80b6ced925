"""The Puzzle Rooms tab. Panels only draw what is already worked out."""

from . import analysis, browser, editing, export, generator, level, play, rooms

MODULES = (generator, rooms, analysis, play, editing, level, browser, export)  # from the top of the tab down
