"""Exact sets of states, as sorted arrays of keys.

A key is a column of one or more 64-bit words. Sets are sorted on the first word, whose lowest bit is kept clear.
"""

from collections.abc import Callable, Sequence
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
SORT_WORDS = 2**18  # sorted at once: this fits the cache, and takes only milliseconds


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


def thinned(keys: Keys, known: Sequence[Keys]) -> Keys:
    """Drops most of the repeats and of the `known` keys, for a fraction of what sorting them out costs.

    Each bucket of a hash table keeps one of its keys, and the copies of that one go.
    """
    count = keys.shape[1]
    keys = np.concatenate([keys, *known], axis=1)
    bits = keys.shape[1].bit_length() + 1
    indices = np.arange(keys.shape[1])
    buckets = ((keys[0] * MIXER).view(np.uint64) >> np.uint64(64 - bits)).view(np.int64)
    table = np.empty(1 << bits, np.int64)
    table[buckets] = indices
    keepers = gather(table, buckets[:count])
    needed = keepers == indices[:count]
    for word in keys:
        needed |= gather(word, keepers) != word[:count]
    return gather(keys, needed.nonzero()[0])


def gather(table: NDArray[Item], indices: Ints) -> NDArray[Item]:
    """Takes items along the last axis, by indices that are known to be in range: checking doubles the time."""
    return table.take(indices, axis=-1, mode="clip")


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
