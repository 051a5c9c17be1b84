"""Divergences from information theory."""

import math

import numpy as np

from explorer.metrics.arrays import Floats
from explorer.metrics.catalogue import Axiom, Family, bin_to_bin
from explorer.metrics.families.sources import CHA, TUTORIAL
from explorer.metrics.parameters import Parameter
from explorer.metrics.recipe import Recipe
from explorer.metrics.terms import (
    Term,
    choose,
    contrast,
    log_ratio,
    polynomial,
    rough_log_ratio,
    times,
)
from explorer.metrics.views import Proportions

BASE = Parameter(
    name="base",
    label="Logarithm",
    help="The unit of information: nats (base e), bits (base 2) or bans (base 10).",
    default=math.e,
    low=1.0,
    ends="()",
    choices={"nats": math.e, "bits": 2.0, "bans": 10.0},
)
SMOOTHING = Parameter(
    name="smoothing",
    label="Smoothing",
    help="A share of the total added to every bin, so that no logarithm meets an empty one.",
    default=0.0,
    span=(0.0, 0.05, 0.0005),
)

# Below this contrast the logarithms cancel, and a few terms of a series are exact to rounding.
SERIES_BELOW = 1 / 16
EXCESS_SERIES = [1 / (2 * k + 1) for k in range(1, 7)]
MIXING_SERIES = [1 / (k * (2 * k - 1)) for k in range(1, 7)]


def information(
    term: Term, base: float, smoothing: float, printed: Term | None = None, most: float = math.inf
) -> Recipe:
    """A sum of natural logarithms over smoothed proportions, in the unit of `base`.

    `most` is the end of its range, in nats.
    """
    view, unit = Proportions(SMOOTHING.check(smoothing)), math.log(BASE.check(base))
    return Recipe(term, view, factor=1 / unit, printed=printed, ceiling=most / unit)


def relative_entropy(p: Floats, q: Floats, d: Floats) -> Floats:
    return times(p, log_ratio(p, q, d))


def excess_entropy(p: Floats, q: Floats, d: Floats) -> Floats:
    """p log(p / q) - p + q: the same sum over unit masses, but no term is negative."""
    x = contrast(p, q, d)
    y = x * x
    series = (p + q) * (y + (x + y) * polynomial(y, EXCESS_SERIES))
    return choose(np.abs(x) < SERIES_BELOW, series, times(p, rough_log_ratio(p, q)) - d)


def entropy_of_mixing(p: Floats, q: Floats, d: Floats) -> Floats:
    """One bin of the Jensen-Shannon divergence."""
    x = np.abs(contrast(p, q, d))
    series = polynomial(x * x, MIXING_SERIES)
    more, less = 1 + x, np.maximum(1 - x, 1e-300)  # 0 log 0 is 0
    closed = more * np.log(more) + less * np.log(less)
    return 0.25 * (p + q) * choose(x < SERIES_BELOW, series, closed)


@bin_to_bin(
    title="Kullback-Leibler",
    family=Family.ENTROPY,
    formula=r"\sum_i P_i \log \frac{P_i}{Q_i}",
    source="Kullback and Leibler, Annals of Mathematical Statistics 22, 1951",
    axioms=Axiom.DIVERGENCE,
    units="nats",
    scales_input=True,
    parameters=(BASE, SMOOTHING),
    namesakes={
        "SciPy": "`stats.entropy(p, q)` is the same.",
        "OpenCV": "`HISTCMP_KL_DIV` does not scale, and puts 1e-10 in Q's empty bins.",
        "philentropy": "`kullback-leibler` puts 1e-5 in Q's empty bins.",
    },
    featured=True,
)
def kullback_leibler(*, base: float = math.e, smoothing: float = 0.0) -> Recipe:
    """The information lost when Q stands in for P; infinite if P has mass where Q has none.

    >>> kullback_leibler([2, 1, 1], [1, 1, 0])
    inf
    >>> round(kullback_leibler([1, 1, 0], [2, 1, 1], base=2), 12)
    0.5
    """
    return information(excess_entropy, base, smoothing, printed=relative_entropy)


