"""Operators that make, change and prove levels."""

from bpy.props import BoolProperty, EnumProperty
from bpy.types import Context, OperatorProperties

from ....solver_core.labels import counted
from ....solver_core.stream import fresh_seed
from ...jobs.work import Outcome, Work
from ...layouts.parts import Part
from ...levels.architecture import add_to_level, free_objects
from ...rooms.changes.protection import protection
from ...rooms.cutaway import set_cutaway
from ...rooms.level import Level, level_of, levels_in
from ...rooms.room import Room, SceneError, Structure, room_of
from ...rooms.scene_index import SceneIndex
from ...settings.level import PLAN_DESCRIPTIONS, Plan
from ...window import viewport
from ...window.properties import enum_item, settings_of
from .base import BaseOperator, ScopedOperator, choice, chosen_description


def current_level(context: Context) -> Level:
    """Returns the level of the active object, or else the scene's only one."""
    levels = levels_in(context.scene)
    level = level_of(context.view_layer.objects.active)
    if level and not level.is_remnant:
        return level
    if len(levels) == 1:
        return levels[0]
    raise SceneError("Select a level first" if levels else "There is no level yet; press Join Rooms")


def selected_rooms(context: Context, scene_index: SceneIndex) -> list[Room]:
    selected = set(map(room_of, context.view_layer.objects.selected))
    return [room for room in scene_index.rooms if room in selected]


def _selected_level(context: Context, levels: list[Level]) -> Level | None:
    selected = set(map(level_of, context.view_layer.objects.selected))
    chosen = [level for level in levels if level in selected]
    if len(chosen) > 1:
        raise SceneError(f"{chosen[0].root.name} and {chosen[1].root.name} are both selected; choose one")
    return chosen[0] if chosen else None


def _free_rooms(scene_index: SceneIndex) -> list[Room]:
    """Lists the rooms that stand neither in a level nor in another room."""
    return [room for room in scene_index.rooms if not room_of(room.root.parent) and not room.is_in_level]


class HasPlan:
    """Gives an operator a `plan`, which is the panel's unless a script passes one."""

    plan: EnumProperty(
        name="Plan",
        description="How the rooms are joined; unless it is given, the panel's",
        items=[enum_item(name, description=text) for name, text in PLAN_DESCRIPTIONS.items()],
        options={"SKIP_SAVE"},
    )

    def chosen_plan(self, context: Context) -> Plan:
        panel = settings_of(context)
        is_given = self.properties.is_property_set("plan")  # type: ignore[attr-defined]
        return Plan(str(self.plan if is_given else panel.plan).lower(), panel.read_branching())


class PUZZLE_ROOMS_OT_generate_level(HasPlan, BaseOperator):
    """Generate rooms of the chosen modes that rise from easy to hard, and join them"""

    bl_idname = "puzzle_rooms.generate_level"
    bl_label = "Generate Level"

    def act(self, context: Context) -> Work:
        from ...jobs.generating import course, mixed_batch
        from ...jobs.levels import generate_level

        panel = settings_of(context)
        plan = self.chosen_plan(context)
        if plan.name == "placed":
            raise SceneError("New rooms have no places yet; choose another plan than Placed")
        seed = panel.seed.strip() or fresh_seed()
        if panel.teach:
            lessons, notes = course(panel, seed)
            return generate_level(lessons, plan, f"{seed}-level", notes)
        batch = mixed_batch(panel, seed, range(1, panel.level_size() + 1), ramp=panel.mixed_stars != 1)
        return generate_level(batch, plan, f"{seed}-level")


class PUZZLE_ROOMS_OT_join_rooms(HasPlan, ScopedOperator):
    bl_idname = "puzzle_rooms.join_rooms"
    bl_label = "Join Rooms"
    scope: choice(
        "Rooms",
        AUTO="Join the selected rooms, or else all kept ones, in the order of the list. A selected level takes them in",
        SELECTED="Join the selected rooms in the order of the list. A selected level takes them in",
        KEPT="Join all protected rooms in the order of the list",
    )
    with_objects: BoolProperty(
        name="With Objects", description="Add your other selected objects to the level too", options={"SKIP_SAVE"}
    )

    def act(self, context: Context) -> Work:
        from ...jobs.levels import join
        from ...levels.joining import shut_strays

        shut_strays(context.scene)
        scene_index = SceneIndex(context.scene)
        levels = levels_in(context.scene)
        rooms = selected_rooms(context, scene_index)
        target = _selected_level(context, levels)
        if self.scope == "KEPT" or (self.scope == "AUTO" and len(rooms) < 2 and target is None):
            if target is None and len(levels) == 1:
                target = levels[0]
            free = _free_rooms(scene_index)
            kept = [room for room in free if protection(room, scene_index)]
            takes_kept = target is not None or len(kept) > 1 or self.scope == "KEPT"
            rooms = [*kept, *rooms] if takes_kept else free
        if not rooms and target is None:
            raise SceneError("There is no room to join; select some, or generate them first")
        architecture = free_objects(context.view_layer.objects.selected, scene_index) if self.with_objects else []
        return join(rooms, self.chosen_plan(context), target, architecture)


