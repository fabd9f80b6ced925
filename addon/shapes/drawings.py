"""Traces an SVG drawing. resvg draws it as a viewer would, and the picture that it makes is traced."""

import base64
import re
import tempfile
import zlib
from pathlib import Path
from typing import Any
from urllib.parse import unquote_to_bytes
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

import numpy as np

from ...solver_core.errors import FileError, InputError, PuzzleError, about
from .figure import LEAST_CONTRAST, InsideBy, difference, ground_all_round
from .picture_header import checked_header
from .pictures import fitted_size, sampled, shape_of_pixels, size_on_its_grid, without_specks
from .pixels import LARGEST_SIDE, MOST_MEGABYTES, pixels_of_file
from .sizing import SizeLimit
from .traced import Floats, Mask, TracedShape, box_of, local_means

NAMESPACE = "http://www.w3.org/2000/svg"
PIXELS_PER_CELL = 12
LEAST_ALPHA = 0.15  # the pale half of a two-tone icon has 0.2 or more
FONTS = ("Arial", "Liberation Sans", "DejaVu Sans", "Noto Sans")  # for a text whose own font is not installed
DATA_URL = re.compile(r"\s*data:([^,#]*),(.*)", re.DOTALL)


def shape_of_drawing(path: Path, limit: SizeLimit, by: InsideBy = "auto") -> TracedShape:
    """Traces what an SVG file shows on its page, without a plain backdrop. It reads no file that the SVG links to."""
    root = _parsed(path.read_bytes())
    notes = []
    if _remove_links(root):
        notes.append("it links to other files, which are not read; embed its pictures to have them traced")
    font = _installed_font() if root.find(".//{*}text") is not None else FONTS[0]
    if font is None:
        raise InputError("it has text, and this computer has no font to draw it with; turn the text into paths")
    try:
        svg = ElementTree.tostring(root, "unicode")
    except RecursionError:
        raise FileError("its groups are nested too deeply") from None
    if by != "auto":
        return shape_of_pixels(_drawn(svg, font, LARGEST_SIDE // 2), limit, by)._replace(notes=tuple(notes))
    inside, colours = _figure_in_detail(svg, font, limit)
    if not inside.any():
        raise InputError("; ".join(["it shows nothing on its page", *notes]))
    size = size_on_its_grid(inside, colours, limit)
    if size is None:
        inside, colours = _with_lines_widened(inside, colours, limit)
        inside = without_specks(inside, limit)
        size = fitted_size(inside, limit)
    return TracedShape.flat(*sampled(inside, colours, size))._replace(notes=tuple(notes))


def _parsed(content: bytes) -> Element:
    try:
        if content.startswith(b"\x1f\x8b"):
            content = zlib.decompressobj(wbits=31).decompress(content, MOST_MEGABYTES << 20)
        root = ElementTree.fromstring(content.lstrip())
    except (ElementTree.ParseError, zlib.error, LookupError, ValueError) as error:
        raise FileError(f"it is not an SVG file that can be read: {error}") from None
    if root.tag == "svg":  # as it is copied out of a web page
        root.set("xmlns", NAMESPACE)
    elif root.tag != f"{{{NAMESPACE}}}svg":
        raise FileError("it is not an SVG file: it has no <svg> element at its root")
    return root


def _remove_links(root: Element) -> int:
    """Removes every link to a picture outside the drawing, which resvg would open, and returns how many there were."""
    own_parts = {f"#{element.get('id')}" for element in root.iter() if re.fullmatch(r"[\w.-]+", element.get("id", ""))}
    removed = 0
    for element in root.findall(".//{*}image") + root.findall(".//{*}feImage"):
        for name, target in element.items():
            if name.rpartition("}")[2] != "href":
                continue
            if embedded := DATA_URL.match(target):
                _check_embedded_picture(*embedded.groups())
            elif not (element.tag.endswith("feImage") and target in own_parts):
                del element.attrib[name]
                removed += 1
    return removed


def _check_embedded_picture(kind: str, text: str) -> None:
    content = unquote_to_bytes(text)
    with about("a picture in it"):
        try:
            checked_header(base64.b64decode(content + b"==") if "base64" in kind.lower() else content)
        except ValueError:
            raise FileError("it is damaged") from None


def _installed_font() -> str | None:
    """Returns the first of the usual fonts with which resvg can draw a letter."""
    page = f'<svg xmlns="{NAMESPACE}" viewBox="0 0 16 16"><text y="14">{{}}</text></svg>'
    for font in FONTS:
        if _png_of(page.format("H"), font, 16) != _png_of(page.format(""), font, 16):
            return font
    return None


def _png_of(svg: str, font: str, side: int) -> bytes:
    try:
        import resvg_py
    except ImportError:
        raise PuzzleError("an SVG needs resvg; install the add-on from its zip, or pip install resvg-py") from None
    fonts: dict[str, Any] = dict.fromkeys(("font_family", "serif_family", "sans_serif_family"), font)
    try:
        # With crisp edges, alpha tells how opaque a part is, and no edge has a colour of its own.
        return resvg_py.svg_to_bytes(
            svg,
            width=side,
            height=side,
            dpi=96,
            shape_rendering="crisp_edges",
            skip_system_fonts="text" not in svg,
            **fonts,
        )
    except ValueError as error:
        raise FileError(f"it is not an SVG file that can be drawn: {error}") from None


def _drawn(svg: str, font: str, side: int) -> Floats:
    """Returns the pixels of the page, fitted into a square."""
    with tempfile.TemporaryDirectory() as folder:
        png = Path(folder, "drawing.png")
        png.write_bytes(_png_of(svg, font, side))
        return pixels_of_file(png)


def _figure_in_detail(svg: str, font: str, limit: SizeLimit) -> tuple[Mask, Floats]:
    """Draws the page, and once more at a larger size if the figure is too small on it to trace well."""
    side = 480
    inside, colours = _figure(svg, font, side)
    if not inside.any():
        return _figure(svg, font, LARGEST_SIDE)
    pixels_per_cell = max(inside[box_of(inside)].shape) / max(fitted_size(inside, limit))
    if pixels_per_cell >= 0.6 * PIXELS_PER_CELL:
        return inside, colours
    return _figure(svg, font, min(LARGEST_SIDE, round(side * PIXELS_PER_CELL / pixels_per_cell)))


def _figure(svg: str, font: str, side: int) -> tuple[Mask, Floats]:
    """Draws the page, and returns which pixels are the figure, and their colours on white."""
    pixels = _drawn(svg, font, side)
    inside = pixels[..., 3] >= LEAST_ALPHA
    if not inside.any():
        return inside, pixels[..., :3]
    box = box_of(inside)
    inside = inside[box]
    colours = 1 - (1 - pixels[box][..., :3]) * pixels[box][..., 3:]
    backdrop = ground_all_round(colours) if inside.all() else None
    if backdrop is not None and (on_backdrop := difference(colours, backdrop) > LEAST_CONTRAST).any():
        return on_backdrop, colours
    return inside, colours


def _with_lines_widened(inside: Mask, colours: Floats, limit: SizeLimit) -> tuple[Mask, Floats]:
    """Widens thin lines to one cell, so that a line drawing holds together at any size.

    A line is whatever has no room for a whole cell in it or near it. Blurred by one cell, it is at least half as strong
    as at its middle over a width of just one cell.
    """
    cell = max(inside[box_of(inside)].shape) / max(1, max(fitted_size(inside, limit)) - 1)
    reach = max(1, round(cell / 2))
    inside = np.pad(inside, reach)
    colours = np.pad(colours, ((reach, reach), (reach, reach), (0, 0)))
    has_room = local_means(inside, reach) > 0.999
    lines = inside & (local_means(has_room, 3 * reach) < 1e-6)
    if not lines.any():
        return inside, colours
    blurred = local_means(lines, reach)
    near = ~inside & (blurred > 0.25 / (2 * reach + 1))  # a line runs past here, and not just a speck
    at_middle = local_means(np.where(lines, blurred, 0), reach)[near] / blurred[near]
    added = np.zeros_like(inside)
    added[near] = blurred[near] >= at_middle / 2
    for channel in range(3):
        of_lines = local_means(np.where(lines, colours[..., channel], 0), reach)
        colours[added, channel] = np.clip(of_lines[added] / blurred[added], 0, 1)
    return inside | added, colours
