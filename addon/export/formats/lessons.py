"""What a game tells its player about a room: the task, the rule with a picture, and what the signs mean.

The run-times know no mode, so all of it is data in the table. The texts name only what a player sees.
"""

from collections.abc import Callable
from typing import NamedTuple

from ....solver_core.fields import Json
from ...kit.themes import THEMES
from ...layouts.modes.base import AnyLayout
from ...layouts.modes.sliding import TrayLayout
from .lesson_pictures import LessonPictures


class RuleCard(NamedTuple):
    objective: str  # empty for the mode's own
    instruction: str
    rule: str
    picture: str
    signs: dict[str, str]  # meanings, by the names of their icons


def teaching_keys(mode: str, layout: AnyLayout) -> Json:
    """Gives the keys of a room's table that are meant for its player."""
    theme = THEMES[layout.look.theme]
    record: Json = {
        "colours": {"accent": f"#{theme.paint('accent').colour}", "backdrop": f"#{theme.backdrop}"},
        "previews": layout.look.clues != "hidden",
    }
    if mode not in LESSONS:
        return record
    pictures = LessonPictures(theme)
    lesson = LESSONS[mode](layout, pictures)
    icons = pictures.signs()
    signs = [{"icon": icons[name], "text": text} for name, text in lesson.signs.items()]
    record["lesson"] = {"rule": lesson.rule, "picture": lesson.picture, "signs": signs}
    record["instruction"] = lesson.instruction
    if lesson.objective:
        record["objective"] = lesson.objective
    return record


def _classic(layout: AnyLayout, pictures: LessonPictures) -> RuleCard:
    signs = {
        "symbols": {"chip": "A lever's sign shows the lasers that it flips."},
        "cables": {"cable": "Cables join a lever to the lasers that it flips."},
    }
    goal = layout.board.goal
    objective = "Turn every laser off"
    if any(goal):
        objective = "Turn every laser on" if all(goal) else _leave_on(layout, "Leave only these lasers on:")
    rule = "A lever flips its lasers: those that are on go off, and those that are off come on."
    return RuleCard(objective, "Pull a lever", rule, pictures.lever(), signs.get(layout.look.clues, {}))


def _ordered(layout: AnyLayout, pictures: LessonPictures) -> RuleCard:
    signs = {"ready": "A green ring: it can be pressed now."}
    if layout.look.clues != "hidden":
        signs |= {"needs": "The lamps that it needs.", "sets": "The lamps that it changes."}
        if any(switch.needs_off or switch.turns_off for switch in layout.board.switches):
            signs["off"] = "Struck through means off."
    goal = layout.board.goal
    objective = "Light every lamp over the door"
    if not all(goal):
        objective = _leave_on(layout, "Light only these lamps:") if any(goal) else "Turn every lamp off"
    rule = "A button works only while the lamps are as it needs them. Find the right order."
    return RuleCard(objective, "Press a button", rule, pictures.console(), signs)


def _leave_on(layout: AnyLayout, opening: str) -> str:
    numbers = ", ".join(str(state + 1) for state, on in enumerate(layout.board.goal) if on)
    return f"{opening} {layout.reworded(f'states {numbers}').removeprefix('states ')}"


def _lights_out(layout: AnyLayout, pictures: LessonPictures) -> RuleCard:
    rule = "A press flips a cell and the four next to it."
    return _grid(layout, rule, pictures.cells("000000000", "020222020"))


def _trilight(layout: AnyLayout, pictures: LessonPictures) -> RuleCard:
    rule = "A press steps a cell and the four next to it: dark, dim, bright, and dark again."
    return _grid(layout, rule, pictures.cells("010002000", "020110010"))


def _grid(layout: AnyLayout, rule: str, picture: str) -> RuleCard:
    goal = {value for value, inside in zip(layout.board.goal, layout.board.grid.mask) if inside}
    signs = {"goal": "A cell with a green frame must end lit."} if len(goal) > 1 else {}
    return RuleCard("", "Step on a plate" if layout.walked_on else "Click a cell", rule, picture, signs)


def _gridlock(layout: AnyLayout, pictures: LessonPictures) -> RuleCard:
    rule = "A long piece slides only along its length. Clear the way to the exit."
    return _sliding(layout, "to the exit", rule, pictures.slide(has_exit=True), {})


def _klotski(layout: AnyLayout, pictures: LessonPictures) -> RuleCard:
    rule = "Any piece slides in any direction in which there is room."
    signs = {"goal": "The target, where it must end."}
    return _sliding(layout, "onto the target", rule, pictures.slide(has_exit=False), signs)


def _sliding(layout: AnyLayout, destination: str, rule: str, picture: str, own_signs: dict[str, str]) -> RuleCard:
    assert isinstance(layout, TrayLayout)
    objective = f"Get the red {layout.noun(layout.board.hero)} {destination}"
    signs = {"hero": "The red one is the one that counts."} | own_signs
    if layout.board.checkpoints:
        objective += ", with every checkpoint covered"
        signs["checkpoint"] = "A checkpoint: some piece must end on it."
    return RuleCard(objective, "Hold a piece and drag it", rule, picture, signs | _obstacles(layout))


def _clear(layout: AnyLayout, pictures: LessonPictures) -> RuleCard:
    rule = "A piece leaves the way it points, but only if nothing is in its way."
    has_snakes = any(piece.snake for piece in layout.board.pieces)
    signs = {"snake": "A snake needs a free way only ahead of its head."} if has_snakes else {}
    return RuleCard("", "Click a piece", rule, pictures.departure(), signs | _obstacles(layout))


def _obstacles(layout: AnyLayout) -> dict[str, str]:
    return {"obstacle": "Obstacles never move."} if layout.board.obstacles else {}


LESSONS: dict[str, Callable[[AnyLayout, LessonPictures], RuleCard]] = {
    "classic": _classic,
    "ordered": _ordered,
    "lights_out": _lights_out,
    "trilight": _trilight,
    "gridlock": _gridlock,
    "klotski": _klotski,
    "clear": _clear,
}
