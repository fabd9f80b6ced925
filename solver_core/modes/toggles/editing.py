"""Editing Classic, Lights Out and Trilight."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from ...errors import InputError
from ...interface.cells import CellGrid
from ...interface.editing.editor import ON, Button, Change, Editor, Focus, Row, Section, with_item
from ...interface.editing.grid_edits import grid_section
from ...interface.editing.strokes import Stroke, with_holes_drawn
from ...interface.roles import Role
from ...interface.settings import Settings
from ...labels import letter
from ..common.switch_editor import SwitchEditor, renumbered, with_switch
from .classic.rules import ClassicBoard
from .classic.settings import MOST, ClassicSettings
from .grid.rules import GridBoard, GridRules
from .grid.settings import MAX_SIDE, GridSettings
from .rules import Values

HOLE = "\N{MULTIPLICATION SIGN}"


class ClassicEditor(SwitchEditor[ClassicBoard]):
    nouns = {Role.SWITCH: "lever", Role.STATE: "laser"}
    most = {Role.SWITCH: MOST, Role.STATE: MOST}
    blank = ()

    def blank_board(self, settings: Settings) -> ClassicBoard:
        assert isinstance(settings, ClassicSettings)
        goal = int(settings.goal == "all_on")
        return ClassicBoard((1 - goal,) * settings.states, (goal,) * settings.states, ((),) * settings.switches)

    def tables(self, board: ClassicBoard) -> Iterator[Section]:
        states = range(len(board.start))
        levers = (
            self.switch_row(board, lever, [self._wire(board, lever, state) for state in states])
            for lever in range(len(board.switches))
        )
        rows = [*self.value_rows(board), *levers, self.removal_row(board)]
        yield Section("Lasers and Levers", rows, len(states))

    def _wire(self, board: ClassicBoard, lever: int, state: int) -> Button:
        name = letter(lever)
        rule = board.switches[lever]
        wired = state in rule
        return Button(
            f"flip {name} {state + 1}",
            ON if wired else "",
            f"Lever {name} {'flips' if wired else 'does not flip'} laser {state + 1}. Click to change that",
            lambda: with_switch(board, lever, tuple(sorted({*rule} ^ {state}))),
            wired,
        )

    def without_state(self, switch: Values, state: int) -> Values:
        return renumbered(switch, state)


class GridEditor(Editor[GridBoard]):
    def __init__(self, rules: GridRules, shades: tuple[str, ...]) -> None:
        self.rules = rules
        self.shades = shades

    def blank_board(self, settings: Settings) -> GridBoard:
        """Makes a board that starts at its goal, from which presses keep it solvable."""
        assert isinstance(settings, GridSettings)
        goal = settings.goal_values()
        return GridBoard(goal, goal, settings.width, settings.height, settings.grid.shape)

    def brushes(self, board: GridBoard) -> tuple[str, ...]:
        return "light", "hole"

    def drawn(self, board: GridBoard, brush: str, stroke: Stroke) -> Change:
        """Applies a stroke. With the light brush, every cell takes the next value of the first one."""
        if brush == "hole" or not board.grid.holds(stroke[0]):
            return self.reshaped(board, with_holes_drawn(board.grid, stroke))
        cells = [y * board.width + x for x, y, _ in filter(board.grid.holds, stroke)]
        value = (board.start[cells[0]] + 1) % self.rules.modulus
        return _with_values(board, "start", tuple(value if at in cells else old for at, old in enumerate(board.start)))

    def sections(self, board: GridBoard, focus: Focus) -> Iterator[Section]:
        yield grid_section(board.grid, focus.near, (MAX_SIDE, MAX_SIDE), partial(self.reshaped, board))
        yield Section("", [Row(key.title(), list(self._fillers(board, key))) for key in ("start", "goal")])
        for key in ("start", "goal"):
            rows = self._rows(board, key, key, f"Change only {{}} in the {key}", partial(self._step, board, key))
            yield Section(key.title(), rows, board.width)
        rows = self._rows(board, "start", "press", "Press {} in the start", partial(self._press, board))
        note = "A click presses a cell of the start, as in play, so it stays solvable."
        yield Section("Presses", rows, board.width, note)
        rows = self._rows(board, "shape", "hole", "Make or fill a hole at {}", partial(self._toggle_hole, board))
        yield Section("Holes", rows, board.width, "A click takes a cell out of the board, or puts it back.")

    def reshaped(self, board: GridBoard, grid: CellGrid) -> Change:
        """Gives the board this grid.

        Cells keep their place and their values. A new one starts right, and joins a goal that has one value.
        """
        goal = set(board.inside(board.goal))
        fresh = goal.pop() if len(goal) == 1 else 0
        origins = [
            y * board.width + x if grid.holds((x, y)) and board.grid.holds((x, y)) else None
            for y in range(grid.height)
            for x in range(grid.width)
        ]

        def moved(values: Values) -> Values:
            return tuple(blank if at is None else values[at] for at, blank in zip(origins, _filled(grid, fresh)))

        changed = GridBoard(moved(board.start), moved(board.goal), grid.width, grid.height, grid.shape)
        return Change(changed, {Role.CELL: origins})

    def _toggle_hole(self, board: GridBoard, cell: int) -> Change:
        mask = board.grid.mask
        return self.reshaped(board, CellGrid.from_mask(board.grid.size, with_item(mask, cell, not mask[cell])))

    def _rows(self, board: GridBoard, key: str, verb: str, tip: str, change: Callable[[int], Change]) -> list[Row]:
        def button(cell: int, inside: bool) -> Button:
            name = self.rules.name_move(board, cell)
            if not inside and key != "shape":
                return Button(f"{verb} {name}", HOLE, f"{name} is a hole", partial(_refuse_hole, name))
            value = 0 if key == "shape" else getattr(board, key)[cell]
            text = self.shades[value] if inside else HOLE
            return Button(f"{verb} {name}", text, tip.format(name), partial(change, cell), bool(value))

        buttons = [button(cell, inside) for cell, inside in enumerate(board.grid.mask)]
        return [Row(str(y + 1), buttons[y * board.width : (y + 1) * board.width]) for y in range(board.height)]

    def _fillers(self, board: GridBoard, key: str) -> Iterator[Button]:
        for word, value in (("dark", 0), ("lit", self.rules.modulus - 1)):
            change = partial(_with_values, board, key, _filled(board.grid, value))
            yield Button(f"{key} {word}", f"All {word.title()}", f"Make every cell {word} in the {key}", change)

    def _step(self, board: GridBoard, key: str, cell: int) -> Change:
        values = getattr(board, key)
        return _with_values(board, key, with_item(values, cell, (values[cell] + 1) % self.rules.modulus))

    def _press(self, board: GridBoard, cell: int) -> Change:
        return _with_values(board, "start", self.rules.apply(board, board.start, cell))


def _filled(grid: CellGrid, value: int) -> Values:
    """Returns that value for each cell, and 0 for each hole."""
    return tuple(value if inside else 0 for inside in grid.mask)


def _refuse_hole(name: str) -> Change:
    raise InputError(f"{name} is a hole; fill it under Holes first")


def _with_values(board: GridBoard, key: str, values: Values) -> Change:
    return Change(replace(board, start=values) if key == "start" else replace(board, goal=values))
