"""Operators that make and change a level's gates, and mark its rooms optional."""

import bpy
from bpy.props import BoolProperty, FloatVectorProperty, IntProperty
from bpy.types import Context, Event, Object, OperatorProperties
from mathutils import Matrix

from ....solver_core.labels import counted
from ...gates import making
from ...gates.gate import GATE, Gate, Wiring, gate_node_of
from ...gates.leaves import SHUT, show_open, stored_leaf
from ...jobs.work import Outcome
from ...layouts.architecture.gates import drawbridge, portcullis
from ...rooms.level import Level, level_of
from ...rooms.room import Room, SceneError, room_of
from ...rooms.scene_index import SceneIndex
from ...window import viewport
from .base import BaseOperator, OperatorResult, choice, chosen_description
from .levels import current_level, selected_rooms

NO_GATE = "Select a gate first"
MOTIONS = {
    "RISE": "Rise by its own height",
    "SINK": "Sink by its own height",
    "SWING": "Swing a quarter turn about the side that is nearer its origin. Chosen again, it swings the other way",
}


def _other_rooms(context: Context, scene_index: SceneIndex) -> list[Room]:
    """Lists the selected rooms, without one that is selected only because the active object is in it."""
    objects = context.view_layer.objects
    selected = {room_of(obj) for obj in objects.selected if obj != objects.active}
    return [room for room in scene_index.rooms if room in selected]


def _gate_of(obj: Object | None, level: Level, scene_index: SceneIndex) -> Gate | None:
    """Finds the gate that an object is a part of."""
    from ...levels.wiring import level_gates

    return next((gate for gate in level_gates(level, scene_index) if obj in gate.family), None)


def _show_open(context: Context, objects: list[Object]) -> None:
    """Stands a gate's moving parts in their open poses, and selects them."""
    for leaf in filter(None, map(stored_leaf, objects)):
        show_open(leaf)
    viewport.select(context, objects)


def _summary(node: Object, rooms: list[Room], needed: int) -> Outcome:
    if len(rooms) == 1:
        return Outcome(f"{node.name} opens when {rooms[0].root.name} is solved")
    share = needed if 0 < needed < len(rooms) else "all"
    return Outcome(f"{node.name} opens on solving {share} of its {len(rooms)} rooms")


class HasNeeded:
    """Gives an operator the number of rooms that open a gate."""

    needed: IntProperty(
        name="Needed",
        description="How many of the rooms must be solved; 0 for all",
        min=0,
        soft_max=10,
        options={"SKIP_SAVE"},
    )


class HasRoom:
    """Lets a menu name a room that opens a gate, in place of the selection."""

    room: IntProperty(description="The session uid of the room's root", options={"HIDDEN", "SKIP_SAVE"})

    def named_rooms(self, scene_index: SceneIndex) -> list[Room]:
        return [room for room in scene_index.rooms if room.root.session_uid == self.room]


class PUZZLE_ROOMS_OT_make_gate(HasNeeded, HasRoom, BaseOperator):
    """Make the active object a gate that the selected rooms open. A gate gets these rooms in place of its own"""

    bl_idname = "puzzle_rooms.make_gate"
    bl_label = "Make Gate"
    bl_options = {"REGISTER", "UNDO"}
    motion: choice(
        "Opens By",
        OFFSET="Move by the offset. Unless that is given, a gate keeps its open pose",
        **MOTIONS,
    )
    offset: FloatVectorProperty(
        name="Offset",
        description="From the shut pose to the open one, in world space",
        default=(0, 0, 3),
        min=-1e6,
        max=1e6,
        subtype="TRANSLATION",
        options={"SKIP_SAVE"},
    )

    def act(self, context: Context) -> Outcome:
        scene_index = SceneIndex(context.scene)
        active = context.view_layer.objects.active
        if active is None:
            raise SceneError("Select the rooms, and last the object that they open")
        node = gate_node_of(active) or active
        rooms = self.named_rooms(scene_index) or _other_rooms(context, scene_index)
        level = level_of(node) or (level_of(rooms[0].root) if rooms else None) or current_level(context)
        gate = _gate_of(active, level, scene_index)
        if gate and gate.is_planned:
            raise SceneError(f"The plan {level.data.plan} wires {gate.node.name}; you can rewire only your own gates")
        making.check_can_be_gate(node, scene_index)
        if gate and not rooms:
            rooms = [level.rooms(scene_index)[place] for place in gate.rooms]
        needed = self.needed
        if gate and not self.properties.is_property_set("needed"):
            needed = min(Wiring.of(node).needed, len(rooms))
        making.check_wiring(rooms, needed, level)
        if self.motion == "OFFSET" and not any(self.offset):
            raise SceneError("With an offset of 0 the gate would not move")
        making.take_into_level(node, level, scene_index)
        self._set_open_pose(node, scene_index)
        making.wire(node, rooms, needed, level, scene_index)
        node.update_tag()  # which outdates the level's proof
        return _summary(node, rooms, needed)

    def _set_open_pose(self, node: Object, scene_index: SceneIndex) -> None:
        if self.motion != "OFFSET":
            making.set_motion(node, self.motion, scene_index)
        elif GATE not in node or self.properties.is_property_set("offset"):
            for obj in making.moving_parts(node, scene_index):
                making.open_by(obj, Matrix.Translation(self.offset))


