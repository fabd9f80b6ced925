import json
from pathlib import Path

import bpy
import pytest
from artist import CLICK, choose, data_blocks, finish, generate, ids, ops, panel, rooms, start_in_worker

import puzzle_rooms
from puzzle_rooms.addon.browser import drafts, jobs
from puzzle_rooms.addon.browser.open_pack import OpenPack, pack_list
from puzzle_rooms.solver_core.packs.reading import Reader


def entries(path):
    return json.loads(path.read_text("utf-8"))["puzzles"]


def unsaved():
    return OpenPack.current().unsaved(bpy.context)


@pytest.fixture(autouse=True)
def bare_rooms(fresh_scene):
    panel().look.shell = False  # which is most of the cost of a room, and of no account here


@pytest.fixture
def pack(tmp_path):
    listed = [each.entry | {"wing": "east"} for each in puzzle_rooms.generate_batch("classic", 4, seed="b")]
    listed[2]["verdict"] |= {"par": 19}
    listed[3] = {"mode": "classic", "board": listed[3]["board"]}
    path = tmp_path / "pack.json"
    path.write_text(json.dumps({"format": "puzzle-rooms", "version": 1, "game": "Vault", "puzzles": listed}))
    return path


def test_browsing_leaves_no_trace_in_the_file_or_its_undo(pack, tmp_path):
    generate()
    blocks = len(data_blocks())
    start_in_worker(jobs.open_file(Reader(), pack))
    assert finish().message == "Opened pack.json: 4 puzzles" and len(pack_list(bpy.context).rows) == 4
    ops.browser_reroll(*CLICK)
    ops.browser_verify(*CLICK, scope="ALL")
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "level.blend"), compress=False, copy=True)
    assert len(data_blocks()) == blocks and b"classic-b" not in (tmp_path / "level.blend").read_bytes()
    bpy.ops.ed.undo()
    assert not rooms() and unsaved() == {0, 2, 3}


def test_saving_keeps_the_other_entries_intact(pack):
    before = entries(pack)
    ops.browse_pack(filepath=str(pack))
    ops.browser_reroll(index=0)
    ops.browser_place(index=1)
    assert unsaved() == {0} and ids() == ["classic-b-2"]
    ops.reroll()
    ops.rename(name="Cellar")
    assert unsaved() == {0, 1}
    ops.browser_save()
    first, second, *others = entries(pack)
    assert others == before[2:] and second == rooms()[0].puzzle.entry and second["wing"] == "east"
    assert first["board"] != before[0]["board"] and (first["id"], first["wing"]) == ("classic-b", "east")
    assert not unsaved() and puzzle_rooms.read_pack(pack).notes == {"game": "Vault"}
    ops.browser_reload()
    with pytest.raises(RuntimeError, match="placed already"):
        ops.browser_place(index=1)


def test_a_placed_entry_keeps_its_id_beside_a_room_of_that_name(pack):
    generate("classic", seed="b", states=9)
    ops.browse_pack(filepath=str(pack))
    ops.browser_place(*CLICK, index=0)
    ops.reroll(*CLICK)
    ops.browser_save()
    assert ids()[1] == "classic-b_2" and entries(pack)[0] == rooms()[1].puzzle.entry | {"id": "classic-b"}


def test_verify_finds_a_wrong_verdict_and_the_filter_shows_it(pack):
    ops.browse_pack(filepath=str(pack))
    ops.browser_verify(scope="ALL")
    pack_list(bpy.context).only_flawed = True
    assert pack_list(bpy.context).active == 0
    assert (
        OpenPack.current().shown == [2]
        and "not 19" in OpenPack.current().entries[OpenPack.current().active].problems[0]
    )
    ops.browser_revert()
    assert unsaved() == {3}


def test_nothing_is_lost_silently(pack, tmp_path):
    ops.browse_pack(filepath=str(pack))
    ops.browser_reroll()
    pack.write_text(theirs := pack.read_text().replace("east", "west"))
    with pytest.raises(RuntimeError, match="changed on disk"):
        ops.browser_save()
    for action in (ops.browser_close, ops.browser_reload, lambda: ops.browse_pack(filepath=str(pack))):
        with pytest.raises(RuntimeError, match="1 unsaved change"):
            action()
    ops.browser_save(filepath=str(tmp_path / "mine.json"))
    assert pack.read_text() == theirs and len(entries(tmp_path / "mine.json")) == 4
    (tmp_path / "door.txt").write_text("A: 1")
    ops.browse_pack(filepath=str(tmp_path / "door.txt"))
    with pytest.raises(RuntimeError, match="Save As"):
        ops.browser_save()
    assert sorted(each.name for each in tmp_path.iterdir()) == ["door.txt", "mine.json", "pack.json"]


def test_a_cancelled_reading_opens_nothing(pack):
    work = jobs.open_file(Reader(), pack)
    assert "not opened" in work.apply(bpy.context, list(work.task(print))[:2]).message and OpenPack.current() is None


