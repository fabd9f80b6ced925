"""What every layout has: perhaps a door that opens at the win, a symbol and a shell."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from functools import cached_property
from math import ceil
from typing import Any, Generic

from ....solver_core.errors import InputError
from ....solver_core.interface.rule_table import RuleTable
from ....solver_core.interface.rules import Board, Move, Position, Rules
from ...kit.geometry.mesh_builder import Point
from ...settings.doorways import read_doorways
from ...settings.look import Look
from ..architecture.doors import door_opening, door_parts, door_poses
from ..architecture.doorways import FurtherDoorway, check_doorways, holding, settled, shifted
from ..architecture.dressing import dressing
from ..architecture.forms import FORMS
from ..architecture.forms.base import Form
from ..architecture.shell import shell, space_in, symbol_parts
from ..architecture.walls import Area
from ..architecture.winning import POWER_VIEWS, power_parts
from ..motion import Drag, Motion, blend
from ..parts import Extent, Part, Pose
from ..reading import BoardReader
from ..views import Departure, View

LEAST = Extent(-2.5, 2.5, 3.5, 3.4)
LEAST_ENCLOSED = Extent(-3, 3, 5.5, 3.5)
BESIDE_DOOR = 2.1  # from the middle of a door to a side wall, with room for what belongs to the door
ENTRANCE = "Entrance"
INSIDE_ENTRANCE = 0.7  # metres, at which a player starts in an enclosed room


class Layout(ABC, Generic[Board, Position, Move]):
    """The parts of one puzzle's room, and their poses in any position. Each mode has a subclass."""

    table_type: type[RuleTable[Board, Position, Move]]
    step_seconds = 0.0  # that each further cell of a slide takes
    reader: type[BoardReader] | None = None  # reads its board back from the scene, if places mean something
    dragged = False  # otherwise a click on a switch, cell or piece makes the move of that number
    suitable_forms: tuple[str, ...] = ("round", "vaulted", "court")  # from which `mixed` draws

    def __init__(self, rules: Rules[Board, Position, Move], board: Board, look: Look) -> None:
        self.rules = rules
        self.board = board
        self.look = look
        self.table = self.table_type(rules, board)

    @abstractmethod
    def puzzle_parts(self) -> Iterator[Part]:
        """Yields the mode's own parts, parents first. Those that have a view need no pose here."""

    @abstractmethod
    def puzzle_views(self) -> Iterator[View]:
        """Yields how the variables of `table` pose each part that play can move."""

    @abstractmethod
    def space(self) -> Extent:
        """Returns the space that the puzzle's furniture needs, with room to walk around it."""

    @abstractmethod
    def keep_clear(self) -> list[Area]:
        """Returns the areas in which dressing would hide the puzzle or be in a player's way."""

    @abstractmethod
    def power_line(self) -> tuple[Pose, float]:
        """Returns where the track from the puzzle to the door starts, and how long it is."""

    def departures(self) -> list[Departure]:
        """Returns the views of the parts that leave the board at a win."""
        return []

    def named_board(self) -> Board:
        """Returns the board with labels that describe the parts whose letters the room does not show."""
        return self.board

    def reworded(self, text: str) -> str:
        """Returns a sentence of the core's without the letters and numbers that the room does not show."""
        return text

    def piece_paints(self) -> list[str]:
        """Names the paint of each piece, so that a picture of the board can match the room."""
        return []

    @property
    def walked_on(self) -> bool:
        """Whether a player in an engine makes moves by stepping on the parts."""
        return False

    def view_pitch(self) -> float:
        """Returns the degrees above the horizon from which the puzzle is best seen."""
        return 20

    def subject(self) -> list[str]:
        """Names the parts that a preview must show whole."""
        return [part.name for part in self.parts() if part.prop and not part.shell]

    @property
    def encloses(self) -> bool:
        return self.look.shell and self.look.enclosed

    @property
    def is_roofed(self) -> bool:
        return self.encloses and (not self.form or self.form.is_roofed)

    def viewing_distance(self) -> float:
        """Returns how far beyond its space a player must stand to see the whole puzzle."""
        return 1.5

    @property
    def form(self) -> type[Form] | None:
        """The form of the shell. A box and an open stage have none."""
        return FORMS.get(self.look.form) if self.encloses else None

    def usual_middle(self) -> float:
        """Returns the x on which a room that is no box is centred, unless the look moves its door."""
        return 0

    @property
    def middle(self) -> float:
        """The x of the middle of an enclosed room, whose door is at 0."""
        usual = self.usual_middle() if self.form else 0
        return usual - self.look.door_offset if self.encloses and self.look.door_offset else usual

    def usual_entrance(self) -> float:
        """Returns how far right of the room's middle its entrance is, unless the look moves it."""
        return self.form.entrance_offset if self.form else 0

    @property
    def entrance_x(self) -> float:
        offset = self.look.entrance_offset + self.usual_entrance()
        return self.middle + offset if self.encloses and offset else self.middle

    @property
    def pit_depth(self) -> float:
        """The metres by which the room reaches below its root."""
        return self.form.drop if self.form else 0

    def _asked_doorways(self) -> list[FurtherDoorway]:
        if not (self.look.doorways and self.encloses):
            return []
        return settled(read_doorways(self.look.doorways), self.keep_clear())

    @property
    def doorways(self) -> list[FurtherDoorway]:
        """The doorways that an enclosed room has besides its entrance and its door."""
        return shifted(self._asked_doorways(), self.entrance_x, 0)

    def form_in(self, extent: Extent) -> Form:
        """Returns the shell of a room that has a form, at this extent."""
        return self.form(extent, self.entrance_x, self.look, self.keep_clear(), self.doorways)

    def needed(self) -> Extent:
        """Returns the least room for the puzzle, in steps of half a metre so that rooms share their meshes."""
        left, right, depth, height = self.space()
        middle = self.middle
        if self.encloses:
            doors = max(abs(middle), abs(self.entrance_x - middle)) + BESIDE_DOOR
            right = max(max(middle - left, right - middle) + 0.2, doors)
            left = -right
            depth = depth + self.viewing_distance()
        least = LEAST_ENCLOSED if self.encloses else LEAST
        left, right, depth, height = (
            max(ceil(2 * abs(length) - 1e-6) / 2, abs(low)) for length, low in zip((left, right, depth, height), least)
        )
        box = holding(Extent(-left, right, depth, height), shifted(self.doorways, -middle, -middle))
        box = box._replace(left=box.left + middle, right=box.right + middle)
        return self.form_in(box).needed() if self.form else box

    def extent(self) -> Extent:
        """Returns the inside of the room: what the puzzle needs, or else the look's fixed size."""
        left, right, depth, height = self.needed()
        width, fixed_depth, fixed_height = self.look.fixed_size
        left = min(left, self.middle - width / 2)
        right = max(right, self.middle + width / 2)
        return Extent(left, right, max(depth, fixed_depth), max(height, fixed_height))

    def size_of(self, extent: Extent) -> Point:
        """Returns the fixed size that holds an extent, which is centred on the room's middle."""
        half = max(self.middle - extent.left, extent.right - self.middle)
        return round(2 * half, 3), extent.depth, extent.height

    @property
    def fits(self) -> bool:
        sizes = zip(self.size_of(self.needed()), self.look.fixed_size)
        return all(not fixed or length <= fixed + 1e-3 for length, fixed in sizes)

    def check_fits(self) -> None:
        """Raises InputError if the puzzle needs more than the look's fixed size, or a doorway has no place."""
        if doorways := self._asked_doorways():
            check_doorways(doorways, self.keep_clear())
        if not self.fits:
            needed = self.size_of(self.needed())
            fixed = (each or length for each, length in zip(self.look.fixed_size, needed))
            needs = " x ".join(f"{length:g}" for length in needed)
            has = " x ".join(f"{length:g}" for length in fixed)
            raise InputError(
                f"this puzzle needs a room of {needs} m (width, depth, height), but the size is fixed at {has} m"
            )

    def entrance(self) -> Pose:
        """Returns a pose on free floor just inside the entrance, facing the door."""
        return Pose((self.entrance_x, (INSIDE_ENTRANCE if self.encloses else 0.2) - self.extent().depth, 0))

    @cached_property
    def views(self) -> list[View]:
        return list(self.puzzle_views())

    def puzzle_poses(self, position: Position, played: Sequence[Move]) -> dict[str, Pose]:
        """Returns the pose of each part of the puzzle that play can move."""
        values = self.table.values(position, played)
        return {name: pose for view in self.views for name, pose in view.at(values).items()}

    def poses(self, position: Position, played: Sequence[Move] = ()) -> dict[str, Pose]:
        """Returns the poses of the puzzle, the win effects and the door after the moves that led to a position."""
        won = self.rules.won(self.board, position)
        poses = self.puzzle_poses(position, played)
        door = door_poses(self.look.theme, won) if self.look.door else {}
        if won and played:
            return poses | self._finale_poses(1) | door
        return self._finale_poses(0) | poses | door

    @cached_property
    def finale(self) -> list[View]:
        """The views of the win effects. They follow one variable, which is 1 while the last move has won."""
        power = POWER_VIEWS if self.has_power_line else ()
        return [*power, *self.departures()] if self.look.win_effects else []

    @property
    def has_power_line(self) -> bool:
        return self.look.win_effects and self.look.door

    def _finale_poses(self, value: int) -> dict[str, Pose]:
        return {name: pose for view in self.finale for name, pose in view.at([value]).items()}

    def motion(self, position: Position, played: Sequence[Move], move: Move) -> Motion:
        """Returns the motion of a legal move from a position. The door has a motion of its own."""
        after = self.puzzle_poses(self.rules.apply(self.board, position, move), [*played, move])
        motion = Motion.between(self.puzzle_poses(position, played), after, self.seconds(move))
        return motion._replace(stops=motion.stops | self.press(move))

    def seconds(self, move: Move) -> float:
        """Returns how long the motion of a move takes."""
        return 0.35

    def press(self, move: Move) -> dict[str, tuple[Pose, ...]]:
        """Returns the stops of the parts that spring back after a move."""
        return {}

    def opening(self) -> Motion:
        """Returns the motion that follows the winning move."""
        door = door_opening(self.look.theme)
        stops = Motion.between(self._finale_poses(0), self._finale_poses(1), 0).stops
        if self.look.door:
            stops = door.stops | stops
        leaving = [view for view in self.finale if isinstance(view, Departure)]

        def path(share: float) -> dict[str, Pose]:
            poses = {name: blend(start, end, share) for name, (start, end) in stops.items()}
            return poses | {name: pose for view in leaving for name, pose in view.under_way(share).items()}

        return Motion(door.seconds, stops, path if leaving else None)

    def beacons(self) -> list[str]:
        """Names the lights that say what can be used. Play makes them glow even in solid shading."""
        return []

    def is_gone(self, position: Position, number: int) -> bool:
        """Returns whether a piece has left the game, though it may still be on its way out."""
        return False

    def drag(self, position: Position, piece: int, right: float, up: float) -> Drag:
        """Returns what happens when a piece is pulled this many metres along the board."""
        return Drag({})

    def trail(self, position: Position, move: Move) -> dict[str, Pose]:
        """Returns the pose in which a hint shows the piece that a move slides."""
        return {}

    def parts(self) -> list[Part]:
        """Returns the whole room at the start, but for its dressing."""
        poses = self.poses(self.rules.start(self.board))
        parts = [
            *(door_parts() if self.look.door else ()),
            *self.puzzle_parts(),
            *(power_parts(*self.power_line()) if self.has_power_line else ()),
            *(symbol_parts(self.entrance(), self.look) if self.look.symbol else ()),
            Part(ENTRANCE, pose=self.entrance(), fixture=True, shell=True),
            *(self._shell_parts() if self.look.shell else ()),
        ]
        return [Part(name, prop, poses.get(name, pose), *rest) for name, prop, pose, *rest in parts]

    def _shell_parts(self) -> Iterator[Part]:
        extent = self.extent()
        return self.form_in(extent).parts() if self.form else shell(extent, self.look, self.doorways, self.entrance_x)

    def dressing(self, seed: str) -> Sequence[Part]:
        """Returns the seeded dressing of the room's shell."""
        if not self.look.shell:
            return ()
        extent = self.extent()
        if self.form:
            return dressing(self.form_in(extent).space(), self.look, seed)
        return dressing(space_in(extent, self.look, self.keep_clear(), self.doorways, self.entrance_x), self.look, seed)


AnyLayout = Layout[Any, Any, Any]
