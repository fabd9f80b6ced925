"""What an export may replace in its folder, and what it must keep."""

import json

import pytest

from puzzle_rooms.addon.export import folder
from puzzle_rooms.addon.export.folder import SharedFile
from puzzle_rooms.addon.export.request import ExportRequest, Result


@pytest.fixture
def out(tmp_path):
    (tmp_path / "out").mkdir()
    return ExportRequest(tmp_path / "pack", tmp_path / "out")


def publish(out, stamp, **contents):
    """Publishes a level called hall, with a file for each suffix."""
    made = {f"hall.{suffix}": out.folder.parent / f"hall.{suffix}" for suffix in contents}
    for path, content in zip(made.values(), contents.values()):
        path.write_text(content)
    sidecar = out.folder.parent / "hall.json"
    sidecar.write_text(json.dumps({"export": folder.file_record(out, "hall", stamp, made, ["a flaw"])}))
    return folder.publish(out, made, sidecar)


def kept(out):
    return {path.name: path.read_text() for path in out.folder.rglob("*.bak*")}


def test_untouched_files_are_skipped_or_replaced_even_after_another_format(out):
    assert publish(out, "1", glb="one", tscn="scene") == []
    assert folder.unchanged(out, "hall", "1", "Hall") == Result("unchanged", "Hall", ("a flaw",))
    assert folder.unchanged(out, "hall", "2", "Hall") is None
    assert publish(out, "2", fbx="two") == publish(out, "3", glb="three", tscn="new scene") == []
    assert (out.folder / "hall.tscn").read_text() == "new scene"
    assert not kept(out)


@pytest.mark.parametrize("name", ["hall.glb", "hall.tscn", "hall.json"])
def test_a_retouched_file_is_kept(out, name):
    publish(out, "1", glb="model", tscn="scene")
    retouched = (out.folder / name).read_text().replace("a flaw", "no flaw") + " "
    (out.folder / name).write_text(retouched)
    assert folder.unchanged(out, "hall", "1", "Hall") is None
    [note] = publish(out, "1", glb="model", tscn="scene")
    assert note.endswith(f"kept as {name}.bak")
    assert kept(out) == {f"{name}.bak": retouched}
    assert folder.unchanged(out, "hall", "1", "Hall")


def test_a_texture_in_a_subfolder_is_published_and_missed_when_it_is_gone(out, tmp_path):
    made = {"Textures/wall.png": tmp_path / "wall.png"}
    (tmp_path / "wall.png").write_text("bricks")
    sidecar = tmp_path / "hall.json"
    sidecar.write_text(json.dumps({"export": folder.file_record(out, "hall", "1", made, [])}))
    folder.publish(out, made, sidecar)
    assert (out.folder / "Textures/wall.png").read_text() == "bricks"
    assert folder.unchanged(out, "hall", "1", "Hall")
    (out.folder / "Textures/wall.png").unlink()
    assert folder.unchanged(out, "hall", "1", "Hall") is None


def test_shared_files_are_updated_but_a_changed_project_file_stays(out):
    def share(version):
        files = {name: SharedFile(version, name.startswith("game")) for name in ("a/1", "a/2", "game/1", "game/2")}
        return folder.publish_shared(out, files), [(out.folder / name).read_bytes() for name in files]

    assert share(b"old") == ([], [b"old"] * 4)
    for name in ("a/2", "game/2"):
        (out.folder / name).write_text("mine")
    notes, contents = share(b"new")
    assert contents == [b"new", b"new", b"new", b"mine"]
    assert len(notes) == 2
    assert kept(out) == {"2.bak": "mine"}


def test_what_an_engine_or_a_developer_adds_is_no_leftover(out):
    publish(out, "1", glb="model", tscn="scene")
    folder.publish_shared(out, {"rooms.json": SharedFile(b"[]")})
    for name in (
        "hall.glb.import",
        "hall.tscn.uid",
        "hall.json.meta",
        "hall_palette.png",
        "hall_palette.png.import",
        "menu.tscn",
    ):
        (out.folder / name).touch()
    assert folder.leftovers(out, ["hall"]) == []
    assert folder.leftovers(out, []) == ["hall.glb", "hall.json", "hall.tscn", "hall_palette.png"]


def test_a_users_own_assets_in_a_game_are_no_leftovers(out):
    publish(out, "1", glb="model", tscn="scene")
    for name in ("project.godot", "icon.png", "tree.glb", "dialogue.json"):
        (out.folder / name).write_text("{}")
    assert folder.leftovers(out, []) == ["hall.glb", "hall.json", "hall.tscn"]
