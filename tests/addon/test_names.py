from puzzle_rooms.addon.export.names import file_stems


def test_ids_become_safe_and_distinct_file_names():
    stems = file_stems(["../up", "a:b", "A_B", "con", "...", "Tür", "x" * 300])
    assert stems == {
        "../up": "_up",
        "a:b": "a_b_2",
        "A_B": "A_B",
        "con": "_con",
        "...": "_",
        "Tür": "Tür",
        "x" * 300: "x" * 120,
    }
