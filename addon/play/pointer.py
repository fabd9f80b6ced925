"""What the mouse does to a game, given as rays: hovering, clicking and dragging."""

import bpy
from mathutils import Matrix, Vector
from mathutils.geometry import intersect_line_plane

from ...solver_core.interface.roles import PLAYABLE, PartRef, Role
from ..layouts.motion import Drag, Motion
from ..rooms.scene_index import PART
from ..window.viewport import Ray, hits_along
from .game import Game, Notice

SETTLE_SECONDS = 0.12


def pick(game: Game, ray: Ray) -> tuple[PartRef, Vector] | None:
    """Finds what can be used under the mouse, by its real shape, and where it was hit.

    Shell and dressing hide nothing.
    """
    for obj, point in hits_along(bpy.context, ray):
        solid = False
        while obj:
            name = str(obj.get(PART))
            if game.binding.objects.get(name) == obj:
                part = game.binding.parts[name]
                if part.role in PLAYABLE and not game.layout.is_gone(game.session.position, part.number):
                    return (part.role, part.number), point
                solid |= part.role == Role.OBSTACLE
            obj = obj.parent
        if solid:
            break
    return None


class PieceDrag:
    """A piece that is being dragged. It follows the mouse in the plane where it was taken hold of."""

    def __init__(self, game: Game, piece: int, point: Vector) -> None:
        self.game = game
        self.piece = piece
        self.position = game.session.position
        obj = game.binding.objects[game.names[Role.PIECE, piece]]
        self._to_board: Matrix = obj.matrix_basis @ obj.matrix_world.inverted_safe()
        self._start = self._to_board @ point
        self._drag = Drag({})

    def pull(self, ray: Ray) -> None:
        near = self._to_board @ ray.origin
        far = self._to_board @ (ray.origin + ray.direction)
        point = intersect_line_plane(near, far, self._start, (0, 0, 1))
        if point is None or (point - near).dot(far - near) < 0:  # above the horizon
            return
        game = self.game
        last = self._drag
        self._drag = game.layout.drag(self.position, self.piece, *(point - self._start)[:2])
        game.player.show(self._drag.poses)
        if self._drag.refused != last.refused:
            game.notice = Notice()
            if self._drag.refused:
                game.refuse(self._drag.refused)

    def release(self) -> None:
        session = self.game.session
        was_solved = session.solved
        for move in self._drag.moves:
            if not session.solved:  # the hero stops where it wins
                session.move(move)
        if not self._drag.moves and self._drag.refused:
            session.move(self._drag.refused)
        elif not self._drag.moves:
            self.game.say("Hold the button down and drag the block")
        if session.solved == was_solved:  # settling would call back a hero that is leaving
            self.drop()

    def drop(self) -> None:
        """Lets the piece settle on the cells that the session has it on."""
        poses = self.game.layout.puzzle_poses(self.game.session.position, self.game.session.played)
        settled = {name: poses[name] for name in self._drag.poses}
        self.game.player.play(Motion.between(self._drag.poses, settled, SETTLE_SECONDS))


class Pointer:
    def __init__(self) -> None:
        self.grip: PieceDrag | None = None

    def move(self, game: Game, ray: Ray | None) -> None:
        """Drags the piece that is held, or notes what is hovered. `ray` is None outside the viewport."""
        session = game.session
        if session.solved or session.timed_out:
            ray = None
            self.cancel()
        if self.grip and ray:
            self.grip.pull(ray)
        elif not self.grip:
            found = pick(game, ray) if ray else None
            game.hovered = found[0] if found else None

    def press(self, game: Game, ray: Ray) -> bool:
        """Uses or takes hold of what the ray meets, and returns whether it met something."""
        session = game.session
        found = pick(game, ray)
        if found is None or session.solved or session.timed_out:
            return found is not None
        thing, point = found
        _, number = thing
        game.hovered = thing
        if game.layout.dragged:
            session.cancel_auto_solve()
            game.stop_waiting()  # what it brings could start a move under the player's hand
            self.grip = PieceDrag(game, number, point)
        else:
            session.move(number)
            if session.solved or game.layout.is_gone(session.position, number):
                game.hovered = None
        return True

    def release(self) -> None:
        grip = self.grip
        self.grip = None
        if grip:
            grip.release()

    def cancel(self) -> None:
        grip = self.grip
        self.grip = None
        if grip:
            grip.drop()
