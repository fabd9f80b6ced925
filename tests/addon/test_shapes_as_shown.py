"""A traced shape is what a viewer shows of a drawing, a picture or a model."""

import base64
import gzip
import struct
import zlib

import bpy
import numpy as np
import pytest

from puzzle_rooms import MODES, PuzzleError
from puzzle_rooms.addon.shapes import files
from puzzle_rooms.addon.shapes.objects import shape_of_objects
from puzzle_rooms.addon.shapes.picture_header import checked_header
from puzzle_rooms.addon.shapes.pictures import shape_of_pixels
from puzzle_rooms.addon.shapes.sizing import SizeLimit
from puzzle_rooms.cli.shape_from import settings_from_file

pytestmark = pytest.mark.every_blender

CLEAR = MODES["clear"]
USUAL = SizeLimit.of(CLEAR, {}, solid=False)
PAINTS = {
    "r": (1, 0, 0, 1),
    "g": (0, 1, 0, 1),
    "b": (0, 0, 1, 1),
    "y": (1, 1, 0, 1),
    "k": (0, 0, 0, 1),
    "w": (1, 1, 1, 1),
    "p": (0.8, 0.9, 1, 1),
    "n": (0, 0, 0.2, 1),
    ".": (0, 0, 0, 0),
}
LETTERS = {"#ff0000": "r", "#00ff00": "g", "#0000ff": "b", "#ffff00": "y", "#000000": "k", "#ffffff": "w"}
SPRITE = "..r...r../...r.r.../.rrrrrrr./rrbrrrbrr/rrrrrrrrr/r.r...r.r/...r.r..."


def pixels(rows, zoom=1):
    small = np.array([[PAINTS[mark] for mark in row] for row in rows.split("/")], np.float32)
    ys, xs = ((np.arange(round(side * zoom)) / zoom).astype(int) for side in small.shape[:2])
    return small[np.ix_(ys, xs)]


def image_of(rows, zoom=1):
    values = pixels(rows, zoom)
    image = bpy.data.images.new("picture", *values.shape[1::-1], alpha=True)
    image.pixels.foreach_set(values[::-1].ravel())
    return image


def sketch(shape):
    """The first layer, with a letter for each pure colour and `#` for any other."""
    grid = shape.grid
    names = shape.colours.stretched(grid.size) if shape.colours else [""] * (grid.width * grid.height)
    marks = {cell: LETTERS.get(name, "#") for cell, name in zip(grid.with_holes(()).cells, names)}
    rows = [[(x, y, 0) for x in range(grid.width)] for y in range(grid.height)]
    return "/".join("".join(marks[cell] if grid.holds(cell) else "." for cell in row) for row in rows)


def png_chunk(kind, data):
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def png(rows, zoom=1, extra=b"", claimed_size=None):
    values = (pixels(rows, zoom) * 255).astype(np.uint8)
    header = png_chunk(b"IHDR", struct.pack(">IIBB3x", *(claimed_size or values.shape[1::-1]), 8, 6))
    data = png_chunk(b"IDAT", zlib.compress(b"".join(b"\0" + row.tobytes() for row in values)))
    return b"\x89PNG\r\n\x1a\n" + header + extra + data + png_chunk(b"IEND", b"")


def data_url(content, kind="png"):
    return f"data:image/{kind};base64,{base64.b64encode(content).decode()}"


def svg(body, page='viewBox="0 0 30 30"'):
    spaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
    return f"<svg {spaces} {page}>{body}</svg>".encode()


def traced_file(path, content, side=3):
    path.write_bytes(content)
    return files.shape_of_picture_file(path, SizeLimit((side, side, 1)))


