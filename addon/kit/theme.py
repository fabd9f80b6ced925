"""What a theme must offer. The themes fill this in, and the models call on it."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from enum import Enum
from typing import NamedTuple

from .atmosphere import Atmosphere
from .geometry.footprints import Footprint
from .geometry.masonry import Course, Masonry
from .geometry.mesh_builder import MeshBuilder, Outline, Point
from .geometry.paints import Paint, linear


class DoorMotion(NamedTuple):
    """How each leaf stands when the door is open."""

    swing: float = 0  # degrees, away from the room
    slide: float = 0  # metres, into the wall
    lift: float = 0  # metres


class GateStyle(NamedTuple):
    """What the ready gate and bridge are made of."""

    grille: Callable[[MeshBuilder, float, float], None]  # fills an opening of this width and height
    deck: Masonry
    beams: str  # the paint of what carries the deck, and of the posts of its rails
    rails: str
    sag: float = 0  # metres by which a rail hangs between two posts


class DecorPlace(Enum):
    """Where in a room a piece of decor goes. Each value is the name of a slot."""

    WALL = "wall_decor"  # has its origin on the floor, at the face of a wall of full height, and faces -y
    CORNER = "standing_decor"  # stands on the floor around its origin, with its back (+y) to a wall
    FLOOR = "floor_decor"  # lies around its origin, flat enough to walk over
    CEILING = "ceiling_decor"  # hangs from its origin


class Decor(NamedTuple):
    """A prop that only decorates. Its mesh is `Prop(decor.place.value, (decor.name,))`."""

    model: Callable[[MeshBuilder], None]
    place: DecorPlace
    light: Point | None = None  # where a lamp belongs, if it glows

    @property
    def name(self) -> str:
        return self.model.__name__


class Theme(ABC):
    """A theme's paints, masonry and models.

    The shared models add what the rules need, such as labels, stars and sizes.
    """

    paints: dict[str, Paint]
    wear: float  # how much a surface may darken at random, from 0 to 1
    floor: Masonry
    ceiling: Masonry
    beams: str  # the paint of the beams under a ceiling
    wall: tuple[Course, ...]  # the inner face, from the floor up
    outer_wall: Masonry
    door_motion: DoorMotion
    gate_style: GateStyle
    arrow: Outline  # on Clear's blocks
    badges: tuple[Outline, ...]  # on the lids of Klotski's blocks
    piece_nouns: dict[str, str]  # what a player would call the models `car`, `truck` and `block`
    dressing: tuple[Decor, ...]
    light: str  # the colour of the shell's lamps
    watts: float
    atmosphere: Atmosphere  # in Godot and in previews
    backdrop: str  # behind a preview

    def paint(self, name: str) -> Paint:
        """Returns one of the theme's own paints, or one for any colour that is written as #rrggbb."""
        return Paint(name[1:], 0.55) if name.startswith("#") else self.paints[name]

    def ink_on(self, paint: str) -> str:
        """Returns the paint in which a sign reads best on another."""
        red, green, blue = linear(self.paint(paint).colour)
        return "ink" if 0.21 * red + 0.72 * green + 0.07 * blue > 0.33 else "label"

    # The building, in metres. Whatever has a front faces -y.

    @abstractmethod
    def door_frame(self, model: MeshBuilder) -> None:
        """Models posts and a lintel around the opening, centred in the wall: 2.2 wide, 0.5 deep and 2.7 high."""

    @abstractmethod
    def exit_sign(self, model: MeshBuilder) -> None:
        """Models the sign for the lintel, lying flat, at most 0.3 from top to bottom."""

    @abstractmethod
    def door_leaf(self, model: MeshBuilder, width: float, height: float) -> None:
        """Models one leaf of a door, from its hinge along +x. Both faces are alike."""

    @abstractmethod
    def column(self, model: MeshBuilder, height: float = 3.4) -> None:
        """Models a column 0.54 wide, and 0.16 taller than `height`. It hides the ends of walls, which are 0.3 thick."""

    @abstractmethod
    def sconce(self, model: MeshBuilder) -> None:
        """Models a lamp on a wall, with its origin at the face of the wall."""

    @abstractmethod
    def ceiling_light(self, model: MeshBuilder) -> None:
        """Models a lamp that hangs at most 0.5 below its origin."""

    @abstractmethod
    def finish_trophy(self, model: MeshBuilder) -> None:
        """Models the prize at the end of a level, about 0.8 wide."""

    @abstractmethod
    def stud(self, model: MeshBuilder) -> None:
        """Models an ornament one unit across, lying flat, for the corners of frames."""

    # Classic and Ordered, in metres.

    @abstractmethod
    def pedestal(self, model: MeshBuilder) -> float:
        """Models a switch's stand, about 0.5 wide and 0.88 high.

        Returns how far its front stands out at a height of 0.5.
        """

    @abstractmethod
    def desk(self, model: MeshBuilder) -> None:
        """Models the plate that holds a handle or a button: 0.5 by 0.44, and 0.12 thick below z = 0."""

    @abstractmethod
    def handle(self, model: MeshBuilder) -> None:
        """Models a lever's handle, about 0.45 long, from its pivot along +z."""

    @abstractmethod
    def button(self, model: MeshBuilder) -> None:
        """Models a console's button, 0.2 across."""

    @abstractmethod
    def gate_post(self, model: MeshBuilder) -> None:
        """Models one post of the laser gate, about 2.5 high, and at most 0.28 across where the beams are."""

    @abstractmethod
    def nozzle(self, model: MeshBuilder) -> None:
        """Models one end of a beam, pointing along +z: 0.17 across."""

    @abstractmethod
    def lamp_rim(self, model: MeshBuilder, paint: str) -> None:
        """Models the rim of a lamp, lying flat, between the radii 0.175 and 0.245."""

    # Boards and pieces, in cells. Whatever has a front faces +x.

    @abstractmethod
    def cell(self, model: MeshBuilder) -> None:
        """Models a cell of a grid of lights, 0.94 across, with a dark middle at most 0.06 high."""

    @abstractmethod
    def cell_lit(self, model: MeshBuilder) -> None:
        """Models the light that fills a cell when it is lit."""

    @abstractmethod
    def tray_wall(self, model: MeshBuilder, length: float = 3) -> None:
        """Models a tray's wall along x, 0.33 thick, from z = -0.1 to about 0.26, with the cells on its -y side."""

    @abstractmethod
    def obstacle(self, model: MeshBuilder, tall: float = 0.6) -> None:
        """Models an obstacle, 0.9 across. It must look fixed, and unlike any piece."""

    @abstractmethod
    def car(self, model: MeshBuilder, length: float, paint: str) -> Point:
        """Models a car, 0.76 wide. Returns the middle of a level place in `paint` for its label."""

    @abstractmethod
    def truck(self, model: MeshBuilder, length: float, paint: str) -> Point:
        """Models a truck, 0.76 wide. Returns the middle of a level place in `paint` for its label."""

    @abstractmethod
    def hero_car(self, model: MeshBuilder, length: float, paint: str) -> Point:
        """Models the hero's car, and returns the place for its label as `car` does.

        It shows a gold star, and differs from the others in form as well as in colour.
        """

    @abstractmethod
    def block(self, model: MeshBuilder, footprint: Footprint, tall: float, paint: str) -> None:
        """Models a Klotski piece of any outline. Its top is level at `tall`, and in `paint`."""

    @abstractmethod
    def arrow_face(self, model: MeshBuilder, length: float, width: float) -> None:
        """Models the trim around the arrow on one face of a Clear block, lying flat."""

    @abstractmethod
    def snake_head(self, model: MeshBuilder, paint: str) -> None:
        """Models a snake's head around its origin, within its cell. Its way must read from any side."""

    @abstractmethod
    def snake_trim(self, model: MeshBuilder, paint: str) -> None:
        """Models what goes around the middle of a link, which is a tube of radius 0.34 along x."""
