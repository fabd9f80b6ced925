"""The Puzzle Rooms tab. Panels only draw what is already worked out.

The tabs, the last message and the list of rooms are always there, and never change their height. Every other panel
belongs to one job. In each, what varies in height comes last, so that no button moves under the pointer.
"""

from . import (
    analysis,
    blockout,
    browser,
    checking,
    editing,
    export,
    gates,
    generator,
    handover,
    level,
    look,
    rooms,
    shape,
    steering,
    this_room,
    top,
)

MODULES = (
    top,
    rooms,
    browser,
    generator,
    shape,
    this_room,
    analysis,
    steering,
    editing,
    look,
    blockout,
    level,
    gates,
    checking,
    export,
    handover,
)  # from the top down