class PUZZLE_ROOMS_OT_add_gate(HasNeeded, HasRoom, BaseOperator):
    """Add a ready gate or bridge at the 3D cursor, in the nearest room's theme. The selected rooms open it"""

    bl_idname = "puzzle_rooms.add_gate"
    bl_label = "Add Gate"
    bl_options = {"REGISTER", "UNDO"}
    kind: choice(
        "Kind", GATE="Bars that rise in a frame of a door's size", BRIDGE="A raised bridge that falls along +Y"
    )

    def act(self, context: Context) -> Outcome:
        scene_index = SceneIndex(context.scene)
        rooms = self.named_rooms(scene_index) or selected_rooms(context, scene_index)
        level = (level_of(rooms[0].root) if rooms else None) or current_level(context)
        making.check_wiring(rooms, self.needed, level)
        model = portcullis("Gate") if self.kind == "GATE" else drawbridge("Bridge")
        node = making.add_ready_gate(model, context.scene.cursor.matrix, level, scene_index)
        making.wire(node, rooms, self.needed, level, scene_index)
        viewport.select(context, [node])
        return _summary(node, rooms, self.needed)


class GateOperator(BaseOperator):
    """Acts on the artist's gate that the active object is a part of."""

    @classmethod
    def poll_failure(cls, context: Context) -> str:
        node = gate_node_of(context.view_layer.objects.active)
        if node is None:
            return NO_GATE
        return f"{node.name} is linked from another file" if node.library else super().poll_failure(context)


class PUZZLE_ROOMS_OT_show_gate_open(GateOperator):
    """Show the gate open, or shut again. While it is open, move and turn it to set where it opens to"""

    bl_idname = "puzzle_rooms.show_gate_open"
    bl_label = "Show Open"

    def execute(self, context: Context) -> OperatorResult:
        family = making.family_of(gate_node_of(context.view_layer.objects.active), SceneIndex(context.scene))
        self._was_open = any(SHUT in obj for obj in family)  # every operator starts by shutting the gates
        return super().execute(context)

    def act(self, context: Context) -> None:
        if not self._was_open:
            node = gate_node_of(context.view_layer.objects.active)
            _show_open(context, making.moving_parts(node, SceneIndex(context.scene)))


class PUZZLE_ROOMS_OT_set_gate_motion(GateOperator):
    bl_idname = "puzzle_rooms.set_gate_motion"
    bl_label = "Set How the Gate Opens"
    motion: choice("Opens By", **MOTIONS)

    @classmethod
    def description(cls, context: Context, properties: OperatorProperties) -> str:
        return chosen_description(properties, "motion")

    def act(self, context: Context) -> None:
        """Sets the open pose and shows it."""
        scene_index = SceneIndex(context.scene)
        node = gate_node_of(context.view_layer.objects.active)
        making.set_motion(node, self.motion, scene_index)
        _show_open(context, making.moving_parts(node, scene_index))


class PUZZLE_ROOMS_OT_set_gate_needed(HasNeeded, GateOperator):
    """Set how many of its rooms open this gate"""

    bl_idname = "puzzle_rooms.set_gate_needed"
    bl_label = "Set Rooms Needed"

    def act(self, context: Context) -> None:
        node = gate_node_of(context.view_layer.objects.active)
        Wiring.of(node)._replace(needed=self.needed).store(node)
        node.update_tag()  # which outdates the level's proof


