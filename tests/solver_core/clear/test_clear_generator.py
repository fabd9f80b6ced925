import pytest

import puzzle_rooms


def generate(seed="clear", **settings):
    return puzzle_rooms.generate("clear", seed=seed, **settings)


@pytest.mark.parametrize(
    "settings",
    [
        dict(width=40, height=40, fill=0.9, snake_ratio=1, chain_target=20),
        dict(width=20, height=3, fill=0.2, obstacles=9),
        dict(width=7, height=3, fill=1, obstacles=12),
        dict(width=6, height=6, depth=6, fill=1, obstacles=20, snake_ratio=0.5, snake_max_length=5),
        dict(width=5, height=5, depth=5, fill=1, max_length=1, chain_target=3),
        dict(width=14, height=14, fill=1, unique=True),
        dict(width=9, height=9, depth=9, fill=1, unique=True),
        dict(width=16, height=16, fill=0.9, snake_ratio=0.5, obstacles=8, unique=True),
        dict(width=40, height=40, shape="heart", fill=1, snake_ratio=1, chain_target=20),
        dict(width=40, height=40, shape="ring", fill=1, chain_target=150),
        dict(width=9, height=9, depth=9, shape="star", fill=1, obstacles=5, chain_target=7),
        dict(shape="####...##/####...##/##.......", fill=0.7, obstacles=2),
    ],
    ids=str,
)
def test_every_setting_holds(settings):
    puzzle = generate(**settings)
    board = puzzle.board
    depth = puzzle.verdict.facts["chain_depth"]
    assert not puzzle.misses
    assert puzzle.mode.rules.read_board(puzzle.entry["board"]) == board
    assert board.filled_cells / board.free_cells == pytest.approx(settings["fill"], abs=0.05 * (settings["fill"] < 1))
    assert sum(board.lengths(snakes=True)) >= 0.8 * settings.get("snake_ratio", 0) * board.filled_cells
    assert max(board.lengths(snakes=True), default=0) <= settings.get("snake_max_length", 99)
    assert board.grid == puzzle.reroll_settings().grid and bool(board.shape) == ("shape" in settings)
    assert len(board.obstacles) == settings.get("obstacles", 0)
    assert depth == (len(board.pieces) if "unique" in settings else settings.get("chain_target", depth))


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        (dict(width=3, height=4, chain_min=20), "at most 12 pieces"),
        (dict(width=3, height=3, fill=0.5), "no share of 9 free cells"),
        (dict(fill=1, chain_target=1), "2 or more"),
        (dict(fill=1, unique=True, chain_max=5), "22 or more"),
        (dict(snake_ratio=1, snake_max_length=1), "two cells"),
        (dict(width=4, height=4, stars=4), "at most 16 pieces"),
        (dict(width=20, height=20, fill=1, stars=2), "at least 134 pieces"),
        (dict(stars=5), "earns 4 of 5 stars"),
    ],
)
def test_the_impossible_is_explained(settings, words):
    puzzle = generate(**settings)
    assert words in puzzle.misses[0] and puzzle.verdict.solvable


def test_a_chain_with_no_way_to_start_still_ends():
    for seed in "abc":
        assert generate(seed, width=7, height=3, fill=1, obstacles=17, snake_ratio=1, unique=True).verdict.solvable


@pytest.mark.parametrize(("side", "stars"), [(8, 1), (8, 2), (8, 3), (8, 4), (12, 5), (40, 1), (40, 3)])
def test_stars_are_reached_in_a_few_attempts(side, stars):
    puzzle = generate(width=side, height=side, stars=stars)
    assert puzzle.verdict.stars == stars and puzzle.report["attempts"] < 10


@pytest.mark.parametrize(("stars", "preset"), list(enumerate(["first", "easy", "medium", "hard", "expert"], 1)))
def test_each_preset_earns_its_stars_on_different_boards(stars, preset):
    puzzles = puzzle_rooms.generate_batch("clear", 16 if stars < 3 else 3, seed="presets", preset=preset)
    assert {(puzzle.verdict.stars, *puzzle.misses) for puzzle in puzzles} == {(stars,)}


def test_pieces_keep_to_one_colour_and_an_edited_board_passes_its_colours_on():
    made = generate(width=12, height=12, fill=1, snake_ratio=0.5, colours="FF0000, #0000ff: ab")
    like = made.mode.rules.settings_like(made.board)
    assert made.entry["settings"]["colours"] == "#ff0000 #0000ff: ab"
    for board in made.board, generate("other", **like).board:
        sides = {(piece.colour, x < 6) for piece in board.pieces for x, _, _ in piece.cells}
        assert sides == {("#ff0000", True), ("#0000ff", False)}


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        (dict(colours="red: a"), "colours: a colour must look like"),
        (dict(colours="#ff0000: ab"), "only a to a"),
        (dict(colours="#ff0000: aa/a"), "differ in size"),
        (dict(shape="#" * 25 + "|" + "#" * 25), "width limit is 24"),
    ],
)
def test_a_bad_text_is_refused(settings, words):
    with pytest.raises(puzzle_rooms.PuzzleError, match=words):
        generate(**settings)


def test_few_pieces_are_free_at_once_and_all_directions_are_used():
    board = generate(width=20, height=20).board
    assert max(map(len, board.rounds)) < len(board.pieces) / 8
    assert len({piece.direction for piece in board.pieces}) == 4


@pytest.mark.parametrize("max_length", [1, 3])
def test_a_solid_board_has_few_parallel_neighbours(max_length):
    board = generate(width=40, height=40, fill=1, max_length=max_length).board
    piece_on = {cell[:2]: piece for piece in board.pieces for cell in piece.cells}
    pairs = {(piece, piece_on.get(at)) for (x, y), piece in piece_on.items() for at in ((x + 1, y), (x, y + 1))}
    parallel = [one.direction == other.direction for one, other in pairs if other not in (None, one)]
    assert sum(parallel) < 0.28 * len(parallel)


@pytest.mark.every_blender
def test_seeds_are_pinned():
    """If these change, raise the generator's version."""
    assert [generate(preset=name).fingerprint for name in ("medium", "snakes", "lattice")] == [
        "8b003acc783ff361",
        "656c8ba8ad6eb695",
        "12aa5e3543b332f7",
    ]
