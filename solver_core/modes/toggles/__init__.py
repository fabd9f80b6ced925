"""Classic, Lights Out and Trilight: moves add to states, in any order, so they are solved by linear algebra."""

from ...interface.mode import ModeParts


def import_parts() -> dict[str, ModeParts]:
    from .parts import PARTS

    return PARTS
