"""Shapes and colours from pictures, texts, curves and meshes."""

import struct

import bmesh
import bpy
import numpy as np
import pytest

import puzzle_rooms
from puzzle_rooms import MODES, PuzzleError
from puzzle_rooms.addon.shapes import triangles
from puzzle_rooms.addon.shapes.objects import shape_of_objects
from puzzle_rooms.addon.shapes.pictures import shape_of_pixels
from puzzle_rooms.addon.shapes.pixels import pixels_of_image
from puzzle_rooms.addon.shapes.sizing import SizeLimit
from puzzle_rooms.cli.shape_from import settings_from_file

CLEAR = MODES["clear"]
PAINTS = {"r": (1, 0, 0, 1), "y": (1, 1, 0, 1), "k": (0, 0, 0, 1), "w": (1, 1, 1, 1), ".": (0, 0, 0, 0)}


def picture(rows, zoom=1, **options):
    pixels = np.array([[PAINTS[mark] for mark in row] for row in rows.split("/")[::-1]], np.float32)
    pixels = pixels.repeat(zoom, 0).repeat(zoom, 1)
    image = bpy.data.images.new("picture", *pixels.shape[1::-1], alpha=True, **options)
    image.pixels.foreach_set(pixels.ravel())
    return image


def shape_of_image(image, *options):
    return shape_of_pixels(pixels_of_image(image), *options)


def traced(*size, **options):
    return shape_of_objects([bpy.context.object], SizeLimit(size), **options)


def colours_of(shape):
    return dict(zip(shape.grid.with_holes(()).cells, shape.colours.stretched(shape.grid.size)))


@pytest.mark.parametrize("ground", [".", "w"])
@pytest.mark.parametrize("is_float", [False, True])
def test_a_picture_gives_its_figure_the_right_way_up_with_its_colours(ground, is_float):
    image = picture("...../.r.../.ryy./.....".replace(".", ground), 20, float_buffer=is_float)
    shape = shape_of_image(image, SizeLimit((6, 6, 1)))
    assert shape.grid.shape == "##..../##..../######/######"
    assert [colours_of(shape)[cell] for cell in [(0, 0, 0), (1, 3, 0), (2, 3, 0)]] == ["#ff0000", "#ff0000", "#ffff00"]


def test_a_drawing_has_no_colours_and_can_be_light_on_dark():
    assert shape_of_image(picture("kw/kk"), SizeLimit((2, 2, 1)))[1:] == (None, ())
    assert shape_of_image(picture("kww/kkw"), SizeLimit((3, 2, 1)), "lightness").grid.shape == "##/.#"


def test_pixel_art_becomes_a_full_board_that_keeps_its_colours_on_a_re_roll(tmp_path):
    picture(".rr./rryy/.yy.").save(filepath=str(tmp_path / "art.png"))
    settings, notes = settings_from_file(tmp_path / "art.png", CLEAR, {})
    puzzle = puzzle_rooms.generate("clear", seed="art", **settings)
    again = puzzle_rooms.generate("clear", seed="other", **puzzle.reroll_settings().to_json())
    for board in puzzle.board, again.board:
        red = {cell[:2] for piece in board.pieces if piece.colour == "#ff0000" for cell in piece.cells}
        assert (board.shape, board.filled_cells, notes) == (".##./####/.##.", 8, [])
        assert red == {(1, 0), (2, 0), (0, 1), (1, 1)}
    assert settings_from_file(tmp_path / "art.png", MODES["klotski"], {})[0].keys() == {"width", "height", "shape"}


@pytest.mark.parametrize("rotation", [(0, 0, 0), (1.57, 0, 2.5)])
def test_a_text_reads_the_right_way_however_it_stands(rotation):
    bpy.ops.object.text_add(rotation=rotation)
    bpy.context.object.data.body = "L"
    rows = traced(30, 12, 1).grid.shape.split("/")
    assert len(rows) == 12 and rows[0][0] + rows[0][-1] == "#." and set(rows[-1]) == {"#"}


def test_a_word_is_not_held_to_the_width_of_a_lattice():
    bpy.ops.object.text_add()
    bpy.context.object.data.body = "Puzzle"
    grid = shape_of_objects([bpy.context.object], SizeLimit.of(CLEAR, {}, solid=True)).grid
    assert grid.depth == 1 and 50 < grid.width < 60


