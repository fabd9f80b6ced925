"""Renders the README's pictures into docs/images, but for its screenshots. Run it with the Python of `.venv`.

Arguments name the pictures to render, such as `level`; the default is all.
"""

import os
import sys
import tempfile
from pathlib import Path

import bpy

from puzzle_rooms.cli.main import main

IMAGES = Path(__file__).resolve().parent.parent / "docs" / "images"
RENDER = "--previews --preview-width 560 --preview-height 420 --samples 6"
POSTER = "--previews --preview-width 800 --preview-height 450 --samples 4"
ROOMS = {  # the flags of generate, and of export
    "classic": ("--mode classic --preset medium --start mixed", "--form round"),
    "ordered": ("--mode ordered --preset easy", "--theme temple --form court"),
    "gridlock": ("--mode gridlock --preset hard", "--theme dungeon --form sunken"),
    "klotski": ("--mode klotski --width 5 --height 5 --bent-pieces 2", "--theme harbour --form court"),
    "lights_out": (
        "--mode lights_out --shape heart --width 11 --height 10 --par-min 14",
        "--theme dungeon --form vaulted --mood night",
    ),
    "trilight": (
        "--mode trilight --shape ring --width 7 --height 7 --par-min 12",
        "--theme temple --grids-on floor --form round --mood dusk",
    ),
    "clear": ("--mode clear --shape-from word.glb --width 36 --depth 1", "--form vaulted"),
    "lattice": ("--mode clear --shape-from suzanne.glb --width 24", "--form round"),
}


def run(command: str) -> None:
    if status := main(command.split()):
        raise SystemExit(status)


def keep(png: Path, name: str) -> None:
    picture = bpy.data.images.load(str(png.resolve()))
    picture.update()
    picture.file_format = "JPEG"
    picture.save(filepath=str(IMAGES / f"{name}.jpg"), quality=88)


def write_models() -> None:
    bpy.ops.mesh.primitive_monkey_add()
    bpy.ops.export_scene.gltf(filepath="suzanne.glb", use_selection=True)
    bpy.ops.object.text_add()
    word = bpy.context.object.data
    assert isinstance(word, bpy.types.TextCurve)
    word.body = "PLAY"
    word.offset = 0.02
    bpy.ops.export_scene.gltf(filepath="word.glb", use_selection=True)


with tempfile.TemporaryDirectory() as scratch:
    os.chdir(scratch)
    write_models()
    names = sys.argv[1:] or [*ROOMS, "level"]
    for name in ROOMS.keys() & names:
        settings, look = ROOMS[name]
        run(f"generate {settings} --seed gallery --out {name}.json")
        run(f"export {name}.json --out {name} {RENDER} {look}")
        keep(next(Path(name).glob("*.png")), name)
    if "level" in names:
        run("generate --mode all --count 21 --teach --seed vault --out vault.json")
        run(f"export vault.json --out vault --level branching --theme mixed --form mixed {POSTER}")
        keep(Path("vault/Posters/vault-level.png"), "level")
    os.chdir(IMAGES)
