"""Export: playing and building the game, the words that it shows, and how its testers fared."""

from collections.abc import Mapping
from pathlib import Path

import bpy
from bpy.types import Context, UILayout

from ....solver_core.packs.words import LEVEL_WORDS, ROOM_WORDS, Words, room_words
from ....solver_core.play.logs import solved_share, usual_time, visits_in_words
from ...rooms.level import Level, level_of, levels_in
from ...rooms.words import default_level_title, words_of_level
from ...window.properties import settings_of
from ...window.room_list import cached_rooms, current_row, list_widget
from ...window.testers import count_logs, visits_to
from .widgets import RowList, Sidebar, button, has_rooms, large_row, lit_if, paragraph, shortened, usable_width

LABEL_SHARE = 0.32
NAME_SHARE = 0.42


class PUZZLE_ROOMS_PT_game(Sidebar):
    bl_label = "Play and Build in Godot"
    job = "EXPORT"

    def draw(self, context: Context) -> None:
        row = large_row(self.layout)
        button(lit_if(row, has_rooms(context)), "playtest", "Playtest", "PLAY")
        build = lit_if(row, bool(settings_of(context).export_folder))
        build.operator_menu_enum("puzzle_rooms.build_game", "platform", text="Build For")


class PUZZLE_ROOMS_PT_words(Sidebar):
    bl_label = "Titles and Story"
    bl_parent_id = "PUZZLE_ROOMS_PT_game"
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self, context: Context) -> None:
        row = current_row(context)
        words = room_words(row.puzzle) if row and row.puzzle else None
        _draw_words(self.layout, "set_room_words", ROOM_WORDS, words)
        active = level_of(context.view_layer.objects.active)
        words = cached_rooms(context).remembered((Words, active), lambda: _words_of_level(context, active))
        _draw_words(self.layout, "set_level_words", LEVEL_WORDS, words)


def _words_of_level(context: Context, active: Level | None) -> Words | None:
    """Returns the words of the selected level, or else of the scene's only one."""
    levels = levels_in(context.scene)
    level = levels[0] if len(levels) == 1 else active
    if level is None:
        return None
    title = default_level_title(level.root.name, Path(bpy.data.filepath).stem)
    return {"title": title} | words_of_level(level, cached_rooms(context).scene_index)


def _draw_words(layout: UILayout, operator: str, names: Mapping[str, str], words: Words | None) -> None:
    """Draws the button that edits some words, and the words. Without a room or a level to have any, it is disabled."""
    column = layout.column(align=True)
    column.enabled = words is not None
    button(column, operator, icon="GREASEPENCIL")
    box = column.box().column(align=True)
    for name in names:
        row = box.split(factor=LABEL_SHARE)
        row.active = name in (words or {})
        row.label(text=name.title())
        row.label(text=(words or {}).get(name, "").replace("\n", " "), translate=False)


class PUZZLE_ROOMS_UL_testers(RowList):
    def draw_row(self, context: Context, line: UILayout, index: int) -> None:
        row = cached_rooms(context).rows[index]
        visits = visits_to(context.scene, row.puzzle)
        name = shortened(row.name, usable_width(context) * NAME_SHARE - 10)
        figures = (usual_time(visits), solved_share(visits)) if visits else ("", "")
        line.active = bool(visits)
        _draw_columns(line, name, row.rating.split()[-1], *figures)


def _draw_columns(layout: UILayout, name: str, *figures: str) -> None:
    split = layout.split(factor=NAME_SHARE, align=True)
    split.label(text=name, translate=False)
    columns = split.split(align=True)
    for figure in figures:
        columns.label(text=figure, translate=False)


class PUZZLE_ROOMS_PT_testers(Sidebar):
    bl_label = "Testers' Results"
    bl_parent_id = "PUZZLE_ROOMS_PT_game"
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self, context: Context) -> None:
        layout = self.layout
        logs = count_logs(context.scene)
        row = layout.row(align=True)
        button(row, "load_logs", f"Load More… ({logs:,} so far)" if logs else "Load Logs…", "FILEBROWSER")
        if not logs:
            paragraph(layout, context, "The game keeps a log, which a tester finds under Options and sends to you.")
            return
        button(row, "forget_logs", "", "X")
        current = current_row(context)
        listed = list_widget(context)
        column = layout.column(align=True)
        _draw_columns(column, "  Room", "Stars", "Time", "Won")
        column.template_list("PUZZLE_ROOMS_UL_testers", "", listed, "rows", listed, "active", rows=5)
        if visits := visits_to(context.scene, current.puzzle if current else None):
            paragraph(layout, context, visits_in_words(visits))
