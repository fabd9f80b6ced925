"""Where the camera of a preview stands."""

from collections.abc import Sequence
from math import atan, degrees, inf, radians, sqrt

import numpy as np
from bpy.types import Camera, Object
from mathutils import Euler, Matrix, Vector

from ..kit.meshes.meshing import Floats
from ..layouts.modes.base import ENTRANCE
from ..layouts.modes.boards import BOARD
from ..settings.preview import Preview
from .subjects import RoomSubject

YAW = 20  # degrees to the right of straight on, in the three-quarter view
ISOMETRIC = degrees(atan(1 / sqrt(2))), 45  # pitch and yaw
LENS = 50
WIDEST_LENS = 14
SENSOR = 36  # millimetres
MARGIN = 1.1
EYE_HEIGHT = 1.6
FROM_INSIDE = ("entrance", "hero")  # views
HERO_STEP = Vector((1.1, -0.3, 2.2))  # metres from the entrance: aside, back and up
HERO_LENS = 24  # at most
FAR = 200  # metres, at which an orthographic camera is outside any room


def subject_of(staged: RoomSubject) -> list[Object]:
    """Lists the parts that must be seen whole. A board fills the frame, and the door shows where it can."""
    has_board = _part(staged, BOARD) is not None
    names = {name for name in staged.layout.subject() if not (has_board and name.startswith("Door"))}
    return [obj for part, obj in staged.parts.items() if part.name in names] or [staged.root]


def corners_of(objects: Sequence[Object]) -> Floats:
    """Returns the corners of the objects' bounding boxes, in the world's space."""
    return np.array([obj.matrix_world @ Vector(at) for obj in objects for at in obj.bound_box], np.float32)


def looking(pitch: float, yaw: float) -> Matrix:
    """Returns the rotation of a camera that is this many degrees above the horizon, and to the right of straight on."""
    return Euler((radians(90 - pitch), 0, radians(yaw))).to_matrix()


def place(camera: Object, staged: RoomSubject, options: Preview) -> None:
    """Puts a camera where the chosen view of a room has it."""
    corners = corners_of(subject_of(staged))
    aspect = options.preview_width / options.preview_height
    board = _part(staged, BOARD)
    entrance = _part(staged, ENTRANCE)
    floor = entrance.matrix_world.translation if entrance else Vector(staged.layout.entrance().location)
    if options.view == "hero":
        doors = [obj for part, obj in staged.parts.items() if part.name.startswith("Door")]
        _zoom(camera, floor + HERO_STEP, corners_of([*subject_of(staged), *doors]), aspect, HERO_LENS)
    elif options.view == "entrance":
        _zoom(camera, floor + Vector((0, 0, EYE_HEIGHT)), corners, aspect)
    elif options.view == "isometric":
        fit_orthographic(camera, looking(*ISOMETRIC), corners, aspect)
    elif options.view == "board" and board:
        fit_orthographic(camera, board.matrix_world.to_quaternion().to_matrix(), corners, aspect)
    else:
        fit(camera, looking(staged.layout.view_pitch(), 0 if options.view == "board" else YAW), corners, aspect)


def fit(camera: Object, rotation: Matrix, points: Floats, aspect: float) -> None:
    """Brings a camera as close as it can come with every point in the frame."""
    seen = points @ np.array(rotation)  # x runs right, y up and z towards the camera
    slope = SENSOR / 2 / LENS / MARGIN
    centre = []
    distance = []
    for axis, tangent in enumerate((slope, slope / aspect)):  # where the two sides of the view touch the points
        high = (tangent * seen[:, 2] + seen[:, axis]).max()
        low = (tangent * seen[:, 2] - seen[:, axis]).max()
        centre.append((high - low) / 2)
        distance.append((high + low) / 2 / tangent)
    lens = _stand(camera, rotation @ Vector((*centre, max(distance))), rotation, points)
    lens.lens = LENS


def fit_orthographic(camera: Object, rotation: Matrix, points: Floats, aspect: float) -> None:
    """Makes a camera orthographic, with every point in the frame."""
    seen = points @ np.array(rotation)
    low = seen.min(axis=0)
    high = seen.max(axis=0)
    width = MARGIN * float(max(high[0] - low[0], (high[1] - low[1]) * aspect, 0.1))
    lens = _stand(camera, rotation @ Vector((*(low + high)[:2] / 2, high[2] + FAR)), rotation, points)
    lens.type = "ORTHO"
    lens.ortho_scale = width


def _zoom(camera: Object, eye: Vector, points: Floats, aspect: float, longest: float = inf) -> None:
    """Puts a camera at `eye`, turns it to the points, and gives it the longest lens that holds them."""
    ways = points - np.array(eye)
    yaws = np.arctan2(-ways[:, 0], ways[:, 1])
    pitches = np.arctan2(-ways[:, 2], np.hypot(*ways.T[:2]))
    pitch = degrees(pitches.min() + pitches.max()) / 2
    yaw = degrees(yaws.min() + yaws.max()) / 2
    rotation = looking(pitch, yaw)
    seen = ways @ np.array(rotation)
    slope = (abs(seen[:, :2]) * (1, aspect) / np.maximum(-seen[:, 2:], 0.01)).max(initial=0.01)
    lens = _stand(camera, eye, rotation, points)
    lens.lens = max(WIDEST_LENS, min(longest, SENSOR / 2 / MARGIN / slope))


def _stand(camera: Object, at: Vector, rotation: Matrix, points: Floats) -> Camera:
    """Places a camera so that it sees as far as the points, and returns its data."""
    camera.location = at
    camera.rotation_euler = rotation.to_euler()
    lens = camera.data
    assert isinstance(lens, Camera)
    lens.sensor_width = SENSOR
    lens.sensor_fit = "HORIZONTAL"
    lens.clip_end = 4 * float(np.linalg.norm(points - np.array(at), axis=1).max()) + 100
    return lens


def _part(staged: RoomSubject, name: str) -> Object | None:
    return next((obj for part, obj in staged.parts.items() if part.name == name), None)
