"""Writes the contact sheets of a batch from the previews and sidecars in its folder."""

from collections.abc import Iterator, Sequence

from ...solver_core.packs.pack import Pack
from ..render.contact_sheet import draw_sheet
from .folder import SharedFile, publish_shared
from .names import SHEET
from .request import ExportRequest, Result

ROOMS_ON_A_PAGE = 48


def write_sheets(request: ExportRequest, stems: Sequence[str]) -> Iterator[Result]:
    """Writes one page after another for the rooms with these file stems."""
    for page, first in enumerate(range(0, len(stems), ROOMS_ON_A_PAGE), 1):
        previews = {}
        for stem in stems[first : first + ROOMS_ON_A_PAGE]:
            previews[request.folder / f"{stem}.png"] = Pack.read(request.folder / f"{stem}.json").puzzles[0]
        sheet = SharedFile(draw_sheet(previews, request.preview))
        yield from publish_shared(request, {_page_name(request, page): sheet})


def _page_name(request: ExportRequest, page: int) -> str:
    shard, shards = request.shard
    name = SHEET
    if shards > 1:
        name += f".shard-{shard}"
    if page > 1:
        name += f".{page}"
    return f"{name}.png"