class PUZZLE_ROOMS_OT_add_to_level(BaseOperator):
    """Parent your selected objects to the level, so that they are checked and exported with it"""

    bl_idname = "puzzle_rooms.add_to_level"
    bl_label = "Add Selected Objects to Level"

    def act(self, context: Context) -> Outcome:
        level = current_level(context)
        level.check_editable()
        if not (objects := free_objects(context.view_layer.objects.selected, SceneIndex(context.scene))):
            raise SceneError("Select objects of your own that are in no room or level yet")
        add_to_level(objects, level)
        return Outcome(f"Added {counted(len(objects), 'object')} to {level.root.name}")


class PUZZLE_ROOMS_OT_place_end(BaseOperator):
    bl_idname = "puzzle_rooms.place_end"
    bl_label = "Place Spawn or Finish"
    end: choice(
        "End",
        SPAWN="Move the place where the player starts to the 3D cursor",
        FINISH="Move the place where the level is won to the 3D cursor",
    )

    @classmethod
    def description(cls, context: Context, properties: OperatorProperties) -> str:
        return chosen_description(properties, "end")

    def act(self, context: Context) -> Outcome:
        level = current_level(context)
        level.check_editable()
        name = self.end.title()
        if level.data.plan != "placed":
            raise SceneError(f"The plan {level.data.plan} places {name}; press Edit by Hand first")
        if not (marker := level.members(SceneIndex(context.scene)).parts.get(name)):
            raise SceneError(f"{name} was deleted; press Join Rooms")
        context.view_layer.update()
        marker.matrix_world.translation = context.scene.cursor.location
        viewport.select(context, [marker])
        return Outcome(f"Moved {name} to the 3D cursor")


class PUZZLE_ROOMS_OT_leave_level(BaseOperator):
    """Take the selected rooms out of their level, which closes up behind them"""

    bl_idname = "puzzle_rooms.leave_level"
    bl_label = "Remove from Level"
    rearranges_level = True

    def act(self, context: Context) -> Outcome:
        from ...levels.joining import leave

        scene_index = SceneIndex(context.scene)
        if not (rooms := [room for room in selected_rooms(context, scene_index) if room.is_in_level]):
            raise SceneError("Select a room of a level first")
        leave(rooms, scene_index)
        return Outcome(f"Took {counted(len(rooms), 'room')} out")


class PUZZLE_ROOMS_OT_dissolve_level(BaseOperator):
    """Remove this level's corridors. Its rooms and your dressing stay where they are"""

    bl_idname = "puzzle_rooms.dissolve_level"
    bl_label = "Dissolve Level"

    def act(self, context: Context) -> Outcome:
        from ...levels.joining import dissolve

        level = current_level(context)
        name = level.root.name
        dissolve(level, SceneIndex(context.scene))
        return Outcome(f"Dissolved {name}")


class PUZZLE_ROOMS_OT_edit_by_hand(BaseOperator):
    """Make this a placed level that keeps its corridors, halls and gates. Nothing is laid again from then on"""

    bl_idname = "puzzle_rooms.edit_by_hand"
    bl_label = "Edit by Hand"

    def act(self, context: Context) -> Outcome:
        from ...levels.by_hand import make_placed
        from ...levels.joining import updating

        level = current_level(context)
        make_placed(level, SceneIndex(context.scene))
        list(updating(level, SceneIndex(context.scene)))
        return Outcome(f"{level.root.name} is now placed by hand")


class PUZZLE_ROOMS_OT_toggle_cutaway(BaseOperator):
    """Show or hide the ceilings and front walls of all rooms and levels. An export always has them"""

    bl_idname = "puzzle_rooms.toggle_cutaway"
    bl_label = "Ceilings On/Off"

    def act(self, context: Context) -> None:
        from ...levels.joining import planned_parts

        scene_index = SceneIndex(context.scene)
        planned: dict[Structure, list[Part]] = {room: room.planned_parts() for room in scene_index.puzzles}
        planned |= {level: planned_parts(level, scene_index) for level in levels_in(context.scene)}
        objects = []
        for structure, parts in planned.items():
            if not structure.is_linked:
                built = scene_index.members(structure).parts
                objects += [built[part.name] for part in parts if part.cutaway and part.name in built]
        cut = all(obj.visible_camera for obj in objects)
        for obj in objects:
            set_cutaway(obj, cut)
