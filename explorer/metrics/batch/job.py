"""One distance with its arguments, applied to two stacks of histograms a block at a time."""

import contextlib
import inspect
import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from explorer.metrics.arrays import Floats, Indices
from explorer.metrics.batch.bin_to_bin import BinToBin, SparseBinToBin
from explorer.metrics.batch.forms import Mahalanobis, QuadraticChi, QuadraticForm
from explorer.metrics.batch.kernel import Kernel
from explorer.metrics.batch.rows import Rows
from explorer.metrics.batch.tracks import track_kernel
from explorer.metrics.catalogue import CATALOGUE, Axiom, Distance, find
from explorer.metrics.errors import TooLarge, UndefinedDistance
from explorer.metrics.ground import ground_for
from explorer.metrics.pair import Masses, Pair

Undefined = Literal["raise", "nan"]
#: A name in the catalogue, or a function from it such as `metrics.emd`.
Named = str | Callable[..., float]

# Totals this close count as equal: the three EMDs then differ by less than any kernel's rounding.
EQUAL_TOTALS = 2.0**-49


@dataclass(frozen=True, eq=False)
class Block:
    """Consecutive rows, from row `first` of their stack. Features too large to keep are None."""

    first: int
    rows: Rows
    features: Any

    @property
    def span(self) -> slice:
        return slice(self.first, self.first + len(self.rows))


@dataclass(frozen=True, eq=False)
class Job:
    """What a worker needs beside two blocks. The distance goes by name, so that it pickles."""

    name: str
    arguments: dict[str, Any]
    kernel: Kernel
    undefined: Undefined
    #: "Y", or "X" when X is compared with itself.
    other: str

    @classmethod
    def of(
        cls,
        X: Masses,
        Y: Masses | None,
        name: Named,
        undefined: Undefined,
        arguments: dict[str, Any],
    ) -> tuple["Job", Rows, Rows]:
        """The job and both stacks, once everything has been checked."""
        if isinstance(Y, str) or callable(Y):
            raise ValueError(
                "The second argument is Y, and the distance comes third. To compare X with "
                f"itself, pass None for Y: (X, None, {getattr(Y, '__name__', Y)!r})."
            )
        distance = find(name)
        if undefined not in ("raise", "nan"):
            raise ValueError(f'undefined must be "raise" or "nan", not {undefined!r}.')
        try:
            inspect.signature(distance.function).bind(X, Y, **arguments)
        except TypeError as error:
            raise ValueError(
                f"{distance.name} {error}.".replace(" missing", " is missing")
            ) from None
        x = Rows.of(X, "X")
        y = x if Y is None else Rows.of(Y, "Y")
        arguments = _checked(distance, x, y, arguments)
        kernel = _kernel(distance, x, y, arguments)
        return cls(distance.name, arguments, kernel, undefined, "X" if Y is None else "Y"), x, y

    @property
    def distance(self) -> Distance:
        return CATALOGUE[self.name]

    @property
    def is_symmetric(self) -> bool:
        if Axiom.SYMMETRY in self.distance.axioms:
            return True
        with contextlib.suppress(TooLarge):
            return Axiom.SYMMETRY in self.distance.proved_axioms(**self.arguments)
        return False

    @np.errstate(all="ignore")
    def blocks(self, rows: Rows) -> list[Block]:
        side, blocks = self.kernel.side(rows.bins), []
        for first in range(0, len(rows), side):
            part = rows[first : first + side]
            masses: Any = part.masses
            ready = self.kernel.takes_sparse or not part.is_sparse
            blocks.append(Block(first, part, self.kernel.features(masses) if ready else None))
        return blocks

    def tile(self, x: Block, y: Block, wanted: Literal["all", "upper", "others"] = "all") -> Floats:
        """The distances between two blocks; of a block with itself, perhaps only those wanted."""
        with np.errstate(all="ignore"):
            values = self.kernel.compare(self._features(x), self._features(y))
        doubtful = np.isnan(values)
        if wanted == "upper":
            doubtful = np.triu(doubtful)
        elif wanted == "others":
            np.fill_diagonal(doubtful, False)
        if doubtful.any():
            values[doubtful] = list(self._one_by_one(x, y, *np.nonzero(doubtful)))
        return values

    def one(self, p: Floats, q: Floats, row: int, column: int) -> float:
        """The distance by its own function, between two rows with these numbers."""
        if self.kernel.zero_if_equal and np.array_equal(p, q) and p.any():
            return 0.0
        try:
            pair = Pair(p.ravel(), q.ravel(), (p.shape, q.shape))
            return self.distance.on_pair(pair, **self.arguments)
        except UndefinedDistance as cause:
            if self.undefined == "nan":
                return math.nan
            raise UndefinedDistance(
                f"{self.distance.title} has no value for row {row} of X (as P) and row {column} "
                f'of {self.other} (as Q). {cause} Pass undefined="nan" to keep the other pairs.'
            ) from None

    def _features(self, block: Block) -> Any:
        ready = block.features
        return self.kernel.features(block.rows.dense()) if ready is None else ready

    def _one_by_one(self, x: Block, y: Block, rows: Indices, columns: Indices) -> Iterator[float]:
        """Many copies of one histogram, all doubtful among themselves, cost a single call."""
        known: dict[tuple[int, int], float] = {}
        x_copies, y_copies = x.rows.first_copies(), y.rows.first_copies()
        for row, column in zip(rows.tolist(), columns.tolist(), strict=True):
            key = x_copies[row], y_copies[column]
            if key not in known:
                p, q = x.rows.one(row), y.rows.one(column)
                known[key] = self.one(p, q, x.first + row, y.first + column)
            yield known[key]


