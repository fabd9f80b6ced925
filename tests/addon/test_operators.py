import json
from itertools import combinations

import bpy
import pytest
from artist import CLICK, choose, data_blocks, dress, generate, ids, ops, panel, part, rooms, where
from mathutils import Vector

import puzzle_rooms
from puzzle_rooms import MODES
from puzzle_rooms.addon.jobs.background import BackgroundState
from puzzle_rooms.addon.window.room_list import cached_rooms


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.every_blender
def test_the_panel_gives_what_the_core_gives(mode):
    panel().look.shell = False
    for preset in ["", *list(MODES[mode].presets)[:2]]:
        panel().mode = mode.upper()
        ops.preset(preset=preset)
        made = generate(mode, seed=f"s{preset}")[-1].puzzle
        assert made.entry == puzzle_rooms.generate(mode, seed=f"s{preset}", preset=preset).entry


@pytest.mark.every_blender
def test_generate_goes_on_to_the_next_slots_and_follows_undo():
    generate(count=2)
    generate(count=2)
    assert ids() == ["classic-vault", "classic-vault-2", "classic-vault-3", "classic-vault-4"]
    bpy.ops.ed.undo()
    assert generate()[-1].puzzle.seed == "vault-3"


def test_rooms_stand_clear_of_each_other():
    panel().look.dressing = "NONE"
    bpy.context.scene.cursor.location = (5, 5, 1)
    for mode in MODES:
        generate(mode, count=2)
    bpy.context.view_layer.update()
    assert rooms()[0].root.location[:] == (5, 5, 1)

    def footprint(room):
        floor = part(room, "Floor")
        return [floor.matrix_world @ Vector(floor.bound_box[corner]) for corner in (0, 6)]

    for (low, high), (other_low, other_high) in combinations(map(footprint, rooms()), 2):
        assert any(high[axis] < other_low[axis] or other_high[axis] < low[axis] for axis in (0, 1))


def edit_mesh(room):
    lever = part(room, "Lever_A")
    lever.data = lever.data.copy()
    lever.data.vertices[0].co.z += 1


PROTECTING = {
    "keep": lambda room: ops.keep(),
    "move": lambda room: setattr(room.root, "location", (0, -30, 0)),
    "turn": lambda room: setattr(room.root, "rotation_euler", (0, 0, 1)),
    "rename": lambda room: setattr(room.root, "name", "Cellar"),
    "new id": lambda room: ops.rename(name="cellar"),
    "parent": lambda room: dress(part(room, "Lever_A_Handle")),
    "collection": lambda room: room.root.users_collection[0].objects.link(dress(None)),
    "move part": lambda room: setattr(part(room, "Lever_A"), "location", (0, 0, 0)),
    "delete part": lambda room: bpy.data.objects.remove(part(room, "Floor")),
    "modifier": lambda room: part(room, "Floor").modifiers.new("Bevel", "BEVEL"),
    "property": lambda room: room.root.__setitem__("wing", "east"),
    "mesh": edit_mesh,
    "text": lambda room: room.root.__setitem__("puzzle_room", room.text + " "),
    "damage": lambda room: room.root.__setitem__("puzzle_room", 7),
}


@pytest.mark.parametrize("action", PROTECTING)
def test_bulk_actions_spare_a_room_that_was_worked_on(action):
    panel().look.dressing = "NONE"
    room, _ = generate(count=2, solution_style="few")
    choose(room)
    PROTECTING[action](room)
    bpy.context.view_layer.update()
    text = room.text
    ops.reroll(scope="NOT_UNIQUE")
    assert rooms()[1].puzzle.verdict.unique
    panel().clear_on_generate = True
    assert len(generate(count=2)) == 3
    ops.discard()
    assert rooms() == [room] and room.text == text


def test_the_bulk_reroll_replaces_only_on_success():
    before = generate("lights_out")[0].text  # every 5x5 has four solutions
    ops.reroll(scope="NOT_UNIQUE")
    assert rooms()[0].text == before


