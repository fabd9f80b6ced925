"""Dress: the theme on the artist's own meshes, and its pieces to place by hand."""

from bpy.types import Context

from ...blockout.covers import can_be_themed, owner_of
from ...window.properties import settings_of
from .widgets import Sidebar, button, large_row, lit_if


class PUZZLE_ROOMS_PT_blockout(Sidebar):
    bl_label = "Your Own Architecture"
    job = "DRESS"

    def draw(self, context: Context) -> None:
        selected = filter(None, map(owner_of, context.view_layer.objects.selected))
        has_meshes = any(map(can_be_themed, selected))
        column = self.layout.column(align=True)
        row = large_row(column).split(factor=0.68, align=True)
        button(lit_if(row, has_meshes), "theme_blockout", icon="MOD_BUILD", scope="SELECTED")
        button(row, "theme_blockout", "Update All", scope="ALL")
        row = column.split(factor=0.68, align=True)
        button(lit_if(row, has_meshes), "remove_theme", scope="SELECTED")
        button(row, "remove_theme", "All", scope="ALL")
        row = self.layout.row()
        row.prop(settings_of(context), "blockout_lamps")
        row.prop(settings_of(context), "blockout_dressing")
        column = self.layout.column(align=True)
        column.label(text="Add at the 3D cursor:")
        for pieces in (("STAIRS", "RAILING", "BRIDGE"), ("ARCH", "COLUMN")):
            row = column.row(align=True)
            for piece in pieces:
                button(row, "add_architecture", piece.title(), piece=piece)