@bin_to_bin(
    title="Jeffreys",
    family=Family.ENTROPY,
    formula=r"\sum_i (P_i - Q_i) \log \frac{P_i}{Q_i}",
    source="Jeffreys, Proceedings of the Royal Society A 186, 1946",
    axioms=Axiom.SYMMETRIC_DIVERGENCE,
    units="nats",
    scales_input=True,
    parameters=(BASE, SMOOTHING),
    namesakes={"philentropy": "`jeffreys` is the same where no bin is empty."},
)
def jeffreys(*, base: float = math.e, smoothing: float = 0.0) -> Recipe:
    """Kullback-Leibler in both directions, added up.

    >>> round(jeffreys([2, 1], [1, 2], base=2), 6)
    0.666667
    """
    return information(lambda p, q, d: times(d, log_ratio(p, q, d)), base, smoothing)


@bin_to_bin(
    title="Jensen-Shannon",
    family=Family.ENTROPY,
    formula=r"\tfrac12 \mathrm{KL}(P, M) + \tfrac12 \mathrm{KL}(Q, M),\quad M = \tfrac12 (P + Q)",
    source=TUTORIAL,
    axioms=Axiom.SYMMETRIC_DIVERGENCE,
    proviso="Its square root is a metric.",
    range=(0, math.log(2)),
    units="nats",
    scales_input=True,
    parameters=(BASE, SMOOTHING),
    aliases=("jensen_difference",),
    namesakes={
        "SciPy": "`jensenshannon` is the square root of this.",
    },
    featured=True,
)
def jensen_shannon(*, base: float = math.e, smoothing: float = 0.0) -> Recipe:
    """How far both are from their average. Unlike Kullback-Leibler it is always finite.

    >>> round(jensen_shannon([3, 1, 0], [0, 1, 3], base=2), 12)
    0.75
    """
    return information(entropy_of_mixing, base, smoothing, most=math.log(2))


@bin_to_bin(
    title="Topsøe",
    family=Family.ENTROPY,
    formula=r"\mathrm{KL}(P, M) + \mathrm{KL}(Q, M),\quad M = \tfrac12 (P + Q)",
    source=CHA,
    axioms=Axiom.SYMMETRIC_DIVERGENCE,
    proviso="Its square root is a metric.",
    range=(0, math.log(4)),
    units="nats",
    scales_input=True,
    parameters=(BASE, SMOOTHING),
)
def topsoe(*, base: float = math.e, smoothing: float = 0.0) -> Recipe:
    """Twice the Jensen-Shannon divergence.

    >>> round(topsoe([3, 1, 0], [0, 1, 3], base=2), 12)
    1.5
    """
    return information(
        lambda p, q, d: 2 * entropy_of_mixing(p, q, d), base, smoothing, most=math.log(4)
    )


@bin_to_bin(
    title="K divergence",
    family=Family.ENTROPY,
    formula=r"\sum_i P_i \log \frac{2 P_i}{P_i + Q_i}",
    source=CHA,
    axioms=Axiom.DIVERGENCE,
    range=(0, math.log(2)),
    units="nats",
    scales_input=True,
    parameters=(BASE, SMOOTHING),
)
def k_divergence(*, base: float = math.e, smoothing: float = 0.0) -> Recipe:
    """Kullback-Leibler from P to the average of both, which is always finite.

    >>> round(k_divergence([1, 0], [0, 1], base=2), 12)
    1.0
    """
    return information(
        lambda p, q, d: 0.5 * excess_entropy(2 * p, p + q, d),
        base,
        smoothing,
        printed=lambda p, q, d: 0.5 * relative_entropy(2 * p, p + q, d),
        most=math.log(2),
    )
