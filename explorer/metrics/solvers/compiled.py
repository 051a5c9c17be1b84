"""Loops that run as plain Python on small inputs, and are compiled for large ones."""

import functools
from collections.abc import Callable
from typing import Any, TypeVar

Loop = TypeVar("Loop", bound=Callable[..., Any])


@functools.cache
def compiled(loop: Loop) -> Loop:
    """`loop` in machine code that releases the GIL."""
    import numba

    kernel: Loop = numba.njit(nogil=True, cache=True)(loop)
    return kernel


def run_loop(loop: Callable[..., Any], *arrays: Any, large: bool) -> Any:
    """Call `loop` on flat arrays. Python is quicker on lists, so it gets those."""
    return compiled(loop)(*arrays) if large else loop(*(array.tolist() for array in arrays))
