import pytest

from explorer.analysis import rival, which_is_closer
from explorer.data import Scenario
from explorer.data.presets import PRESETS


def test_similarities_infinities_ties_and_missing_values():
    scenario = Scenario.of([2, 2, 0], [2, 0, 2])
    names = ["city_block", "intersection", "kullback_leibler", "mahalanobis"]
    verdicts = which_is_closer(scenario, [3, 1, 0], names)
    assert [verdicts[name].closer for name in names] == ["R", "R", "R", "undefined"]
    verdicts = which_is_closer(scenario, [0, 2, 2], names)
    assert [verdicts[name].closer for name in names] == ["tie", "tie", "tie", "undefined"]
    assert "covariance" in verdicts["mahalanobis"].note


@pytest.mark.parametrize("preset", ["shifted_peak", "empty_bins", "wrap_around"])
def test_the_suggested_third_splits_emd_from_city_block(preset):
    scenario = PRESETS[preset].scenario
    verdicts = which_is_closer(scenario, rival(scenario), ["emd", "city_block"])
    assert [verdict.closer for verdict in verdicts.values()] == ["Q", "R"]


def test_a_third_on_other_bins_is_refused():
    with pytest.raises(ValueError, match="third histogram has shape"):
        which_is_closer(Scenario.of([1, 2], [2, 1]), [1, 2, 3])
