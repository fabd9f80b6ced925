"""Writes a room's rules and poses as the table that the run-times play. See docs/reference/table.md."""

import hashlib
import json
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from itertools import chain

from mathutils import Matrix, Vector

from ....solver_core.fields import Json
from ....solver_core.interface.roles import Role
from ....solver_core.interface.rule_table import NONE, Action, Pairs
from ....solver_core.packs.puzzle import Puzzle
from ...colliders.shapes import TRIGGER
from ...layouts.architecture.doors import DOOR_SECONDS, door_views
from ...layouts.modes.base import AnyLayout
from ...layouts.parts import FULL, Pose
from ...layouts.views import Choice, Departure, Slide, View
from ..staging.colliders import Collider
from ..staging.staged import Staged
from .lessons import teaching_keys

VERSION = 1


class TableWriter:
    """Writes one table, in which a part's name is that of its node. It needs no puzzle, so a level can have one too."""

    def __init__(
        self, nodes: Collection[str], matrix: Callable[[str, Pose], Matrix], colliders: Iterable[Collider]
    ) -> None:
        """Starts a table for these nodes. `matrix` gives one's transform in its parent, for its part in a pose."""
        self._nodes = nodes
        self._matrix = matrix
        self._triggers = {each.part.name: each.node.name for each in colliders if each.kind == TRIGGER}
        self._poses: dict[tuple[float, ...], int] = {}  # equal ones are written once

    def table(
        self,
        start: Sequence[int],
        actions: Iterable[Json],
        win: Pairs,
        views: Iterable[View],
        theme: str,
        finale: Iterable[View] = (),
    ) -> Json:
        """Gives the whole table. `actions` come from `action`, and the theme says how the door opens."""
        record: Json = {"version": VERSION, "start": list(start), "win": _flat(win), "actions": list(actions)}
        rules = [start, record["win"], [[each.get(key) for key in _RULE_KEYS] for each in record["actions"]]]
        return record | {
            "fingerprint": hashlib.sha256(json.dumps(rules).encode()).hexdigest()[:16],
            "views": list(self._views(views)),
            "door": list(self._views(door_views(theme))),
            **_without_empty(finale=list(self._views(finale))),
            "door_seconds": DOOR_SECONDS,
            "poses": _flat(self._poses),
        }

    def action(
        self,
        action: Action[object],
        index: int,
        seconds: float,
        node: str = "",
        group: int | None = None,
        springs: Mapping[str, Sequence[Pose]] | None = None,
    ) -> Json:
        """Describes a move. A caller names it by `index` and its direction, and a player makes it by using `node`."""
        spring_views = [
            {"node": name, "poses": self._numbered(name, stops)}
            for name, stops in (springs or {}).items()
            if name in self._nodes
        ]
        always = {
            "index": index,
            "group": NONE if group is None else group,
            "anchor": action.anchor,
            "ready": action.ready,
            "seconds": round(seconds, 3),
        }
        return always | _without_empty(
            direction=action.direction,
            node=node if node in self._nodes else "",
            needs=_flat(action.needs),
            zeros=_flat((run.start, run.step, len(run)) for run in action.zeros),
            sets=_flat(action.sets),
            adds=_flat(action.adds),
            modulus=action.modulus,
            springs=spring_views,
        )

    def _views(self, views: Iterable[View]) -> Iterator[Json]:
        """Describes the views of the parts that the artist has not deleted."""
        for view in views:
            if view.part in self._nodes:
                yield {"node": view.part} | self._view(view)

    def _view(self, view: View) -> Json:
        match view:
            case Choice(part, variable, poses, trigger):
                record = {"kind": "choice", "variables": [variable], "poses": self._numbered(part, poses)}
                return record | _without_empty(trigger=self._triggers.get(trigger))
            case Slide(part, origin, steps):
                return {
                    "kind": "slide",
                    "variables": list(steps),
                    "poses": self._numbered(part, [origin]),
                    "steps": _flat(self.step(view, [(variable, 1)]) for variable in steps),
                }
            case Departure(part, variable, distance, path):
                start = path(0, FULL)
                end = path(distance, FULL)
                links = [name for name in start if name != part and name in self._nodes]
                return {
                    "kind": "departure",
                    "variables": [variable],
                    "poses": self._numbered(part, [start[part], end[part]]),
                    "distance": distance,
                    "dwindle": round(view.dwindle, 4),
                } | _without_empty(links=links, link_poses=[self._numbered(name, [start[name]])[0] for name in links])

    def step(self, view: Slide, adds: Pairs) -> list[float]:
        """How far these additions move the part."""
        amounts = dict(adds)
        moved = view.moved([amounts.get(variable, 0) for variable in view.steps])
        return y_up(self._matrix(view.part, moved).translation - self._matrix(view.part, view.origin).translation)

    def _numbered(self, part: str, poses: Iterable[Pose]) -> list[int]:
        """Adds these poses of a part to the table's list, and gives their numbers there."""
        return [self._poses.setdefault(channels_of(self._matrix(part, pose)), len(self._poses)) for pose in poses]


