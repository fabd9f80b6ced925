"""The proof of a level, on plain arrays. Each yard is turned, so that nothing lines up with the grid."""

import numpy as np
import pytest
from blockouts import TALL, Blockout

from puzzle_rooms.solver_core.levels.proof.prove import prove
from puzzle_rooms.solver_core.levels.proof.result import FaultKind
from puzzle_rooms.solver_core.levels.world import Solid, box_corners


def proven(yard, turn=17, **player):
    proof = prove(yard.world(turn, **player))
    assert [fault.message for fault in proof.faults] == []
    return proof


def faults(yard, kind, words="", turn=17, **player):
    found = prove(yard.world(turn, **player)).faults
    assert any(fault.kind is kind and words in fault.message for fault in found), [each.message for each in found]
    return [fault for fault in found if fault.kind is kind]


def low_wall(height):
    yard = Blockout(east=False)
    yard.box("East", (0.8, 5), (0, 0.3), (0, height))
    return yard


def gap(width):
    yard = Blockout(east=False)
    yard.box("East", (0.8, 3), (0, 0.3), TALL)
    yard.box("East", (3 + width, 5), (0, 0.3), TALL)
    return yard


def gallery(height):
    yard = Blockout()
    yard.box("Gallery", (-5, 5), (5.5, 8), (0, height))
    yard.finish = (0, 7, height)
    return yard


def pit(depth):
    yard = Blockout(floor=False)
    yard.box("Ground", (-5, 2), (-8, 8), (-3, 0))
    yard.box("Ground", (2, 5), (-4, 8), (-3, 0))
    yard.box("Pit", (2, 5), (-8, -4), (-4, -depth))
    return yard


def trench(width):
    yard = Blockout(floor=False, door=False)
    yard.box("Near", (-5, 5), (-8, 1), (-3, 0))
    yard.box("Bed", (-5, 5), (0, 8), (-3, -1.6))
    yard.box("Far", (-5, 5), (1 + width, 8), (-3, 0))
    yard.mesh("Ramp", [[(0.8, 1, 0), (0.8, 2, 0), (-3, 2, -1.6)], [(0.8, 1, 0), (-3, 2, -1.6), (-3, 1, -1.6)]])
    yard.box("Ledge", (0.8, 5), (1, 2), (-3, 0))
    yard.gate(yard.box("Bridge", (3, 5), (2, 1 + width), (4.8, 5)), [yard.puzzle("winch", -3, -2)], (0, 0, -5))
    return yard


def two_puzzles(needed):
    yard = Blockout(door=False)
    puzzles = [yard.puzzle("west", -3, -2), yard.puzzle("east", 3, -2)]
    yard.gate(yard.box("Slab", (-0.8, 0.8), (0.1, 0.2), (0, 2.4)), puzzles, needed=needed)
    return yard


@pytest.mark.parametrize("turn", [0, 17, 45])
def test_a_plain_yard_has_a_route_that_solves_its_puzzle_before_the_door(turn):
    yard = Blockout()
    world = yard.world(turn)
    route = proven(yard, turn).route
    assert [step.solves for step in route if step.solves is not None] == [0]
    assert np.allclose(route[0].point, world.spawn, atol=0.15) and np.allclose(route[-1].point, world.finish, atol=0.15)
    assert len(route) < 12


@pytest.mark.parametrize("rise, tread", [(0.17, 0.3), (0.3, 0.4), (0.2, 0.22)])
def test_stairs_lead_up(rise, tread):
    yard = gallery(6 * rise)
    yard.stairs((2, 3.5), 5.5 - 6 * tread, 6, rise, tread)
    assert max(step.point[2] for step in proven(yard).route) == pytest.approx(6 * rise, abs=0.02)


def test_a_step_is_as_high_as_the_player_says():
    proven(gallery(0.3))
    faults(gallery(0.33), FaultKind.NO_WAY, "rises by 0.33 m")
    proven(gallery(0.45), step=0.45)


def test_a_slope_is_as_steep_as_the_player_says():
    for run, slope, is_walked in ((2, 45, True), (1.8, 45, False), (1.8, 50, True)):
        yard = gallery(2)
        yard.ramp((2, 4), 5.5 - run, 5.5, (0, 2))
        assert prove(yard.world(17, slope=slope)).is_proven == is_walked