def test_a_closed_curve_is_filled_and_left_as_it_was():
    bpy.ops.curve.primitive_bezier_circle_add()
    assert traced(5, 5, 5).grid.shape == ".###./#####/#####/#####/.###."
    assert (len(bpy.data.curves), len(bpy.data.objects), bpy.context.object.data.dimensions) == (1, 1, "3D")


def test_a_ball_has_its_volume_with_an_opening_or_flipped_normals():
    bpy.ops.mesh.primitive_uv_sphere_add()
    closed = traced(12, 12, 12)
    assert len(closed.grid.cells) == pytest.approx(np.pi / 6 * 12**3, rel=0.08) and closed[1:] == (None, ())
    mesh = bmesh.new()
    mesh.from_mesh(bpy.context.object.data)
    bmesh.ops.delete(mesh, geom=[vertex for vertex in mesh.verts if vertex.co.z > 0.9])
    bmesh.ops.reverse_faces(mesh, faces=list(mesh.faces)[::2])
    mesh.to_mesh(bpy.context.object.data)
    opened = traced(12, 12, 12)
    assert len(opened.grid.cells) == pytest.approx(len(closed.grid.cells), rel=0.12) and "open" in opened.notes[0]


def test_a_ring_keeps_its_hole_and_a_tube_its_thin_wall():
    bpy.ops.mesh.primitive_torus_add(minor_radius=0.3)
    grid = traced(13, 13, 13).grid
    assert grid.size == (13, 13, 3) and not grid.holds((6, 6, 1)) and grid.holds((1, 6, 1))
    bpy.ops.mesh.primitive_cylinder_add(end_fill_type="NOTHING")
    grid = traced(9, 9, 9).grid
    assert [grid.holds((x, 4, 4)) for x in (0, 4, 8)] == [True, False, True]


def test_a_mesh_gives_the_colours_of_its_materials_its_paint_and_its_texture():
    bpy.ops.mesh.primitive_plane_add()
    mesh = bpy.context.object.data
    paint = mesh.color_attributes.new("paint", "FLOAT_COLOR", "POINT")
    paint.data.foreach_set("color", (0, 1, 0, 1) * 4)
    assert traced(4, 4, 1).colours.palette == ("#00ff00",)
    mesh.materials.append(material := bpy.data.materials.new("blue"))
    material.use_nodes = True
    base = material.node_tree.nodes["Principled BSDF"].inputs["Base Color"]
    base.default_value = 0, 0, 0.216, 1
    assert traced(4, 4, 1).colours.palette == ("#000080",)
    texture = material.node_tree.nodes.new("ShaderNodeTexImage")
    texture.image = picture("ry/yy")
    texture.image.pack()
    texture.interpolation = "Closest"
    material.node_tree.links.new(texture.outputs[0], base)
    red = {cell[:2] for cell, colour in colours_of(traced(4, 4, 1)).items() if colour == "#ff0000"}
    assert red == {(0, 0), (1, 0), (0, 1), (1, 1)}


@pytest.mark.parametrize("suffix", ["glb", "obj", "stl", "blend"])
def test_suzanne_faces_the_player_with_her_ears_out(tmp_path, suffix):
    bpy.ops.mesh.primitive_monkey_add()
    wm = bpy.ops.wm
    path = tmp_path / f"suzanne.{suffix}"
    save = {"glb": bpy.ops.export_scene.gltf, "obj": wm.obj_export, "stl": wm.stl_export, "blend": wm.save_as_mainfile}
    save[suffix](filepath=str(path))
    grid = CLEAR.settings.read(settings_from_file(path, CLEAR, {})[0])[0].grid
    cells = set(grid.cells)
    assert grid.size == (24, 17, 15) and len(cells ^ {(23 - x, y, z) for x, y, z in cells}) < 20
    assert all(z > 6 for x, _, z in cells if x == 0) and all(z < 5 and 7 < x < 16 for x, y, z in cells if y == 16)
    assert settings_from_file(path, CLEAR, {"width": 40, "fill": 0.8})[0].items() >= {"width": 40, "depth": 1}.items()


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.png", b"not a picture", "not a picture"),
        ("a.glb", b"not a model", "not a .glb file"),
        ("a.obj", b"v 0 0 0", "no faces"),
        ("a.obj", b"v 0 0 0\nv 1 0 0\nv 2 0 0\nf 1 2 3", "no area"),
        ("a.txt", b"", "must be a picture"),
        ("a.png", None, "no such file"),
    ],
)
def test_a_bad_file_is_named_with_the_cause(tmp_path, name, content, cause):
    if content is not None:
        (tmp_path / name).write_bytes(content)
    with pytest.raises(PuzzleError, match=f"{name}: .*{cause}"):
        settings_from_file(tmp_path / name, CLEAR, {})


