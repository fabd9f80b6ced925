"""Operators that pin parts of the current room's puzzle, and make it easier or harder."""

import bpy
from bpy.props import IntProperty
from bpy.types import Context, OperatorProperties

from ...jobs.work import Outcome, Work
from ...window.offers import ListedOffers
from ...window.viewport import active_room
from .base import BaseOperator, OperatorResult, ScopedOperator, choice, current_room


class PUZZLE_ROOMS_OT_pin(BaseOperator):
    """Keep the selected pieces, levers or cells as they are through Re-roll, Easier and Harder"""

    bl_idname = "puzzle_rooms.pin"
    bl_label = "Pin"
    needs_room = True

    def act(self, context: Context) -> Outcome:
        from ...editing.steering import pin

        return pin(context, current_room(context))


class PUZZLE_ROOMS_OT_unpin(ScopedOperator):
    bl_idname = "puzzle_rooms.unpin"
    bl_label = "Unpin"
    needs_room = True
    scope: choice("Scope", SELECTED="Release the selected pieces, levers or cells", ALL="Release all pins of this room")

    def act(self, context: Context) -> Outcome:
        from ...editing.steering import unpin

        return unpin(context, current_room(context), self.scope == "ALL")


class FindsOffers(BaseOperator):
    """Lists offers, which changes nothing in the scene."""

    bl_options = set()
    needs_room = True
    changes_scene = False
    harder = False

    def act(self, context: Context) -> Work:
        from ...editing.steering import find_offers

        return find_offers(context, current_room(context), self.harder)


class PUZZLE_ROOMS_OT_easier(FindsOffers):
    """Offer easier boards that are one or two changes away. What is pinned stays"""

    bl_idname = "puzzle_rooms.easier"
    bl_label = "Easier"


class PUZZLE_ROOMS_OT_harder(FindsOffers):
    """Offer harder boards that are one or two changes away. What is pinned stays"""

    bl_idname = "puzzle_rooms.harder"
    bl_label = "Harder"
    harder = True


class PUZZLE_ROOMS_OT_take_offer(BaseOperator):
    bl_idname = "puzzle_rooms.take_offer"
    bl_label = "Use Offer"
    bl_options = {"UNDO", "INTERNAL"}
    needs_room = True
    index: IntProperty(name="Offer", description="Its place in the list, from 0", min=0, options={"SKIP_SAVE"})

    @classmethod
    def description(cls, context: Context, properties: OperatorProperties) -> str:
        """Returns the tooltip, and shows the offer. Only this tells an add-on what the pointer rests on."""
        listed = ListedOffers.of(active_room(context))
        if listed is None or properties.index >= len(listed.offers):
            return "Make the change that Easier or Harder has offered"
        listed.show(properties.index)
        return listed.words[int(properties.index)]  # the tooltip covers them in the list

    def act(self, context: Context) -> Work:
        from ...editing.steering import take_offer

        return take_offer(context, current_room(context), self.index)


class PUZZLE_ROOMS_OT_show_offer(bpy.types.Operator):
    """Show this change in the room"""

    bl_idname = "puzzle_rooms.show_offer"
    bl_label = "Show Offer"
    bl_options = {"INTERNAL"}
    index: IntProperty(min=0)

    def execute(self, context: Context) -> OperatorResult:
        if listed := ListedOffers.of(active_room(context)):
            listed.show(self.index)
        return {"FINISHED"}


class PUZZLE_ROOMS_OT_close_offers(bpy.types.Operator):
    """Keep the board as it is"""

    bl_idname = "puzzle_rooms.close_offers"
    bl_label = "Close Offers"
    bl_options = {"INTERNAL"}

    def execute(self, context: Context) -> OperatorResult:
        ListedOffers.drop()
        return {"FINISHED"}