def test_a_change_made_while_saving_stays_unsaved(pack):
    ops.browse_pack(filepath=str(pack))
    ops.browser_reroll(index=0)
    start_in_worker(jobs.save(bpy.context, OpenPack.current(), pack))
    ops.browser_reroll(index=1)
    assert finish().message.startswith("Saved") and unsaved() == {1}


def test_typed_boards_are_imported_and_pasted(tmp_path):
    (tmp_path / "tray.txt").write_text("QQ.\nQQk\n...\n")
    with pytest.raises(RuntimeError, match="Gridlock or Klotski"):
        ops.import_pack(filepath=str(tmp_path / "tray.txt"))
    ops.import_pack(filepath=str(tmp_path / "tray.txt"), mode="KLOTSKI", target="r2c2")
    ops.paste_board(text=puzzle_rooms.board_text(rooms()[0].puzzle))
    first, second = (room.puzzle for room in rooms())
    assert first.board == second.board and first.board.label(0) == "Q" and second.verdict.solvable
    assert ops.copy_board() == {"FINISHED"}


def test_a_pack_keeps_the_order_of_the_list(tmp_path):
    choose(generate(count=4)[3])
    a, b, c, d = ids()
    ops.move_room(*CLICK, to="TOP")
    ops.move_room(*CLICK, to="UP")
    ops.move_room(*CLICK, to="DOWN")
    ops.export_pack(filepath=str(tmp_path / "pack.json"))
    assert [entry["id"] for entry in entries(tmp_path / "pack.json")] == ids() == [a, d, b, c]
    bpy.ops.ed.undo()
    assert ids() == [d, a, b, c]


def test_the_panel_ramps_and_shares_its_presets():
    panel().ramp = True
    made = [room.puzzle.board for room in generate("lights_out", 3, width=4, par_min=2, par_max=6)]
    ops.save_preset(name="East Wing")
    drawn = puzzle_rooms.generate_batch("lights_out", 3, seed="vault", preset="east_wing", ramp=True)
    assert made == [puzzle.board for puzzle in drawn] and [puzzle.verdict.par for puzzle in drawn] == [2, 4, 6]
    ops.preset()
    ops.preset(preset="east_wing")
    assert panel().lights_out.width == 4
    ops.delete_preset(name="east_wing")
    with pytest.raises(RuntimeError, match="preset must be"):
        ops.preset(preset="east_wing")


@pytest.mark.parametrize("ending", ["quit", "save", "discard", "file changed"])
def test_unsaved_rerolls_outlast_quitting_and_nothing_else(pack, ending):
    ops.browse_pack(filepath=str(pack))
    ops.browser_reroll(index=1)
    drawn = OpenPack.current().entries[1].puzzle.entry
    if ending == "save":
        ops.browser_save()
    elif ending == "discard":
        ops.browser_close(discard=True)
    elif ending == "file changed":
        pack.write_text(pack.read_text() + "\n")
    puzzle_rooms.unregister()
    puzzle_rooms.register()
    ops.browse_pack(filepath=str(pack))
    assert unsaved() == ({1} if ending == "quit" else set())
    assert (OpenPack.current().entries[1].puzzle.entry == drawn) == (ending in ("quit", "save"))


@pytest.mark.every_blender
@pytest.mark.parametrize("ending", ["reroll", "discard"])
def test_drafts_move_to_the_extensions_folder_and_none_is_lost(pack, ending, tmp_path, monkeypatch):
    def files_in(folder):
        return list(Path(folder).rglob("*.json"))

    def restart():
        puzzle_rooms.unregister()
        puzzle_rooms.register()
        ops.browse_pack(filepath=str(pack))

    ops.browse_pack(filepath=str(pack))
    ops.browser_reroll(index=1)
    drawn = OpenPack.current().entries[1].puzzle.entry
    old_folder = Path(bpy.utils.user_resource("CONFIG"), "puzzle_rooms_drafts")
    assert len(files_in(old_folder)) == 1

    extensions = tmp_path / "extensions"
    extensions.mkdir()
    monkeypatch.setenv("BLENDER_USER_EXTENSIONS", str(extensions))
    monkeypatch.setattr(drafts, "ADDON", "bl_ext.user_default.puzzle_rooms")
    restart()
    assert OpenPack.current().entries[1].puzzle.entry == drawn
    if ending == "reroll":
        ops.browser_reroll(index=0)
        assert len(files_in(extensions / ".user/user_default/puzzle_rooms/drafts")) == 1
    else:
        ops.browser_close(discard=True)
    restart()
    assert unsaved() == ({0, 1} if ending == "reroll" else set()) and not files_in(old_folder)


def test_a_placed_entry_that_was_rerolled_finds_its_room_again(pack):
    ops.browse_pack(filepath=str(pack))
    ops.browser_place(index=1)
    ops.reroll()
    ops.browser_close()
    ops.browse_pack(filepath=str(pack))
    assert unsaved() == {1}
    ops.browser_save()
    assert entries(pack)[1]["board"] == rooms()[0].puzzle.entry["board"] and unsaved() == set()
