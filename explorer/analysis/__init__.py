"""Questions about distances: compare, sweeps, axioms, noise, retrieval and groups."""

from explorer.analysis.readings import Reading, compare, measure

__all__ = ["Reading", "compare", "measure"]