_RULE_KEYS = ("index", "direction", "group", "anchor", "needs", "zeros", "sets", "adds", "modulus")


def table_of(staged: Staged, colliders: Iterable[Collider]) -> Json:
    """Gives the table of a staged room."""
    layout = staged.layout
    puzzle = staged.room.puzzle
    rules = layout.rules
    board = layout.board
    table = layout.table
    play = puzzle.mode.parts.play
    parts = {part.name: part for part in staged.parts}
    actors = {(part.role, part.number): part.name for part in staged.parts if part.role}
    slides = {view.part: view for view in layout.views if isinstance(view, Slide) and view.part in parts}
    writer = TableWriter(parts, lambda name, pose: staged.node_matrix(parts[name], pose), colliders)

    def written(action: Action[object]) -> Json:
        move = action.move
        actor = play.actor(action.move)
        node = actors.get(actor, "")
        group = rules.move_group(board, move)
        record = writer.action(action, actor[1], layout.seconds(move), node, group, layout.press(move))
        if node in slides:
            record["drag"] = writer.step(slides[node], action.adds)
        return record

    actions = list(table.actions())
    numbers = {action.move: number for number, action in enumerate(actions)}
    verdict = puzzle.verdict
    record = writer.table(
        table.values(rules.start(board), ()),
        map(written, actions),
        table.win(),
        layout.views,
        layout.look.theme,
        layout.finale,
    )
    return record | {
        "objective": layout.reworded(play.objective(layout.named_board())),
        "instruction": play.verb,
        "par": verdict.par or 0,
        "solution": _flat((numbers[move], times) for move, times in map(table.steps, verdict.solution)),
        "any_order": table.any_order,
        "walked_on": layout.walked_on,
        "step_seconds": layout.step_seconds,
        "goals": [part.name for part in staged.parts if part.role in (Role.TARGET, Role.CHECKPOINT)],
        **teaching_keys(puzzle.mode.name, layout),
    }


def fingerprint_of(puzzle: Puzzle, layout: AnyLayout) -> str:
    """Gives the fingerprint that a room's table has when it is exported. A tester's log names the room by it."""
    table = layout.table
    writer = TableWriter((), lambda name, pose: Matrix(), ())
    actions = []
    for action in table.actions():
        _, index = puzzle.mode.parts.play.actor(action.move)
        actions.append(writer.action(action, index, 0, group=layout.rules.move_group(layout.board, action.move)))
    start = table.values(layout.rules.start(layout.board), ())
    return str(writer.table(start, actions, table.win(), (), layout.look.theme)["fingerprint"])


def y_up(vector: Vector) -> list[float]:
    """Gives a point or a direction on glTF's axes."""
    x, y, z = vector[:]
    return _rounded((x, z, -y), 4)


def channels_of(matrix: Matrix) -> tuple[float, ...]:
    """Gives a transform as the ten numbers of a pose on glTF's axes: position, quaternion and scale."""
    location, turn, scale = matrix.decompose()
    return *y_up(location), *_rounded((turn.x, turn.z, -turn.y, turn.w, scale.x, scale.z, scale.y), 5)


def _rounded(values: Iterable[float], digits: int) -> list[float]:
    """Rounds numbers, so that whole ones are written without a point, and none as -0."""
    rounded = (round(value, digits) for value in values)
    return [int(value) if value.is_integer() else value for value in rounded]


def _flat(rows: Iterable[Iterable[float]]) -> list[float]:
    """Joins rows into one list, since Unity's JSON reader has no lists of lists."""
    return list(chain.from_iterable(rows))


def _without_empty(**values: object) -> Json:
    return {key: value for key, value in values.items() if value}
