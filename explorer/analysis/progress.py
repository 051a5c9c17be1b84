"""Reporting the progress of a run that has steps or parts."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from explorer.metrics.progress import Progress

Item = TypeVar("Item")


def counted(items: Sequence[Item], progress: Progress | None) -> Iterator[Item]:
    """The items, with a report before each and after the last."""
    for done, item in enumerate(items):
        if progress:
            progress(done, len(items))
        yield item
    if progress:
        progress(len(items), len(items))


def part_of(progress: Progress | None, part: int, parts: int) -> Progress | None:
    """Progress within one of several equal parts of a run."""
    if progress is None:
        return None
    return lambda done, total: progress(part * total + done, parts * total)
