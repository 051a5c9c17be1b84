import numpy as np
import pytest

from explorer import metrics
from explorer.analysis import measure
from explorer.data import Axis, Histogram, Scenario, saving
from explorer.data.csv_export import to_csv

CHANGES = [
    {"norm": "l1"}, {"cyclic": (1,)}, {"cutoff": "threshold"}, {"threshold": 1.5},
    {"recipe": "exponential"}, {"alpha": 9}, {"m": 0.2}, {"unit_mass": False}, {"penalty": 1},
    {"cutoff": "exponential"}, {"sigma": 1}, {"similarity": np.eye(12)}, {"costs": 1 - np.eye(12)},
]  # fmt: skip


def test_nothing_stale_is_kept_across_a_change():
    random = np.random.default_rng(0)
    scenario = Scenario.of(*random.random((2, 3, 4)))
    for change in CHANGES:
        for changed in (
            lambda s, c=change: s.changed(**c),
            lambda s: s.with_masses(random.random(12)),
        ):
            scenario = changed(scenario)
            afresh = saving.from_json(saving.to_json(scenario))
            np.testing.assert_equal(*([r.value for r in measure(s)] for s in (scenario, afresh)))


def test_positions_give_the_distance_its_units():
    axes = (Axis(np.array([0.0, 10, 100])),)
    p, q = (Histogram(np.array(masses), "line", axes) for masses in ([1.0, 0, 0], [0.0, 1, 1]))
    assert Scenario(p, q).plan.work == metrics.emd(p, q) == 55
    assert metrics.transport(p, q).work == 10


def test_only_parameters_with_an_effect_are_adjustable():
    def names(**settings):
        return [each.name for each in Scenario.of([1, 2], [2, 1], **settings).adjustable]

    assert names(distances=("emd_hat", "city_block")) == []
    assert names(distances=("emd_hat",), unit_mass=False) == ["penalty"]
    assert names(distances=("quadratic_chi",), cutoff="threshold") == ["threshold", "m"]


@pytest.mark.parametrize(
    "change", [{"m": 1}, {"threshold": 0}, {"speed": 1}, {"norm": "l3"}, {"cutoff": "treshold"}]
)
def test_a_bad_setting_is_refused_by_name(change):
    with pytest.raises(ValueError, match=next(iter(change))):
        Scenario.of([1], [1], **change)


def test_exported_text_is_never_a_formula():
    assert to_csv(["@a"], [["+b"], [" =c"], ["-1e3"], [-2.5]]) == "'@a\n'+b\n' =c\n-1e3\n-2.5\n"


def test_two_colour_images_are_never_called_equal_bin_by_bin():
    axes, lab = (Axis.numbered(2),) * 2, np.zeros((2, 2, 3))
    p, q = (
        Histogram(np.ones((2, 2)), "color_image", axes, lab=np.add(lab, (L, 0, 0)))
        for L in (20, 80)
    )
    emd, city_block = measure(Scenario(p, q), ["emd", "city_block"])
    assert emd.value > 50
    assert "only EMD" in city_block.note
