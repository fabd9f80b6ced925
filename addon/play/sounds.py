"""A few synthesised notes for each event of a game."""

from __future__ import annotations

from functools import cache, reduce
from typing import TYPE_CHECKING, Any

from ..window.preferences import wants_sounds

if TYPE_CHECKING:
    import aud

RATE = 44100
VOLUME = 0.2
TUNES = {  # the seconds of one note, and the notes in hertz
    "moved": (0.07, (587,)),
    "undone": (0.06, (494, 392)),
    "blocked": (0.09, (165, 147)),
    "reset": (0.05, (523, 392, 330)),
    "solved": (0.13, (523, 659, 784, 1047)),
    "timed_out": (0.22, (330, 262, 196)),
}


def sound(kind: str) -> None:
    if kind in TUNES and wants_sounds() and (device := _device()):
        device.play(tune(kind))


@cache
def tune(kind: str) -> aud.Sound:
    import aud

    seconds, pitches = TUNES[kind]
    sine: Any = aud.Sound.sine
    notes = (sine(pitch, RATE).limit(0, seconds).fadein(0, 0.005).fadeout(0, seconds) for pitch in pitches)
    joined: aud.Sound = reduce(lambda first, second: first.join(second), notes).volume(VOLUME)
    return joined


@cache
def _device() -> aud.Device | None:
    """Returns the audio device, or None in a build without audio or on a machine without a device."""
    try:
        import aud

        return aud.Device()
    except Exception:  # `aud.error`, which cannot be named if the import failed
        return None
