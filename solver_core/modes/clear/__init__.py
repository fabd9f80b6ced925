"""Clear: pieces leave along their arrows. Leaving never blocks anything, so it is solved on the blocker graph."""

from ...interface.mode import ModeParts


def import_parts() -> dict[str, ModeParts]:
    from .parts import PARTS

    return PARTS
