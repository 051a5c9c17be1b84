"""Values in, Plotly figure out; shared by the app and the notebooks."""

from explorer.exports import late
from explorer.plots.in_notebook import register

__getattr__, __all__ = late(
    __name__,
    {
        "bars": "histograms",
        "collection": "item_map ordered_matrix",
        "color_sweeps": "difference_sweep name_bars name_sweep",
        "colors": "colored_bars swatch_flow",
        "embedding": "distortion pyramid_levels",
        "flow": "moving_earth plan_flow=flow plan_matrix",
        "glyphs": "stars",
        "images": "color_images image_flow photo",
        "in_notebook": "ground_costs plan_masses",
        "network": "networks",
        "per_bin": "cumulative shares",
        "quadratic": "ellipses linear_map spectrum",
        "resampling": "noise",
        "scores": "group_boxes ranking tuning_curve",
        "similarity": "chi_parts matrices rows_on_grid",
        "solvers": "against_exact race_times",
        "sweeps": "distance_curves distance_map",
        "taylor": "taylor_series=series",
        "transformation": "transformation_step",
        "verdicts": "closer counterexample side_by_side",
    },
)


def __dir__() -> list[str]:
    return list(__all__)


register()
