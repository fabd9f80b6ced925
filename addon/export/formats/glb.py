"""A binary glTF file as its JSON and its buffer."""

import json
import struct
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ....solver_core.fields import Json

HEADER = struct.Struct("<4sII")
CHUNK = struct.Struct("<I4s")


class Glb(NamedTuple):
    """The content of a .glb file."""

    gltf: Json
    buffer: bytearray

    @classmethod
    def read(cls, path: Path) -> "Glb":
        data = path.read_bytes()
        start = HEADER.size + CHUNK.size
        end = start + CHUNK.unpack_from(data, HEADER.size)[0]
        return cls(json.loads(data[start:end]), bytearray(data[end + CHUNK.size :]))

    def write(self, path: Path) -> None:
        text = json.dumps(self.gltf, separators=(",", ":"), allow_nan=False).encode()
        text += b" " * (-len(text) % 4)
        chunks = [CHUNK.pack(len(text), b"JSON"), text]
        if self.buffer:
            chunks += [CHUNK.pack(len(self.buffer), b"BIN\0"), bytes(self.buffer)]
        header = HEADER.pack(b"glTF", 2, HEADER.size + sum(map(len, chunks)))
        path.write_bytes(b"".join([header, *chunks]))

    def turn_the_short_way(self) -> None:
        """Gives the quaternions of each spline like signs. Between unlike ones it would go the long way round."""
        for animation in self.gltf.get("animations", ()):
            for channel in animation["channels"]:
                sampler = animation["samplers"][channel["sampler"]]
                if channel["target"]["path"] == "rotation" and sampler.get("interpolation") == "CUBICSPLINE":
                    self._align_signs(self.gltf["accessors"][sampler["output"]])

    def _align_signs(self, accessor: Json) -> None:
        start = self.gltf["bufferViews"][accessor["bufferView"]].get("byteOffset", 0) + accessor.get("byteOffset", 0)
        keys = np.frombuffer(self.buffer, "<f4", 4 * accessor["count"], start).reshape(-1, 3, 4)
        values = keys[:, 1]  # between its two tangents
        flips = np.where((values[1:] * values[:-1]).sum(axis=1) < 0, -1, 1)
        keys[1:] *= flips.cumprod()[:, None, None]
        for tangents in (keys[:, 0], keys[:, 2]):  # a handle of the other sign points along its key, not across it
            tangents[abs((tangents * values).sum(axis=1)) > 3] = 0
