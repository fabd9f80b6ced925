import json
import os
import signal
import struct
import subprocess

import pytest

from puzzle_rooms import MODES


def puzzles_in(path):
    return json.loads(path.read_text("utf-8"))["puzzles"]


def test_boards_are_printed_for_people(run):
    done = run("generate --mode lights-out --seed vault --preset first")
    assert done.returncode == 0 and done.stderr == ""
    assert "lights_out-vault" in done.stdout and "# # #" in done.stdout and "solution: r" in done.stdout


@pytest.mark.parametrize("mode", MODES)
def test_help_lists_every_setting_and_preset(run, mode):
    said = run(f"generate --mode {mode} --help").stdout
    assert all(f"--{name.replace('_', '-')}" in said for name in MODES[mode].settings.declared())
    assert all(preset in said for preset in MODES[mode].presets)


def test_a_near_miss_is_written_and_told(run, tmp_path):
    done = run("generate --mode lights_out --unique --count 3 --out pack.json")
    assert done.returncode == 1 and done.stderr.count("4 solutions") == 1
    assert len(puzzles_in(tmp_path / "pack.json")) == 3


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("generate --mode sudoku", "sudoku"),
        ("generate --mode classic --scramble 3", "--scramble"),
        ("generate --mode classic --preset brutal", "brutal"),
        ("generate --mode all --width 5", "--width"),
        ("generate --mode classic,clear --save-preset mine", "one mode"),
        ("generate --mode classic --shape-from logo.png", "on a grid"),
        ("generate --mode clear --shape-from logo.png", "logo.png: there is no such file"),
        ("generate --mode classic --count 0", "count"),
        ("generate --mode classic --count 4 --shard 1/2", "--seed"),
        ("generate --mode classic --out nowhere/pack.json", "no folder"),
        ("generate --mode classic --out .", "a folder"),
        ("verify absent.json", "absent.json"),
    ],
)
def test_bad_input_gets_one_message(run, tmp_path, words, cause):
    done = run(words)
    assert done.returncode == 2 and cause in done.stderr and len(done.stderr.splitlines()) == 1
    assert not list(tmp_path.iterdir())


def test_verify_joins_shards_and_notices_a_repeat(run, tmp_path):
    for name, shard in ("a", "1/2"), ("b", "2/2"), ("whole", "1/1"):
        run(f"generate --mode trilight --seed s --count 5 --shard {shard} --out {name}.json")
    assert run("verify a.json b.json --out joined.json").returncode == 0
    assert (tmp_path / "joined.json").read_bytes() == (tmp_path / "whole.json").read_bytes()
    assert "the same board as trilight-s" in run("verify a.json whole.json").stderr


@pytest.mark.skipif(os.name == "nt", reason="needs a pseudo-terminal")
def test_ctrl_c_keeps_the_finished_puzzles_and_the_earlier_file(command, tmp_path):
    (tmp_path / "pack.json").write_text("earlier work")
    screen, terminal = os.openpty()
    words = "generate --mode classic --count 100000 --out pack.json".split()  # noqa: SIM905
    process = subprocess.Popen([*command, *words], cwd=tmp_path, stderr=terminal, preexec_fn=hear_ctrl_c)
    shown = b""
    while shown.count(b"of 100,000") < 3:
        shown += os.read(screen, 1000)
    process.send_signal(signal.SIGINT)
    assert process.wait(timeout=60) == 130
    assert (tmp_path / "pack.json").read_text() == "earlier work" and puzzles_in(tmp_path / "pack.partial1.json")


def hear_ctrl_c():
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a test run in the background inherits "ignore"


@pytest.mark.every_blender
def test_export_writes_model_sidecar_and_preview(run, tmp_path):
    run("generate --mode classic --seed s --count 2 --out pack.json")
    done = run("export pack.json --out out --only classic-s-2 --previews --preview-width 64 --preview-height 64")
    assert (done.returncode, done.stdout) == (0, "")
    assert sorted(path.name for path in (tmp_path / "out").iterdir()) == [
        f"classic-s-2.{suffix}" for suffix in ("glb", "json", "png")
    ]
    [sidecar] = puzzles_in(tmp_path / "out/classic-s-2.json")
    assert sidecar.pop("export")
    assert [sidecar] == puzzles_in(tmp_path / "pack.json")[1:]
    model = (tmp_path / "out/classic-s-2.glb").read_bytes()
    nodes = json.loads(model[20 : 20 + struct.unpack_from("<I", model, 12)[0]])["nodes"]
    assert {node["name"]: node.get("extras") for node in nodes}["Lever_C"] == {
        "puzzle_role": "switch",
        "puzzle_index": 2,
    }


def test_an_export_by_workers_says_only_what_it_did_and_leaves_no_temporary_file(run, tmp_path, monkeypatch):
    (scratch := tmp_path / "scratch").mkdir()
    for name in ("TMPDIR", "TEMP", "TMP"):
        monkeypatch.setenv(name, str(scratch))
    run("generate --mode classic,gridlock --seed s --count 2 --jobs 2 --out pack.json")
    done = run("export pack.json --out out --engine godot --level line --game --jobs 2")
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "Exported 2 rooms and 1 level to out\n")
    assert list(scratch.iterdir()) == []


def test_a_sidecar_never_replaces_its_pack(run, tmp_path):
    run("generate --mode classic --seed s --count 2 --out classic-s.json")
    assert run("export classic-s.json --out .").returncode == 2
    assert len(puzzles_in(tmp_path / "classic-s.json")) == 2


@pytest.mark.every_blender
def test_a_shape_comes_from_a_model(run, tmp_path):
    corners = [(0, 0), (6, 0), (6, 3), (3, 3), (3, 6), (0, 6)]
    (tmp_path / "ell.obj").write_text("".join(f"v {x} {y} 0\n" for x, y in corners) + "f 1 2 3 4 5 6\n")
    done = run("generate --mode clear --shape-from ell.obj --width 4 --height 4 --depth 1 --seed s --out pack.json")
    [puzzle] = puzzles_in(tmp_path / "pack.json")
    assert (done.returncode, done.stdout, puzzle["board"]["shape"]) == (0, "", "##../##../####/####")
    assert sum(len(piece["cells"]) for piece in puzzle["board"]["pieces"]) == 12
