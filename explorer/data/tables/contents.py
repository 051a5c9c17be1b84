"""What reading a file gives."""

from dataclasses import dataclass, field, replace

from explorer.data.alignment import on_common_bins
from explorer.data.histogram import Histogram
from explorer.data.samples import bin_samples
from explorer.data.tables.choices import Ambiguous, Choices, index_of
from explorer.metrics.arrays import Floats


@dataclass(frozen=True, eq=False, kw_only=True)
class Contents:
    """Every histogram in a file, all on the same bins, and how the file was read."""

    histograms: tuple[Histogram, ...]
    #: The choices as they were settled. Passing them again reads the file the same way.
    choices: Choices
    #: Sentences for the user: what the values were taken to be, and what was left out.
    notes: tuple[str, ...] = ()
    #: With `guess=True`: the questions that were settled by a guess.
    doubts: tuple[Ambiguous, ...] = ()
    #: With `skip_bad=True`: a sentence on each row or column that is no histogram.
    skipped: tuple[str, ...] = ()
    #: The other columns (or rows) by name, with an entry for each histogram.
    details: dict[str, tuple[str, ...]] = field(default_factory=dict)
    #: The raw samples behind each histogram, so that they can be binned with another file's.
    samples: tuple[Floats, ...] = ()
    #: How those samples were binned, or how two tables came to share their bins.
    binning: str = ""

    @property
    def names(self) -> list[str]:
        return [histogram.name for histogram in self.histograms]

    @property
    def labels(self) -> tuple[str, ...]:
        """Each histogram's class or group, if the table has a column or a row for that."""
        return self.details.get(str(self.choices.label), ())

    @property
    def how(self) -> str:
        return " ".join([*self.notes, self.binning]).strip()

    def __getitem__(self, name: str) -> Histogram:
        return self.histograms[index_of(name, self.names, "histogram")]

    def only(self, name: str | int) -> "Contents":
        """Just one histogram, by name or by number from 1."""
        one = slice(index := index_of(name, self.names, "histogram"), index + 1)
        details = {column: entries[one] for column, entries in self.details.items()}
        alone = replace(self.histograms[index])  # a copy, which does not keep the others in memory
        return replace(self, histograms=(alone,), samples=self.samples[one], details=details)

    def first_two(self) -> list[str]:
        """The names to offer as P and Q."""
        return sorted(self.names[:2], key=lambda name: name.casefold().partition(":")[0] == "q")


def paired(p: Contents, q: Contents) -> tuple[Histogram, Histogram, str]:
    """The first histogram of each on common bins, and how. Samples are binned again, together."""
    first, second = p.histograms[0], q.histograms[0]
    if not (p.samples and q.samples):
        first, second, how = on_common_bins(first, second)
        return first, second, " ".join(filter(None, dict.fromkeys([p.binning, q.binning, how])))
    binned = bin_samples(
        {"P": p.samples[0], "Q": q.samples[0]},
        p.choices.bins,
        p.choices.range,
        p.choices.background,
        tuple(axis.name for axis in first.axes),
    )
    ours, theirs = binned.histograms
    return replace(ours, name=first.name), replace(theirs, name=second.name), binned.how
