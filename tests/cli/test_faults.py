"""A full disk, a memory cap and killed processes. They are staged with Linux's own tools."""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

if sys.platform != "linux":
    pytest.skip("needs resource limits, POSIX signals and /proc", allow_module_level=True)

HEAD = '{"format": "puzzle-rooms", "version": 1, "puzzles": '
DOOR = json.dumps({"mode": "classic", "board": {"start": [1, 1], "goal": [0, 0], "switches": [[0], [1]]}})


@pytest.fixture
def start(command, tmp_path):
    (scratch := tmp_path / "scratch").mkdir()

    def start(words, **limits):
        def prepare():
            import resource

            signal.signal(signal.SIGINT, signal.default_int_handler)  # a run in the background inherits "ignore"
            signal.signal(signal.SIGHUP, signal.SIG_DFL)
            for name, most in limits.items():
                resource.setrlimit(getattr(resource, name), (most, most))

        environment = os.environ | {"TMPDIR": str(scratch)}
        return subprocess.Popen(
            [*command, *words.split()],
            cwd=tmp_path,
            env=environment,
            stderr=subprocess.PIPE,
            text=True,
            preexec_fn=prepare,
        )

    return start


def ending(process):
    said = process.communicate(timeout=120)[1]
    assert "Traceback" not in said
    return process.returncode, said


def until(condition):
    deadline = time.monotonic() + 60
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return result


def workers_of(process):
    children = Path(f"/proc/{process.pid}/task/{process.pid}/children")
    return until(lambda: len(found := children.read_text().split()) == 2 and list(map(int, found)))


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


def names_in(folder):
    return sorted(path.name for path in folder.iterdir())


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_full_disk_leaves_the_earlier_pack(start, tmp_path, jobs):
    (tmp_path / "pack.json").write_text("earlier work")
    status, said = ending(
        start(f"generate --mode classic --count 200 --jobs {jobs} --out pack.json", RLIMIT_FSIZE=20_000)
    )
    assert status == 2 and "too large" in said
    assert (tmp_path / "pack.json").read_text() == "earlier work"
    assert names_in(tmp_path) == ["pack.json", "scratch"] and names_in(tmp_path / "scratch") == []


def test_a_full_disk_leaves_the_earlier_export(start, run, tmp_path):
    run("generate --mode classic --seed s --out pack.json")
    run("export pack.json --out levels")
    before = {path: path.read_bytes() for path in (tmp_path / "levels").iterdir()}
    status, said = ending(start("export pack.json --out levels --theme dungeon", RLIMIT_FSIZE=20_000))
    assert status == 1 and "classic-s: not exported" in said
    assert {path: path.read_bytes() for path in (tmp_path / "levels").iterdir()} == before


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        (lambda: " " * 2**26 + "{}", "64 MB"),
        (lambda: HEAD + "[" + ",".join([DOOR] * 100_001) + "]}", "100,000"),
        (lambda: HEAD + "[" * 2**22, "nested"),
        (lambda: HEAD + "[" + "{}," * 20_000_000 + "{}]}", "8,000,000"),
        (lambda: "A\n" * 30_000_000, "2,000,000"),
        (lambda: HEAD + '[{"mode": "clear", "board": {"width": 1000000000, "height": 9, "pieces": []}}]}', "100"),
    ],
)
def test_input_past_a_limit_is_refused_within_2_gb(start, tmp_path, text, limit):
    (tmp_path / "huge.txt").write_text(text())
    status, said = ending(start("verify huge.txt", RLIMIT_AS=2**31))
    (tmp_path / "huge.txt").unlink()
    assert status == 2 and limit in said


def test_a_killed_worker_is_replaced_and_the_pack_is_the_same(start, run, tmp_path):
    words = "generate --mode gridlock --seed s --count 160"
    process = start(f"{words} --jobs 2 --out pack.json")
    workers = workers_of(process)
    until(lambda: all(path.stat().st_size > 5000 for path in tmp_path.glob("scratch/*/messages")))
    os.kill(workers[0], signal.SIGKILL)
    assert ending(process)[0] == 0 and not any(map(is_running, workers))
    run(f"{words} --out undisturbed.json")
    assert (tmp_path / "pack.json").read_text() == (tmp_path / "undisturbed.json").read_text()


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_stopped_export_leaves_whole_rooms_and_no_worker(start, run, tmp_path, how):
    run("generate --mode classic --seed s --count 400 --out pack.json")
    process = start("export pack.json --out levels --jobs 2")
    workers = workers_of(process)
    until(lambda: list(tmp_path.glob("levels/*.json")))
    process.send_signal(how)
    assert ending(process)[0] == (-how if how == signal.SIGKILL else 128 + how)
    until(lambda: not any(map(is_running, workers)))
    for sidecar in tmp_path.glob("levels/*.json"):
        model = sidecar.with_suffix(".glb").read_bytes()
        assert json.loads(sidecar.read_text())["puzzles"] and int.from_bytes(model[8:12], "little") == len(model)
    assert how == signal.SIGKILL or names_in(tmp_path / "scratch") == []


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGHUP])
def test_a_time_limit_or_a_closed_terminal_keeps_the_finished_puzzles(start, tmp_path, how):
    process = start("generate --mode classic --count 100000 --jobs 2 --out pack.json")
    workers = workers_of(process)
    until(lambda: sum(path.stat().st_size > 100_000 for path in tmp_path.glob("scratch/*/messages")) == 2)
    process.send_signal(how)
    status, said = ending(process)
    kept = json.loads((tmp_path / "pack.partial1.json").read_text())["puzzles"]
    assert status == 128 + how and f"Stopped after {len(kept):,} puzzle" in said and not any(map(is_running, workers))


@pytest.mark.parametrize("words", ["generate --mode classic", "generate --mode classic --count 200"])
def test_a_full_standard_output_gets_one_message(command, words):
    with Path("/dev/full").open("w") as full:
        done = subprocess.run([*command, *words.split()], stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr) == (2, "error: cannot write the output: No space left on device\n")
