import json

import puzzle_rooms


def test_explain_prints_the_analysis_and_still_writes_the_pack(run, tmp_path):
    puzzle = puzzle_rooms.generate("lights_out", seed="a")
    puzzle_rooms.write_pack(tmp_path / "in.json", [puzzle])
    done = run("verify in.json --explain --solutions 2 --out out.json")
    assert done.returncode == 0 and done.stdout == f"{puzzle_rooms.analyse(puzzle, listed=2)}\n\n"
    assert (tmp_path / "out.json").read_text() == (tmp_path / "in.json").read_text()


def test_explain_says_why_a_board_fails_and_keeps_text_as_text(run, tmp_path):
    board = {"start": [1, 1], "goal": [0, 0], "switches": [[0]]}
    entry = {"id": "\x1b[2J", "mode": "classic", "board": board, "report": {"rejects": [], "attempts": {}}}
    (tmp_path / "in.json").write_text(json.dumps({"format": "puzzle-rooms", "version": 1, "puzzles": [entry]}))
    done = run("verify in.json --explain")
    assert done.returncode == 1 and "No switch touches laser 2" in done.stdout and "\x1b" not in done.stdout


def test_explain_says_why_a_solution_has_more_steps_than_par(run, tmp_path):
    for counting, par in ("paths", 1), ("slides", 2):
        (tmp_path / "in.txt").write_text(f"mode: klotski\ncounting: {counting}\ntarget: r3c3\nA../.../...\n")
        shown = run("verify in.txt --explain").stdout
        assert f"Par {par}" in " ".join(shown.split()) and ("These 2 steps make par" in shown) == (par == 1)
