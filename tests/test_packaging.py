"""The extension's zip and the wheel hold the whole product."""

import os
import posixpath
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path
from zipfile import ZipFile

import pytest

ROOT = Path(__file__).parent.parent
PROJECT, MANIFEST = (
    tomllib.loads((ROOT / name).read_text("utf-8")) for name in ("pyproject.toml", "blender_manifest.toml")
)
SOURCES = [
    *ROOT.glob("*.py"),
    *(path for top in ("addon", "cli", "solver_core") for path in (ROOT / top).rglob("*.py")),
]
RUNTIMES = [path for path in (ROOT / "runtimes").rglob("[!.]*") if path.is_file()]
PRODUCT = {path.relative_to(ROOT).as_posix() for path in SOURCES + RUNTIMES}
INSTALLS_AND_USES = """
import sys, bpy
bpy.ops.extensions.package_install_files(filepath=sys.argv[1], repo="user_default", enable_on_install=True)
bpy.context.scene.puzzle_rooms.mode = "CLASSIC"
bpy.ops.puzzle_rooms.generate()
bpy.ops.puzzle_rooms.save_preset(name="wing")
bpy.context.scene.puzzle_rooms.mode = "LIGHTS_OUT"
bpy.ops.puzzle_rooms.shape_from_image(filepath=sys.argv[2], size=2)
assert bpy.context.scene.puzzle_rooms.lights_out.shape == "#./##"
"""
ELL = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><path d="M0 0h1v1h1v1H0z"/></svg>'


@pytest.fixture(scope="module")
def extension(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    subprocess.run([sys.executable, ROOT / "scripts" / "package.py", "--here", "--out", folder], check=True)
    with ZipFile(folder / f"puzzle_rooms-{PROJECT['project']['version']}.zip") as archive:
        yield archive


def test_the_wheel_holds_every_source_file_and_runtime(tmp_path):
    pytest.importorskip("setuptools", "77")
    for name in (*PRODUCT, "pyproject.toml", "README.md", "LICENSE"):  # a copy, since building litters its folder
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, tmp_path / name)
    build = "from setuptools.build_meta import build_wheel; build_wheel('dist')"
    subprocess.run([sys.executable, "-P", "-c", build], cwd=tmp_path, check=True, capture_output=True)
    with ZipFile(next(tmp_path.glob("dist/*.whl"))) as wheel:
        assert {name for name in wheel.namelist() if ".dist-info/" not in name} == {
            f"puzzle_rooms/{name}" for name in PRODUCT
        }
        scripts = wheel.read(f"puzzle_rooms-{MANIFEST['version']}.dist-info/entry_points.txt").decode()
    assert "puzzle-rooms = puzzle_rooms.cli.main:console" in scripts


def test_the_zip_holds_the_product_and_its_manual_and_nothing_else(extension):
    files = {name for name in extension.namelist() if not name.endswith("/") and not name.startswith("docs/")}
    wheels = {name for name in files if name.startswith("wheels/")}
    assert files - wheels == PRODUCT | {"blender_manifest.toml", "README.md", "CHANGELOG.md", "LICENSE"}


def test_the_zip_lists_and_holds_a_wheel_of_resvg_for_each_platform(extension):
    listed = tomllib.loads(extension.read("blender_manifest.toml").decode())["wheels"]
    assert {name.removeprefix("./") for name in listed} <= set(extension.namelist())
    for platform in ("win_amd64", "win_arm64", "macosx.*arm64", "macosx.*x86_64", "linux.*x86_64", "linux.*aarch64"):
        assert any(re.fullmatch(rf"./wheels/resvg_py-.*-abi3-.*{platform}.whl", name) for name in listed), platform


def test_every_link_in_the_zip_leads_to_a_file_in_it(extension):
    names = extension.namelist()
    targets = {
        posixpath.normpath(posixpath.join(posixpath.dirname(page), link))
        for page in names
        if page.endswith(".md")
        for link in re.findall(r"\]\((?!http)([^)#]+)", extension.read(page).decode())
    }
    assert "docs/guide/make.md" in targets and targets - set(names) == set()


@pytest.mark.every_blender
def test_the_installed_extension_traces_an_svg_and_saves_where_the_command_looks(extension, command, tmp_path):
    profile = {"BLENDER_USER_RESOURCES": str(tmp_path), "PUZZLE_ROOMS_PRESETS": ""}
    environment = os.environ | profile | dict.fromkeys(("XDG_CONFIG_HOME", "APPDATA"), str(tmp_path / "settings"))
    (tmp_path / "ell.svg").write_text(ELL)
    words = [sys.executable, "-c", INSTALLS_AND_USES, extension.filename, tmp_path / "ell.svg"]
    subprocess.run(words, env=environment, check=True, timeout=300)
    assert list(tmp_path.glob("extensions/.local/**/resvg_py/__init__.py"))
    saved = tmp_path / "extensions/.user/user_default/puzzle_rooms/presets/classic.wing.json"
    assert list(tmp_path.rglob("*.wing.json")) == [saved]
    subprocess.run([*command, "generate", "--mode", "classic", "--preset", "wing"], env=environment, check=True)