def test_a_route_may_drop_and_has_points_down_the_fall():
    yard = Blockout()
    yard.box("Balcony", (-5, 5), (-8, -6), (2.3, 2.5))
    yard.spawn = (0, -7, 2.5)
    assert any(0.3 < step.point[2] < 2.2 for step in proven(yard).route)


def test_a_drop_before_a_puzzle_is_solved_strands_the_player():
    yard = Blockout(door=False)
    yard.box("Balcony", (-5, 5), (-8, -5), (0, 2.5))
    yard.box("Screen", (-5, 0), (-5.2, -5), (2.5, 6))
    yard.gate(yard.box("Door", (-0.8, 0.8), (0.1, 0.2), (0, 2.4)), [yard.puzzle("lock", -4.5, -7, 2.5)])
    yard.spawn = (0, -7, 2.5)
    faults(yard, FaultKind.TRAP, "too early")


@pytest.mark.parametrize("depth", [0.33, 0.6, 2])
def test_a_pit_strands_a_walking_player(depth):
    faults(pit(depth), FaultKind.TRAP, "Pit")


def test_a_pit_with_a_way_out_strands_nobody():
    proven(pit(0.25))
    yard = pit(1)
    yard.stairs((2, 3.5), -5.5, 5, 0.2, z=-1)
    proven(yard)


@pytest.mark.parametrize("depth", [0.35, 3])
def test_a_shaft_that_a_player_barely_fits_is_a_trap(depth):
    yard = Blockout(floor=False)
    for xs, ys in (((-5, 2), (-8, 8)), ((2.7, 5), (-8, 8)), ((2, 2.7), (-8, -5)), ((2, 2.7), (-4.3, 8))):
        yard.box("Ground", xs, ys, (-3, 0))
    yard.box("Shaft", (2, 2.7), (-5, -4.3), (-4, -depth))
    faults(yard, FaultKind.TRAP)


def test_a_missing_floor_is_a_fall_and_a_crack_is_not():
    for width, is_proven in ((0.05, True), (1, False)):
        yard = Blockout(floor=False)
        yard.box("Ground", (-5, 3), (-8, 8), (-0.3, 0))
        yard.box("Ground", (3 + width, 5), (-8, 8), (-0.3, 0))
        assert [fault.kind for fault in prove(yard.world(17)).faults][:1] == ([] if is_proven else [FaultKind.FALL])


def test_a_wall_must_be_higher_than_a_jump():
    [fault] = faults(low_wall(0.8), FaultKind.SHORT_CUT, "from Ground to East")
    assert fault.is_certain and any(step.jumps for step in fault.way)
    faults(low_wall(0.9), FaultKind.SHORT_CUT)
    proven(low_wall(1.05))
    faults(low_wall(1.3), FaultKind.SHORT_CUT, jump=1.4)
    proven(low_wall(0.5), jump=0)


def test_crates_are_a_way_over_a_wall():
    yard = low_wall(2.1)
    yard.box("Low", (3, 4), (-4.5, -3.5), (0, 0.7))
    proven(yard)
    yard.box("High", (3, 4), (-2, -1), (0, 1.4))
    faults(yard, FaultKind.SHORT_CUT, "from Low to High")


def test_a_wall_of_no_thickness_can_be_stood_on():
    yard = low_wall(1.6)
    yard.mesh("Sheet", [[(2, -1, 0), (4, -1, 0), (4, -1, 0.8)], [(2, -1, 0), (4, -1, 0.8), (2, -1, 0.8)]])
    faults(yard, FaultKind.SHORT_CUT)


def test_the_seams_and_trim_of_a_wall_are_no_ladder():
    yard = Blockout(east=False)
    for row in range(4):
        yard.box("Block", (0.8, 5), (0, 0.3), (0.7 * row, 0.7 * row + 0.7))
        yard.box("Trim", (0.8, 5), (-0.03, 0), (0.7 * row + 0.6, 0.7 * row + 0.7))
    proven(yard)


def test_a_cliff_is_not_climbed():
    yard = low_wall(2.5)
    yard.ramp((2, 5), -1.4, 0, (0, 2.5))
    proven(yard)


