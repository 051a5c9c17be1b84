"""How a long run tells its caller how far it has come."""

from collections.abc import Callable

#: Called with the work done and the total. It may raise, to stop the run.
Progress = Callable[[int, int], object]