ELL = '<path fill="red" d="M0 0h10v20h20v10H0z"/>'
RED_ELL = "r../r../rrr"
DRAWINGS = {
    "even-odd": (svg('<path fill-rule="evenodd" d="M0 0h30v30H0zM10 10h10v10H10z"/>'), "###/#.#/###"),
    "crossing paths": (svg('<path fill="rgb(0,0,255)" d="M0 10h30v10H0zM10 0h10v30H10z"/>'), ".b./bbb/.b."),
    "a clip": (
        svg(f'<clipPath id="c">{ELL}</clipPath><circle r="99" fill="lime" clip-path="url(#c)"/>'),
        "g../g../ggg",
    ),
    "off the page": (svg(ELL + '<rect x="40" width="50" height="50"/>'), RED_ELL),
    "invisible parts": (svg(ELL + '<circle r="99" opacity="0"/><circle r="99" visibility="hidden"/>'), RED_ELL),
    "a symbol": (svg(f'<symbol id="s">{ELL}</symbol><use xlink:href="#s"/>'), RED_ELL),
    "a hairline": (svg('<path d="M1 1v28h28" fill="none" stroke="red" stroke-width=".3"/>'), RED_ELL),
    "a pale half": (svg(ELL + '<rect x="10" y="10" width="10" height="10" opacity=".2"/>'), "r../r#./rrr"),
    "small on A4": (svg(ELL, 'width="210mm" height="297mm"'), RED_ELL),
    "a dark backdrop": (svg(f'<rect x="-5" y="-5" width="40" height="40"/>{ELL}', 'viewBox="-9 -9 60 60"'), RED_ELL),
    "paper that it runs to the edge of": (svg('<rect width="30" height="30" fill="#fff"/>' + ELL), RED_ELL),
    "rgb without commas": (svg(ELL.replace("red", "rgb(255 0 0 / 100%)")), RED_ELL),
    "hsl in degrees": (svg(ELL.replace("red", "hsl(0deg 100% 50%)")), RED_ELL),
    "a CSS transform": (svg(f'<g style="transform: translate(30px, 0) rotate(90deg)">{ELL}</g>'), "rrr/r../r.."),
    "a flag": (svg('<path fill="red" d="M0 0h30v10H0z"/><path fill="#fff" d="M0 10h30v20H0z"/>'), "rrr/www/www"),
    "an embedded picture": (svg(f'<image width="30" height="30" href="{data_url(png(RED_ELL, 160))}"/>'), RED_ELL),
    "a page of small units": (svg(f'<g transform="scale(.04)">{ELL}</g>', 'viewBox="0 0 2.4 1.4"'), RED_ELL),
    "a CSS variable": (
        svg("<style>svg{--ink: red} path{fill: var(--ink)}</style>" + ELL.replace("red", "blue")),
        RED_ELL,
    ),
    "a variable's fallback": (svg(ELL.replace("red", "var(--fill-0, rgb(255, 0, 0))")), RED_ELL),
    "no namespace": (f'<svg viewBox="0 0 30 30">{ELL}</svg>'.encode(), RED_ELL),
    "UTF-16": (svg(ELL).decode().encode("utf-16"), RED_ELL),
    "an entity": (b'<!DOCTYPE svg [<!ENTITY c "red">]>' + svg(ELL.replace("red", "&c;")), RED_ELL),
    "compressed": (gzip.compress(svg(ELL)), RED_ELL),
}


@pytest.mark.parametrize("name", DRAWINGS)
def test_a_drawing_gives_what_it_shows(tmp_path, name):
    content, expected = DRAWINGS[name]
    assert sketch(traced_file(tmp_path / "drawing.svg", content)) == expected


@pytest.mark.parametrize(
    "rows",
    [
        "ggggggg/ggggggg/ggggggg/ggggggg/rgggggg/rgggggg/rrrgggg",
        "/".join(["." + "g" * 10, *["g" * 11] * 3, "ggggrgggggg", "ggggrgggggg", "ggggrrrgggg", *["g" * 11] * 4]),
    ],
    ids=["in a corner", "with a corner cut off"],
)
def test_a_figure_is_told_from_a_ground_that_is_not_all_round(tmp_path, rows):
    assert sketch(traced_file(tmp_path / "picture.png", png(rows, 9))) == RED_ELL


def test_a_drawing_reads_no_other_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    other = tmp_path / "other.png"
    other.write_bytes(png("b", 30))
    linked = f'<image width="30" height="30" xlink:href="{other}"/>'
    for body in (
        linked,
        '<image width="30" height="30" href="other.png"/>',
        f'<filter id="f"><feImage href="{other}"/></filter><rect width="30" height="30" filter="url(#f)"/>',
    ):
        shape = traced_file(tmp_path / "drawing.svg", svg(body + ELL))
        assert sketch(shape) == RED_ELL and "links to other files" in shape.notes[0]
    nested = f'<image width="30" height="30" href="{data_url(svg(linked), "svg+xml")}"/>'
    assert sketch(traced_file(tmp_path / "drawing.svg", svg(nested + ELL))) == RED_ELL


