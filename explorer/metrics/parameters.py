"""What a distance says about one of its parameters: enough to check it and to offer a control."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field

from explorer.metrics.arrays import as_number, shown


@dataclass(frozen=True, eq=False, kw_only=True)
class Parameter:
    """A number, a switch (`default` is a bool) or one of a few `choices`.

    A `default` of None means that the distance works the value out; `automatic` says how.
    """

    name: str
    label: str
    help: str
    default: float | None
    automatic: str = ""
    #: Valid values lie between `low` and `high`; `ends` brackets them as an interval does.
    low: float = 0.0
    high: float = math.inf
    ends: str = "[)"
    #: Start, stop and step of the range worth exploring.
    span: tuple[float, float, float] = (0.0, 1.0, 0.01)
    #: Whether `span` counts in largest ground distances.
    in_ground_units: bool = False
    whole: bool = False
    choices: Mapping[str, float] = field(default_factory=dict)

    def check(self, value: object) -> float:
        """`value` as a float, or a ValueError that gives the valid range."""
        number = as_number(value)
        above = number >= self.low if self.ends[0] == "[" else number > self.low
        below = number <= self.high if self.ends[1] == "]" else number < self.high
        if not (above and below) or (self.whole and not number.is_integer()):
            interval = f"{self.ends[0]}{self.low:g}, {self.high:g}{self.ends[1]}"
            kind = "a whole number" if self.whole else "a number"
            raise ValueError(f"{self.name} must be {kind} in {interval}, not {shown(value)}.")
        return number
