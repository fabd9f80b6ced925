"""A position: the pieces that have left."""

from collections.abc import Iterable, Iterator, Set

Removed = Set[int]


def members(bits: int) -> Iterator[int]:
    """Yields the numbers of the bits that are set, the lowest first."""
    while bits:
        lowest = bits & -bits
        yield lowest.bit_length() - 1
        bits ^= lowest


class PieceSet(Set[int]):
    """A set with one bit for each piece. A game keeps every position for undo, and frozensets would take gigabytes."""

    __slots__ = ("bits",)

    def __init__(self, pieces: Iterable[int] = ()) -> None:
        self.bits: int = pieces.bits if isinstance(pieces, PieceSet) else sum(1 << piece for piece in set(pieces))

    def with_piece(self, piece: int) -> "PieceSet":
        larger = PieceSet(self)
        larger.bits |= 1 << piece
        return larger

    @classmethod
    def _from_iterable(cls, pieces: Iterable[int]) -> frozenset[int]:  # type: ignore[override]
        """Builds the result of an operator of `Set`, which may hold the negative number of an obstacle."""
        return frozenset(pieces)

    def __contains__(self, piece: object) -> bool:
        return isinstance(piece, int) and piece >= 0 and bool(self.bits >> piece & 1)

    def __iter__(self) -> Iterator[int]:
        return members(self.bits)

    def __len__(self) -> int:
        return self.bits.bit_count()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, PieceSet) and self.bits == other.bits

    def __hash__(self) -> int:
        return hash(self.bits)

    def __repr__(self) -> str:
        return f"PieceSet({list(self)})"
