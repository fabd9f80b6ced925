"""Finds repeats among keys exactly, and keeps sets of states as sorted arrays of keys.

A key is a column of one or more 64-bit words. Sets are sorted on the first word, whose lowest bit is kept clear.
"""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Literal, TypeVar

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]
Keys = Ints  # [word, state]
Item = TypeVar("Item", bound=np.generic)
SortKind = Literal["quicksort", "stable"]

HASH_MASK = 2**40 - 2
MIXER = np.int64(0x2545F4914F6CDD1D)
LEAST_TABLE_BITS = 19  # so that a few hundred keys seldom share a bucket
SORT_WORDS = 2**18  # sorted at once: this fits the cache, and takes only milliseconds

# Once glibc has freed a block this large it keeps smaller ones for reuse, and stops faulting in every temporary array.
np.empty(2**24, np.uint8)


def hashed(words: Ints) -> Ints:
    """Returns a well-mixed hash of each word."""
    mixed = words * MIXER
    hashes: Ints = (mixed ^ mixed >> 32) * MIXER
    return hashes


def scrambled(keys: Keys) -> Keys:
    """Folds the other words into the low bits of the first, so that it seldom ties. Done twice, it is undone."""
    if len(keys) == 1:
        return keys
    mixed = keys[1] * MIXER
    for word in keys[2:]:
        mixed = (mixed ^ mixed >> 32 ^ word) * MIXER
    folded = keys.copy()
    folded[0] ^= (mixed ^ mixed >> 32) * MIXER >> 23 & HASH_MASK
    return folded


def not_among(keys: Keys, known: Sequence[Keys]) -> tuple[Ints, Ints]:
    """Returns the indices of the keys that are not `known`, and for each that of the copy which stands for it."""
    count = keys.shape[1]
    copies = _chosen_copies(np.concatenate([keys, *known], axis=1))
    is_known = np.zeros(len(copies), np.bool_)
    is_known[copies[count:]] = True
    unknown = np.logical_not(gather(is_known, copies[:count])).nonzero()[0]
    return unknown, gather(copies, unknown)


def _chosen_copies(keys: Keys) -> Ints:
    """Returns, for each key, the index of one that equals it. Equal keys get the same index.

    Each bucket of a hash table keeps one of its keys, which settles the copies of that one. The few keys that are left
    go through the table again, with another hash.
    """
    copies, lost = _bucket_keepers(keys, 1)
    turn = 1
    while lost.size:
        turn += 1
        keepers, still_lost = _bucket_keepers(gather(keys, lost), turn)
        copies[lost] = gather(lost, keepers)
        lost = gather(lost, still_lost)
    return copies


def _bucket_keepers(keys: Keys, turn: int) -> tuple[Ints, Ints]:
    """Returns the index that each key's bucket keeps, and the indices of the keys that differ from the one kept."""
    lead = keys[0]
    bits = max(LEAST_TABLE_BITS, len(lead).bit_length() + 1)
    mixer, shift = _hash_factors(turn, bits)
    hashes = lead.view(np.uint64) * mixer
    hashes >>= shift
    buckets = hashes.view(np.int64)
    table = np.empty(1 << bits, np.uint16 if len(lead) <= 2**16 else np.uint32)  # so that it stays in the cache
    table[buckets] = np.arange(len(lead), dtype=table.dtype)
    keepers = gather(table, buckets).astype(np.int64)
    differs = gather(keys, keepers) != keys
    return keepers, (differs[0] if len(keys) == 1 else differs.any(axis=0)).nonzero()[0]


@cache
def _hash_factors(turn: int, bits: int) -> tuple[NDArray[np.uint64], NDArray[np.uint64]]:
    """Returns the multiplier and the shift of a hash, as arrays, with which numpy works sooner than with numbers."""
    return np.array(pow(int(MIXER), turn, 2**64), np.uint64), np.array(64 - bits, np.uint64)


def unseen(keys: Keys, known: Sequence[Keys]) -> Keys:
    """Does what `distinct` does, and is quicker if most keys are repeats, because it drops those before it sorts."""
    unknown, copies = not_among(keys, known)
    return distinct([gather(keys, unknown.compress(unknown == copies))])


