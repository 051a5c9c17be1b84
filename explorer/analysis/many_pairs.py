"""Distances between many pairs on one scenario's bins, all at once where a formula allows."""

import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from explorer.data import Scenario
from explorer.metrics import Distance, Family, Ground, Pair, TooLarge, UndefinedDistance, find
from explorer.metrics.arrays import Floats, Indices
from explorer.metrics.batch.bin_to_bin import NEAR, BinToBin, SparseBinToBin
from explorer.metrics.batch.kernel import in_range
from explorer.metrics.families.quadratic import normalised_difference
from explorer.metrics.progress import Progress
from explorer.metrics.recipe import Recipe
from explorer.metrics.similarity import among
from explorer.metrics.solvers.track import Track
from explorer.metrics.views import PROPORTIONS

#: Given the numbers of some pairs, their Ps and their Qs, a row for each.
PairSource = Callable[[Indices], tuple[Floats, Floats]]

# Temporary arrays of so many masses stay in the processor's cache.
BATCH_ENTRIES = 2**14
# A matrix product pays for reading the similarity only if it has many rows.
BATCH_ENTRIES_FOR_FORMS = 2**18
# Empty bins are written out for a whole batch only up to this size.
MOST_SPREAD_ENTRIES = 2**20


def measure_pairs(
    scenario: Scenario,
    names: Sequence[str],
    count: int,
    masses_of: PairSource,
    bins: Indices,
    progress: Progress | None = None,
) -> Floats:
    """A row for each distance and a column for each of `count` pairs; NaN where there is no value.

    The rows from `masses_of` cover only `bins`, which ascend. The other bins are empty.

    >>> lone, line = np.eye(3), Scenario.of([1, 1, 1], [1, 1, 1])
    >>> measure_pairs(line, ["emd"], 3, lambda n: (lone[0 * n], lone[n]), np.arange(3))
    array([[0., 1., 2.]])
    """
    live: dict[int, tuple[Distance, dict[str, Any]]] = {}
    for row, distance in enumerate(map(find, names)):
        with suppress(UndefinedDistance, TooLarge):
            live[row] = distance, scenario.arguments(distance)
    has_forms = any(distance.needs == "similarity" for distance, _ in live.values())
    entries = BATCH_ENTRIES_FOR_FORMS if has_forms else BATCH_ENTRIES
    values, step = np.full((len(names), count), np.nan), -(-entries // max(bins.size, 1))
    report = progress or (lambda done, total: None)
    for first in range(0, count, step):
        report(first, count)
        batch = values[:, first : first + step]
        p, q = masses_of(first + np.arange(batch.shape[1]))
        with np.errstate(all="ignore"):
            shares = _scaled(in_range(p)), _scaled(in_range(q))
            # Unusual pairs are empty, near the ends of the floats, or so alike that rounding shows.
            gaps = np.linalg.norm(shares[0] - shares[1], 1, axis=1)
            usual = gaps > NEAR * math.sqrt(bins.size)
            seen = shares if scenario.settings.unit_mass else (p, q)
            seen = seen if usual.all() else (seen[0][usual], seen[1][usual])
            for row, (distance, arguments) in live.items():
                batch[row, usual] = _at_once(scenario, distance, arguments, bins, *seen)
        # What is left goes to each distance's own function, which knows all the rare cases.
        for column in np.flatnonzero(~np.isfinite(batch[list(live)]).all(axis=0)).tolist():
            report(first + column, count)
            masses = _spread(np.array([p[column], q[column]]), bins, scenario.p.size)
            pair = Pair(masses[0], masses[1], (scenario.p.shape,) * 2)
            for row, (distance, arguments) in live.items():
                if not math.isfinite(batch[row, column]):
                    batch[row, column] = _one(distance, arguments, pair, scenario)
    report(count, count)
    return values


def _one(distance: Distance, arguments: dict[str, Any], pair: Pair, scenario: Scenario) -> float:
    try:
        return distance.on_pair(pair.scaled if scenario.settings.unit_mass else pair, **arguments)
    except (UndefinedDistance, TooLarge):
        return math.nan


def _at_once(
    scenario: Scenario,
    distance: Distance,
    arguments: dict[str, Any],
    bins: Indices,
    p: Floats,
    q: Floats,
) -> Floats | float:
    size = scenario.p.size
    if distance.name in ("quadratic_form", "quadratic_chi"):
        block = among(arguments["similarity"], bins, size, signed="m" not in arguments)
        weighted = p - q
        if "m" in arguments:
            weighted = normalised_difference(weighted, (p + q) @ block, arguments["m"])
        return np.asarray(np.sqrt(np.einsum("ij,ij->i", weighted @ block, weighted)))
    recipe = distance.recipe(**arguments) if distance.recipe else None
    if recipe and SparseBinToBin.suits(recipe):
        return _by_recipe(recipe, p, q)
    if len(p) * size > MOST_SPREAD_ENTRIES:
        return math.nan
    if recipe:
        if len(scenario.p.shape) > 1 and distance.family is Family.CUMULATIVE:
            return math.nan
        return _by_recipe(recipe, _spread(p, bins, size), _spread(q, bins, size))
    are_scaled = scenario.settings.unit_mass  # which makes the three EMDs one
    is_emd = distance.name == "emd" or (are_scaled and distance.name in ("emd_partial", "emd_hat"))
    if is_emd and (track := _plain_track(scenario.ground)):
        excess = p - q if are_scaled else _scaled(p) - _scaled(q)
        return _along(track, _spread(excess, bins, size))
    return math.nan


def _along(track: Track, excess: Floats) -> Floats:
    """What crosses each gap is the running total; on a ring, less the median sent round it."""
    flow = excess[:, track.order].cumsum(axis=1)
    if track.is_ring:
        flow -= np.median(flow, axis=1, keepdims=True)
    else:
        flow[:, -1] = 0.0
    return np.asarray(np.abs(flow, out=flow) @ track.gaps)


def _by_recipe(recipe: Recipe, p: Floats, q: Floats) -> Floats:
    view = _scaled if recipe.view == PROPORTIONS else BinToBin(recipe, 0).features
    p, q = view(p), view(q)
    terms = recipe.term(p, q, p - q)
    if recipe.order == 1:
        values = terms.sum(axis=1)
    else:
        largest = np.abs(terms).max(axis=1)
        values = largest * np.linalg.norm(terms / largest[:, None], recipe.order, axis=1)
    if recipe.plus_largest:
        values += terms.max(axis=1)
    if recipe.over:
        values /= recipe.over(p, q, p - q).sum(axis=1)
    values = recipe.finish(values) if recipe.finish else values
    values[np.isnan(p[:, 0] + q[:, 0])] = np.nan
    return np.asarray(np.minimum(recipe.factor * values, recipe.ceiling))


def _plain_track(ground: Ground) -> Track | None:
    """The line or circle on which cumulative masses give EMD outright, if the ground is one."""
    track = Track.of(ground.space)
    return (
        None if not track or track.is_squared or ground.sigmas or ground.is_thresholded else track
    )


def _scaled(rows: Floats) -> Floats:
    return np.asarray(rows / rows.sum(axis=1, keepdims=True))


def _spread(rows: Floats, bins: Indices, size: int) -> Floats:
    """The rows with their empty bins written out."""
    if bins.size == size:
        return rows
    spread = np.zeros((len(rows), size))
    spread[:, bins] = rows
    return spread
