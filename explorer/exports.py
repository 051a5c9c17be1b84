"""Public names whose modules are imported when first asked for, to keep the app's start quick."""

import importlib
from collections.abc import Callable, Mapping
from typing import Any


def late(package: str, modules: Mapping[str, str]) -> tuple[Callable[[str], Any], list[str]]:
    """A package's `__getattr__`, and its names, from the names in each of its modules.

    "public=own" renames. No name may be a module's own, because each would hide the other.
    """
    homes = {
        name.partition("=")[0]: (module, name.rpartition("=")[2])
        for module, names in modules.items()
        for name in names.split()
    }

    def find(name: str) -> Any:
        if name not in homes:
            raise AttributeError(f"{package} has nothing called {name!r}")
        module, own = homes[name]
        return getattr(importlib.import_module(f"{package}.{module}"), own)

    return find, list(homes)
