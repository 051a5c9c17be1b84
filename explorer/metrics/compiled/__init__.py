"""Machine code, made by numba where it pays. Importing this package alone does not load numba."""

import functools
from collections.abc import Callable
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])

# NumPy does about this many operations in the time that loading numba and a kernel takes.
WORTH_COMPILING = 5e8


def compiled(
    function: Function, signature: Any = None, *, inline: bool = False, may: str = ""
) -> Function:
    """`function` in machine code that releases the GIL, and is kept on disk or in its caller.

    `may` is the one liberty that LLVM has with its arithmetic: "contract" or "reassoc".
    """
    return cast(Function, _compiled(function, signature, inline, may))


@functools.cache
def _compiled(function: Callable[..., Any], signature: Any, inline: bool, may: str) -> Any:
    import numba

    options = {"nogil": True, "error_model": "numpy", "fastmath": set(may.split())}
    try:
        return numba.njit(signature, forceinline=inline, cache=not inline, **options)(function)
    except RuntimeError:  # no folder for the cache can be written to
        return numba.njit(signature, **options)(function)


def inlined(function: Function) -> Function:
    return compiled(function, inline=True)


def fused(function: Function) -> Function:
    """Inlined, and a product and a sum may be rounded once, but nothing is reordered."""
    return compiled(function, inline=True, may="contract")


def run_loop(loop: Callable[..., Any], *arrays: Any, large: bool) -> Any:
    """Call `loop` on flat arrays, compiled if they are large. Python is quicker on lists."""
    return compiled(loop)(*arrays) if large else loop(*(array.tolist() for array in arrays))