class PUZZLE_ROOMS_OT_toggle_gate_room(HasRoom, GateOperator):
    """Add this room to those that open the gate, or take it off"""

    bl_idname = "puzzle_rooms.toggle_gate_room"
    bl_label = "Change a Gate's Rooms"

    def act(self, context: Context) -> Outcome:
        scene_index = SceneIndex(context.scene)
        node = gate_node_of(context.view_layer.objects.active)
        level = current_level(context)
        members = level.rooms(scene_index)
        gate = _gate_of(node, level, scene_index)
        chosen = {members[place] for place in (gate.rooms if gate else ())} ^ set(self.named_rooms(scene_index))
        if not chosen:
            raise SceneError(f"No room would open {node.name}; tick another one first")
        rooms = [room for room in scene_index.rooms if room in chosen]
        needed = min(Wiring.of(node).needed, len(rooms))
        making.check_wiring(rooms, needed, level)
        making.take_into_level(node, level, scene_index)
        making.wire(node, rooms, needed, level, scene_index)
        node.update_tag()  # which outdates the level's proof
        return _summary(node, rooms, needed)


class PUZZLE_ROOMS_OT_remove_gate(GateOperator):
    """Make this gate a plain object again, without its seals"""

    bl_idname = "puzzle_rooms.remove_gate"
    bl_label = "Remove Gate"

    def act(self, context: Context) -> Outcome:
        node = gate_node_of(context.view_layer.objects.active)
        making.remove_gate(node, SceneIndex(context.scene))
        viewport.select(context, [node])
        return Outcome(f"{node.name} is no gate any more")


class PUZZLE_ROOMS_OT_set_optional(BaseOperator):
    """Mark the selected rooms as optional, so that a player may finish the level without them, or as required"""

    bl_idname = "puzzle_rooms.set_optional"
    bl_label = "Optional"
    rearranges_level = True
    optional: BoolProperty(name="Optional", default=True, options={"SKIP_SAVE"})

    def act(self, context: Context) -> Outcome:
        if not (rooms := selected_rooms(context, SceneIndex(context.scene))):
            raise SceneError("Select a room first")
        for room in rooms:
            room.check_editable()
        for room in rooms:
            room.set_metadata(optional=self.optional)
            room.root.update_tag()  # which outdates the level's proof
        return Outcome(f"Marked {counted(len(rooms), 'room')} as {'optional' if self.optional else 'required'}")


class PUZZLE_ROOMS_OT_swap_rooms(BaseOperator):
    """Let the two selected rooms change places. Each then opens the other's gates, and is optional if that was"""

    bl_idname = "puzzle_rooms.swap_rooms"
    bl_label = "Swap"
    rearranges_level = True

    def act(self, context: Context) -> Outcome:
        from ...levels.swapping import swap

        scene_index = SceneIndex(context.scene)
        rooms = selected_rooms(context, scene_index)
        if len(rooms) != 2:
            raise SceneError("Select two rooms of a level first")
        swap(rooms[0], rooms[1], scene_index)
        return Outcome(f"Swapped {rooms[0].root.name} and {rooms[1].root.name}")


class PUZZLE_ROOMS_OT_select_in_chart(bpy.types.Operator):
    """Select this. With Shift, add it to the selection"""

    bl_idname = "puzzle_rooms.select_in_chart"
    bl_label = "Select"
    bl_options = {"INTERNAL", "UNDO"}
    uid: IntProperty(options={"HIDDEN", "SKIP_SAVE"})
    extend: BoolProperty(options={"HIDDEN", "SKIP_SAVE"})

    def invoke(self, context: Context, event: Event) -> OperatorResult:
        self.extend = event.shift
        return self.execute(context)

    def execute(self, context: Context) -> OperatorResult:
        objects = context.view_layer.objects
        chosen = [obj for obj in objects if obj.session_uid == self.uid]
        if not chosen or context.mode != "OBJECT":
            return {"CANCELLED"}
        viewport.select(context, [*chosen, *objects.selected] if self.extend else chosen)
        return {"FINISHED"}
