"""Write docs/distances.md from the catalogue: `python scripts/write_reference.py`."""

import inspect
import math
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from explorer.metrics import CATALOGUE, PARAMETERS, Axiom, Distance, Family, Parameter

PAGE = Path(__file__).parent.parent / "docs" / "distances.md"

INTRODUCTION = """\
# Distances

<!-- Written by scripts/write_reference.py from the catalogue. Change the records, then run it. -->

Each distance is a function in `explorer.metrics`, under its name and its aliases.

```python
from explorer import metrics

p, q = [3, 1, 0, 0], [0, 0, 1, 3]
assert metrics.city_block(p, q) == 8
assert metrics.emd(p, q, metrics.Ground.line(4).threshold(2)) == 1.75
assert metrics.find("manhattan").title == "City block (L1)"
```

- **Input** is used as given, or each histogram is first scaled to *unit mass*. The axioms of a
  distance that scales hold for the scaled histograms.
- **Empty bins** get no hidden epsilon: 0/0 and 0 log 0 are 0, and x/0 is `inf`. Scaling to unit
  mass empties a bin that holds less than about 1e-323 of the total.
- **Where there is no value**, as for an all-zero histogram at unit mass, the function raises
  `UndefinedDistance` with the cause.
- **Axioms** are those proved for all input and parameters. A *metric* keeps all four:
  non-negativity, identity (0 only between equal histograms), symmetry and the triangle
  inequality. A *similarity* grows as the histograms grow more alike.
- **In a long loop**, a bin-to-bin function switches to compiled code, after thousands of calls on
  few bins or up to about a hundred on a million. That call waits for numba, and later results can
  differ by rounding. Cumulative distances, smoothing and orders below 1 stay in NumPy.
- **Symbols**: $D$ is the ground distance between bins, $A$ their similarity, and $F$ a flow. In
  the units, *ground* is the unit of $D$. Ranges in nats change with `base`.
"""

FAMILY_NOTES = {
    Family.APPROXIMATION: (
        "Sinkhorn takes any ground. The others need evenly spaced bins on a line, a circle or a "
        "grid, with no threshold, saturation or squared norm. `compare` leaves them all out "
        "unless they are named."
    ),
}

LIBRARY_NOTES = {
    "SciPy": "Names are in `scipy.spatial.distance` unless they start with `stats`.",
    "OpenCV": "The `HISTCMP` constants are methods of `compareHist(p, q, method)`.",
    "POT": "Names are in `ot`.",
    "philentropy": (
        "All 46 of its method names work here, with `_` for `-`. On unit masses with no empty "
        'bin and `unit="log"` they give the same values, except `cosine`.'
    ),
}

AXIOM_NAMES = {
    Axiom.NON_NEGATIVITY: "non-negativity",
    Axiom.IDENTITY: "identity",
    Axiom.SYMMETRY: "symmetry",
    Axiom.TRIANGLE: "triangle inequality",
}


def page() -> str:
    families = {family: [d for d in CATALOGUE.values() if d.family is family] for family in Family}
    contents = [link(family.value, f"{family.value} family") for family in families]
    contents += [link(heading, heading) for heading in ("Parameters", "Other libraries")]
    blocks = [INTRODUCTION.strip(), " · ".join(contents)]
    for family, records in families.items():
        blocks += [f"## {family.value} family", FAMILY_NOTES.get(family, ""), overview(records)]
        blocks += map(entry, records)
    blocks += ["## Parameters", parameters(), "## Other libraries", *conversions()]
    return "\n\n".join(filter(None, blocks)) + "\n"


def overview(records: Iterable[Distance]) -> str:
    rows = [
        (
            reference(record),
            "unit mass" if record.scales_input else "as given",
            " to ".join(map(number, record.range)),
            record.units,
            axioms(record),
        )
        for record in records
    ]
    return table(["Function", "Input", "Range", "Units", "Axioms"], rows)


def entry(record: Distance) -> str:
    arguments = []
    for name, each in inspect.signature(record.function).parameters.items():
        if each.kind is each.KEYWORD_ONLY and "*" not in arguments:
            arguments.append("*")
        arguments.append(name if each.default is each.empty else f"{name}={number(each.default)}")
    aliases = f" Also {', '.join(f'`{name}`' for name in record.aliases)}." * bool(record.aliases)
    return "\n\n".join(
        [
            f"### {record.name}",
            f"**{record.title}.** {record.summary} {record.proviso}".strip(),
            f"```math\n{record.formula}\n```",
            f"`{record.name}({', '.join(arguments)})`.{aliases} Source: {record.source}.",
        ]
    )


def axioms(record: Distance) -> str:
    if record.is_similarity:
        return "a similarity"
    if record.axioms is Axiom.METRIC:
        return "**metric**"
    kept = ", ".join(name for axiom, name in AXIOM_NAMES.items() if axiom & record.axioms)
    return kept + "; more under conditions" * bool(record.axioms_given)


def parameters() -> str:
    rows = [
        (f"`{name}`", each.automatic or number(each.default), valid_values(each), each.help)
        for name, each in PARAMETERS.items()
    ]
    return table(["Parameter", "Default", "Values", "Meaning"], rows)


def valid_values(parameter: Parameter) -> str:
    if isinstance(parameter.default, bool):
        return "True, False"
    opening, closing = parameter.ends[0], parameter.ends[1]
    interval = f"{opening}{number(parameter.low)}, {number(parameter.high)}{closing}"
    return interval + ", whole" * parameter.whole


def conversions() -> Iterable[str]:
    named = (library for record in CATALOGUE.values() for library in record.namesakes)
    for library in dict.fromkeys([*LIBRARY_NOTES, *named]):
        records = [record for record in CATALOGUE.values() if library in record.namesakes]
        rows = [(reference(record), record.namesakes[library]) for record in records]
        yield from [
            f"### {library}",
            LIBRARY_NOTES.get(library, ""),
            table(["Here", "There"], rows),
        ]


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in [header, ["---"] * len(header), *rows])


def reference(record: Distance) -> str:
    return link(f"`{record.name}`", record.name)


def link(text: str, heading: str) -> str:
    anchor = re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
    return f"[{text}](#{anchor})"


def number(value: float | None) -> str:
    if value is None or isinstance(value, bool):
        return str(value)
    names = {math.inf: "∞", math.e: "e", math.log(2): "ln 2", math.log(4): "ln 4"}
    return names.get(value, f"{value:.10g}")


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