@pytest.mark.every_blender
def test_discarding_everything_leaves_only_materials():
    generate(count=3)
    ops.discard()
    assert {type(block) for block in data_blocks()} == {bpy.types.Material}


def test_reroll_keeps_id_notes_and_the_artists_work():
    [room] = generate()
    room.store(room.puzzle.with_keys(wing="east"), {})
    part(room, "Lever_B").location = (4, 4, 0)
    own_mesh = part(room, "Lever_C").data = bpy.data.meshes.new("Own lever")
    bpy.data.objects.remove(part(room, "Wall_Left"))
    copy = part(room, "Lever_A").copy()
    room.root.users_collection[0].objects.link(copy)
    board = room.puzzle.board
    lever = where(part(room, "Lever_B"))
    ops.reroll()
    assert room.puzzle.board != board and (room.puzzle.id, room.puzzle.entry["wing"]) == ("classic-vault", "east")
    assert where(part(room, "Lever_B")) == lever and part(room, "Lever_C").data == own_mesh
    assert "Room001_Wall_Left" not in bpy.data.objects
    assert copy.parent == room.root and "puzzle_role" not in copy


def test_reroll_never_repeats_and_says_when_the_boards_run_out():
    [room] = generate("lights_out", width=3, height=3, par_target=1)
    boards = {room.puzzle.board}
    for _ in range(2):
        ops.reroll()
        boards.add(room.puzzle.board)
    with pytest.raises(RuntimeError, match="no board that is new"):
        ops.reroll()
    assert len(boards) == 3  # a corner, an edge and the centre; the others are these, turned


def test_a_new_puzzle_of_another_mode_goes_into_a_dressed_room():
    generate()
    target, source = generate("trilight")
    target.root.location = (3, -20, 1)
    target.root.rotation_euler = (0, 0, 2)
    cobweb = dress(part(target, "Lever_F_Handle"), "Cobweb")
    before = where(cobweb)
    choose(source)
    ops.use_in(target="classic-vault")
    assert (target.puzzle.id, target.puzzle.board) == ("classic-vault", source.puzzle.board)
    assert cobweb.parent == target.root and where(cobweb) == before
    panel().mode = "LIGHTS_OUT"
    ops.use_settings()
    assert target.puzzle.mode.name == "lights_out" and not [block for block in data_blocks() if not block.users]


@pytest.mark.every_blender
def test_duplicate_and_delete():
    [room] = generate()
    barrel = dress(part(room, "Lever_A"))
    before = where(barrel)
    ops.duplicate()
    twin = rooms()[1]
    assert ids() == ["classic-vault", "classic-vault_2"] and twin.puzzle.board == room.puzzle.board
    assert len(twin.root.children_recursive) == len(room.root.children_recursive)
    assert part(twin, "Lever_A").children[0].name.startswith("Barrel")
    choose(room)
    ops.delete()
    assert rooms() == [twin] and where(barrel) == before


def test_verify_corrects_a_text_changed_by_hand_in_one_undo_step():
    [room] = generate("lights_out", width=3, height=3)
    pack = json.loads(room.text)
    pack["puzzles"][0]["board"]["start"] = [0, 0, 1, 0, 1, 1, 1, 1, 1]
    room.root["puzzle_room"] = json.dumps(pack)
    bpy.ops.ed.undo_push()
    assert cached_rooms(bpy.context).rows[0].trouble
    ops.verify(*CLICK, scope="ALL")
    assert room.puzzle.verdict.solution == (0,) and part(room, "Cell_r1c1_Lit").scale.x < 0.01
    bpy.ops.ed.undo()
    assert not rooms()[0].is_proven


def test_save_scopes_and_import(tmp_path):
    generate(solution_style="few")
    choose(generate("lights_out", width=3, height=3)[0])
    saved = {}
    for scope in ("CURRENT", "UNIQUE_ONLY", "ALL"):
        ops.export_pack(filepath=str(tmp_path / "pack.json"), scope=scope)
        saved[scope] = [puzzle.id for puzzle in puzzle_rooms.read_pack(tmp_path / "pack.json").puzzles]
    assert saved == {"CURRENT": ids()[:1], "UNIQUE_ONLY": ids()[1:], "ALL": ids()}
    ops.import_pack(filepath=str(tmp_path / "pack.json"))
    ops.discard()
    assert ids() == ["classic-vault_2", "lights_out-vault_2"]


