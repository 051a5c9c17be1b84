"""Timing a call, and printing a comparison."""

import time
from collections.abc import Callable
from typing import TypeVar

Result = TypeVar("Result")


def best_time(call: Callable[[], Result], budget: float = 0.5) -> tuple[float, Result]:
    """The least seconds over as many calls as fit in `budget` (at least one), and the result."""
    best, deadline = float("inf"), time.perf_counter() + budget
    while True:
        start = time.perf_counter()
        result = call()
        end = time.perf_counter()
        best = min(best, end - start)
        if end > deadline:
            return best, result


def report(case: str, ours: float, theirs: float, target: float | None = None) -> None:
    """One line: both times in milliseconds, and how many times faster ours is."""
    ratio = theirs / ours
    verdict = f"  target {target:.3g}x {'met' if ratio >= target else 'MISSED'}" if target else ""
    times = f"ours {ours * 1e3:10.3f} ms  theirs {theirs * 1e3:10.3f} ms"
    print(f"{case:<52}{times}{ratio:9.2f}x{verdict}", flush=True)
