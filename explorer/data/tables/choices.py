"""What a user may say about a file, and what the reader says back."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Literal, get_args

from explorer.data.samples import Span

#: "points" are 2-D samples, one a row; a "grid" is one 2-D histogram.
Kind = Literal["counts", "density", "cumulative", "samples", "points", "grid"]
Orientation = Literal["columns", "rows"]
Order = Literal["line", "circle", "categories"]
Mark = Literal[".", ","]

KINDS: tuple[Kind, ...] = get_args(Kind)
ORIENTATIONS: tuple[Orientation, ...] = get_args(Orientation)
LAYOUTS: tuple[Order, ...] = get_args(Order)
MARKS: tuple[Mark, ...] = get_args(Mark)
#: For `positions` or `label`: no column has that role.
NO_COLUMN = "none"
NAMES_LISTED = 8


@dataclass(frozen=True, kw_only=True)
class Choices:
    """How to read a file. The reader works out whatever is left as None or empty."""

    kind: Kind | None = None
    #: Whether each column or each row is a histogram.
    orientation: Orientation | None = None
    #: Which table, sheet or array, by name or by number from 1.
    table: str | int | None = None
    #: The columns that hold the values, by name or by number from 1; "A..B" is a run of them.
    columns: Sequence[str | int] = ()
    #: The column that describes the bins, or "none".
    positions: str | int | None = None
    #: The column (or row) that names each histogram's class or group, or "none".
    label: str | int | None = None
    decimal: Mark | None = None
    #: How the bins lie. Words with no order of their own keep the file's, and are 1 apart.
    layout: Order | None = None
    #: For samples: how many bins, over what range, and a value to leave out.
    bins: int | None = None
    range: Span | None = None
    background: float | None = None

    def __post_init__(self) -> None:
        options = {"kind": KINDS, "orientation": ORIENTATIONS, "decimal": MARKS, "layout": LAYOUTS}
        for name, allowed in options.items():
            if (value := getattr(self, name)) not in (None, *allowed):
                raise ValueError(f"{name} must be one of {listed(allowed)}, not {value!r}.")
        if isinstance(self.columns, str):
            object.__setattr__(self, "columns", (self.columns,))


class Ambiguous(ValueError):
    """The file has more than one fair reading. `option` is the choice that settles it."""

    def __init__(self, why: str, option: str, values: Sequence[str]) -> None:
        super().__init__(why, option, values)
        self.why, self.option, self.values = why, option, tuple(values)

    def __str__(self) -> str:
        return f"{self.why} Say which with {self.option}= ({listed(self.values)})."


@dataclass
class Log:
    """What the stages have to tell the user while reading one file."""

    notes: list[str] = field(default_factory=list)
    doubts: list[Ambiguous] = field(default_factory=list)

    def doubt(self, why: str, option: str, values: Sequence[str]) -> None:
        """Note a question. The stage goes on with the likeliest answer."""
        self.doubts.append(Ambiguous(why, option, values))


@contextmanager
def asking(log: Log, *, guess: bool) -> Iterator[Log]:
    """Unless guessing, raise the first doubt, even over an error that the guess has led to."""
    try:
        yield log
    except ValueError:
        if guess or not log.doubts:
            raise
    if log.doubts and not guess:
        raise log.doubts[0]


def listed(names: Sequence[str]) -> str:
    """The first few names, quoted."""
    more = f" and {len(names) - NAMES_LISTED:,} more" if len(names) > NAMES_LISTED else ""
    return ", ".join(quoted(name) for name in names[:NAMES_LISTED]) + more


def quoted(text: str) -> str:
    return f'"{text}"' if len(text) <= 60 else f'"{text[:59]}…"'


def index_of(wanted: str | int, names: Sequence[str], what: str) -> int:
    """Where `wanted` is among `names`: a name in any letter case, or else a number from 1.

    >>> index_of("q", ["P", "Q"], "column"), index_of("1", ["P", "Q"], "column")
    (1, 0)
    """
    if isinstance(wanted, str):
        if wanted in names:
            return names.index(wanted)
        folded = [name.casefold() for name in names]
        if (key := wanted.strip().casefold()) in folded:
            return folded.index(key)
    if str(wanted).isdecimal() and 1 <= int(wanted) <= len(names):
        return int(wanted) - 1
    raise ValueError(f"There is no {what} {quoted(str(wanted))}, only {listed(names)}.")
