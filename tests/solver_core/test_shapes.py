"""Shapes as text, the built-in ones, and the `shape` setting."""

from dataclasses import dataclass

import pytest

from puzzle_rooms.solver_core.errors import InputError
from puzzle_rooms.solver_core.interface.built_in_shapes import BUILT_IN_SHAPES, fitted
from puzzle_rooms.solver_core.interface.cells import CellGrid
from puzzle_rooms.solver_core.interface.settings import ParSettings, setting
from puzzle_rooms.solver_core.interface.shape_setting import Shaped, shape_setting


@dataclass(frozen=True)
class Tray(Shaped, ParSettings):
    width: int = setting(5, "Width", "", 3, 8)
    height: int = setting(5, "Height", "", 3, 8)
    shape: str = shape_setting()


def test_a_text_gives_its_cells():
    grid = CellGrid.from_text(" . #\r\n# #/|#./../")
    assert grid == CellGrid(2, 2, 2, ".#/##|#./..")
    assert grid.cells == ((1, 0, 0), (0, 1, 0), (1, 1, 0), (0, 0, 1))
    assert [grid.holds(cell) for cell in [(0, 0), (1, 0), (2, 0), (0, 0, 1)]] == [False, True, False, True]
    assert CellGrid.from_text("##/##") == CellGrid(2, 2)
    assert CellGrid.from_text(".#/##").resized(3, 1).shape == ".##"


@pytest.mark.parametrize(
    ("shape", "cause"),
    [
        (".../...", "empty"),
        ("/", "empty"),
        ("###/##", "ragged: row 2"),
        ("##/##|##", "ragged: layer 2"),
        ("#x#", "'x'"),
        ("#" * 9, "too large.* 8"),
        ("#" * 10**6, "too large"),
        ("###|###", "flat"),
        ("hart", "heart"),
    ],
    ids=lambda value: value[:12],
)
def test_a_bad_shape_names_the_cause(shape, cause):
    with pytest.raises(InputError, match=cause):
        Tray.read({"shape": shape})


def test_a_stored_shape_has_the_size_of_its_board():
    with pytest.raises(InputError, match="2x1, but the size given is 2x2"):
        CellGrid.read("#.", 2, 2)


def test_rows_set_the_size_and_a_name_is_fitted_to_it():
    drawn, notes = Tray.read({"shape": ".##./####/.##.", "width": 7})
    assert (drawn.width, drawn.height, notes) == (4, 3, ["the shape sets the size; using 4x3"])
    assert Tray.read(drawn.to_json()) == (drawn, [])
    assert Tray.read({"shape": "Ring"})[0].grid.shape == ".###./#####/##.##/#####/.###."
    assert Tray.read({"shape": "####/####"})[0].grid.shape == "..../####/####"


@pytest.mark.parametrize("name", BUILT_IN_SHAPES)
@pytest.mark.parametrize("size", [(5, 5, 1), (8, 7, 1), (21, 19, 1), (7, 7, 7)])
def test_a_built_in_shape_has_holes_and_mirror_symmetry(name, size):
    cells = set(fitted(name, *size).cells)
    assert 0.15 < len(cells) / (size[0] * size[1] * size[2]) < 1
    assert name == "l" or cells == {(size[0] - 1 - x, y, z) for x, y, z in cells}
