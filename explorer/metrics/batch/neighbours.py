"""The exact nearest neighbours, without a matrix of all pairs."""

from collections.abc import Iterator
from numbers import Integral
from typing import Any

import numpy as np

from explorer.metrics.arrays import Floats, Indices
from explorer.metrics.batch import pruning
from explorer.metrics.batch.dispatch import run_all
from explorer.metrics.batch.job import Block, Job, Named, Undefined, emd_scale
from explorer.metrics.batch.kernel import Kernel
from explorer.metrics.batch.rows import Rows
from explorer.metrics.limits import MAX_DENSE_ENTRIES
from explorer.metrics.pair import Masses
from explorer.metrics.progress import Progress

QUERIES_A_TASK = 8


def nearest(
    X: Masses,
    Y: Masses | None = None,
    distance: Named = "euclidean",
    *,
    k: int = 5,
    undefined: Undefined = "raise",
    progress: Progress | None = None,
    **parameters: Any,
) -> tuple[Indices, Floats]:
    """For each row of X, the indices of its k nearest rows of Y, and their distances.

    If Y is None they are the other rows of X. The nearest comes first, which for a similarity is
    the largest; ties go to the lower index, and NaN comes last. The rest is as in `pairwise`.

    >>> nearest([[4, 0, 0]], [[0, 0, 1], [0, 1, 0], [1, 1, 0]], "emd", k=2)
    (array([[2, 1]]), array([[0.5, 1. ]]))
    """
    job, x, y = Job.of(X, Y, distance, undefined, parameters)
    candidates = len(y) - (Y is None)
    if not (isinstance(k, Integral) and 1 <= k <= candidates):
        raise ValueError(
            f"k must be a whole number from 1 to the {candidates} candidates, not {k}."
        )
    scale = emd_scale(job.name, x, y, job.arguments)
    if scale and _bounds_help(job, x, y, k):
        firsts = range(0, len(x), QUERIES_A_TASK)
        search, count = pruning.Search(job, y, scale, len(x)), len(firsts)
        tasks = ((x[first : first + QUERIES_A_TASK], first, k) for first in firsts)
        parts = list(run_all(search.nearest, tasks, count, progress))
    else:
        parts = list(_scan(job, x, y, k, progress))
    indices, values = zip(*parts, strict=True)
    return np.concatenate(indices), np.concatenate(values)


def _bounds_help(job: Job, x: Rows, y: Rows, k: int) -> bool:
    """Whether each pair needs a solver, few are wanted, and all have a value."""
    small = x.bins == y.bins <= pruning.MAX_BINS and len(y) * y.bins <= MAX_DENSE_ENTRIES / 8
    totals = np.concatenate([x.totals(), y.totals()])
    plain = 0 < totals.min() <= totals.max() < np.inf and job.arguments["ground"].largest > 0
    return type(job.kernel) is Kernel and small and plain and 2 * k < len(y)


def _scan(
    job: Job, x: Rows, y: Rows, k: int, progress: Progress | None
) -> Iterator[tuple[Indices, Floats]]:
    x_blocks = job.blocks(x)
    y_blocks = x_blocks if y is x else job.blocks(y)
    count = len(x_blocks) * len(y_blocks)
    tasks = ((job, a, b, a is b, k) for a in x_blocks for b in y_blocks)
    results = run_all(_nearest_in_tile, tasks, count, progress)
    held = []
    for done, result in enumerate(results, 1):
        held.append(result)
        if (finished := done % len(y_blocks) == 0) or len(held) == 16:
            indices, values = zip(*held, strict=True)
            held = [_best(job, np.hstack(indices), np.hstack(values), k)]
        if finished:
            yield held.pop()


def _nearest_in_tile(job: Job, x: Block, y: Block, same: bool, k: int) -> tuple[Indices, Floats]:
    values = job.tile(x, y, "others" if same else "all")
    indices = np.broadcast_to(y.first + np.arange(len(y.rows)), values.shape)
    if same:
        others, shape = ~np.eye(len(values), dtype=bool), (len(values), len(values) - 1)
        indices, values = indices[others].reshape(shape), values[others].reshape(shape)
    return _best(job, indices, values, k)


def _best(job: Job, indices: Indices, values: Floats, k: int) -> tuple[Indices, Floats]:
    """The first k of each row, of which equal values must come in the order of their indices."""
    keys = -values if job.distance.is_similarity else values
    if k < keys.shape[1]:
        within = keys <= np.sort(keys, axis=1)[:, k - 1 : k]
        if np.all(within.sum(axis=1) == k):  # no tie at the cut, so only these need a stable sort
            keys, values = keys[within].reshape(-1, k), values[within].reshape(-1, k)
            indices = indices[within].reshape(-1, k)
    order = np.argsort(keys, axis=1, kind="stable")[:, :k]
    return np.take_along_axis(indices, order, 1), np.take_along_axis(values, order, 1)
