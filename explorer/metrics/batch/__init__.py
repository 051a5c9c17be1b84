"""Many histograms at once: all pairs, and nearest neighbours. See docs/collections.md."""

from explorer.metrics.batch.matrix import pairwise
from explorer.metrics.batch.neighbours import nearest

__all__ = ["nearest", "pairwise"]
