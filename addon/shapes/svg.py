"""Reads an SVG file, and has resvg draw it.

resvg runs in a process of its own, since a drawing can overflow its stack or keep it busy for hours, and neither may
take Blender with it. It would open any file that a drawing links to, so it gets a copy without those links.
"""

import base64
import re
import subprocess
import sys
import tempfile
import zlib
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote_to_bytes
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from ...solver_core.errors import FileError, InputError, PuzzleError, about
from .picture_header import checked_header
from .pixels import MOST_MEGABYTES, pixels_of_file
from .traced import Floats

NAMESPACE = "http://www.w3.org/2000/svg"
FONTS = ("Arial", "Liberation Sans", "DejaVu Sans", "Noto Sans")  # for a text whose own font is not installed
DATA_URL = re.compile(r"\s*data:([^,#]*),(.*)", re.DOTALL)
LENGTH = re.compile(r"\s*(\d*\.?\d+)\s*([a-z]*)\s*")
VARIABLE = re.compile(r"var\(\s*(--[\w-]+)\s*(?:,((?:[^()]|\([^()]*\))*))?\)")
DEFINITION = re.compile(r"(--[\w-]{1,99})\s*:([^;}]{1,199})")
COLOUR = re.compile(r"\b(rgb|hsl)a?\(((?:[-\d.%,/\s]|deg){1,99})\)", re.IGNORECASE)
TRANSFORM = re.compile(r"\btransform\s*:[^;}]*")
PLAIN_UNIT = re.compile(r"(?<=\d)(px|deg)")
PAGE_SIDE = 4096
MOST_SECONDS = 30
# With crisp edges, alpha tells how opaque a part is, and no edge has a colour of its own.
DRAWS = """
import sys
folder, side, font = sys.argv[1:]
sys.path.append(folder)
import resvg_py
fonts = dict.fromkeys(("font_family", "serif_family", "sans_serif_family"), font) if font else {}
options = dict(width=int(side), height=int(side), dpi=96, shape_rendering="crisp_edges", skip_system_fonts=not font)
try:
    sys.stdout.buffer.write(resvg_py.svg_to_bytes(sys.stdin.buffer.read().decode(), **options, **fonts))
except ValueError as error:
    sys.exit(str(error))
"""


class SvgDocument(NamedTuple):
    """An SVG document that is ready to be drawn."""

    markup: bytes
    font: str = ""  # the fallback for its text; empty if it has no text
    had_links: bool = False

    @classmethod
    def read(cls, path: Path) -> "SvgDocument":
        """Reads an SVG file, compressed or not, and leaves out its links to other files."""
        root = _parsed(path.read_bytes())
        _simplify_css(root)
        had_links = _remove_links(root) > 0
        _enlarge_page(root)
        font = "" if root.find(".//{*}text") is None else _installed_font()
        try:
            return cls(ElementTree.tostring(root, "utf-8"), font, had_links)
        except RecursionError:
            raise FileError("its groups are nested too deeply") from None

    def pixels(self, side: int) -> Floats:
        """Draws the page so that it fits a square with this side."""
        with tempfile.TemporaryDirectory() as folder:
            png = Path(folder, "drawing.png")
            png.write_bytes(self._png(side, folder))
            return pixels_of_file(png)

    def _png(self, side: int, empty_folder: str) -> bytes:
        package = find_spec("resvg_py")
        if package is None:
            raise PuzzleError("an SVG needs resvg; install the add-on from its zip, or pip install resvg-py")
        command = [sys.executable, "-I", "-S", "-c", DRAWS, str(Path(package.origin).parents[1]), str(side), self.font]
        try:
            done = subprocess.run(
                command, input=self.markup, capture_output=True, cwd=empty_folder, timeout=MOST_SECONDS, check=False
            )
        except subprocess.TimeoutExpired:
            raise FileError(
                f"it takes over {MOST_SECONDS} seconds to draw; simplify it, or save it as a .png"
            ) from None
        if done.returncode:
            said = done.stderr.decode(errors="replace").strip().splitlines()
            raise FileError(f"it is not an SVG file that can be drawn: {said[-1] if said else 'it is too complex'}")
        return done.stdout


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


def _simplify_css(root: Element) -> None:
    """Rewrites what resvg does not know of CSS: variables, colours without commas, and units in a transform.

    A `var()` becomes its value or its fallback. Scopes are not told apart.
    """
    sheets = root.findall(".//{*}style")
    styles = [sheet.text or "" for sheet in sheets] + [element.get("style", "") for element in root.iter()]
    values = dict(reversed(DEFINITION.findall(";".join(styles))))  # the first counts; later ones are for a dark theme

    def resolved(text: str) -> str:
        text = VARIABLE.sub(lambda use: values.get(use[1], use[2] or "").strip(), text)
        text = TRANSFORM.sub(lambda found: PLAIN_UNIT.sub("", found[0]), text)
        return COLOUR.sub(_with_commas, text)

    for sheet in sheets:
        sheet.text = resolved(sheet.text or "")
    for element in root.iter():
        for name, text in element.items():
            element.set(name, resolved(text))


def _with_commas(colour: re.Match[str]) -> str:
    """Writes a colour such as `hsl(0deg 100% 50% / 20%)` as `hsla(0,100%,50%,0.2)`."""
    values = re.findall(r"-?\d*\.?\d+%?", colour[2])
    if len(values) == 4 and values[3].endswith("%"):
        values[3] = str(float(values[3][:-1]) / 100)
    return f"{colour[1].lower()}{'a' if len(values) == 4 else ''}({','.join(values)})"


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


def _enlarge_page(root: Element) -> None:
    """Gives the page a large size of the same proportions. resvg rounds its sides, which would distort a small one."""
    try:
        _, _, width, height = map(float, root.get("viewBox", "").replace(",", " ").split())
    except ValueError:
        return
    given_width = LENGTH.fullmatch(root.get("width", ""))
    given_height = LENGTH.fullmatch(root.get("height", ""))
    if given_width and given_height:
        if given_width[2] != given_height[2]:  # their units differ
            return
        width = float(given_width[1])
        height = float(given_height[1])
    if min(width, height) > 0:
        scale = PAGE_SIDE / max(width, height)
        root.set("width", str(width * scale))
        root.set("height", str(height * scale))


def _installed_font() -> str:
    """Returns the first of the usual fonts with which resvg can draw a letter."""
    letter = f'<svg xmlns="{NAMESPACE}" viewBox="0 0 16 16"><text y="14">H</text></svg>'.encode()
    for font in FONTS:
        if SvgDocument(letter, font).pixels(16)[..., 3].any():
            return font
    raise InputError("it has text, and this computer has no font to draw it with; turn the text into paths")
