import numpy as np
import pytest

from explorer.analysis.many_pairs import measure_pairs
from explorer.analysis.readings import exact_distances, measure
from explorer.data import Axis, Histogram, Scenario

RING = Histogram.of(np.ones(6), "circle")
UNEVEN = Histogram(np.ones(6), "line", (Axis(np.array([0, 1, 1.5, 4, 9, 30])),))
LINE = Scenario.of(np.ones(6), np.ones(6))
SCENARIOS = {
    "line": LINE,
    "raw": LINE.changed(unit_mass=False, order=200, m=0.9),
    "smoothed": LINE.changed(smoothing=0.01, order=0.5, cutoff="threshold", threshold=2),
    "saturated": LINE.changed(cutoff="exponential", recipe="exponential", order=np.inf),
    "circle": Scenario(RING, RING),
    "uneven": Scenario(UNEVEN, UNEVEN),
    "grid": Scenario.of(np.ones((2, 3)), np.ones((2, 3)), norm="squared"),
}


@pytest.mark.parametrize("bins", [[0, 1, 2, 3, 4, 5], [1, 2, 5]])
@pytest.mark.parametrize("scenario", SCENARIOS.values(), ids=SCENARIOS)
def test_many_pairs_agree_with_each_pair_alone(scenario, bins):
    p, q = np.random.default_rng(0).poisson(2, (2, 16, len(bins))).astype(float)
    p[0], p[1], p[2], p[3], p[4] = 0, q[1], 7 * q[2], q[3] + 1e-9, 1
    p[5], q[5], p[6], q[6] = p[5] * 1e300, q[5] * 1e300, p[6] * 1e-300, q[6] * 1e-300
    p[7], q[7], p[8] = np.eye(len(bins))[0], np.eye(len(bins))[1], q[8] + 3
    names, spread = exact_distances(), np.eye(6)[bins]
    values = measure_pairs(scenario, names, len(p), lambda n: (p[n], q[n]), np.array(bins))
    for column, pair in enumerate(zip(p @ spread, q @ spread, strict=True)):
        alone = {r.distance.name: r.value for r in measure(scenario.with_masses(*pair), names)}
        together = dict(zip(names, values[:, column], strict=True))
        assert together == pytest.approx(alone, rel=1e-9, abs=1e-14, nan_ok=True), column
