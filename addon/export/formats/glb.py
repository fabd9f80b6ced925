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
    gltf: Json
    buffer: bytearray

    @classmethod
    def read(cls, path: Path) -> "Glb":
        data = path.read_bytes()
        start = HEADER.size + CHUNK.size
        end = start + CHUNK.unpack_from(data, HEADER.size)[0]
        return cls(json.loads(data[start:end]), bytearray(data[end + CHUNK.size :]))

    def write(self, path: Path) -> None:
        text = json.dumps(self.gltf, separators=(",", ":")).encode()
        text += b" " * (-len(text) % 4)
        chunks = [CHUNK.pack(len(text), b"JSON"), text]
        chunks += [CHUNK.pack(len(self.buffer), b"BIN\0"), self.buffer] if self.buffer else []  # type: ignore[list-item]
        with path.open("wb") as file:
            file.writelines([HEADER.pack(b"glTF", 2, HEADER.size + sum(map(len, chunks))), *chunks])

    def turn_the_short_way(self) -> None:
        """A quaternion and its negative are one rotation, but a spline between unlike signs goes the long way round."""
        for animation in self.gltf.get("animations", ()):
            for channel in animation["channels"]:
                sampler = animation["samplers"][channel["sampler"]]
                if channel["target"]["path"] == "rotation" and sampler.get("interpolation") == "CUBICSPLINE":
                    self._align_signs(self.gltf["accessors"][sampler["output"]])

    def _align_signs(self, accessor: Json) -> None:
        start = self.gltf["bufferViews"][accessor["bufferView"]].get("byteOffset", 0) + accessor.get("byteOffset", 0)
        keys = np.frombuffer(self.buffer, "<f4", 4 * accessor["count"], start).reshape(-1, 3, 4)
        values = keys[:, 1]  # between its two tangents
        keys[1:] *= np.where((values[1:] * values[:-1]).sum(axis=1) < 0, -1, 1).cumprod()[:, None, None]
        for tangents in (keys[:, 0], keys[:, 2]):  # a handle of the other sign points along its key, not across it
            tangents[abs((tangents * values).sum(axis=1)) > 3] = 0
