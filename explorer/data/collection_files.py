"""A collection from a table, or from many tables or pictures. A bad file costs only itself."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePath
from typing import Any, TypeAlias

from explorer.data.alignment import on_common_bins, onto
from explorer.data.collection import Collection
from explorer.data.histogram import Histogram
from explorer.data.pictures import KINDS, SUFFIXES, Picture, read_picture
from explorer.data.samples import bin_samples
from explorer.data.settings import Settings
from explorer.data.tables import Ambiguous, read
from explorer.metrics.arrays import Floats
from explorer.metrics.batch.dispatch import run_all
from explorer.metrics.limits import MAX_DENSE_ENTRIES, require_at_most
from explorer.metrics.progress import Progress

#: A file's or a folder's path, or a file's name and its bytes.
Source: TypeAlias = str | os.PathLike[str] | tuple[str, bytes]

THUMBNAIL_PIXELS = 96
NEARLY_ALL = 0.9
PICTURE_KINDS = {name: kind for name, kind in KINDS.items() if kind.shares_ground}


@dataclass(frozen=True)
class _Item:
    histogram: Histogram
    path: PurePath
    label: str = ""
    thumbnail: Picture | None = None
    samples: Floats | None = None

    @property
    def sort(self) -> tuple[object, ...]:
        """Items can share a collection only if this is the same."""
        kind = self.thumbnail is None, self.samples is None
        return *kind, self.histogram.layout, len(self.histogram.shape)


@dataclass
class _File:
    items: list[_Item] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    error: ValueError | OSError | None = None


def read_collection(
    sources: Source | Iterable[Source],
    *,
    picture: str = "grey",
    progress: Progress | None = None,
    **choices: Any,
) -> Collection:
    r"""Every histogram in these files or folders, on common bins.

    `picture` is the kind of histogram that pictures become; `choices` are those of `read`.
    Labels come from a table's column, else from folders, else from names such as "cat_07".
    What cannot be read is named in `.skipped`.

    >>> table = b"name,class,bin0,bin1,bin2\na,cat,1,2,3\nb,dog,4,oops,6\nc,dog,7,8,9"
    >>> collection = read_collection([("pets.csv", table)])
    >>> collection.names, collection.labels, len(collection.skipped)
    (('a', 'c'), ('cat', 'dog'), 1)
    """
    if picture not in PICTURE_KINDS:
        raise ValueError(f"picture must be one of {', '.join(PICTURE_KINDS)}, not {picture!r}.")
    listed = _listed([sources] if isinstance(sources, str | os.PathLike) else sources)
    tasks = ((path, source, picture, choices) for path, source in listed)
    files = list(run_all(_read, tasks, len(listed), progress))
    items = [item for file in files for item in file.items]
    skipped = [line for file in files for line in file.skipped]
    if not items and isinstance(files[0].error, Ambiguous):
        raise files[0].error
    if len(items) == 1 and len(items[0].histogram.shape) > 2 and not items[0].thumbnail:
        layers = enumerate(items[0].histogram.masses)
        items = [_Item(Histogram.of(h, name=str(n)), items[0].path) for n, h in layers]
    notes = [note for file in files for note in file.notes]
    if len(items) > 1:
        items = _on_common_bins(items, choices, notes, skipped)
    if len(items) < 2:
        hint = (
            skipped[0] if skipped else "If this is a table of them, say whether in rows or columns."
        )
        raise ValueError(f"A collection needs at least two histograms; found {len(items)}. {hint}")
    histograms = [item.histogram for item in items]
    if len({each.name for each in histograms}) < len(items):
        histograms = [replace(item.histogram, name=_full_name(item)) for item in items]
    return Collection.of_histograms(
        histograms,
        labels=_labels(items, notes),
        settings=PICTURE_KINDS[picture].settings if items[0].thumbnail else Settings(),
        thumbnails=tuple(item.thumbnail for item in items if item.thumbnail),
        notes=tuple(dict.fromkeys(notes)),
        skipped=tuple(skipped),
    )


def _listed(sources: Iterable[Any]) -> list[tuple[PurePath, Path | bytes]]:
    found: list[tuple[PurePath, Path | bytes]] = []
    for source in sources:
        if isinstance(source, tuple):
            found.append((PurePath(source[0]), source[1]))
        elif (path := Path(source)).is_dir():
            inside = (each.relative_to(path) for each in sorted(path.rglob("*")) if each.is_file())
            shown = (each for each in inside if not any(p.startswith(".") for p in each.parts))
            found += [(path / each, path / each) for each in shown]
        else:
            found.append((path, path))
    if not found:
        raise ValueError("There are no files to read.")
    return found


def _read(path: PurePath, source: Path | bytes, kind: str, choices: dict[str, Any]) -> _File:
    try:
        if path.suffix.lower() in SUFFIXES:
            picture = replace(read_picture(source, ""), name=path.stem)
            histogram = PICTURE_KINDS[kind].histogram(picture, choices.get("bins"))
            item = _Item(histogram, path, thumbnail=picture.thumbnail(THUMBNAIL_PIXELS))
            return _File([item], [PICTURE_KINDS[kind].summary])
        contents = read(source, path.name, skip_bad=True, **choices)
    except (ValueError, OSError) as error:
        return _File(skipped=[f"{path}: {getattr(error, 'strerror', None) or error}"], error=error)
    count = len(contents.histograms)
    parts = contents.histograms, contents.labels or [""] * count, contents.samples or [None] * count
    return _File(
        [_Item(h, path, label, samples=samples) for h, label, samples in zip(*parts, strict=True)],
        [*contents.notes, *(doubt.why for doubt in contents.doubts)],
        [f"{path}: {line}" for line in contents.skipped],
    )


def _on_common_bins(
    items: list[_Item], choices: dict[str, Any], notes: list[str], skipped: list[str]
) -> list[_Item]:
    usual = Counter(item.sort for item in items).most_common(1)[0][0]
    odd = dict.fromkeys(item.path for item in items if item.sort != usual)
    skipped += [f"{path}: It is not the same kind of histogram as the others." for path in odd]
    items = [item for item in items if item.sort == usual]
    if samples := {str(n): i.samples for n, i in enumerate(items) if i.samples is not None}:
        axes = tuple(axis.name for axis in items[0].histogram.axes)
        bins, span, background = map(choices.get, ("bins", "range", "background"))
        binned = bin_samples(samples, bins, span, background, axes)
        notes.append(binned.how)
        return [
            replace(item, histogram=replace(histogram, name=item.histogram.name))
            for item, histogram in zip(items, binned.histograms, strict=True)
        ]
    one_of_each = {item.path: item.histogram for item in items}
    common, changed = items[0].histogram, False
    for path, histogram in one_of_each.items():
        try:
            wider, _, how = on_common_bins(common, histogram)
            require_at_most(wider.size * len(items), MAX_DENSE_ENTRIES, "bins in all")
            common, changed = wider, changed or bool(how)
        except ValueError as error:
            skipped.append(f"{path} (as Q, beside the others as P): {error}")
            items = [item for item in items if item.path != path]
    if not changed:
        return items
    notes.append(f"The files' bins differ, so all are put on {common.size:,} common bins.")
    return [replace(item, histogram=onto(common, item.histogram)) for item in items]


def _full_name(item: _Item) -> str:
    own = item.histogram.name
    return item.path.as_posix() + ("" if own == item.path.stem else f": {own}")


def _labels(items: Sequence[_Item], notes: list[str]) -> tuple[str, ...]:
    if any(item.label for item in items):
        return tuple(item.label for item in items)
    stems = [re.sub(r"(?<![\d\W_])[\W_]*\d+\)?$", "", item.histogram.name) for item in items]
    sizes = sorted(Counter(stems).values())
    # A few odd names among "s1", "s2" and so on are no classes.
    varied = len(sizes) > 1 and sizes[-2] > 1 and sizes[-1] < NEARLY_ALL * len(items)
    candidates = {
        "folders": [item.path.parent.name for item in items],
        "files": [item.path.stem for item in items],
        "names, less their numbers": stems if varied else [],
    }
    for source, labels in candidates.items():
        if 1 < len(set(labels)) <= len(items) / 2:
            notes.append(f"The labels are the {source}.")
            return tuple(labels)
    return ("",) * len(items)
