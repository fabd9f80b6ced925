"""Colours for a model that has none. In coarse blocks of one colour a face is lost, so its form is painted on."""

import numpy as np

from .traced import SAMPLES, ColourSamples, Floats, Indices, Mask, local_means

HOLLOW = (0.45, 0.22, 0.1)
CLAY = (0.85, 0.52, 0.22)
RIDGE = (1.0, 0.74, 0.42)
INSET = (1.0, 1.0, 0.96)  # sRGB
REACH = SAMPLES + 1  # samples around a point that tell a hollow from a ridge
RIDGE_SHARE = 0.3
HOLLOW_SHARE = 0.55  # of those that are inside; it is a half on a plane
INSET_VOTES = 5  # of each point on a small part, which would else be outvoted in every cell
SMALL_PART = 0.03
FEATURES = 0.02  # of the visible surface


def clay_samples(inside: Mask, points: Floats, cells: Indices, parts: Indices) -> ColourSamples | None:
    """Paints points on a surface, or returns None for a model without features, such as a ball or a box.

    Hollows are dark and ridges light. A small part of its own, such as an eye, is white. The points are measured in
    cells, `inside` has `SAMPLES` to a cell, and `parts` numbers each point's part.
    """
    share = local_means(inside, REACH)
    around = share[tuple(np.clip((points * SAMPLES).astype(np.intp), 0, np.array(inside.shape) - 1).T)]
    tones = np.digitize(around, (RIDGE_SHARE, HOLLOW_SHARE))
    is_small = np.bincount(parts)[parts] < SMALL_PART * len(parts)
    if is_small.mean() < 0.25:  # else the model is a heap of parts
        tones[is_small] = 3
    colours: Floats = np.array([RIDGE, CLAY, HOLLOW, INSET], np.float32)[tones]
    votes = np.where(tones == 3, INSET_VOTES, 1)
    samples = ColourSamples(cells.repeat(votes, axis=0), colours.repeat(votes, axis=0))
    return samples if (tones >= 2).mean() > FEATURES else None


def connected_parts(triangles: Floats) -> Indices:
    """Numbers the triangles so that those joined by edges share a number. Their corners are measured in cells."""
    keys = np.rint(triangles * 4096).astype(np.int64) @ (1 << 40, 1 << 20, 1)
    corners = np.unique(keys.ravel(), return_inverse=True)[1].reshape(-1, 3)
    following = np.roll(corners, 1, axis=1)
    ends = np.minimum(corners, following).astype(np.int64) << 32 | np.maximum(corners, following)
    edges = np.unique(ends.ravel(), return_inverse=True)[1].reshape(-1, 3)
    labels = np.arange(edges.max() + 1)
    while ((own := labels[edges]) != own[:, :1]).any():
        np.minimum.at(labels, own.ravel(), own.min(axis=1).repeat(3))
        while ((roots := labels[labels]) != labels).any():
            labels = roots
    return np.asarray(own[:, 0])
