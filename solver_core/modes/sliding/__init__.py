"""Gridlock and Klotski: blocks slide in a tray, and par is proven by breadth-first search, many trays at once."""

from ...interface.mode import ModeParts


def import_parts() -> dict[str, ModeParts]:
    from .parts import PARTS

    return PARTS
