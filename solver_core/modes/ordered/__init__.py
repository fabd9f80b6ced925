"""Ordered: switches with conditions and effects, so the order of presses matters and boards are solved by search."""

from ...interface.mode import ModeParts


def import_parts() -> dict[str, ModeParts]:
    from .parts import PARTS

    return PARTS
