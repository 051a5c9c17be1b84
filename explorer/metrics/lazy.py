"""A property that is worked out once."""

from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar

Value = TypeVar("Value")


class _Unlocked(cached_property[Value]):
    """Before Python 3.12, `cached_property` holds one lock for all instances of a class, so one
    visitor's long solve would keep every other visitor waiting."""

    def __get__(self, instance: Any, owner: Any = None) -> Any:
        if instance is None:
            return self
        return instance.__dict__.setdefault(self.attrname, self.func(instance))


if TYPE_CHECKING:
    lazy = cached_property
else:
    lazy = _Unlocked
