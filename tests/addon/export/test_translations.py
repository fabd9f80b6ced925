"""The table to translate, which must never lose what a translator has written."""

import pytest
from exported import pack_of, run

from puzzle_rooms.addon.export.handover.translations import TABLE, updated_table
from puzzle_rooms.solver_core.packs.pack import Pack


def updated(table, *texts):
    return updated_table(table, texts).decode("utf-8-sig")


def test_a_new_table_has_each_text_once():
    assert updated(b"", 'a, "b"', "c\\n", "c\\n") == 'keys,en\n"a, ""b""","a, ""b"""\nc\\n,c\\\\n\n'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("delimiter", [",", ";", "\t"])
def test_filled_cells_outlast_their_text_however_the_table_was_saved(encoding, delimiter):
    rows = ["keys, en, fr,", "Gone,Gone,", "Old,Old,Âgé", "Kept,Kept!", "", 'Kept,,"2\n3",note']
    table = "\r\n".join(rows).replace(",", delimiter).encode(encoding)
    assert updated(table, "New", "Kept") == 'keys,en,fr\nNew,New,\nKept,Kept!,\nKept,,"2\n3",note\nOld,Old,Âgé\n'


def test_export_gathers_the_texts_and_leaves_a_table_that_it_cannot_read(tmp_path):
    pack = Pack([pack_of("classic").puzzles[0].with_keys(words={"entering": "Hush"})], {"words": {"ending": "Home"}})
    (tmp_path / "game").mkdir()
    (tmp_path / "game" / "own.gd").write_text('tr("It\\\'s mine")\nconst KEYS := {"fly": "Fly"}  # tr\n')
    run(pack, tmp_path, game=True, engine="godot")
    keys = {line.partition(",")[0] for line in (tmp_path / TABLE).read_text("utf-8").splitlines()}
    assert keys >= {"Classic", "Hush", "Home", "It's mine", "Fly"}
    assert "fly" not in keys
    for damaged in (
        "keys,fr\nHush,Ça".encode("cp1252"),
        b"fr,keys\nChut,Hush\n",
        b'keys,fr\nHush,"Chut\nHome,Maison\n',
    ):
        (tmp_path / TABLE).write_bytes(damaged)
        assert any("stays as it is, without" in name for name in run(pack, tmp_path, game=True, engine="godot"))
        assert (tmp_path / TABLE).read_bytes() == damaged
