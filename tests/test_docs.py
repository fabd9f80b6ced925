"""The manual says what the product does, and stays short."""

import json
import re
import runpy
import shlex
import subprocess
import sys
from pathlib import Path

import bpy
import pytest

import puzzle_rooms
from puzzle_rooms.addon.kit.models.props import SLOTS
from puzzle_rooms.cli.main import main

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]
MOST_WORDS = 20_000  # beside the generated settings page
LINK = re.compile(r"\]\((?!http)([^)#]*)#?([^)]*)\)")


def name_of(page):
    return page.relative_to(ROOT).as_posix()


def samples(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text("utf-8"), re.DOTALL)


def pages_with(language):
    return [page for page in PAGES if samples(page, language)]


def commands(page):
    lines = "".join(samples(page, "sh")).splitlines()
    return [shlex.split(line)[1:] for line in lines if line.startswith("puzzle-rooms ")]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def save_a_logo(path):
    image = bpy.data.images.new("logo", 6, 6, alpha=True)
    image.pixels = [0, 0, 0, 0] * 8 + [0, 0, 0, 1] * 28
    image.save(filepath=str(path))


def test_the_manual_is_short():
    written = [page for page in PAGES if page.name != "settings.md"]
    assert sum(len(page.read_text("utf-8").split()) for page in written) <= MOST_WORDS


def test_the_settings_page_is_current():
    script = runpy.run_path(str(ROOT / "scripts" / "settings_doc.py"))
    assert script["PAGE"].read_text("utf-8") == "\n".join(script["lines"]()) + "\n"


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_links_lead_to_a_file_and_a_heading(page):
    for path, anchor in LINK.findall(page.read_text("utf-8")):
        target = page.parent / (path or page.name)
        assert target.is_file()
        assert not anchor or anchor in anchors(target)


def test_the_readme_lists_every_page():
    linked = {ROOT / path for path, _ in LINK.findall(PAGES[0].read_text("utf-8"))}
    assert set(PAGES[1:]) <= linked


def test_the_pages_that_the_code_names_exist():
    sources = [path for top in ("addon", "cli", "scripts", "solver_core") for path in (ROOT / top).rglob("*.py")]
    text = "".join(path.read_text("utf-8") for path in [*sources, *ROOT.glob("*.py")])
    assert set(re.findall(r"docs/[\w/-]+\.md", text)) <= {name_of(page) for page in PAGES}


def test_the_paths_that_the_manual_names_exist():
    text = "".join(page.read_text("utf-8") for page in PAGES if page.name != "CHANGELOG.md")
    paths = re.findall(r"[` ]((?:addon|runtimes|scripts|solver_core|tests)/[\w/.]*[\w/])", text)
    assert [path for path in paths if not (ROOT / path).exists()] == []


@pytest.mark.parametrize("page", pages_with("python"), ids=name_of)
def test_the_python_samples_run(page, tmp_path):
    subprocess.run([sys.executable, "-c", "\n".join(samples(page, "python"))], cwd=tmp_path, check=True, timeout=600)


@pytest.mark.parametrize("page", pages_with("json"), ids=name_of)
def test_the_json_samples_are_solvable(page):
    for sample in map(json.loads, samples(page, "json")):
        for puzzle in sample.get("puzzles", [sample]):
            assert puzzle_rooms.solve(puzzle).solvable


@pytest.mark.parametrize("page", [page for page in PAGES if commands(page)], ids=name_of)
def test_the_commands_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save_a_logo(tmp_path / "logo.png")
    for words in commands(page):
        assert main([*words, "--jobs", "1"]) == 0, words


def test_every_slot_is_listed():
    assert set(SLOTS) <= set(re.findall(r"`(\w+)`", (ROOT / "docs/reference/kits.md").read_text("utf-8")))
