"""Renders the README's pictures into docs/images. Run it with the Python of `.venv`."""

import tempfile
from pathlib import Path

import bpy

import puzzle_rooms
from puzzle_rooms.cli.main import main

IMAGES = Path(__file__).resolve().parent.parent / "docs" / "images"
RENDER = "--previews --preview-width 720 --preview-height 540 --samples 16"
ROOMS = {  # mode, settings, and flags of export
    "classic": ("classic", dict(preset="medium", start="mixed"), ""),
    "ordered": ("ordered", dict(preset="easy"), "--theme dungeon"),
    "lights_out": ("lights_out", dict(preset="medium"), ""),
    "trilight": ("trilight", dict(preset="hard"), "--theme dungeon --grids-on floor"),
    "gridlock": ("gridlock", dict(preset="hard"), ""),
    "klotski": ("klotski", dict(preset="hard"), "--theme dungeon"),
    "clear": ("clear", dict(preset="hard", snake_ratio=0.5), ""),
    "lattice": ("clear", dict(preset="lattice"), "--theme dungeon"),
}

IMAGES.mkdir(exist_ok=True)
with tempfile.TemporaryDirectory() as scratch:
    for name, (mode, settings, look) in ROOMS.items():
        pack = Path(scratch, "pack.json")
        puzzle_rooms.write_pack(pack, [puzzle_rooms.generate(mode, seed="gallery", **settings).with_id(name)])
        if status := main(["export", str(pack), "--out", str(Path(scratch, name)), *f"{RENDER} {look}".split()]):
            raise SystemExit(status)
        picture = bpy.data.images.load(str(Path(scratch, name, f"{name}.png")))
        picture.update()
        picture.file_format = "JPEG"
        picture.save(filepath=str(IMAGES / f"{name}.jpg"), quality=88)
