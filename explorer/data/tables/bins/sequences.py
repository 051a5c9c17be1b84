"""Words with an order of their own: compass points, months, weekdays, clock times and dates."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import datetime

import numpy as np

from explorer.data.histogram import Axis
from explorer.data.tables.choices import Log, quoted
from explorer.metrics.arrays import Indices

COMPASS = "N NNE NE ENE E ESE SE SSE S SSW SW WSW W WNW NW NNW".split()  # noqa: SIM905
_CALENDAR = (
    "January February March April May June July August September October November December",
    "Monday Tuesday Wednesday Thursday Friday Saturday Sunday",
)
_CLOCK = re.compile(r"([01]?\d|2[0-3])(?=\D)(?::([0-5]\d)(?::00)?)? ?([ap]m)?", re.IGNORECASE)
_DATE = re.compile(r"\d{4}-\d\d(-\d\d([T ]\d\d:\d\d(:\d\d)?)?)?")
_DATE_FORMS = (
    *("%d/%m/%Y", "%m/%d/%Y", "%d/%m/%y", "%m/%d/%y", "%d.%m.%Y", "%d-%m-%Y", "%m-%d-%Y"),
    *("%Y/%m/%d", "%d %b %Y", "%d %B %Y", "%b %d, %Y", "%B %d, %Y", "%d-%b-%Y", "%d-%b-%y"),
    *("%b %Y", "%B %Y"),
)
_DATE_UNITS = {"M": "months", "D": "days", "h": "hours", "m": "minutes", "s": "seconds"}

#: An axis, and each label's bin on it.
Placed = tuple[Axis, Indices]


def round_a_circle(labels: Sequence[str], name: str) -> Placed | None:
    """The whole compass, year, week or day, if every label is a part of one.

    >>> axis, slots = round_a_circle(["Sun", "Monday"], "day")
    >>> len(axis), slots.tolist()
    (7, [6, 0])
    """
    if points := compass_points(labels):
        step = int(np.gcd.reduce([4, *points]))
        axis = Axis(np.arange(0, 360, step * 22.5, dtype=np.float64), name, tuple(COMPASS[::step]))
        return axis, np.array(points) // step
    for words in map(str.split, _CALENDAR):
        places = {word[:n].casefold(): i for i, word in enumerate(words) for n in range(3, 10)}
        if all(label.casefold().rstrip(".") in places for label in labels):
            axis = Axis(np.arange(len(words), dtype=np.float64), name, tuple(w[:3] for w in words))
            return axis, np.array([places[label.casefold().rstrip(".")] for label in labels])
    if minutes := _minutes(labels):
        times = np.arange(0, 24 * 60, step := int(np.gcd.reduce([24 * 60, *minutes])))
        clock = tuple(f"{time // 60:02}:{time % 60:02}" for time in times)
        return Axis(times / 60, f"{name} (hours)", clock), np.array(minutes) // step
    return None


def dated(labels: Sequence[str], name: str, log: Log, *, ask: bool) -> Placed | None:
    """Dates, counted from 1970 in the largest unit that holds them exactly."""
    readings = _dates(labels)
    if len(readings) > 1 and ask:
        why = f"Dates such as {quoted(labels[0])} may have the day or the month first."
        advice = "Unless written as YYYY-MM-DD, they can only be taken as words."
        log.doubt(f"{why} {advice}", "layout", ["line", "categories"])
    if len(readings) != 1:
        return None
    moments = np.array(readings.pop(), "datetime64[s]")
    unit = next(u for u in _DATE_UNITS if np.all(moments.astype(f"datetime64[{u}]") == moments))
    steps = moments.astype(f"datetime64[{unit}]").astype(np.float64)
    positions, first, slots = np.unique(steps, return_index=True, return_inverse=True)
    return Axis(positions, f"{name} ({_DATE_UNITS[unit]})", tuple(labels[i] for i in first)), slots


def compass_points(labels: Iterable[str]) -> list[int] | None:
    """Each label's place among the 16 points, clockwise from north, if all of them have one."""
    points = []
    for label in labels:
        short = re.sub(r"ORTH|OUTH|AST|EST|[- ]", "", label.upper())
        if short not in COMPASS:
            return None
        points.append(COMPASS.index(short))
    return points if len(points) > 2 else None


def _dates(labels: Sequence[str]) -> set[tuple[object, ...]]:
    """Each way of reading all the labels as dates."""
    readings: set[tuple[object, ...]] = set()
    if all(map(_DATE.fullmatch, labels)):
        with suppress(ValueError):
            seasons = all(each[5:] == f"{(int(each[:4]) + 1) % 100:02}" for each in labels)
            return readings if seasons else {tuple(np.array(labels, "datetime64[s]").tolist())}
    for form in _DATE_FORMS if re.search(r"\d{4}|\W\w+\W\d\d$", labels[0]) else ():
        with suppress(ValueError):
            readings.add(tuple(datetime.strptime(label, form) for label in labels))
    return readings


def _minutes(labels: Sequence[str]) -> list[int] | None:
    minutes = []
    for label in labels:
        if not (match := _CLOCK.fullmatch(label)):
            return None
        hour, minute, half = int(match[1]), int(match[2] or 0), (match[3] or "").casefold()
        minutes.append(60 * (hour % 12 + 12 * (half == "pm") if half else hour) + minute)
    return minutes
