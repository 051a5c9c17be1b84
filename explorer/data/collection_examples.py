"""Labelled collections to try things on: tiles of the bundled pictures, and a simulated study."""

import itertools
from collections.abc import Iterable
from functools import cache

import numpy as np

from explorer.data.collection import Collection
from explorer.data.histogram import Axis, Histogram
from explorer.data.pictures import EXAMPLES, KINDS, Picture, example_picture

EXAMPLE_COLLECTIONS = {
    "scanners": "Simulated scanner study",
    "textures": "Texture tiles",
    "colours": "Colour picture tiles",
}
#: Each simulated scanner's gain and blur. A and B are the same model, so they can be pooled.
SCANNERS = {"A": (1.0, 1.0), "B": (1.0, 1.0), "C": (1.06, 1.0), "D": (1.0, 1.2)}
#: Fluid, grey matter and white matter: mean intensity, spread, and share of the voxels.
TISSUES = np.array([[22.0, 7.0, 0.15], [48.0, 7.5, 0.47], [70.0, 5.0, 0.38]])


@cache
def example_collection(name: str) -> Collection:
    """One of EXAMPLE_COLLECTIONS.

    >>> study = example_collection("scanners")
    >>> study.masses.shape, len(study.groups)
    ((160, 100), 4)
    """
    match name:
        case "scanners":
            return simulated_study()
        case "textures":
            return _tiles(["brick", "gravel", "grass"], "grey", 32, across=6, pixels=24)
        case "colours":
            colored = [key for key, example in EXAMPLES.items() if example.colored]
            return _tiles(colored, "lab", 7, across=4, pixels=64)
    raise ValueError(f"There is no example called {name!r}. Try {', '.join(EXAMPLE_COLLECTIONS)}.")


def simulated_study(scans: int = 40, seed: int = 0) -> Collection:
    """Made-up brain scans of 100 bins: so many from each scanner, and one spoilt by motion."""
    rng, axis = np.random.default_rng(seed), Axis.numbered(100, "intensity")
    histograms, labels = [], []
    for (scanner, (gain, blur)), scan in itertools.product(SCANNERS.items(), range(scans)):
        means = TISSUES[:, 0] * gain * rng.normal(1, 0.015) + rng.normal(0, 0.6, 3)
        spreads = TISSUES[:, 1] * blur * rng.normal(1, 0.05, 3)
        spreads *= 5 if (scanner, scan) == ("C", 6) else 1
        bells = np.exp(-0.5 * ((axis.positions[:, None] - means) / spreads) ** 2) / spreads
        density = bells @ rng.dirichlet(300 * TISSUES[:, 2]) + 2e-3
        counts = rng.multinomial(rng.integers(15_000, 25_000), density / density.sum())
        histograms.append(
            Histogram(counts.astype(float), "line", (axis,), f"{scanner}{scan + 1:02}")
        )
        labels.append(f"Scanner {scanner}")
    note = (
        "Simulated, not real scans. Scanners A and B are alike, C has 6% more gain, and D blurs "
        "by 20% more. Scan C07 is spoilt by motion."
    )
    return Collection.of_histograms(histograms, labels=tuple(labels), notes=(note,))


def _tiles(names: Iterable[str], kind: str, size: int, across: int, pixels: int) -> Collection:
    """Squares from the middles of across x across equal parts of each picture."""
    tiles, labels, credits = [], [], []
    for name in names:
        picture = example_picture(name)
        credits.append(f"{picture.name}: {EXAMPLES[name].credit}")
        tops, lefts = ((np.arange(across) + 0.5) * n / across - pixels / 2 for n in picture.shape)
        for number, (top, left) in enumerate(itertools.product(map(int, tops), map(int, lefts)), 1):
            square = picture.rgb[top : top + pixels, left : left + pixels]
            tiles.append(Picture.of(square, f"{picture.name} {number}"))
            labels.append(picture.name)
    note = f"Tiles of {pixels} pixels a side, labelled by their picture ({'; '.join(credits)})."
    return Collection.of_histograms(
        [KINDS[kind].histogram(tile, size) for tile in tiles],
        labels=tuple(labels),
        settings=KINDS[kind].settings,
        thumbnails=tuple(tiles),
        notes=(note,),
    )
