"""Values in, Plotly figure out; shared by the app and the notebooks."""

from explorer.plots.bars import histograms
from explorer.plots.flow import flow as plan_flow
from explorer.plots.flow import moving_earth, plan_matrix
from explorer.plots.in_notebook import ground_costs, plan_masses, register
from explorer.plots.per_bin import cumulative, shares
from explorer.plots.resampling import noise
from explorer.plots.similarity import chi_parts, matrices, rows_on_grid
from explorer.plots.sweeps import distance_curves, distance_map
from explorer.plots.verdicts import closer, counterexample, side_by_side

__all__ = [
    "chi_parts",
    "closer",
    "counterexample",
    "cumulative",
    "distance_curves",
    "distance_map",
    "ground_costs",
    "histograms",
    "matrices",
    "moving_earth",
    "noise",
    "plan_flow",
    "plan_masses",
    "plan_matrix",
    "rows_on_grid",
    "shares",
    "side_by_side",
]

register()
