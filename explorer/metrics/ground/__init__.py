"""Ground distances: how far it is from one bin to another."""

from explorer.metrics.ground.fitting import GroundLike, ground_for
from explorer.metrics.ground.ground import Ground
from explorer.metrics.ground.space import Norm

__all__ = ["Ground", "GroundLike", "Norm", "ground_for"]
