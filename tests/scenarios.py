"""Scenarios of every layout and edge case, for tests of what must work on all of them."""

import numpy as np

from explorer.data import Axis, Histogram, Scenario
from explorer.data.presets import PRESETS

HOSTILE = "=<b>x</b> **y** [z](w) $a$ :smile:"
_random = np.random.default_rng(5)


def _on(axes, layout, **settings):
    shape = tuple(map(len, axes))
    p, q = (Histogram(_random.random(shape), layout, axes, HOSTILE) for _ in "pq")
    return Scenario.of(p, q, **settings)


SCENARIOS = {name: preset.scenario for name, preset in PRESETS.items()} | {
    "one_bin": Scenario.of([2], [3], unit_mass=False),
    "one_cell": Scenario.of([[2]], [[3]]),
    "one_row": Scenario.of([[2, 0, 1]], [[0, 3, 1]]),
    "equal": Scenario.of([1, 2, 0], [1, 2, 0]),
    "zeros": Scenario.of([0, 0, 0], [0, 0, 0], unit_mass=False),
    "zero_grid": Scenario.of(np.zeros((2, 2)), np.ones((2, 2)), unit_mass=False),
    "tiny": Scenario.of([1e-300, 0, 2e-300], [0, 1e-300, 0], unit_mass=False),
    "uneven": _on((Axis(np.array([0, 1, 1.5, 9]), HOSTILE),), "line", norm="squared"),
    "categories": _on((Axis(np.arange(3.0), HOSTILE, (HOSTILE, "b", "c")),), "categories"),
    "long_line": _on((Axis.numbered(700),), "line", cutoff="threshold", unit_mass=False),
    "long_circle": _on((Axis.numbered(300),), "circle", unit_mass=False),
    "torus": _on((Axis.numbered(26),) * 2, "grid", cyclic=(0, 1), cutoff="threshold", threshold=2),
    "cube": _on((Axis.numbered(3),) * 3, "grid", cutoff="exponential", unit_mass=False),
    "own_costs": _on((Axis.numbered(4),), "line", costs=_random.random((4, 4))),
}
