"""What a gameplay object stands for. The values are stored in `puzzle_role`, and reach the engine."""

from enum import StrEnum


class Role(StrEnum):
    """The kinds of gameplay object, across all modes."""

    SWITCH = "switch"
    STATE = "state"
    CELL = "cell"
    PIECE = "piece"
    OBSTACLE = "obstacle"
    CHECKPOINT = "checkpoint"
    EXIT = "exit"
    TARGET = "target"
    DOOR = "door"


PLAYABLE = (Role.SWITCH, Role.CELL, Role.PIECE)  # what a player uses to make a move
PartRef = tuple[Role, int]  # a `puzzle_role` and a `puzzle_index`