def test_the_text_of_a_drawing_is_drawn_or_refused(tmp_path):
    content = svg('<text x="5" y="25" font-size="28" font-family="No Such Font" font-weight="bold">L</text>')
    try:
        rows = sketch(traced_file(tmp_path / "text.svg", content, 8)).split("/")
    except PuzzleError as error:
        assert "no font" in str(error)
    else:
        assert rows[0][0] + rows[0][-1] == "#." and set(rows[-1]) == {"#"}


HUGE = png("r", claimed_size=(9000, 9000))


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.svg", b"<svg", "not an SVG"),
        ("a.svg", b"<html/>", "no <svg> element"),
        ("a.svg", svg(""), "shows nothing"),
        ("a.svg", svg(ELL, 'width="0" height="0"'), "not an SVG file that can be drawn"),
        ("a.svg", svg(f'<image href="{data_url(HUGE)}"/>'), "a picture in it: it has 9,000×9,000 pixels"),
        ("a.svg", svg("<g>" * 3000 + ELL + "</g>" * 3000), "nested too deeply"),
        ("a.png", HUGE, "9,000×9,000 pixels"),
        ("a.jpg", HUGE, "9,000×9,000 pixels"),
        ("a.png", HUGE[:20], "not a picture"),
        ("a.obj", b"v 0 0 0\nv 1e30 0 0\nv 0 0 1e30\nf 1 2 3", r"lies 1e\+30 from the origin"),
        ("a.usdz", b"", "built without USD"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_traced_is_refused_with_the_cause(tmp_path, monkeypatch, name, content, cause):
    monkeypatch.setattr(files, "_has_usd", lambda: False)
    (tmp_path / name).write_bytes(content)
    with pytest.raises(PuzzleError, match=f"{name}: .*{cause}"):
        settings_from_file(tmp_path / name, CLEAR, {})


def saved(image, path, file_format):
    image.file_format = file_format
    image.save(filepath=str(path), quality=100)
    return path.read_bytes()


@pytest.mark.parametrize(
    "file_format",
    ["PNG", "JPEG", "BMP", "TARGA", "TIFF", "WEBP", "IRIS", "JPEG2000", "OPEN_EXR", "HDR", "DPX"],
)
def test_a_size_is_read_without_the_pixels(tmp_path, file_format):
    content = saved(image_of("rgb/bgr", 40), tmp_path / "picture", file_format)
    assert sorted(checked_header(content).sides) == [80, 120]


def with_orientation(kind, rows, orientation, folder):
    exif = b"II*\0" + struct.pack("<IHHHIHHI", 8, 1, 274, 3, 1, orientation, 0, 0)
    values = (pixels(rows, 16)[..., :3] * 255).astype(np.uint8)
    height, width, _ = values.shape
    if kind == "png":
        return png(rows, 16, png_chunk(b"eXIf", exif))
    if kind == "tif":
        tags = {256: width, 257: height, 258: 8, 262: 2, 273: 110, 274: orientation, 277: 3, 279: values.size}
        entries = b"".join(struct.pack(">HHIH2x", tag, 3, 1, value) for tag, value in tags.items())
        return b"MM\0*" + struct.pack(">IH", 8, len(tags)) + entries + bytes(4) + values.tobytes()
    plain = saved(image_of(rows, 16), folder / "plain", {"jpg": "JPEG", "webp": "WEBP"}[kind])
    if kind == "jpg":
        return b"\xff\xd8\xff\xe1" + struct.pack(">H", len(exif) + 8) + b"Exif\0\0" + exif + plain[2:]
    extended = b"VP8X" + struct.pack("<II", 10, 8) + (width - 1 | height - 1 << 24).to_bytes(6, "little")
    chunks = b"WEBP" + extended + plain[12:] + b"EXIF" + struct.pack("<I", len(exif)) + exif
    return b"RIFF" + struct.pack("<I", len(chunks)) + chunks


@pytest.mark.parametrize("kind", ["png", "jpg", "tif", "webp"])
def test_every_exif_orientation_is_followed(tmp_path, kind):
    stored = "wwww/wkww/wkww/wkkw/wwww"
    shown = ["#./#./##", ".#/.#/##", "##/.#/.#", "##/#./#.", "###/..#", "###/#..", "#../###", "..#/###"]
    for orientation, expected in enumerate(shown, 1):
        content = with_orientation(kind, stored, orientation, tmp_path)
        assert sketch(traced_file(tmp_path / f"photo.{kind}", content)) == expected, orientation


@pytest.mark.parametrize("zoom", [1, 7, 12.5, 64])
@pytest.mark.parametrize("ground", ".wky")
def test_pixel_art_keeps_its_grid_at_any_zoom_and_on_any_ground(zoom, ground):
    rows = "/".join(f"..{row}." for row in ["." * 9, *SPRITE.split("/"), "." * 9]).replace(".", ground)
    assert sketch(shape_of_pixels(pixels(rows, zoom), USUAL)) == SPRITE


def test_pixel_art_takes_whole_cells_of_a_chosen_size():
    doubled = "/".join("".join(2 * mark for mark in row) for row in SPRITE.split("/") for _ in range(2))
    assert sketch(shape_of_pixels(pixels(SPRITE, 10), SizeLimit((25, 25, 1)))) == doubled


def test_pixel_art_keeps_its_grid_in_a_jpeg(tmp_path):
    saved(image_of(SPRITE.replace(".", "w"), 13), tmp_path / "sprite.jpg", "JPEG")
    shape = files.shape_of_picture_file(tmp_path / "sprite.jpg", USUAL)
    assert shape.grid.shape == SPRITE.replace("r", "#").replace("b", "#")


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ("kkkk/kwkk/kwwk/kkkk", "#./##"),
        ("pppp/pwpp/pwwp/pppp", "#./##"),
        ("kkkk/knkk/knnk/kkkk", "#./##"),
        ("bbbb/brrb/brgb/bbbb", "##/##"),
        ("yygyy/ygggy/ggggg/ygggy/yygyy", "..#../.###./#####/.###./..#.."),
        ("kwk/kkk/kwk", "#.#/###/#.#"),
    ],
)
def test_a_small_figure_is_told_from_its_ground(rows, expected):
    grid = shape_of_pixels(pixels(rows), USUAL).grid
    assert (grid.shape or "##/##") == expected and grid.height == expected.count("/") + 1


