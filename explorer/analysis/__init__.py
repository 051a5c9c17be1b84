"""Questions about distances: compare, sweeps, axioms, noise, retrieval and groups."""

import lazy_loader

# The names are in __init__.pyi. Each is imported when first used, which keeps start-up quick.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
