import json


def test_verify_asks_what_is_open_and_prints_the_typed_letters(run, tmp_path):
    (tmp_path / "tray.txt").write_text("QQ.\nQQk\n...\n")
    assert "--mode gridlock or klotski" in run("verify tray.txt").stderr
    assert run("verify tray.txt --mode klotski").returncode == 2
    assert "solution: Q down 1\n" in run("verify tray.txt --mode klotski --target r2c1").stdout


def test_export_reads_them_too(run, tmp_path):
    (tmp_path / "tray.txt").write_text("id: tray\nQQ.\nQQk\n...\n")
    assert run("export tray.txt --mode klotski --target r2c1 --out levels").returncode == 0
    assert json.loads((tmp_path / "levels" / "tray.json").read_text())["puzzles"][0]["board"]["target"] == [0, 1]


def test_a_saved_preset_ramps(run, tmp_path):
    assert run("generate --mode lights_out --par-min 3 --par-max 7 --save-preset wing").returncode == 0
    assert "wing" in run("generate --mode lights_out --help").stdout
    run("generate --mode lights_out --preset wing --count 3 --ramp --seed a --shard 2/2 --out wing.json")
    assert [each["verdict"]["par"] for each in json.loads((tmp_path / "wing.json").read_text())["puzzles"]] == [5, 7]
