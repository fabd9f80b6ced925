"""The command line, with its start-up."""

import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import puzzle_rooms

from .timing import SMOKE, Action, Case, best, many, ratio, ratios_table, row, seconds, times_table

COMMAND = Path(sys.executable).with_name("puzzle-rooms")
folder = tempfile.TemporaryDirectory()


def command(words: str) -> Action:
    """Returns an action that runs a command line, which must succeed or end in a near miss."""

    def run() -> None:
        done = subprocess.run([COMMAND, *words.split()], cwd=folder.name, capture_output=True, text=True, check=False)
        assert done.returncode == 0 or (done.returncode == 1 and "near miss" in done.stderr), done.stderr

    return run


def on_pack(words: str, count: int, case: Case) -> Action:
    """Writes pack.json for a case, and returns the action of a command that reads it."""
    puzzles = puzzle_rooms.generate_batch(case.mode, count * case.times, seed=case.seed)
    puzzle_rooms.write_pack(Path(folder.name, "pack.json"), puzzles)
    return command(words)


def generate(case: Case) -> Action:
    return command(f"generate --mode {case.mode} --seed {case.seed} --count {10 * case.times} --out made.json")


if __name__ == "__main__":
    times_table("command")
    row("`generate`, 10 puzzles", generate, seeds=1)
    row("`verify`, 10 puzzles", partial(on_pack, "verify pack.json", 10), seeds=1)
    row("`verify --explain`, 1 puzzle", partial(on_pack, "verify pack.json --explain", 1), seeds=1)
    row("`export`, 1 room", partial(on_pack, "export pack.json --out out --force", 1), seeds=1)
    previews = "export pack.json --out out --force --previews"
    if SMOKE:
        previews += " --samples 1 --preview-width 64 --preview-height 64"
    row("`export --previews`, 1 room", partial(on_pack, previews, 1), ["gridlock"], 1, warm_up=False)

    ratios_table()
    numpy = best(partial(subprocess.run, [sys.executable, "-c", "import numpy"], check=True))
    small = best(on_pack("verify pack.json", 1, Case("gridlock", "small", 1)))
    ratio("`verify`, one small puzzle", small, '`python -c "import numpy"`', numpy)
    batch = f"generate --mode gridlock --count {many(200)} --seed long"
    one, two = (seconds(command(f"{batch} --jobs {jobs}")) for jobs in (1, 2))
    ratio("`generate --jobs 2`, 200 Gridlock boards", two, "`--jobs 1`", one)
