"""What POT's extension imports from `ot.utils`. Our solves never call it."""

from typing import Any


def dist(*args: Any, **kwargs: Any) -> Any:
    """POT's own, for a program that goes on to import `ot` and so shares the extension."""
    import ot

    return ot.dist(*args, **kwargs)
