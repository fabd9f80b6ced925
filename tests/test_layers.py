"""Imports go one way: a folder imports only from the layers below its own, also inside functions."""

import ast
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
LAYERS = [  # from the bottom up; those in one line do not import each other
    "solver_core",
    "solver_core/workers solver_core/interface",
    "solver_core/modes/common",
    "solver_core/modes/toggles solver_core/modes/ordered solver_core/modes/sliding solver_core/modes/clear",
    "solver_core/modes",
    "solver_core/packs",
    "solver_core/generation solver_core/analysis solver_core/play",
    "addon",
    "addon/kit addon/shapes",
    "addon/options",
    "addon/layouts",
    "addon/rooms",
    "addon/levels",
    "addon/ui addon/export",
    "addon/jobs",
    "addon/editing addon/browser addon/play",
    "addon/operators",
    "addon/panels",
    "addon/registration.py cli",
]
LEVELS = {Path(place): level for level, places in enumerate(LAYERS) for place in places.split()}
SOURCES = [path.relative_to(ROOT) for top in ("addon", "cli", "solver_core") for path in (ROOT / top).rglob("*.py")]


def place_of(path):
    return path if path in LEVELS else path.parent


def imports_of(path):
    for node in ast.walk(ast.parse((ROOT / path).read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.level:
            base = path.parents[node.level - 1].joinpath(*(node.module or "").split("."))
            for name in node.names:
                guesses = base / f"{name.name}.py", base / name.name / "__init__.py", base / "__init__.py"
                yield next((guess for guess in guesses if guess in SOURCES), base.with_suffix(".py"))


def test_imports_go_down():
    pairs = ((path, imported) for path in SOURCES for imported in imports_of(path))
    apart = ((path, imported) for path, imported in pairs if place_of(path) != place_of(imported))
    assert [f"{a} imports {b}" for a, b in apart if LEVELS[place_of(a)] <= LEVELS[place_of(b)]] == []


@pytest.mark.parametrize("word", ["import bpy", "import mathutils", "from bpy", "from mathutils"])
def test_the_core_needs_no_blender(word):
    assert not [path for path in (ROOT / "solver_core").rglob("*.py") if word in path.read_text("utf-8")]