def gather(table: NDArray[Item], indices: Ints) -> NDArray[Item]:
    """Takes items along the last axis, by indices that are known to be in range: checking doubles the time."""
    return table.take(indices, -1, None, "clip")


def distinct(parts: Sequence[Keys], known: Sequence[Keys] = (), kind: SortKind = "quicksort") -> Keys:
    """Returns the set of the keys in `parts` that are not `known`. A stable sort is quicker if the parts are sets."""
    keys = np.concatenate([*known, *parts], axis=1)
    lead = keys[0]
    new = lead[sum([part.shape[1] for part in known]) :]
    new |= 1  # so a known key sorts just before its new copies
    if len(keys) == 1:
        new.sort(kind=kind)
        if known:
            lead.sort(kind="stable")  # which only merges the sorted runs
        first = lead[1:] ^ lead[:-1] > 1
    else:
        keys = gather(keys, lead.argsort(kind=kind))
        first, differs = _changes(keys)
        if (differs > first).any():  # two states share a first word
            keys = keys.take(np.lexsort((keys[0] & 1, *keys[1:], keys[0] >> 1)), axis=1)
            first = np.logical_or(*_changes(keys))
    keep = (keys[0] & 1).astype(np.bool_)
    keep[1:] &= first
    fresh = gather(keys, keep.nonzero()[0])
    fresh[0] -= 1
    return fresh


def _changes(keys: Keys) -> tuple[Flags, Flags]:
    """Tells where neighbouring keys differ in the first word, and where in any other."""
    return keys[0, 1:] ^ keys[0, :-1] > 1, (keys[1:, 1:] != keys[1:, :-1]).any(axis=0)


def merged(sets: Sequence[Keys], known: Sequence[Keys], pulse: Callable[[], None]) -> Keys:
    """Does what `distinct` does for sets of any size: a range of keys at a time, with a pulse for each."""
    every = [*known, *sets]
    ranges = sum(keys.size for keys in every) // SORT_WORDS
    if not ranges:
        return distinct(sets, known, "stable")
    sample = np.sort(np.concatenate([keys[0, ::256] for keys in every]))
    splits = sample[:: max(1, len(sample) // (ranges + 1))][1:]
    cuts = [[0, *keys[0].searchsorted(splits).tolist(), keys.shape[1]] for keys in every]
    # One block, filled and then shrunk in place: joining pieces would hold a huge set twice.
    words = len(sets[0])
    room = sum(keys.shape[1] for keys in sets)
    size = 0
    block = np.empty(words * room, np.int64)
    for at in range(len(splits) + 1):
        parts = [keys[:, cut[at] : cut[at + 1]] for keys, cut in zip(every, cuts)]
        fresh = distinct(parts[len(known) :], parts[: len(known)], "stable")
        block.reshape(words, room)[:, size : size + fresh.shape[1]] = fresh
        size += fresh.shape[1]
        pulse()
    for word in range(1, words):
        block[word * size : (word + 1) * size] = block[word * room : word * room + size]
        pulse()
    block.resize(words * size, refcheck=False)
    return block.reshape(words, size)


def alongside(members: Keys, others: Keys) -> Keys:
    """Returns the keys of a set that lie in the range of some `others`, but no more than twice as many."""
    low, high = members[0].searchsorted((others[0, 0], others[0, -1])).tolist()
    return members[:, low : min(high, low + 2 * others.shape[1])]


def find(members: Keys, keys: Keys) -> tuple[Ints, Ints]:
    """Returns which of `keys` are in a set that is not empty, and where they are in it."""
    places = members[0].searchsorted(keys[0])
    found = (members[0].take(places, mode="clip") == keys[0]).nonzero()[0]
    places = places.take(found)
    while len(keys) > 1:
        wrong = (members[1:, places] != keys[1:, found]).any(axis=0)
        if not wrong.any():
            break
        places = places + wrong  # another state with this first word; ours may be the next
        tied = (places < members.shape[1]) & (members[0].take(places, mode="clip") == keys[0, found])
        found = found[tied]
        places = places[tied]
    return found, places