def test_a_window_is_a_way_if_a_player_fits_through():
    for height, is_proven in ((1.3, True), (1.9, False)):
        yard = low_wall(0.8)
        yard.box("Over", (0.8, 5), (0, 0.3), (0.8 + height, TALL[1]))
        assert prove(yard.world(17)).is_proven == is_proven


@pytest.mark.parametrize("width, is_proven", [(0.2, True), (0.55, True), (0.67, False), (0.75, False)])
def test_a_gap_is_a_way_if_a_player_fits_through(width, is_proven):
    assert prove(gap(width).world(17)).is_proven == is_proven


def test_a_door_of_ninety_centimetres_is_wide_enough():
    yard = Blockout()
    yard.box("Wall", (-5, 2), (3, 3.3), TALL)
    yard.box("Wall", (2.9, 5), (3, 3.3), TALL)
    proven(yard)
    faults(yard, FaultKind.NO_WAY, width=1)


def test_a_bridge_is_needed_only_over_a_trench_too_wide_to_leap():
    proven(trench(5.2))
    faults(trench(3), FaultKind.SHORT_CUT, "to Far")


def test_one_who_only_walks_does_not_board_a_drawbridge_as_it_falls():
    yard = Blockout(floor=False, door=False)
    yard.box("Near", (-5, 5), (-8, 0.3), (-1, 0))
    yard.box("Far", (-5, 5), (3.3, 8), (-1, 0))
    for xs in ((-5, -0.8), (0.8, 5)):
        yard.box("Fence", xs, (3.3, 3.5), TALL)
    yard.box("Fence", (0.8, 1), (0.3, 3.3), TALL)
    yard.box("Fence", (-1, -0.8), (0.3, 3.3), TALL)
    bridge = yard.box("Bridge", (-0.8, 0.8), (0.3, 0.5), (0, 3))
    yard.gate(bridge, [yard.puzzle("winch", -3, -2)], (0, 0, 4))
    motions = yard.solids[bridge].motions
    for motion, angle in zip(motions, np.linspace(0, np.pi / 2, len(motions))):
        motion[1:3, 1:3] = (np.cos(angle), np.sin(angle)), (-np.sin(angle), np.cos(angle))
        motion[1:3, 3] = (0.3, 0) - motion[1:3, 1:3] @ (0.3, 0)
    proven(yard)


def test_what_blocks_the_way_is_named():
    yard = Blockout()
    yard.box("Wardrobe", (-5, 5), (3, 4), (0, 2.2))
    [fault] = faults(yard, FaultKind.NO_WAY, "Wardrobe blocks the way to Finish")
    assert yard.solids[fault.solids[0]].name == "Wardrobe"


def test_every_lever_must_be_in_sight():
    yard = Blockout(door=False)
    lock = yard.puzzle("lock", -3, -2, others=[(3, 2, 0), (3, -3, -2.5)])
    yard.gate(yard.box("Door", (-0.8, 0.8), (0.1, 0.2), (0, 2.4)), [lock])
    assert len(faults(yard, FaultKind.HIDDEN, "Ground hides Lever_3 of lock")) == 2


def test_a_key_behind_its_own_lock_is_named():
    yard = Blockout(door=False)
    yard.gate(yard.box("Door", (-0.8, 0.8), (0.1, 0.2), (0, 2.4)), [yard.puzzle("lock", -3, 4)])
    faults(yard, FaultKind.NO_WAY, "lock is a key behind its own lock")


def test_a_gate_needs_all_required_puzzles():
    assert proven(two_puzzles(2)).after == [[], []]
    faults(two_puzzles(1), FaultKind.SHORT_CUT, "without solving west and east")


def test_an_optional_puzzle_may_be_skipped_and_is_on_the_route():
    yard = Blockout()
    yard.puzzle("extra", 3, 3, optional=True)
    yard.puzzles.reverse()
    yard.gates[0] = yard.gates[0]._replace(puzzles=(1,))
    yard.solids = [each._replace(control=(1 - each.control[0], 0)) if each.control else each for each in yard.solids]
    proof = proven(yard)
    assert proof.order == [1, 0] and proof.after == [[1], []]


