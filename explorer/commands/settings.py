"""The flags that say how to compare, which both commands share."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from explorer.commands.flags import naming

if TYPE_CHECKING:
    from explorer.data import Histogram, Scenario
    from explorer.data.collection import Collection

Subject = TypeVar("Subject", "Scenario", "Collection")


def add_setting_flags(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--threshold", type=float, metavar="T", help="cap the ground distance at T")
    add("--set", metavar="NAME=VALUE", action="append", default=[], help="such as m=0.9 or alpha=5")
    add("--ground", type=Path, metavar="FILE", help="your own ground matrix")
    add("--raw", action="store_true", help="do not scale to unit mass")


def adjusted(subject: Subject, bins: "Histogram", options: argparse.Namespace) -> Subject:
    from explorer.analysis.sweeps import with_effect
    from explorer.data import read_matrix
    from explorer.data.settings import ADJUSTABLE

    subject = subject.changed(unit_mass=not options.raw)
    if options.ground:
        with naming(options.ground):
            subject = subject.changed(costs=read_matrix(options.ground, bins))
    if options.threshold is not None:
        subject = subject.changed(**with_effect("threshold", options.threshold))
    for setting in options.set:
        name, _, text = setting.partition("=")
        if name not in ADJUSTABLE:
            raise ValueError(f"--set takes one of {', '.join(ADJUSTABLE)}, not {name!r}.")
        try:
            value = float(text)
        except ValueError:
            raise ValueError(f"--set takes {name}=NUMBER, not {setting!r}.") from None
        subject = subject.changed(**with_effect(name, value))
    return subject