class Card:
    """A square with a material, whose nodes a test adds."""

    def __init__(self, **placement):
        bpy.ops.mesh.primitive_plane_add(**placement)
        self.obj = bpy.context.object
        self.material = bpy.data.materials.new("card")
        self.material.use_nodes = True
        self.obj.data.materials.append(self.material)
        self.tree = self.material.node_tree
        self.shader = self.tree.nodes["Principled BSDF"]
        self.surface = self.tree.nodes["Material Output"].inputs["Surface"]

    def node(self, kind, *feeds, output=0, **properties):
        node = self.tree.nodes.new(f"ShaderNode{kind}")
        for name, value in properties.items():
            setattr(node, name, value)
        for socket in feeds:
            self.tree.links.new(node.outputs[output], socket)
        return node

    def texture(self, rows, *feeds, output=0):
        image = image_of(rows)
        image.pack()
        return self.node("TexImage", *feeds, output=output, image=image, interpolation="Closest")

    def coloured(self, rows):
        return self.texture(rows, self.shader.inputs["Base Color"])

    def sketch(self, side=2):
        return sketch(shape_of_objects([self.obj], SizeLimit((side, side, 1))))


def test_a_mapping_and_a_second_uv_map_move_a_texture():
    card = Card()
    texture = card.coloured("rg/by")
    mapping = card.node("Mapping", texture.inputs[0])
    mapping.inputs["Location"].default_value = 0.5, 0, 0
    uv_map = card.node("UVMap", mapping.inputs[0])
    assert card.sketch() == "gr/yb"
    card.obj.data.uv_layers.new(name="Second").uv.foreach_set("vector", [0.25, 0.25] * 4)
    assert card.sketch() == "gr/yb"
    uv_map.uv_map = "Second"
    assert card.sketch() == "yy/yy"


def test_a_tint_multiplies_a_texture_on_a_metal():
    card = Card()
    card.shader.inputs["Metallic"].default_value = 1
    tint = card.node("VectorMath", card.shader.inputs["Base Color"], operation="MULTIPLY")
    card.texture("wy/rw", tint.inputs[0])
    card.node("VertexColor", tint.inputs[1])
    card.obj.data.color_attributes.new("Paint", "BYTE_COLOR", "CORNER").data.foreach_set("color", (0, 1, 1, 1) * 4)
    card.obj.data.attributes.default_color_name = "Paint"
    assert card.sketch() == "#g/k#"