def test_a_blank_picture_and_a_huge_mesh_are_refused(monkeypatch):
    for rows, cause in ("ww/ww", "no shape"), ("../..", "transparent"):
        with pytest.raises(PuzzleError, match=cause):
            shape_of_image(picture(rows), SizeLimit((8, 8, 1)))
    monkeypatch.setattr(triangles, "MOST_TRIANGLES", 900)
    bpy.ops.mesh.primitive_monkey_add()
    with pytest.raises(PuzzleError, match="over 900 triangles"):
        traced(8, 8, 8)


ELL = "...../.#.../.##../....."


@pytest.mark.parametrize(("figure", "ground"), ["wk", "rk", "yr", "wr"])
def test_a_figure_stands_out_from_a_dark_or_coloured_ground(figure, ground):
    image = picture(ELL.replace("#", figure).replace(".", ground), 20)
    assert shape_of_image(image, SizeLimit((2, 2, 1))).grid.shape == "#./##"


def test_a_dark_frame_is_no_ground():
    assert shape_of_image(picture("kkk/kwk/kkk", 20), SizeLimit((3, 3, 1))).grid.shape == "###/#.#/###"


def test_a_speck_does_not_make_the_figure_smaller():
    image = picture(ELL.replace("#", "k").replace(".", "w"), 40)
    image.pixels[-4:] = PAINTS["k"]
    assert shape_of_image(image, SizeLimit((8, 8, 1))).grid.shape == "/".join(["####...."] * 4 + ["#" * 8] * 4)


@pytest.mark.parametrize(("order", "orientation", "shape"), [(">", 6, "##/#."), ("<", 8, ".#/##"), ("<", 1, "#./##")])
def test_a_photo_is_turned_as_its_camera_says(tmp_path, order, orientation, shape):
    image = picture(ELL.replace("#", "k").replace(".", "w"), 20)
    path = tmp_path / "photo.jpg"
    image.file_format = "JPEG"
    image.save(filepath=str(path))
    exif = b"Exif\0\0" + {">": b"MM", "<": b"II"}[order]
    exif += struct.pack(f"{order}HIHHHIHHI", 42, 8, 1, 0x112, 3, 1, orientation, 0, 0)
    path.write_bytes(b"\xff\xd8\xff\xe1" + struct.pack(">H", len(exif) + 2) + exif + path.read_bytes()[2:])
    assert settings_from_file(path, CLEAR, {"width": 2, "height": 2})[0]["shape"] == shape


@pytest.mark.parametrize("page", ["none", "#ffffff"])
def test_an_svg_has_no_page_and_its_later_paths_lie_on_top(tmp_path, page):
    paths = {"M0 0h60v60H0z": page, "M9 9h20v20h20v20H9z": "#ff0000", "M9 9h20v20H9z": "#0000ff"}
    drawn = "".join(f'<path d="{outline}" fill="{fill}"/>' for outline, fill in paths.items())
    (tmp_path / "icon.svg").write_text(f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 60 60">{drawn}</svg>')
    settings, _ = settings_from_file(tmp_path / "icon.svg", CLEAR, {"width": 2})
    assert (settings["shape"], set(settings["colours"].split(":")[0].split())) == ("#./##", {"#ff0000", "#0000ff"})


def test_a_models_collider_is_no_part_of_its_shape(tmp_path):
    bpy.ops.mesh.primitive_torus_add()
    bpy.ops.mesh.primitive_cube_add(size=3)
    for name, has_holes in ("Crate", False), ("UCX_Torus_01", True):
        bpy.context.object.name = name
        bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "prop.blend"))
        settings, notes = settings_from_file(tmp_path / "prop.blend", MODES["lights_out"], {})
        assert ("." in settings["shape"], "fills its whole box" not in "".join(notes)) == (has_holes, has_holes)
