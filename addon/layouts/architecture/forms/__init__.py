"""The forms of an enclosed room other than the box, by name."""

from .aisled import Court, Vaulted
from .base import Form
from .round import Round
from .sunken import Sunken

FORMS: dict[str, type[Form]] = {"round": Round, "vaulted": Vaulted, "court": Court, "sunken": Sunken}
