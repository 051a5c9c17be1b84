"""Where histograms come from: files, samples, pictures, presets and saved scenarios."""

from explorer.data.histogram import Axis, Histogram
from explorer.data.scenario import Scenario
from explorer.data.settings import Settings

__all__ = ["Axis", "Histogram", "Scenario", "Settings"]
