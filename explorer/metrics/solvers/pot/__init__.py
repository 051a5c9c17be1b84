"""POT's compiled solvers, without the seconds that `import ot` spends on everything else.

They are one extension module, whose only tie to the rest of POT is `from ..utils import dist`.
Loaded under this package's name, it finds the `utils` here instead.
"""

import functools
import importlib
import sys
import threading
from contextlib import suppress
from importlib.machinery import ExtensionFileLoader, PathFinder
from importlib.util import find_spec, module_from_spec, spec_from_loader
from pathlib import Path
from types import ModuleType

NAME = "ot.lp.emd_wrap"

_loading = threading.Lock()


def load_solver() -> ModuleType:
    """The network simplex, loaded at the first call. Any thread may call this ahead of need."""
    with _loading:
        return _extension()


@functools.cache
def _extension() -> ModuleType:
    if "ot" not in sys.modules:
        with suppress(ImportError):  # some builds need `ot` to find their shared libraries
            return _alone()
    return importlib.import_module(NAME)


def _alone() -> ModuleType:
    package = find_spec("ot")
    folders = (package and package.submodule_search_locations) or []
    found = PathFinder.find_spec(NAME, [str(Path(folder, "lp")) for folder in folders])
    if not (found and found.origin):
        raise ImportError(NAME)
    loader = ExtensionFileLoader(f"{__name__}.lp.emd_wrap", found.origin)
    spec = spec_from_loader(loader.name, loader)
    assert spec
    module = module_from_spec(spec)
    try:
        loader.exec_module(module)
    finally:
        sys.modules.pop(NAME, None)  # Cython puts it there, where it would have no parents
    # An extension is loaded once in a process, so a later `import ot` gets this very module.
    vars(module).update(__name__=NAME, __package__=found.parent, __loader__=found.loader)
    return module
