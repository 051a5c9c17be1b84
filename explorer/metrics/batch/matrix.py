"""The matrix of distances between all pairs."""

from typing import Any

import numpy as np

from explorer.metrics.arrays import Floats
from explorer.metrics.batch.dispatch import run_all
from explorer.metrics.batch.job import Block, Job, Named, Undefined
from explorer.metrics.limits import require_at_most
from explorer.metrics.pair import Masses
from explorer.metrics.progress import Progress

MAX_PAIRS = 2**29  # 23,170 x 23,170, or 4 GiB


def pairwise(
    X: Masses,
    Y: Masses | None = None,
    distance: Named = "euclidean",
    *,
    undefined: Undefined = "raise",
    progress: Progress | None = None,
    **parameters: Any,
) -> Floats:
    """The named distance from each row of X to each row of Y, or of X itself if Y is None.

    Rows may be grids, or SciPy sparse rows. `parameters` are those of the distance's function.
    A pair with no value raises UndefinedDistance, naming its rows, or is NaN if `undefined` is
    "nan". `progress(done, total)` is called after each block, and may raise to stop.

    >>> pairwise([[3, 1, 0], [0, 1, 3]], None, "emd")
    array([[0. , 1.5],
           [1.5, 0. ]])
    """
    job, x, y = Job.of(X, Y, distance, undefined, parameters)
    require_at_most(len(x) * len(y), MAX_PAIRS, "pairs", "`nearest` needs no matrix.")
    mirrored = Y is None and job.is_symmetric
    x_blocks = job.blocks(x)
    y_blocks = x_blocks if Y is None else job.blocks(y)
    skipped = len(x_blocks) * (len(x_blocks) - 1) // 2 if mirrored else 0
    count = len(x_blocks) * len(y_blocks) - skipped
    tasks = (
        (job, a, b, mirrored and a is b)
        for index, a in enumerate(x_blocks)
        for b in y_blocks[index if mirrored else 0 :]
    )
    matrix = np.empty((len(x), len(y)))
    for rows, columns, values in run_all(_placed, tasks, count, progress):
        matrix[rows, columns] = values
        if mirrored:
            matrix[columns, rows] = values.T
    return matrix


def _placed(job: Job, x: Block, y: Block, on_diagonal: bool) -> tuple[slice, slice, Floats]:
    values = job.tile(x, y, "upper" if on_diagonal else "all")
    if on_diagonal:
        values = np.where(np.tri(len(values), dtype=bool), values.T, values)
    return x.span, y.span, values
