"""Values in, Plotly figure out; shared by the app and the notebooks."""

import lazy_loader

from explorer.plots.in_notebook import register

# The names are in __init__.pyi. Each is imported when first used, which keeps start-up quick.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)

register()
