"""Many histograms on the same bins, perhaps with labels, and how to compare them."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from explorer.data.histogram import Histogram
from explorer.data.scenario import Scenario
from explorer.data.settings import Settings
from explorer.metrics import Distance, TooLarge, UndefinedDistance
from explorer.metrics.arrays import Floats, Indices, frozen
from explorer.metrics.batch.rows import Rows
from explorer.metrics.lazy import lazy
from explorer.metrics.limits import require_at_most

if TYPE_CHECKING:
    from explorer.data.pictures import Picture

MAX_COVARIANCE_BINS = 4096
LEAST_SHRINKAGE = 1e-6


@dataclass(frozen=True, eq=False, kw_only=True)
class Collection:
    """An immutable stack of histograms. Like a scenario, it carries its own settings.

    >>> collection = Collection.of([[3, 1, 0], [0, 1, 3]], labels=["left", "right"])
    >>> collection.scenario(0, 1).plan.work
    1.5
    """

    #: A histogram in each row, shaped like `bins`.
    masses: Floats
    #: Any histogram on these bins, for its layout, axes and colours.
    bins: Histogram
    names: tuple[str, ...]
    #: Each item's class or group; "" where it has none.
    labels: tuple[str, ...]
    settings: Settings = field(default_factory=Settings)
    #: For pictures: a small copy of each.
    thumbnails: tuple["Picture", ...] = ()
    #: Sentences on where the items came from, and one on each that was left out.
    notes: tuple[str, ...] = ()
    skipped: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        for what in ("names", "labels"):
            if (count := len(getattr(self, what))) != len(self):
                raise ValueError(f"{len(self):,} histograms cannot have {count:,} {what}.")
        if len(self) < 2:
            raise ValueError("A collection needs at least two histograms.")

    @classmethod
    def of(
        cls,
        masses: ArrayLike,
        labels: Sequence[object] | None = None,
        names: Sequence[object] | None = None,
        **settings: Any,
    ) -> "Collection":
        """From an array with a histogram in each row, and settings and parameters by name."""
        rows = Rows.of(masses, "masses")
        return cls(
            masses=frozen(rows.dense().reshape(-1, *rows.shape), "masses"),
            bins=Histogram.of(rows.one(0)),
            names=tuple(map(str, range(len(rows)) if names is None else names)),
            labels=("",) * len(rows) if labels is None else tuple(map(_label, labels)),
            settings=Settings().changed(**settings),
        )

    @classmethod
    def of_histograms(cls, histograms: Sequence[Histogram], **fields: Any) -> "Collection":
        """From named histograms that already share their bins."""
        masses = frozen([each.masses for each in histograms], "masses")
        names = tuple(each.name for each in histograms)
        return cls(masses=masses, bins=histograms[0], names=names, **fields)

    def __len__(self) -> int:
        return len(self.masses)

    def histogram(self, index: int) -> Histogram:
        return replace(self.bins, masses=self.masses[index], name=self.names[index])

    def changed(self, **settings: Any) -> "Collection":
        """The same items with other settings or parameters."""
        return replace(self, settings=self.settings.changed(**settings))

    def only(self, items: Indices) -> "Collection":
        """The items with these indices."""
        names, labels, thumbnails = (
            tuple(each[index] for index in items) if each else ()
            for each in (self.names, self.labels, self.thumbnails)
        )
        chosen: dict[str, Any] = {"names": names, "labels": labels, "thumbnails": thumbnails}
        return replace(self, masses=self.masses[items], **chosen)

    def scenario(self, p: int, q: int) -> Scenario:
        """Two of the items with the collection's settings, and its covariance if that is used."""
        scenario = Scenario(self.histogram(p), self.histogram(q), self.settings)
        if "mahalanobis" in self.settings.distances:
            with suppress(UndefinedDistance, TooLarge):
                return scenario.changed(covariance=self.covariance)
        return scenario

    @lazy
    def setting(self) -> Scenario:
        """A scenario on these bins, for the ground and the similarity that all pairs share."""
        return Scenario(self.bins, self.bins, self.settings)

    @lazy
    def groups(self) -> dict[str, Indices]:
        """The items of each label, in order of first appearance."""
        members: dict[str, list[int]] = {}
        for index, label in enumerate(self.labels):
            members.setdefault(label, []).append(index)
        return {label: np.array(items) for label, items in members.items() if label}

    @lazy
    def rows(self) -> Floats:
        """The masses that the distances see. An empty histogram stays empty."""
        if not self.settings.unit_mass:
            return self.masses
        flat = self.masses.reshape(len(self), -1)
        flat = np.ldexp(flat, -np.frexp(flat.max(axis=1, keepdims=True))[1])
        totals = flat.sum(axis=1, keepdims=True)
        return np.reshape(flat / np.where(totals > 0, totals, 1), self.masses.shape)

    @lazy
    def unscalable(self) -> NDArray[np.bool_]:
        """Which items are empty where the settings ask for unit mass, and so have no distances."""
        return np.asarray(~self.masses.reshape(len(self), -1).any(axis=1) & self.settings.unit_mass)

    def arguments(self, distance: Distance) -> dict[str, Any]:
        """What to pass to `pairwise` after the distance's name."""
        if distance.needs == "covariance":
            return self.setting.changed(covariance=self.covariance).arguments(distance)
        return self.setting.arguments(distance)

    @lazy
    def covariance(self) -> Floats:
        """The bins' covariance over the items, shrunk so that it has an inverse."""
        if self.settings.covariance is not None:
            return self.settings.covariance
        return shrunk_covariance(self.rows.reshape(len(self), -1))


def shrunk_covariance(rows: Floats) -> Floats:
    """Ledoit and Wolf's (2004) blend of the sample covariance with a multiple of the identity."""
    count, bins = rows.shape
    require_at_most(bins, MAX_COVARIANCE_BINS, "bins for a covariance")
    centred = rows - rows.mean(axis=0)
    scale = float(np.abs(centred).max())
    if not 1e-150 < scale < 1e150:
        raise UndefinedDistance("The items vary too little or too much to have a covariance.")
    centred /= scale
    sample = centred.T @ centred / count
    target = np.trace(sample) / bins * np.eye(bins)
    noise = (np.mean(np.sum(centred**2, axis=1) ** 2) - np.sum(sample**2)) / count
    apart = np.sum((sample - target) ** 2)
    share = np.clip(noise / apart, LEAST_SHRINKAGE, 1) if apart else 1.0
    return np.asarray(((1 - share) * sample + share * target) * scale**2)


def _label(value: object) -> str:
    """None and NaN, as a table's blank cells give, are no label."""
    return "" if value is None or str(value) in ("nan", "<NA>") else str(value)
