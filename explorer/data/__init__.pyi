from .alignment import on_common_bins
from .collection import Collection
from .collection_examples import example_collection
from .collection_files import read_collection
from .histogram import Axis, Histogram
from .presets import PRESETS
from .samples import bin_samples
from .scenario import Scenario
from .settings import Settings
from .tables import Ambiguous, Contents, paired, read, read_matrix

__all__ = [
    "PRESETS",
    "Ambiguous",
    "Axis",
    "Collection",
    "Contents",
    "Histogram",
    "Scenario",
    "Settings",
    "bin_samples",
    "example_collection",
    "on_common_bins",
    "paired",
    "read",
    "read_collection",
    "read_matrix",
]
