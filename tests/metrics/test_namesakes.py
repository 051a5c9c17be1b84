"""What the records say about SciPy's, scikit-learn's and POT's functions of the same names."""

import numpy as np
import ot
import pytest
from scipy import stats
from scipy.spatial import distance
from sklearn.metrics import pairwise

from explorer.metrics import CATALOGUE, Ground

P, Q = np.random.default_rng(0).dirichlet(np.ones(6), 2)
BINS, GROUND = np.arange(6), Ground.line(6)
MATRIX = GROUND.similarity()
NEEDS = {"ground": GROUND, "similarity": MATRIX, "covariance": MATRIX}
SETS = np.array([[1, 1, 0, 1, 0], [0, 1, 1, 1, 0]], dtype=bool)
COUNTS = np.array([[3, 0, 2, 1], [1, 4, 0, 3]])
OTHER_INPUT = {"jaccard": SETS, "dice": SETS, "kolmogorov_smirnov": COUNTS}

CONVERTED = {
    ("SciPy", "emd"): lambda p, q: stats.wasserstein_distance(BINS, BINS, p, q),
    ("SciPy", "cha_srihari"): lambda p, q: stats.wasserstein_distance(range(6), range(6), p, q),
    ("SciPy", "quadratic_form"): lambda p, q: distance.mahalanobis(p, q, MATRIX),
    ("SciPy", "mahalanobis"): lambda p, q: distance.mahalanobis(p, q, np.linalg.inv(MATRIX)),
    ("SciPy", "city_block"): distance.cityblock,
    ("SciPy", "euclidean"): distance.euclidean,
    ("SciPy", "squared_euclidean"): distance.sqeuclidean,
    ("SciPy", "chebyshev"): distance.chebyshev,
    ("SciPy", "minkowski"): lambda p, q: distance.minkowski(p, q, p=3),
    ("SciPy", "canberra"): distance.canberra,
    ("SciPy", "pearson_chi_squared"): lambda p, q: stats.chisquare(p, q).statistic,
    ("SciPy", "kullback_leibler"): stats.entropy,
    ("SciPy", "jensen_shannon"): lambda p, q: distance.jensenshannon(p, q) ** 2,
    ("SciPy", "czekanowski"): distance.braycurtis,
    ("SciPy", "cosine"): distance.cosine,
    ("SciPy", "correlation"): distance.correlation,
    ("SciPy", "jaccard"): distance.jaccard,
    ("SciPy", "dice"): distance.dice,
    ("SciPy", "kolmogorov_smirnov"): lambda p, q: (
        stats.ks_2samp(np.repeat(range(4), p), np.repeat(range(4), q)).statistic
    ),
    ("scikit-learn", "chi_squared"): lambda p, q: pairwise.additive_chi2_kernel([p], [q]) / -2,
    ("scikit-learn", "inner_product"): lambda p, q: pairwise.linear_kernel([p], [q]),
    ("POT", "emd"): lambda p, q: ot.emd2(p, q, GROUND.matrix()),
    ("POT", "squared_euclidean"): lambda p, q: ot.dist(p[None], q[None]),
    ("POT", "sinkhorn"): lambda p, q: ot.sinkhorn2(p, q, GROUND.matrix(), 0.1, numItermax=10**5),
}


@pytest.mark.parametrize(("library", "name"), CONVERTED)
def test_the_stated_conversion(library, name):
    record, (p, q) = CATALOGUE[name], OTHER_INPUT.get(name, (P, Q))
    ours = record.function(p, q, *([NEEDS[record.needs]] if record.needs else []))
    assert ours == pytest.approx(np.asarray(CONVERTED[library, name](p, q)).item())


def test_every_claim_about_these_libraries_is_checked():
    libraries = {library for library, _ in CONVERTED}
    claims = {(key, name) for name, record in CATALOGUE.items() for key in record.namesakes}
    assert {claim for claim in claims if claim[0] in libraries} == set(CONVERTED)
