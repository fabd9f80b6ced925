"""Files of every format version open whole. Never change what is in tests/stored; add a folder for a new version."""

import json
import shutil
from pathlib import Path

import bpy
import pytest
from artist import choose, ids, ops, panel, part, rooms, where
from exported import nodes_of, record_of, run, save

import puzzle_rooms
from puzzle_rooms.addon.blockout.covers import themed_in
from puzzle_rooms.addon.kit.meshes.materials import colours_in_use, shader_of
from puzzle_rooms.addon.kit.meshes.renewing import renew_materials
from puzzle_rooms.addon.kit.models.trim import TINTS
from puzzle_rooms.addon.kit.themes import THEMES
from puzzle_rooms.addon.play.play_mode import PlayMode
from puzzle_rooms.addon.rooms.changes.board_scan import BoardScan
from puzzle_rooms.addon.rooms.changes.protection import protection
from puzzle_rooms.addon.rooms.level import levels_in
from puzzle_rooms.addon.rooms.scene_index import SceneIndex
from puzzle_rooms.addon.window.testers import visits_to
from puzzle_rooms.solver_core.packs.verify import verify

STORED = Path(__file__).parents[1] / "stored"
FIRST = STORED / "version-1"
SECOND = STORED / "version-2"
THIRD = STORED / "version-3"


@pytest.fixture
def by_mode():
    bpy.ops.wm.open_mainfile(filepath=str(FIRST / "rooms.blend"))
    return {room.puzzle.mode.name: room for room in rooms()}


def test_the_pack_is_proven_built_and_written_as_it_was():
    pack = puzzle_rooms.read_pack(FIRST / "pack.json")
    assert [result.problems for result in verify(pack.puzzles)] == [[]] * 7
    assert pack.text() == (FIRST / "pack.json").read_text("utf-8")
    ops.import_pack(filepath=str(FIRST / "pack.json"))
    assert [(room.puzzle.board, room.puzzle.entry["wing"], room.pack.notes) for room in rooms()] == [
        (puzzle.board, "east", {"game": "Vault"}) for puzzle in pack.puzzles
    ]


@pytest.mark.every_blender
def test_the_blend_remembers_its_puzzles_and_the_artists_work(by_mode):
    scene_index = SceneIndex(bpy.context.scene)
    pack = puzzle_rooms.read_pack(FIRST / "pack.json")
    assert [(room.puzzle.id, room.puzzle.verdict) for room in rooms()] == [(p.id, p.verdict) for p in pack.puzzles]
    assert {mode: protection(room, scene_index) for mode, room in by_mode.items()} == {
        "classic": "it is dressed",
        "ordered": "it is marked Keep",
        "lights_out": "it was edited",
        "trilight": "",
        "gridlock": "it is animated",
        "klotski": "",
        "clear": "it was renamed",
    }
    assert (by_mode["klotski"].look.theme, by_mode["trilight"].look.grids_on) == ("dungeon", "floor")
    assert [BoardScan(room, scene_index).difference().words for room in rooms()] == [""] * 7
    assert bpy.context.scene.puzzle_rooms.mode == "CLEAR" and bpy.context.scene.puzzle_rooms.clear.depth == 3


def win(room):
    """By the stored solution, in the viewport's play."""
    choose(room)
    ops.play()
    session = PlayMode.current().game.session
    for move in room.puzzle.verdict.solution:
        session.move(move)
    assert session.solved and session.move_count == room.puzzle.verdict.par
    ops.leave_play()


def test_its_rooms_play_and_reroll(by_mode):
    fitted = [bpy.data.objects["Barrel"], part(by_mode["classic"], "Lever_B")]
    places = list(map(where, fitted))
    names = ids()
    for room in by_mode.values():
        win(room)
        board = room.puzzle.board
        assert ops.reroll() == {"FINISHED"} and room.puzzle.board != board
    assert (list(map(where, fitted)), ids()) == (places, names)
    assert not bpy.data.actions


def exported_boards(source, folder, **options):
    """By id. Every room has a model with a door, and a table."""
    results = run(source, folder, engine="godot", jobs=1, **options)
    assert not [result for result in results.values() if result.problems]
    boards = {}
    for sidecar in folder.glob("*.json"):
        if json.loads(sidecar.read_text("utf-8"))["format"] == "puzzle-rooms":
            [puzzle] = puzzle_rooms.read_pack(sidecar).puzzles
            assert "Door" in nodes_of(sidecar.with_suffix(".glb")) and record_of(sidecar)["table"]["actions"]
            boards[puzzle.id] = puzzle.board
    return boards


def boards_of(folder):
    return {puzzle.id: puzzle.board for puzzle in puzzle_rooms.read_pack(folder / "pack.json").puzzles}


