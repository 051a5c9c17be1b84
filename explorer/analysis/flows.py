"""A transport plan as a list of moves, and the bill that adds up to the distance."""

from dataclasses import dataclass
from enum import IntEnum
from weakref import WeakKeyDictionary

import numpy as np

from explorer.data import Scenario
from explorer.data.coarse import Blocks
from explorer.metrics.arrays import Floats, Indices


class Kind(IntEnum):
    STAYS = 0
    MOVES = 1
    PAYS_THRESHOLD = 2


@dataclass(frozen=True, eq=False)
class Moves:
    """For each move its bins, mass, cost per unit and kind; and each bin's mass left over."""

    sources: Indices
    targets: Indices
    masses: Floats
    costs: Floats
    kinds: Indices
    p_surplus: Floats
    q_surplus: Floats

    def between(self, blocks: Blocks) -> "Moves":
        """The moves from block to block. Those of one kind are merged, at their mean cost."""
        if blocks.are_bins:
            return self
        places = (blocks.of_bin[self.sources], blocks.of_bin[self.targets], self.kinds)
        shape = (blocks.size, blocks.size, len(Kind))
        merged, into = np.unique(np.ravel_multi_index(places, shape), return_inverse=True)
        sources, targets, kinds = np.unravel_index(merged, shape)
        masses = np.bincount(into, self.masses).astype(float)
        costs = np.bincount(into, self.masses / masses[into] * self.costs).astype(float)
        p_surplus, q_surplus = (blocks.totals(s).ravel() for s in (self.p_surplus, self.q_surplus))
        return Moves(sources, targets, masses, costs, kinds, p_surplus, q_surplus)


@dataclass(frozen=True)
class Charge:
    """One line of the bill."""

    name: str
    mass: float
    cost: float


# The picture and the bill under it need the same list.
_listed: WeakKeyDictionary[Scenario, Moves] = WeakKeyDictionary()


def moves(scenario: Scenario) -> Moves:
    """The moves of the scenario's plan, in the order of P's bins and then Q's."""
    if scenario not in _listed:
        _listed[scenario] = _list_moves(scenario)
    return _listed[scenario]


def _list_moves(scenario: Scenario) -> Moves:
    pair, ground, flow = scenario.pair, scenario.ground, scenario.plan.flow
    entries = flow.sorted_indices().tocoo()
    sources, targets = (bins[entries.data > 0].astype(np.intp) for bins in entries.coords)
    costs = ground.between(sources, targets)
    kinds = np.where((sources == targets) & (costs == 0), Kind.STAYS, Kind.MOVES)
    kinds[costs >= ground.cap] = Kind.PAYS_THRESHOLD

    def left_over(masses: Floats, moved: Floats, is_heavier: bool) -> Floats:
        return np.where(is_heavier & (masses - moved > 1e-12 * masses), masses - moved, 0.0)

    p_surplus = left_over(pair.p, flow.sum(axis=1), pair.surplus > 0)
    q_surplus = left_over(pair.q, flow.sum(axis=0), pair.surplus < 0)
    masses = entries.data[entries.data > 0]
    return Moves(sources, targets, masses, costs, kinds, p_surplus, q_surplus)


def bill(scenario: Scenario) -> list[Charge]:
    """What each kind of mass costs. The costs add up to EMD-hat, which on unit masses is EMD.

    >>> bill(Scenario.of([2, 1], [1, 0], unit_mass=False, penalty=5))
    [Charge(name='stays', mass=1.0, cost=0.0), Charge(name='surplus', mass=2.0, cost=10.0)]
    """
    plan, charges = moves(scenario), []
    for kind in Kind:
        if (chosen := plan.kinds == kind).any():
            masses, name = plan.masses[chosen], kind.name.lower().replace("_", " the ")
            charges.append(Charge(name, float(masses.sum()), float(masses @ plan.costs[chosen])))
    if surplus := abs(scenario.pair.surplus):
        charges.append(Charge("surplus", surplus, surplus * penalty(scenario)))
    return charges


def penalty(scenario: Scenario) -> float:
    chosen = scenario.settings.value("penalty")
    return scenario.ground.largest if chosen is None else float(chosen)