def test_the_list_filters_and_selects():
    generate(solution_style="few")
    choose(generate(solution_style="single")[0])
    panel().only_unique = True
    assert [row.name for row in cached_rooms(bpy.context).rows] == ["classic-vault_2"]
    bpy.context.window_manager.puzzle_rooms.active = 0
    assert bpy.context.view_layer.objects.active == rooms()[1].root


def test_the_pattern_painter():
    panel().mode = "LIGHTS_OUT"
    panel().write(dict(width=3, height=2, goal="pattern", pattern="#../.#."))
    ops.paint(action="INVERT")
    panel().lights_out.pattern_cells[0][0] = True
    assert generate("lights_out")[0].puzzle.board.goal == (1, 1, 1, 1, 0, 1)


def test_auto_fills_the_rule_shape():
    panel().classic.states = panel().classic.switches = 12
    ops.auto()
    assert panel().classic.par_min > 4 and panel().classic.forbid_duplicates


def test_bad_input_gets_a_message_and_changes_nothing(tmp_path):
    [room] = generate()
    before = len(data_blocks())
    (tmp_path / "wrong.json").write_text("{")
    with pytest.raises(RuntimeError, match=r"wrong\.json: it is not valid JSON"):
        ops.import_pack(filepath=str(tmp_path / "wrong.json"))
    with pytest.raises(RuntimeError, match="there is no folder"):
        ops.export_pack(filepath=str(tmp_path / "nowhere" / "pack.json"))
    room.root["puzzle_room"] = room.text[:50]
    for action in (ops.verify, ops.reroll, lambda: ops.export_pack(filepath=str(tmp_path / "wrong.json"))):
        with pytest.raises(RuntimeError, match="classic-vault is damaged"):
            action()
    bpy.context.view_layer.objects.active = part(room, "Floor")
    bpy.ops.object.mode_set(mode="EDIT")
    with pytest.raises(RuntimeError, match="Object Mode"):
        ops.generate()
    assert len(data_blocks()) == before and (tmp_path / "wrong.json").read_text() == "{"


@pytest.mark.parametrize("link", [True, False])
def test_a_room_from_another_file(tmp_path, link):
    board = generate()[0].puzzle.board
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "level.blend"), copy=True)
    with bpy.data.libraries.load(str(tmp_path / "level.blend"), link=link) as (_, wanted):
        wanted.collections = ["classic-vault"]
    bpy.context.scene.collection.children.link(wanted.collections[0])
    [room] = (room for room in rooms() if room.root in wanted.collections[0].objects[:])
    choose(room)
    assert room.puzzle.board == board
    if link:
        with pytest.raises(RuntimeError, match="linked from another file"):
            ops.reroll()
    else:
        count = len(bpy.data.objects)
        ops.reroll()
        assert room.puzzle.board != board and len(bpy.data.objects) == count


def test_a_duplicates_dressing_refers_to_the_duplicate():
    [room] = generate()
    [own] = room.root.users_collection
    hidden = bpy.data.collections.new("Cutters")
    own.children.link(hidden)
    barrel, cutter, lamp, bird = (
        dress(room.root),
        *(bpy.data.objects.new(name, None) for name in ("Cut", "Lamp", "Bird")),
    )
    for collection, obj in ((hidden, cutter), (own, lamp), (own, bird)):
        collection.objects.link(obj)
    barrel.modifiers.new("Twin", "MIRROR").mirror_object = cutter
    lamp.constraints.new("CHILD_OF").target = part(room, "Lever_A")
    bird.keyframe_insert("location", frame=1)
    hidden.hide_render = True
    bpy.context.view_layer.update()
    barrel.hide_set(True)
    ops.duplicate()
    bpy.context.scene.frame_set(2)
    twin = rooms()[1]
    copies = {obj: bpy.data.objects[f"{obj.name}.001"] for obj in (barrel, cutter, lamp, bird)}
    for obj, copy in copies.items():
        moved = copy.matrix_world.translation - obj.matrix_world.translation
        assert (moved - twin.root.location).length < 1e-4 < moved.length
    assert copies[barrel].modifiers[0].mirror_object == copies[cutter] and copies[barrel].hide_get()
    assert copies[lamp].constraints[0].target == part(twin, "Lever_A")
    assert [each.hide_render for each in copies[cutter].users_collection] == [True]