@pytest.mark.every_blender
def test_the_blend_is_exported_as_it_stands(tmp_path):
    source = Path(shutil.copy(FIRST / "rooms.blend", tmp_path))
    assert exported_boards(source, tmp_path / "out", candidates=True) == boards_of(FIRST)
    assert sum("Barrel" in nodes_of(model) for model in tmp_path.glob("out/*.glb")) == 1


def select(chosen):
    for obj in bpy.context.view_layer.objects:
        obj.select_set(any(obj == room.root for room in chosen))


def test_its_rooms_are_joined_and_exported_as_a_level(by_mode, tmp_path):
    barrel = bpy.data.objects["Barrel"]
    classic = by_mode["classic"]
    holder = barrel.parent
    place = barrel.location[:]
    select([room for room in rooms() if not room.look.shell])  # a corridor needs one
    panel().look.shell = True
    ops.restyle()
    select(by_mode.values())
    assert ops.join_rooms(plan="WINDING") == ops.check_level() == {"FINISHED"}
    [level] = levels_in(bpy.context.scene)
    assert level.rooms(SceneIndex(bpy.context.scene)) == list(by_mode.values())
    assert (barrel.parent, barrel.location[:]) == (holder, place)
    win(classic)
    assert exported_boards(save(tmp_path / "joined.blend"), tmp_path / "out") == boards_of(FIRST)


@pytest.mark.parametrize("folder", [FIRST, SECOND], ids=lambda folder: folder.name)
def test_a_pack_is_played_and_exported_as_a_level(folder, tmp_path):
    pack = puzzle_rooms.read_pack(folder / "pack.json")
    ops.import_pack(filepath=str(folder / "pack.json"))
    for room in rooms():
        win(room)
    assert exported_boards(pack, tmp_path, level="line") == boards_of(folder)
    assert [
        room["id"] for room in json.loads((tmp_path / "pack-level.json").read_text("utf-8"))["export"]["rooms"]
    ] == [puzzle.id for puzzle in pack.puzzles]


def test_the_second_pack_keeps_its_shapes_bent_pieces_paths_and_colours():
    pack = puzzle_rooms.read_pack(SECOND / "pack.json")
    assert [result.problems for result in verify(pack.puzzles)] == [[]] * 7
    assert pack.text() == (SECOND / "pack.json").read_text("utf-8")
    ops.import_pack(filepath=str(SECOND / "pack.json"))
    assert {room.puzzle.id: room.puzzle.board for room in rooms()} == boards_of(SECOND)
    for room in rooms():
        choose(room)
        before = room.puzzle.entry["board"]
        assert ops.reroll() == {"FINISHED"} and (after := room.puzzle.entry["board"]) != before
        assert kind_of(after) == kind_of(before) != (None, None, 0, set())


def kind_of(board):
    pieces = board.get("pieces", ())
    colours = {piece["colour"] for piece in pieces if "colour" in piece}
    return board.get("shape"), board.get("counting"), sum("shape" in piece for piece in pieces), colours


@pytest.mark.every_blender
def test_the_second_blend_keeps_its_level_which_is_played_rerolled_and_exported(tmp_path):
    source = Path(shutil.copy(SECOND / "level.blend", tmp_path))
    bpy.ops.wm.open_mainfile(filepath=str(source))
    [level] = levels_in(bpy.context.scene)
    joined = level.rooms(SceneIndex(bpy.context.scene))
    barrel = bpy.data.objects["Barrel"]
    assert (level.data.plan, [room.puzzle.id for room in joined]) == ("hub", ["heart", "bent", "paths", "ring"])
    assert {room.puzzle.id: room.puzzle.board for room in rooms()} == boards_of(SECOND)
    assert {room.look.theme for room in rooms()} == {"temple"}
    place = where(barrel)
    for room in joined:
        win(room)
    choose(joined[0])
    assert ops.check_level() == ops.reroll() == ops.check_level() == {"FINISHED"} and where(barrel) == place
    assert exported_boards(source, tmp_path / "out") == boards_of(SECOND)
    assert len(list(tmp_path.glob("out/*.tscn"))) == 7 + 1


@pytest.mark.every_blender
def test_the_second_blends_untouched_tints_are_renewed_with_its_last_room():
    def tints():
        return colours_in_use("temple", names)

    bpy.ops.wm.open_mainfile(filepath=str(SECOND / "level.blend"))
    edited, *names = [name for name in TINTS if f"temple_{name}" in bpy.data.materials]
    shader_of(bpy.data.materials[f"temple_{edited}"]).inputs["Roughness"].default_value = 0.1
    before = tints(), colours_in_use("temple", [edited])
    select(rooms()[:1])
    choose(rooms()[0])
    ops.load_look()
    ops.restyle()
    assert tints() == before[0] and part(rooms()[0], "Column_Left_1")
    panel().look.theme = "TEMPLE"
    ops.restyle(scope="ALL")
    assert tints() == {name: THEMES["temple"].paint(name).colour for name in names} != before[0]
    assert colours_in_use("temple", [edited]) == before[1]


