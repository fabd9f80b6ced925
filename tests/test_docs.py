"""The manual says what the product does."""

import re
import runpy
import subprocess
import sys
from pathlib import Path

import bpy  # noqa: F401  (it provides mathutils)
import pytest

from puzzle_rooms.addon.kit.models.props import SLOTS

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def test_the_settings_page_is_current():
    script = runpy.run_path(str(ROOT / "scripts" / "settings_doc.py"))
    assert script["PAGE"].read_text("utf-8") == "\n".join(script["lines"]()) + "\n"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_python_samples_run(tmp_path):
    samples = re.findall(r"```python\n(.*?)```", "".join(page.read_text("utf-8") for page in PAGES), re.DOTALL)
    assert samples
    for sample in samples:
        subprocess.run([sys.executable, "-c", sample], cwd=tmp_path, check=True, timeout=600)


def test_every_slot_is_listed():
    assert set(SLOTS) <= set(re.findall(r"`(\w+)`", (ROOT / "docs" / "kits.md").read_text("utf-8")))
