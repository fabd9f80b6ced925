"""Timers do not run without a window, so these tests tick by hand."""

import time

import bpy
import pytest
from artist import CLICK, choose, dress, generate, ops, panel, rooms
from typed_rooms import typed_room

import puzzle_rooms
from puzzle_rooms import MODES
from puzzle_rooms.addon.jobs import analysis_state
from puzzle_rooms.addon.kit.geometry.symbols import symbol_name
from puzzle_rooms.addon.kit.meshes.materials import material
from puzzle_rooms.addon.ui.panels.palette import FigureColours
from puzzle_rooms.addon.ui.panels.picture import paint
from puzzle_rooms.addon.window.room_list import cached_rooms


def pane():
    return analysis_state.room_pane(bpy.context)


def settled():
    shown = pane()
    while analysis_state.tick():
        time.sleep(0.01)
    return shown.stepper


@pytest.mark.parametrize("mode", MODES)
def test_drawing_only_asks_and_the_timer_answers(mode):
    room = typed_room(mode)
    assert pane().waiting and pane().stepper is None
    assert settled().analysis.sections == puzzle_rooms.analyse(room.puzzle).sections
    start = pane().stepper.preview
    ops.preview_step(step=10**6)
    assert pane().stepper.step == room.puzzle.verdict.par and pane().stepper.preview != start
    ops.preview_step(step=-1)
    assert pane().stepper.preview == start
    palette = FigureColours.of(pane().look.theme, pane().room_view().piece_paints)
    assert paint(start, 20, palette).shape == (20 * len(start.rows), 20 * len(start.rows[0]), 4)
    assert ops.copy_analysis() == {"FINISHED"}


@pytest.mark.parametrize("mode", MODES)
def test_loaded_settings_and_the_seed_give_the_board_again(mode):
    panel().mode = mode.upper()
    ops.preset(preset=next(iter(MODES[mode].presets)))
    puzzle = generate(mode)[0].puzzle
    ops.preset()
    panel().mode = "CLASSIC"
    ops.load_settings(*CLICK)
    ops.delete()
    ops.generate()
    assert rooms()[0].puzzle.board == puzzle.board


@pytest.mark.parametrize("mode", ["gridlock", "klotski", "clear"])
def test_the_picture_follows_the_materials_of_the_pieces(mode):
    room = typed_room(mode)
    figure = settled().preview
    paints = pane().room_view().piece_paints
    y, x, tile = next(
        (y, x, tile) for y, row in enumerate(figure.rows) for x, tile in enumerate(row) if tile.piece == 1
    )
    worn = material(room.look.theme, paints[tile.piece])
    piece = next(
        each for each in bpy.data.objects if (each.get("puzzle_role"), each.get("puzzle_index")) == ("piece", 1)
    )
    assert worn in piece.data.materials[:]
    worn.node_tree.nodes["Principled BSDF"].inputs["Base Color"].default_value = (1, 0, 1, 1)
    square = paint(figure, 20, FigureColours.of(room.look.theme, paints))[20 * y : 20 * y + 20, 20 * x : 20 * x + 20]
    assert (abs(square - (1, 0, 1, 1)).max(axis=2) < 0.01).sum() > 40


def test_reasons_name_lasers_as_the_room_does():
    typed_room("classic")
    settled()
    assert pane().reworded("1. Only lever A flips laser 1.") == f"1. Only lever A flips the {symbol_name(0)} laser."


def test_trying_never_edits_and_clears_with_another_room():
    first, second = generate("lights_out", count=2)
    text = first.text
    ops.try_board(move=3)
    ops.try_board(action="APPLY_ALL")
    assert pane().stepper.solved and first.text == text
    with pytest.raises(RuntimeError, match="a move"):
        ops.try_board(move=999)
    for room in (second, first):
        choose(room)
        assert settled().played == [] and pane().stepper.analysis.puzzle == room.puzzle


def test_the_analysis_follows_reroll_and_undo():
    board = generate()[0].puzzle.board
    ops.reroll(*CLICK)
    assert settled().analysis.puzzle.board != board
    bpy.ops.ed.undo()
    assert settled().analysis.puzzle.board == board


def test_a_room_changed_by_hand_is_proven_afresh():
    [room] = generate()
    par = room.puzzle.verdict.par
    room.root["puzzle_room"] = room.text.replace(f'"par": {par}', '"par": 99')
    room.root.update_tag()
    bpy.context.view_layer.update()
    assert room.puzzle.verdict.par == 99 and settled().analysis.verdict.par == par


def test_far_pages_come_from_the_worker_and_keep_the_scratch():
    generate(states=4, switches=16, solution_style="many", forbid_duplicates=False)
    ops.try_board(move=0)
    pane().turn_to(10**6)
    analysis_state.tick()
    assert pane().task
    analysis = settled().analysis
    assert len(set(analysis.solutions)) == analysis.verdict.solution_count and pane().stepper.played == [0]


def test_a_large_board_waits_to_be_asked_and_its_worker_ends_with_the_file():
    blocks = [{"x": x, "y": 0, "w": 1, "h": 1, "hero": not x} for x in range(2)]
    board = {"width": 3, "height": 3, "pieces": blocks, "target": [2, 2]}
    puzzle = puzzle_rooms.Puzzle.read({"mode": "klotski", "board": board})
    verdict = puzzle_rooms.solve(puzzle)
    verdict.facts["states_explored"] = 10**7
    other = analysis_state.pane_named("browser")
    other.show(puzzle, verdict)
    other.finish()
    assert not other.stepper.analysis.complete
    ops.analyse(pane="browser")
    assert other.stepper.analysis.complete
    other.ask(other.request._replace(listed=10**5))
    analysis_state.tick()
    job = other.task.job
    bpy.ops.wm.read_homefile(use_empty=True)
    assert job.done and other.stepper is None


def test_the_catalogue_outlasts_what_changes_no_row():
    first, second = generate(count=2)
    barrel = dress(None)

    def after_update():
        bpy.context.view_layer.update()
        return cached_rooms(bpy.context)

    known = after_update()
    assert not known.protection(first) and not known.protection(second)
    second.root.select_set(True)
    assert after_update() is known
    second.root.location.x += 1
    assert after_update() is known and known.protection(second) == "it was moved"
    barrel.parent = first.root
    assert after_update().protection(first) == "it is dressed"
    bpy.context.view_layer.layer_collection.children[0].exclude = True
    after_update()
    bpy.data.objects.remove(second.root)
    assert len(after_update().rows) == 1
