"""Runs exports in the tests' own Blender, and reads what they wrote."""

import json
import struct

import bpy

from puzzle_rooms.addon.export.batch import export
from puzzle_rooms.addon.export.request import ExportRequest
from puzzle_rooms.addon.settings.output import Output
from puzzle_rooms.addon.settings.preview import Preview
from puzzle_rooms.solver_core.generation.batch import Batch
from puzzle_rooms.solver_core.generation.presets import read_settings
from puzzle_rooms.solver_core.modes import MODES
from puzzle_rooms.solver_core.packs.pack import Pack

TINY = Preview(preview_width=64, preview_height=64, samples=1)


def pack_of(*modes, count=1):
    def easiest(mode):
        return Batch(mode, read_settings(mode, {}, next(iter(mode.presets)))[0], "s", range(1, count + 1)).run()

    return Pack([puzzle for name in modes for puzzle in easiest(MODES[name])])


def run(source, folder, **options):
    """`source` is a pack or the path of a .blend. Gives the results by name."""
    output = Output(**{name: options.pop(name) for name in Output.declared() if name in options})
    path, pack = (folder / "pack", source) if isinstance(source, Pack) else (source, None)
    return {result.name: result for result in export(ExportRequest(path, folder, pack, output, TINY, **options))}


def kinds(results):
    return {name: result.kind for name, result in results.items()}


def save(path):
    bpy.ops.wm.save_as_mainfile(filepath=str(path))
    return path


def gltf_of(path):
    data = path.read_bytes()
    return json.loads(data[20 : 20 + struct.unpack_from("<I", data, 12)[0]])


def nodes_of(path):
    nodes = gltf_of(path)["nodes"]
    named = {node["name"]: node for node in nodes}
    assert len(named) == len(nodes)
    assert not [name for name in named if "." in name]
    return named


def record_of(path):
    return json.loads(path.read_text("utf-8"))["puzzles"][0]["export"]


def reimport(path):
    bpy.ops.wm.read_homefile(use_empty=True)
    (bpy.ops.import_scene.fbx if path.suffix == ".fbx" else bpy.ops.import_scene.gltf)(filepath=str(path))
    bpy.context.view_layer.update()
    return bpy.data.objects


def y_up(obj):
    x, y, z = obj.matrix_world.translation
    return [x, z, -y]
