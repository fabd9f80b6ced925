"""The plans that leave nothing to chance."""

from .graph import FINISH, START, Kind, LevelGraph, Place, room


def chain(count: int) -> LevelGraph:
    """Returns the graph of rooms that are solved one after the other."""
    graph = LevelGraph()
    here = START
    for number in range(count):
        here = graph.join(here, room(number))
    graph.join(here, FINISH)
    return graph


def hub(count: int) -> LevelGraph:
    """Returns the graph of rooms around one hall, whose gate needs them all."""
    graph = LevelGraph()
    hall = graph.join(START, Place(Kind.HALL))
    for number in range(count):
        graph.join(graph.join(hall, room(number)), Place(Kind.NICHE, number))
    graph.join(hall, FINISH, keys=range(count))
    return graph
