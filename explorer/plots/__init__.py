"""Values in, Plotly figure out; shared by the app and the notebooks.

Each figure's module is imported when the figure is first asked for, to keep the app's start quick.
"""

import importlib
from collections.abc import Callable

import plotly.graph_objects as go

from explorer.plots.in_notebook import register

#: The public figures by module. None may have a module's name, which would hide it.
_FIGURES = {
    "bars": ("histograms",),
    "color_sweeps": ("difference_sweep", "name_bars", "name_sweep"),
    "colors": ("colored_bars", "swatch_flow"),
    "embedding": ("distortion", "pyramid_levels"),
    "flow": ("moving_earth", "plan_matrix"),
    "glyphs": ("stars",),
    "images": ("color_images", "image_flow", "photo"),
    "in_notebook": ("ground_costs", "plan_masses"),
    "per_bin": ("cumulative", "shares"),
    "quadratic": ("ellipses", "linear_map", "spectrum"),
    "resampling": ("noise",),
    "similarity": ("chi_parts", "matrices", "rows_on_grid"),
    "sweeps": ("distance_curves", "distance_map"),
    "verdicts": ("closer", "counterexample", "side_by_side"),
}
_HOMES = {name: (module, name) for module, names in _FIGURES.items() for name in names} | {
    "plan_flow": ("flow", "flow"),
    "taylor_series": ("taylor", "series"),
}

__all__ = sorted(_HOMES)


def __getattr__(name: str) -> Callable[..., go.Figure]:
    if name not in _HOMES:
        raise AttributeError(f"explorer.plots has no figure called {name!r}")
    module, function = _HOMES[name]
    figure: Callable[..., go.Figure] = vars(importlib.import_module(f"{__name__}.{module}"))[
        function
    ]
    return figure


def __dir__() -> list[str]:
    return __all__


register()