def test_a_shader_in_a_group_is_evaluated_and_nothing_is_left_behind():
    card = Card()
    group = bpy.data.node_groups.new("unlit", "ShaderNodeTree")
    group.interface.new_socket("Shader", in_out="OUTPUT", socket_type="NodeSocketShader")
    emission = group.nodes.new("ShaderNodeEmission")
    emission.inputs["Color"].default_value = 0, 0, 1, 1
    emission.inputs["Strength"].default_value = 50
    group.links.new(emission.outputs[0], group.nodes.new("NodeGroupOutput").inputs[0])
    card.node("Group", card.surface, node_tree=group)
    kinds = bpy.data.scenes, bpy.data.objects, bpy.data.meshes, bpy.data.materials, bpy.data.node_groups, group.nodes
    before = [len(kind) for kind in kinds]
    assert card.sketch() == "bb/bb"
    assert [len(kind) for kind in kinds] == before and bpy.context.selected_objects == [card.obj]


def test_a_material_reads_its_object():
    card = Card(location=(5, 0, 0))
    card.obj.color = 1, 1, 0, 1
    card.node("ObjectInfo", card.shader.inputs["Base Color"], output="Color")
    assert card.sketch() == "yy/yy"
    card.node("TexCoord", card.coloured("rg/by").inputs[0], output="Generated")
    assert card.sketch() == "rg/by"


def test_a_missing_texture_leaves_the_plain_colour():
    card = Card()
    card.shader.inputs["Base Color"].default_value = 0, 1, 0, 1
    image = bpy.data.images.new("lost", 1, 1)
    image.source = "FILE"
    image.filepath = "//lost.png"
    card.node("TexImage", card.shader.inputs["Base Color"], image=image)
    assert card.sketch() == "gg/gg"


def test_a_cut_out_fills_the_board_and_shows_what_is_behind_it():
    card = Card()
    texture = card.coloured("..../.r../.rg./....")
    card.tree.links.new(texture.outputs["Alpha"], card.shader.inputs["Alpha"])
    assert card.sketch(4) == "rr../rr../rrgg/rrgg"
    behind = Card(location=(0, 0, -0.1))
    behind.shader.inputs["Base Color"].default_value = 0, 0, 1, 1
    behind.shader.inputs["Alpha"].default_value = 0.3
    assert sketch(shape_of_objects([card.obj, behind.obj], SizeLimit((4, 4, 1)))) == "bbbb/brbb/brgb/bbbb"


def test_a_transparent_shell_is_no_part_of_a_volume():
    card = Card()
    card.node("BsdfTransparent", card.surface)
    with pytest.raises(PuzzleError, match="wholly transparent"):
        card.sketch()
    bpy.ops.mesh.primitive_cube_add(size=2.2)
    shell = bpy.context.object
    shell.data.materials.append(card.material)
    bpy.ops.mesh.primitive_uv_sphere_add()
    grid = shape_of_objects([shell, bpy.context.object], SizeLimit((10, 10, 10))).grid
    assert len(grid.cells) == pytest.approx(np.pi / 6 * 1000, rel=0.1)


def test_an_unlit_gltf_material_keeps_its_colours(tmp_path):
    card = Card()
    card.texture("rg/by", card.node("Background", card.surface).inputs["Color"])
    bpy.ops.export_scene.gltf(filepath=str(tmp_path / "card.glb"))
    assert b"KHR_materials_unlit" in (tmp_path / "card.glb").read_bytes()
    assert sketch(files.shape_of_model_file(tmp_path / "card.glb", SizeLimit((2, 2, 1)))) == "rg/by"


@pytest.mark.parametrize(("view", "size"), [("front", (6, 2)), ("side", (6, 3)), ("top", (6, 4))])
def test_a_model_is_seen_from_the_chosen_side(tmp_path, view, size):
    bpy.ops.mesh.primitive_cube_add(scale=(3, 2, 1))
    bpy.ops.wm.stl_export(filepath=str(tmp_path / "box.stl"))
    settings, _ = settings_from_file(tmp_path / "box.stl", MODES["lights_out"], {"width": 6}, view)
    assert (settings["width"], settings["height"]) == size
