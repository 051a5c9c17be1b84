from .bars import histograms
from .collection import item_map, ordered_matrix
from .color_sweeps import difference_sweep, name_bars, name_sweep
from .colors import colored_bars, swatch_flow
from .embedding import distortion, pyramid_levels
from .flow import moving_earth, plan_flow, plan_matrix
from .glyphs import stars
from .images import color_images, image_flow, photo
from .in_notebook import ground_costs, plan_masses
from .network import networks
from .per_bin import cumulative, shares
from .quadratic import ellipses, linear_map, spectrum
from .resampling import noise
from .scores import group_boxes, ranking, tuning_curve
from .similarity import chi_parts, matrices, rows_on_grid
from .solvers import against_exact, race_times
from .sweeps import distance_curves, distance_map
from .taylor import taylor_series
from .transformation import transformation_step
from .verdicts import closer, counterexample, side_by_side

__all__ = [
    "against_exact",
    "chi_parts",
    "closer",
    "color_images",
    "colored_bars",
    "counterexample",
    "cumulative",
    "difference_sweep",
    "distance_curves",
    "distance_map",
    "distortion",
    "ellipses",
    "ground_costs",
    "group_boxes",
    "histograms",
    "image_flow",
    "item_map",
    "linear_map",
    "matrices",
    "moving_earth",
    "name_bars",
    "name_sweep",
    "networks",
    "noise",
    "ordered_matrix",
    "photo",
    "plan_flow",
    "plan_masses",
    "plan_matrix",
    "pyramid_levels",
    "race_times",
    "ranking",
    "rows_on_grid",
    "shares",
    "side_by_side",
    "spectrum",
    "stars",
    "swatch_flow",
    "taylor_series",
    "transformation_step",
    "tuning_curve",
]