@pytest.mark.every_blender
def test_a_tint_of_the_second_blend_that_was_changed_in_any_way_is_not_renewed():
    bpy.ops.wm.open_mainfile(filepath=str(SECOND / "level.blend"))
    original = next(bpy.data.materials[f"temple_{name}"] for name in TINTS if f"temple_{name}" in bpy.data.materials)
    name = original.name
    edits = [
        lambda made: setattr(shader_of(made).inputs["Coat Weight"], "default_value", 1),
        lambda made: setattr(made, "roughness", 0.2),
        lambda made: setattr(made, "use_backface_culling", False),
        lambda made: setattr(made.node_tree.nodes["Shading"], "mute", True),
        lambda made: made.node_tree.links.remove(made.node_tree.links[0]),
        lambda made: made.id_properties_ensure().update({"footsteps": "cloth"}),
        lambda made: setattr(made, "name", "Banner"),
        lambda made: None,
    ]
    original.name = "Original"
    renewed = []
    for edit in edits:
        made = original.copy()
        made.name = name
        edit(made)
        renew_materials("temple")
        renewed.append(made.diffuse_color[:] != original.diffuse_color[:])
        bpy.data.materials.remove(made)
    assert renewed == [False] * 7 + [True]


@pytest.mark.every_blender
def test_the_third_blend_keeps_its_gates_and_exports_the_table_that_it_did(tmp_path):
    source = Path(shutil.copy(THIRD / "gates.blend", tmp_path))
    assert not run(source, tmp_path / "out", engine="godot")["Level"].problems
    then, now = (
        json.loads(path.read_text("utf-8")) for path in (THIRD / "level.json", tmp_path / "out" / "Level.json")
    )
    assert (now["version"], [room["optional"] for room in now["export"]["rooms"]]) == (2, [False, True])
    for old, new in zip(then["export"]["gates"], now["export"]["gates"], strict=True):
        assert [new[key] for key in ("node", "rooms", "needed")] == [old[key] for key in ("node", "rooms", "needed")]
        assert new["moves"][0]["poses"] == pytest.approx(old["moves"][0]["poses"], abs=1e-3)


def test_the_second_sidecar_is_a_pack_of_its_room():
    [puzzle] = puzzle_rooms.read_pack(SECOND / "sidecar.json").puzzles
    assert puzzle.board == boards_of(SECOND)["bent"] and [result.problems for result in verify([puzzle])] == [[]]


def test_a_stored_play_log_finds_its_rooms():
    ops.import_pack(filepath=str(FIRST / "pack.json"))
    ops.load_logs(directory=str(THIRD))
    visits = [visit for room in rooms() for visit in visits_to(bpy.context.scene, room.puzzle)]
    assert [visit.moves for visit in visits] == [3, 6, 3, 2, 2, 2, 2]


def test_the_third_pack_keeps_its_course():
    pack = puzzle_rooms.read_pack(THIRD / "pack.json")
    assert [result.problems for result in verify(pack.puzzles)] == [[]] * 6
    assert pack.text() == (THIRD / "pack.json").read_text("utf-8")
    assert ["twist" in puzzle.entry["report"] for puzzle in pack.puzzles] == [False, False, True] * 2


@pytest.mark.every_blender
def test_rooms_of_version_3_keep_their_forms_pins_and_words_and_a_blockout_its_theme(tmp_path):
    source = Path(shutil.copy(THIRD / "level.blend", tmp_path))
    bpy.ops.wm.open_mainfile(filepath=str(source))
    first, second = rooms()
    looks = [(room.look.theme, room.look.form, room.look.mood) for room in rooms()]
    assert looks == [("temple", "vaulted", "dusk"), ("temple", "round", "dusk")]
    assert (first.puzzle.entry["words"], second.puzzle.pinned) == ({"title": "The Gatehouse"}, (1,))
    assert themed_in(bpy.context.scene.objects) == [bpy.data.objects["My_Wall"]]
    pinned = second.puzzle.board.pieces[1]
    win(second)
    assert ops.reroll() == ops.check_level() == {"FINISHED"} and second.puzzle.board.pieces[1] == pinned
    assert not [result for result in run(source, tmp_path / "out", engine="godot").values() if result.problems]