def _checked(distance: Distance, x: Rows, y: Rows, arguments: dict[str, Any]) -> dict[str, Any]:
    """The arguments with the ground built once. Raises if the bins suit no pair at all."""
    sample = Pair.of(*(np.arange(1.0, rows.bins + 1).reshape(rows.shape) for rows in (x, y)))
    for each in distance.parameters:
        if arguments.get(each.name) is not None and not isinstance(each.default, bool):
            each.check(arguments[each.name])
    if distance.needs == "ground":
        return arguments | {"ground": ground_for(sample, arguments.get("ground"))}
    sample.shape  # noqa: B018  (raises unless both have the same bins)
    if distance.recipe and x.bins > 1:
        distance.recipe(**arguments).view.pair(sample)
    return arguments


def _kernel(distance: Distance, x: Rows, y: Rows, arguments: dict[str, Any]) -> Kernel:
    entries = len(x) * len(y) * x.bins
    if distance.recipe:
        recipe = distance.recipe(**arguments)
        stays_sparse = x.is_sparse and y.is_sparse and SparseBinToBin.suits(recipe)
        return (SparseBinToBin if stays_sparse else BinToBin)(recipe, entries)
    if scale := emd_scale(distance.name, x, y, arguments):
        return track_kernel(arguments["ground"], entries, scale)
    if distance.name == "quadratic_chi":
        return QuadraticChi(x.bins, **arguments)
    if form := {"quadratic_form": QuadraticForm, "mahalanobis": Mahalanobis}.get(distance.name):
        with np.errstate(all="ignore"):
            return form(np.median(x[:: len(x) // 15 + 1].dense(), axis=0), **arguments)  # type: ignore[no-any-return]
    return Kernel()


def emd_scale(name: str, x: Rows, y: Rows, arguments: dict[str, Any]) -> float | None:
    """The factor that turns EMD into this distance on these rows, if there is one."""
    if name == "emd":
        return 1.0
    if name not in ("emd_partial", "emd_hat"):
        return None
    totals = np.concatenate([x.totals(), y.totals()])
    total = float(totals.max())
    if not 0 < total < math.inf or totals.min() < total * (1 - EQUAL_TOTALS):
        return None
    if (arguments.get("penalty") or 0) > 2 * arguments["ground"].largest:
        return None
    return total if name == "emd_hat" else 1.0
