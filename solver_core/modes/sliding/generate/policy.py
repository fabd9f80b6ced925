"""The generator's tuning. A change to any value here changes boards, and so needs a higher `version`.

Work is counted in states searched, never in seconds, so that a seed gives the same board on every machine.
"""

from dataclasses import dataclass

from ..forms import BAR, POST, SQUARE, PieceForm


@dataclass(frozen=True)
class Variation:
    """How one mode draws its layouts and changes them during a climb."""

    spare_changes: tuple[int, ...]  # how a change may alter the number of empty cells
    removals: tuple[int, ...]  # how many pieces a change may take out
    snug_percent: int  # of pieces, which take the first place in which they fit
    round_size: int  # how many layouts are searched together
    patience: int  # rounds without a better puzzle, before a climb starts afresh
    most_spare: int = 64  # cells; a looser Gridlock tray has many more positions, and seldom a higher par
    wear: tuple[int, ...] = ()  # moves of par that the best parent, the second and so on lose in a round
    moves_per_million_states: int = 0  # of par that a parent loses for its size


@dataclass(frozen=True)
class GeneratorPolicy:
    """The budgets, odds and thresholds by which Gridlock and Klotski boards are made."""

    version: int = 3

    # What things cost, in work.
    attempt_work: int = 20_000
    layer_work: int = 200  # numpy's overhead for one layer of a search
    tray_work: int = 200  # drawing and tabulating a layout
    dull_work: int = 6_000  # finding out that a board is dull
    checkpoint_work: int = 1000  # trying checkpoints on one board
    endings_per_work: int = 16  # listing an ending is cheaper than searching a state
    small_cells: int = 20  # a state of a tray of up to this size costs one unit
    bits_per_work: int = 58  # and that of a larger one another unit for each so many bits that describe it

    # When less will do, and when to give up.
    usual_attempts: int = 400
    attempts_per_cell: int = 20  # a small tray soon runs out of layouts
    settle_work: int = 300_000  # after this, any par in the window will do, even below the usual ones
    journey_work: int = 200_000  # after each this much, a cell less of the hero's journey will do
    journey_layouts: int = 20  # but at least so many layouts' budgets pass first
    patience_with_dull_work: int = 1_200_000
    most_dull: int = 30  # after that much work, or this many dull boards, a dull one will do
    lucky_wins: int = 1  # a board is dull if the greedy player wins more games
    hopeless_work: int = 500_000  # is spent on a par above the highest that is known
    least_restarts: int = 2  # of the climb, without a higher par, before it may be given up
    far_off: int = 6  # no restart is awaited for a par that is this many times the highest found

    # The search of one round of layouts.
    findings: int = 4  # are kept from a round
    listable_cells: int = 49  # larger Gridlock trays have too many endings to list
    states_per_ending: int = 12  # of a layout's budget
    least_partial_endings: int = 1500
    listed_budget_factor: int = 4  # a layout whose endings are few enough may exceed its budget so many times
    least_listed_budget: int = 6000
    lookahead: int = 8  # layers; a Gridlock layout that spreads too fast for its budget is dropped early
    moves_per_cell: int = 5  # of par that a climb trades for a cell of the journey that it still lacks

    # The climb.
    parents: int = 3  # breed in a round
    kept_parents: int = 30  # where parents wear, to take their place
    largest_budget: int = 60_000  # of states, for one layout
    round_states: int = 360_000  # the budgets of a round's layouts together
    overrun_percent: int = 60  # of a round's layouts; if more overrun, the budget grows by half
    sure_every: int = 4  # one in so many fresh layouts is sure to be solvable
    tight_empty_cells: int = 3  # a small Klotski layout with more is loose

    # Layouts.
    fill_tries: int = 12
    obstacle_change_percent: int = 30
    large_bent_percent: int = 50  # of bent pieces, which may have four cells
    gridlock: Variation = Variation(
        (-2, -1, -1, 0, 0, 0, 1), (1, 1, 2, 2, 2), 50, 30, patience=40, most_spare=8, wear=(4, 2, 1)
    )
    large_gridlock: Variation = Variation(
        (-2, -1, -1, 0, 0, 1), (1, 2, 2, 2, 3, 3), 50, 30, patience=10, most_spare=7, moves_per_million_states=200
    )
    klotski: Variation = Variation((-1, 0, 0, 0, 0, 0, 0, 1), (0, 1, 1, 2, 2, 3), 80, 12, patience=10)

    # Checkpoints.
    checkpoint_trials: int = 96
    checkpoint_endings: int = 600  # the nearest ones are enough: par never needs to rise far

    # Gridlock.
    idle_car_percent: int = 70  # of the cars that are replaced on a large tray, which the solution does not move
    own_lane_percent: int = 85  # of the cars, which take a lane of their own if they can
    rare_gridlock_pars: range = range(32, 52)
    rare_gridlock_attempts: int = 6  # times the usual number
    card_cells: int = 36  # up to this size a tray is trimmed car by car, and one of two stars keeps its decoys
    small_trim_budget: int = 400_000  # states for one trial; a car whose removal opens up more stays
    large_trim_budget: int = 25_000
    most_trimmed_together: int = 4

    # Klotski.
    rare_klotski_par: int = 100  # on a small tray only the classic blocks reach it, among very many positions
    rare_klotski_attempts: int = 8  # times the usual number
    rare_klotski_budget: int = 120_000
    coarse_cells: int = 30  # from this size on, a tray is filled with large blocks
    longest_journey: int = 5
    style_work: int = 800_000  # after this, new climbs have no style
    style_round_size: int = 8  # the trays of one style are much alike
    coarse_style_patience: int = 3
    far_below: int = 3  # a climb in one style is given up so many times below its aim
    symmetric_percent: int = 35  # of the styles, where the settings allow symmetry
    own_start_budget_factor: int = 5  # a start that is kept is searched only forwards, so it may take more states
    most_own_start_budget: int = 10_000  # unless the usual budget is higher
    central_moves: int = 2  # of par that a symmetric start trades for a target in the middle
    unusual_spare_percent: int = 60  # the odds of one more empty cell: in a style with unusual blocks,
    short_spare_percent: int = 70  # in one for a low par,
    usual_spare_percent: int = 10  # and in any other
    unusual_blocks: tuple[tuple[PieceForm, ...], ...] = (
        *[()] * 3,
        *[(BAR,)] * 2,
        *[(POST,)] * 2,
        *[(SQUARE,)] * 2,
        (POST, POST),
        (BAR, POST),
        (PieceForm(1, 4),),
    )


POLICY = GeneratorPolicy()
