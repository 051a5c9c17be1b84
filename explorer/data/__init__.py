"""Where histograms come from: files, samples, pictures, presets and saved scenarios."""

from explorer.data.alignment import on_common_bins
from explorer.data.histogram import Axis, Histogram
from explorer.data.samples import bin_samples
from explorer.data.scenario import Scenario
from explorer.data.settings import Settings
from explorer.data.tables import Ambiguous, Contents, paired, read, read_matrix

__all__ = [
    "Ambiguous",
    "Axis",
    "Contents",
    "Histogram",
    "Scenario",
    "Settings",
    "bin_samples",
    "on_common_bins",
    "paired",
    "read",
    "read_matrix",
]
