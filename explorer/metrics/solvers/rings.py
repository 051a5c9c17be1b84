"""EMD-hat under min(steps around a ring, 2) with penalty 2, for many rings at once.

Each unit of the larger of excess and shortfall costs 2, less 1 if it can go to a neighbour. By
König's theorem, the most that can do so is the weight of the lightest set of bins that touches
every pair of neighbours of which one gives and the other takes.
"""

import numpy as np

from explorer.metrics.arrays import Floats


def cost_up_to_two(excess: Floats) -> float:
    """The sum over the rows of P - Q, in time linear in their size."""
    weights, signs = np.abs(excess).T, np.sign(excess).T
    # steps[a, b, i] is what bin i adds if it is in the set (a = 1), and the next bin is (b = 1).
    steps = np.zeros((2, 2, *weights.shape))
    steps[1] = weights
    steps[0, 0][signs * np.concatenate([signs[1:], signs[:1]]) < 0] = np.inf
    while (count := steps.shape[2]) > 1:  # join stretches of the ring two by two
        left, right = steps[:, :, 0 : count - 1 : 2], steps[:, :, 1::2]
        both = np.minimum(left[:, :1] + right[0], left[:, 1:] + right[1])
        steps = np.concatenate([both, steps[:, :, -1:]], axis=2) if count % 2 else both
    to_neighbours = np.minimum(steps[0, 0], steps[1, 1]).sum()
    return float(weights.sum() + np.abs(excess.sum(axis=1)).sum() - to_neighbours)