def test_an_edit_to_shared_data_protects_only_the_rooms_that_stood_then():
    [edited] = generate()
    part(edited, "Light_Left").data.energy *= 2
    generate(count=2)
    ops.discard()
    assert rooms() == [edited]
    later = generate()[1]
    part(later, "Light_Left").data.energy *= 2
    ops.discard()
    assert rooms() == [edited, later]


def test_a_ramp_climbs_to_the_panels_exact_par():
    panel().ramp = True
    pars = [room.puzzle.verdict.par for room in generate("lights_out", count=3, par_target=9)]
    assert pars[0] < pars[1] < pars[2] == 9


@pytest.mark.parametrize("use", ["instanced", "second scene", "dragged", "renamed", "asset", "wall moved out"])
def test_a_room_whose_collection_is_in_use_is_no_candidate(use):
    room, _ = generate(count=2)
    [own] = room.root.users_collection
    level = bpy.data.collections.new("Level")
    bpy.context.scene.collection.children.link(level)
    if use == "instanced":
        placed = bpy.data.objects.new("Placed", None)
        placed.instance_type = "COLLECTION"
        placed.instance_collection = own
        level.objects.link(placed)
    elif use == "second scene":
        bpy.data.scenes.new("Second").collection.children.link(own)
    elif use == "dragged":
        level.children.link(own)
        bpy.data.collections["Puzzle Candidates"].children.unlink(own)
    elif use == "renamed":
        own.name = "Boss vault"
    elif use == "asset":
        own.asset_mark()
    else:
        level.objects.link(wall := part(room, "Wall_Left"))
        own.objects.unlink(wall)
    ops.discard()
    assert rooms() == [room]


def test_a_metre_is_a_metre_at_any_unit_scale():
    bpy.context.scene.unit_settings.scale_length = 0.01
    first, second = generate(count=2)
    bpy.context.view_layer.update()
    assert 240 < part(first, "Door").dimensions.z < 300 and second.root.location.x > part(first, "Floor").dimensions.x
    ops.discard()
    assert not rooms()


def test_keyed_dressing_stays_in_place_when_its_room_is_deleted():
    [room] = generate()
    room.root.location.x = 20
    room.root.rotation_euler.z = 1
    barrel = dress(room.root)
    barrel.keyframe_insert("location", frame=1)
    place = where(barrel)
    ops.delete()
    bpy.context.scene.frame_set(5)
    assert where(barrel) == place


def test_a_smaller_puzzle_hides_a_worked_on_lever_and_says_so():
    [room] = generate(switches=6)
    lever = part(room, "Lever_F")
    lever.modifiers.new("Worn", "BEVEL")
    generate(seed="other"), generate(seed="small", switches=3)
    ops.use_in(target="classic-vault")
    assert lever.hide_render and lever.parent == room.root and "puzzle_role" not in lever
    assert (
        BackgroundState.get().outcome.message.startswith("classic-vault now holds")
        and lever.name in BackgroundState.get().outcome.message
    )
    assert "Room001_Lever_E" not in bpy.data.objects


def test_a_lever_that_was_taken_out_of_its_room_is_a_prop_from_then_on():
    [room] = generate()
    lever = part(room, "Lever_A")
    lever.parent = None
    lever.users_collection[0].objects.unlink(lever)
    bpy.context.scene.collection.objects.link(lever)
    ops.reroll()
    assert "puzzle_role" not in lever and part(room, "Lever_A").name == "Room001_Lever_A"
