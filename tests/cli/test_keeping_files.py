"""No command destroys what it cannot make again."""

import json
import shutil
from pathlib import Path

import pytest

from puzzle_rooms import Pack, generate_batch
from puzzle_rooms.cli.main import main
from puzzle_rooms.solver_core import files
from puzzle_rooms.solver_core.packs import pack as pack_module

GENERATE = "generate --mode classic --count 3 --jobs 1 --out pack.json --seed"
LEVERS = "// my notes\nA: 12\nB: 2\n"


@pytest.fixture(autouse=True)
def in_its_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(words):
    return main(words.split())


def kept():
    return [path.read_text() for path in sorted(Path().glob("*.bak*"))]


def ids_in(name):
    return [puzzle.id for puzzle in Pack.read(Path(name)).puzzles]


def test_an_untouched_generated_pack_is_replaced_even_after_verify_and_a_change_of_line_ends():
    assert run(f"{GENERATE} a") == run("verify pack.json --out pack.json") == 0
    Path("pack.json").write_text(Path("pack.json").read_text(), newline="\r\n")
    assert run(f"{GENERATE} b") == 0
    assert ids_in("pack.json")[0] == "classic-b" and not kept()


@pytest.mark.parametrize(
    "change",
    [
        lambda pack: pack["puzzles"].pop(),
        lambda pack: pack["puzzles"].reverse(),
        lambda pack: pack["puzzles"][0].update(id="cellar"),
        lambda pack: pack["puzzles"][0]["board"]["switches"].append([0]),
        lambda pack: pack["puzzles"][0]["verdict"].update(tested_by="Kim"),
        lambda pack: pack.update(game="Vault"),
    ],
)
def test_a_changed_pack_is_kept_even_after_verify(change, capsys):
    run(f"{GENERATE} a")
    change(pack := json.loads(Path("pack.json").read_text()))
    Path("pack.json").write_text(json.dumps(pack))
    run("verify pack.json --out pack.json")
    changed = Path("pack.json").read_text()
    assert run(f"{GENERATE} b") == 0
    assert kept() == [changed] and "kept as pack.json.bak" in capsys.readouterr().err


def test_verify_keeps_a_notation_and_another_pack_but_not_its_own_earlier_result():
    Path("door.txt").write_text(LEVERS)
    assert run("verify door.txt --out pack.json") == run("verify door.txt --out pack.json") == 0
    assert not kept()
    earlier = Path("pack.json").read_text()
    Path("gate.txt").write_text("A: 1\nB: 2\n")
    assert run("verify gate.txt --out pack.json") == run("verify door.txt --out door.txt") == 0
    assert kept() == [LEVERS, earlier]


def test_typed_boards_are_named_after_their_files_and_wildcards_are_expanded():
    Path("wing [a]").mkdir()
    for name in ("gate", "door"):
        Path("wing [a]", f"{name}.txt").write_text(f"{LEVERS}\nA: 1\n")
    assert main(["verify", "wing [a]/*.txt", "--out", "pack.json"]) == 0
    assert ids_in("pack.json") == ["door-1", "door-2", "gate-1", "gate-2"]


def test_a_batch_past_the_size_limit_goes_into_several_files(monkeypatch):
    whole = generate_batch("classic", 3, seed="a")
    monkeypatch.setattr(pack_module, "MAX_BYTES", len(Pack(whole).text()) - 1)
    assert run(f"{GENERATE} a") == run(f"{GENERATE} a") == 0
    assert ids_in("pack.json") + ids_in("pack.part2.json") == [puzzle.id for puzzle in whole] and not kept()


@pytest.mark.parametrize(("refusals", "status", "name"), [(2, 0, "pack.json"), (99, 2, "pack.unsaved1.json")])
def test_a_target_that_another_program_holds_open_loses_nothing(monkeypatch, refusals, status, name):
    """Windows refuses to replace such a file."""
    left = iter(range(refusals))

    def replace(scratch, target):
        if target.name == "pack.json" and next(left, None) is not None:
            raise PermissionError(13, "Access is denied")
        shutil.move(scratch, target)

    monkeypatch.setattr(Path, "replace", replace)
    monkeypatch.setattr(files, "WAITS_FOR_A_BUSY_FILE", (0, 0, 0))
    assert run(f"{GENERATE} a") == status
    assert len(ids_in(name)) == 3
