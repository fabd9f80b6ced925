"""The graphs that plans give, played by a search that knows nothing of how they were drawn."""

import random

import pytest

from puzzle_rooms.solver_core.levels.plans.branching import Branching, branching
from puzzle_rooms.solver_core.levels.plans.graph import FINISH, START, Kind, room
from puzzle_rooms.solver_core.levels.plans.simple import chain, hub


def reached(graph, solved):
    """Gives the places that a player can get to. An open way can be walked in both directions."""
    found = {START}
    ways = [{way.start, way.end} for way in graph.ways if solved.issuperset(way.keys)]
    while fresh := set().union(*(ends for ends in ways if ends & found)) - found:
        found |= fresh
    return found


def rounds(graph, left_out=()):
    """Gives the rooms that are open at once, round by round, and all that is reached in the end."""
    solved = set()
    played = []
    while True:
        places = reached(graph, solved)
        fresh = {place.number for place in places if place.kind is Kind.ROOM} - solved - set(left_out)
        if not fresh:
            return played, places
        played.append(fresh)
        solved |= fresh


def drawn(seed):
    dice = random.Random(seed)
    count = dice.choice([1, 2, 3, 4, 5, 6, 7, 8, 9, 11, 16, 25])
    return count, Branching(seed, dice.randint(1, 5), dice.choice([0, 1, 20, 50]), dice.randint(1, 5))


def assert_sound(graph, count):
    _, places = rounds(graph)
    assert places == {place for way in graph.ways for place in (way.start, way.end)}
    assert {place.number for place in places if place.kind is Kind.ROOM} == set(range(count))
    assert FINISH in rounds(graph, graph.optional)[1]
    assert {number for number in range(count) if FINISH in rounds(graph, [number])[1]} == graph.optional


def test_a_chain_and_a_hub_need_every_room():
    assert rounds(chain(3))[0] == [{0}, {1}, {2}] and rounds(hub(3))[0] == [{0, 1, 2}]
    assert_sound(chain(3), 3)
    assert_sound(hub(3), 3)


def test_a_branching_level_needs_its_required_rooms_and_no_others():
    for seed in range(120):
        count, settings = drawn(seed)
        graph = branching(range(count), settings)
        assert_sound(graph, count)
        assert max(way.storey for way in graph.ways) < settings.storeys
        assert bool(graph.optional) <= bool(settings.optional)
        ends = [way for way in graph.ways if not graph.out_of(way.end) and way.end != FINISH]
        assert all(way.end.kind is (Kind.TREASURY if way.keys[0] in graph.optional else Kind.NICHE) for way in ends)


@pytest.mark.parametrize("count", [8, 9, 13, 200])
def test_from_eight_rooms_on_there_is_a_choice_an_optional_room_a_short_cut_and_a_room_upstairs(count):
    for layout in range(1600 // count):
        graph = branching(range(count), Branching(layout))
        assert graph.optional
        assert count > 13 or max(map(len, rounds(graph)[0])) >= 2
        assert any(graph.follow(way)[1] == way.start for way in graph.ways if way.start.kind is Kind.HALL)
        assert {way.storey for way in graph.ways if way.end.kind is Kind.ROOM} == {0, 1}


def test_another_layout_is_another_level_and_the_same_one_is_the_same():
    levels = [tuple(branching(range(20), Branching(layout)).ways) for layout in (*range(10), 0)]
    assert len(set(levels)) == 10


def test_the_lessons_of_a_run_are_met_in_order():
    for seed in range(60):
        count, settings = drawn(seed)
        runs = random.Random(seed).choices("abcde", k=count)
        graph = branching(runs, settings)
        assert_sound(graph, count)
        for number, run in enumerate(runs):
            later = {room(other) for other in range(number + 1, count) if runs[other] == run}
            assert later.isdisjoint(rounds(graph, [number])[1])