def closet(window):
    """The key to the last door is in a closet that the first puzzle opens."""
    yard = Blockout(door=False)
    yard.box("Closet", (2, 5), (-5.2, -5), TALL)
    yard.box("Closet", (1.8, 2), (-8, -6.6), TALL)
    yard.box("Closet", (1.8, 2), (-6.6, -5), (2.4, TALL[1]))
    first = yard.puzzle("first", -3, -2)
    yard.gate(yard.box("Hatch", (1.8, 2), (-6.6, -5.2), (0, 1.3 if window else 2.4)), [first], (0, 0, -2.6))
    yard.gate(yard.box("Door", (-0.8, 0.8), (0.1, 0.2), (0, 2.4)), [yard.puzzle("key", 4, -6)])
    return yard


def test_a_puzzle_that_is_seen_through_a_window_is_solved_from_there():
    assert proven(closet(window=False)).after == [[], [0]]
    faults(closet(window=True), FaultKind.SHORT_CUT, "without solving first")


def test_finish_is_not_touched_through_a_door():
    yard = Blockout()
    yard.finish = (0, 0.6, 0)
    proven(yard)


def test_a_gate_that_shuts_off_a_way_can_strand_a_player():
    yard = Blockout()
    yard.gate(yard.box("Portcullis", (-5, 5), (3, 3.2), (3, 6)), [yard.puzzle("bell", 3, 6, optional=True)], (0, 0, -3))
    faults(yard, FaultKind.TRAP, "Portcullis shuts off a way")


def test_a_gate_can_shut_a_player_into_a_niche_from_which_they_solve_its_puzzle():
    yard = Blockout()
    yard.box("Parapet", (1.3, 1.5), (-1.5, 0), (0, 1.2))
    yard.box("Side", (2.8, 3), (-1.5, 0), (0, 1.2))
    yard.gate(yard.box("Bars", (1.5, 2.8), (-1.5, -1.3), (2.5, 5)), [0], (0, 0, -2.5))
    faults(yard, FaultKind.TRAP, "Bars shuts off a way")


def test_a_player_may_run_under_a_gate_that_shuts_a_closet():
    yard = Blockout()
    yard.box("Closet", (2, 5), (-5.2, -5), TALL)
    yard.box("Closet", (1.8, 2), (-8, -6.6), TALL)
    shutter = yard.box("Shutter", (1.8, 2), (-6.6, -5.2), (2.5, 5))
    yard.gate(shutter, [yard.puzzle("bell", 4.5, -2, optional=True)], (0, 0, -2.5))
    faults(yard, FaultKind.TRAP, "Shutter shuts off a way")


def test_a_gate_that_rises_carries_a_player_over_the_wall():
    yard = low_wall(3)
    yard.gate(yard.box("Lift", (3, 5), (-2, 0), (-3, 0.05)), [yard.puzzle("crank", 2, -3, optional=True)], (0, 0, 2.8))
    faults(yard, FaultKind.SHORT_CUT, "without solving lock")


def test_a_piece_may_be_there_to_climb_and_may_be_in_the_way():
    yard = low_wall(1.5)
    yard.solids.append(Solid("Pieces", boxes=box_corners((2, -3, 0), (4, -1, 0.8))[None], is_loose=True))
    faults(yard, FaultKind.SHORT_CUT, "Pieces")
    yard = Blockout()
    yard.solids.append(Solid("Pieces", boxes=box_corners((-5, 2, 0), (5, 4, 0.2))[None], is_loose=True))
    faults(yard, FaultKind.NO_WAY)


def test_spawn_must_be_on_free_floor():
    yard = Blockout()
    yard.box("Pillar", (-0.2, 0.2), (-6.7, -6.3), (0, 3))
    faults(yard, FaultKind.NO_WAY, "Pillar")


@pytest.mark.parametrize("marker", ["spawn", "finish"])
def test_a_marker_in_the_air_is_told_its_height(marker):
    yard = Blockout()
    setattr(yard, marker, (*getattr(yard, marker)[:2], 1.5))
    faults(yard, FaultKind.NO_WAY, f"{marker.title()} is 1.5 m above Ground")


def test_a_vast_ground_counts_only_where_a_player_gets():
    yard = Blockout(floor=False)
    yard.box("Ground", (-3000, 3000), (-3000, 3000), (-0.3, 0))
    proven(yard)


def test_a_level_past_a_limit_is_undecided():
    yard = Blockout()
    yard.puzzle("far", 9000, 0, optional=True)
    faults(yard, FaultKind.UNDECIDED, "over 8 km long", turn=0)
