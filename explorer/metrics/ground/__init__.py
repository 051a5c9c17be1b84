"""Ground distances: how far it is from one bin to another."""

from explorer.metrics.ground.ground import Ground, GroundLike, ground_for
from explorer.metrics.ground.space import NORMS, Norm

__all__ = ["NORMS", "Ground", "GroundLike", "Norm", "ground_for"]
