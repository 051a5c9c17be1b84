"""Fit the colour-name model to survey counts, and report how it does on cells it has not seen.

The table is a CSV file with the columns L, a and b (CIELAB, D65) and a column of counts for each
of the 11 terms: Heer and Stone's tally of Randall Munroe's colour survey.
"""

import argparse
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.linalg import block_diag
from scipy.optimize import minimize

from explorer.metrics.arrays import Floats, Indices
from explorer.metrics.color import TERMS, fitted, to_rgb
from explorer.metrics.color.naming import monomials, softmax

FOLDS = 5
#: Only pins down what a softmax leaves free; a million answers outweigh it everywhere else.
RIDGE = 0.1
#: The side, in CIELAB units, of the regions that are held out whole.
REGION = 20

HEADER = '''"""The colour-name model's parameters. Written by scripts/fit_color_names.py.

Fitted to the answers of the people who took Randall Munroe's colour survey (2010), as tallied by
Jeffrey Heer and Maureen Stone for "Color Naming Models for Color Selection, Image Editing and
Palette Design" (CHI 2012). Their tally is copyright 2011 Stanford University, BSD 3-clause.
"""
'''


def fit(lab: Floats, counts: Floats) -> Floats:
    """The likeliest weights, given a row of `counts` for each term and a column for each cell."""
    features, answers = monomials(lab), counts.sum(axis=0)
    shape = (len(counts), len(features))

    def loss(flat: Floats) -> tuple[float, Floats]:
        chances = softmax(flat.reshape(shape) @ features)
        surprise = -np.sum(counts * np.log(chances + 1e-300))
        slope = (chances * answers - counts) @ features.T
        return surprise + RIDGE / 2 * flat @ flat, slope.ravel() + RIDGE * flat

    def curvature(flat: Floats) -> Floats:
        scaled = softmax(flat.reshape(shape) @ features)[:, None] * features
        own = block_diag(*(scaled * answers) @ features.T)
        rows = scaled.reshape(flat.size, -1)
        return np.asarray(own - (rows * answers) @ rows.T + RIDGE * np.eye(flat.size))

    start = np.zeros(shape).ravel()
    best = minimize(loss, start, jac=True, hess=curvature, method="trust-exact", tol=1e-2)
    if not best.success:
        raise RuntimeError(f"The fit did not converge: {best.message}")
    return np.reshape(best.x, shape)


def held_out(lab: Floats, counts: Floats, groups: Indices) -> Floats:
    """Each cell's probabilities under a model that saw no cell of its group."""
    folds = np.random.default_rng(0).permutation(groups.max() + 1)[groups] % FOLDS
    chances = np.empty(counts.shape)
    for fold in range(FOLDS):
        unseen = folds == fold
        weights = fit(lab[~unseen], counts[:, ~unseen])
        chances[:, unseen] = softmax(weights @ monomials(lab[unseen]))
    return chances


def report(title: str, chances: Floats, counts: Floats) -> None:
    """Agreement with the commonest answer, also term by term: rare terms vanish in the total."""
    commonest = counts.argmax(axis=0)
    agrees = chances.argmax(axis=0) == commonest
    gap = np.abs(chances - counts / counts.sum(axis=0)).sum(axis=0).mean() / 2
    print(f"{title}: {agrees.mean():.1%} agree, mean total variation {gap:.3f}")
    for place, term in enumerate(TERMS):
        cells = agrees[commonest == place]
        print(f"  {term:<7}{cells.sum():5} of {cells.size:4}  {cells.mean():.1%}")


def module_text(lab: Floats, counts: Floats) -> str:
    weights = fit(lab, counts)
    # A term's typical colour is the mean of the cells where its share is near its highest.
    shares = counts / counts.sum(axis=0)
    clearest = counts * (shares >= 0.95 * shares.max(axis=1, keepdims=True))
    typical = to_rgb(clearest @ lab / clearest.sum(axis=1, keepdims=True))
    lines = [
        HEADER,
        "#: For each term, the factors of naming.monomials.",
        "# fmt: off",
        "WEIGHTS = {",
    ]
    for term, row in zip(TERMS, weights, strict=True):
        halves = (", ".join(f"{weight:7.3f}" for weight in half) for half in row.reshape(2, -1))
        lines += [f'    "{term}": (', *(f"        {half}," for half in halves), "    ),"]
    lines += ["}", "# fmt: on", "", "TYPICAL_COLORS = {"]
    lines += [f'    "{t}": {tuple(rgb)},' for t, rgb in zip(TERMS, typical.tolist(), strict=True)]
    return "\n".join([*lines, "}", ""])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", type=Path, help="the survey counts")
    parser.add_argument("--output", type=Path, default=fitted.__file__, help="the module to write")
    options = parser.parse_args()
    table = pd.read_csv(options.table)
    lab, counts = table[["L", "a", "b"]].to_numpy(float), table[list(TERMS)].to_numpy(float).T
    regions = np.unique(lab // REGION, axis=0, return_inverse=True)[1]
    report("Held-out cells", held_out(lab, counts, np.arange(len(lab))), counts)
    report("Held-out regions", held_out(lab, counts, regions), counts)
    options.output.write_text(module_text(lab, counts), encoding="utf-8")


if __name__ == "__main__":
    main()
