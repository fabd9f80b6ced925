"""Second runs, bad rooms, jobs and shards."""

from dataclasses import replace
from functools import partial

import bpy
import numpy as np
import pytest
from exported import kinds, pack_of, run

from puzzle_rooms.addon.export.request import ExportRequest, RoomItem
from puzzle_rooms.addon.export.room_exporter import export_rooms
from puzzle_rooms.solver_core.packs.pack import Pack
from puzzle_rooms.solver_core.progress import ignore
from puzzle_rooms.solver_core.workers.pool import in_workers

BARE = {"shell": False}


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.every_blender
def test_a_second_run_does_only_what_changed(tmp_path):
    pack = pack_of("lights_out", count=2)
    again = partial(run, folder=tmp_path, look=BARE)
    one, two = pack.puzzles
    again(pack)
    (tmp_path / f".{one.id}.glb.0123abcd.tmp").write_text("of a killed run")
    assert kinds(again(pack)) == {one.id: "unchanged", two.id: "unchanged"}
    assert len(contents(tmp_path)) == 4
    (tmp_path / f"{one.id}.glb").unlink()
    assert kinds(again(pack)) == {one.id: "exported", two.id: "unchanged"}
    assert kinds(again(pack, only=(one.id,), engine="godot")) == {one.id: "exported"}
    assert kinds(again(Pack([two.with_keys(author="Kim")]))) == {
        two.id: "exported",
        f"{one.id}.glb": "leftover",
        f"{one.id}.json": "leftover",
        f"{one.id}.tscn": "leftover",
    }


@pytest.mark.every_blender
def test_a_skipped_room_still_has_its_problems(tmp_path):
    [puzzle] = pack_of("classic").puzzles
    wrong = Pack([puzzle.with_keys(verdict=puzzle.entry["verdict"] | {"par": 99})])
    first, second = (run(wrong, tmp_path, look=BARE)[puzzle.id] for _ in range(2))
    assert "not 99" in first.problems[0]
    assert second == first._replace(kind="unchanged")


def test_one_bad_room_does_not_stop_the_others(tmp_path):
    (tmp_path / "classic-s.glb").mkdir()
    results = run(pack_of("classic", count=2), tmp_path, look=BARE)
    assert kinds(results) == {"classic-s": "failed", "classic-s-2": "exported"}
    assert "it is a folder" in results["classic-s"].problems[0]
    assert not (tmp_path / "classic-s.json").exists()


def test_jobs_and_shards_give_the_same_files(tmp_path):
    pack = pack_of("classic", "lights_out", count=2)
    run(pack, tmp_path / "jobs", look=BARE, engine="godot", jobs=2)
    for shard in (1, 2, 3):
        results = run(pack, tmp_path / "shards", look=BARE, engine="godot", shard=(shard, 3))
        assert set(kinds(results).values()) == {"exported"}
    assert contents(tmp_path / "jobs") == contents(tmp_path / "shards")


def test_a_crash_costs_only_the_item_in_hand():
    # Each item is a program, and the work runs one after the other.
    work = partial(eval, "lambda programs, _: map(eval, programs)")
    items = ["1", "__import__('os')._exit(3)", "3", "__import__('os')._exit(0)", "5", "6"]
    results = in_workers(Unpickled(work), items, ignore, 2, on_crash=lambda item, error: "crashed")
    assert list(results) == [1, "crashed", 3, "crashed", 5, 6]


class Unpickled:
    """Arrives in a worker as what `make` returns there."""

    def __init__(self, make):
        self.make = make

    def __call__(self):
        raise AssertionError("only a worker runs the work")

    def __reduce__(self):
        return self.make, ()


def test_a_search_beyond_a_jobs_share_of_memory_is_put_off(tmp_path):
    [puzzle] = pack_of("klotski").puzzles
    request = replace(ExportRequest(tmp_path / "pack", tmp_path), look=BARE)
    assert list(export_rooms(request, 10**7, [RoomItem(puzzle, {}, "a")], None)) == [None]
    assert not contents(tmp_path)


def test_the_contact_sheet_shows_each_rooms_stars(tmp_path):
    pack = pack_of("classic", count=2)
    assert set(kinds(run(pack, tmp_path, look=BARE, contact_sheet=True)).values()) == {"exported"}
    sheet = bpy.data.images.load(str(tmp_path / "contact-sheet.png"))
    pixels = np.reshape(sheet.pixels[:], (sheet.size[1], sheet.size[0], 4))
    gold = (abs(pixels[:60, :, :3] - (1, 0.78, 0.25)).max(axis=2) < 0.02).any(axis=0)
    assert (np.diff(gold.astype(int)) == 1).sum() == sum(puzzle.verdict.stars for puzzle in pack.puzzles)


def test_files_that_export_did_not_write_are_kept(tmp_path):
    pack = pack_of("classic")
    own = {f"classic-s.{suffix}": f"my {suffix}".encode() for suffix in ("json", "blend", "png")}
    for name, data in own.items():
        (tmp_path / name).write_bytes(data)
    assert list(kinds(run(pack, tmp_path, format="blend", previews=True)).values()) == ["exported", *["note"] * 3]
    run(pack, tmp_path, format="blend", previews=True, look={"theme": "dungeon"})
    with (tmp_path / "classic-s.blend").open("ab") as worked_on:
        worked_on.write(b"more work")
    run(pack, tmp_path, format="blend", previews=True)
    kept = {path.name: path.read_bytes() for path in tmp_path.glob("*.bak*")}
    assert kept.pop("classic-s.blend.bak1").endswith(b"more work")
    assert kept == {f"{name}.bak": data for name, data in own.items()}


def test_exporting_one_room_keeps_the_others_on_the_contact_sheet(tmp_path):
    run(pack := pack_of("classic", count=2), tmp_path, contact_sheet=True, look=BARE)
    whole = (tmp_path / "contact-sheet.png").read_bytes()
    run(pack, tmp_path, contact_sheet=True, look=BARE, only=("classic-s-2",))
    assert (tmp_path / "contact-sheet.png").read_bytes() == whole


def test_a_blank_id_and_more_shards_than_rooms_are_no_trouble(tmp_path):
    pack = Pack([pack_of("classic").puzzles[0].with_id(" ")])
    results = [run(pack, tmp_path, contact_sheet=True, look=BARE, shard=(shard, 2)) for shard in (1, 2)]
    assert [each.get(" ") and each[" "].kind for each in results] == ["exported", None]
    assert (tmp_path / "contact-sheet.shard-1.png").exists()
