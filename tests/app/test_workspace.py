import numpy as np

from explorer.app.workspace import MAX_UNDO_STEPS, Workspace
from explorer.data import Histogram, Scenario
from explorer.data.presets import PRESETS


def stroke(workspace, number, p):
    workspace.draw(workspace.scenario.with_masses(p), number)


def test_undo_takes_back_a_whole_stroke_and_no_setting():
    workspace = Workspace(Scenario.of([1, 1], [1, 2]))
    stroke(workspace, 1, [2, 1])
    stroke(workspace, 2, [3, 1])
    stroke(workspace, 2, [3, 3])
    workspace.change(m=0.9)
    workspace.undo()
    assert workspace.scenario.p.masses.tolist() == [2, 1]
    assert workspace.scenario.settings.value("m") == 0.9


def test_undo_brings_back_what_a_preset_replaced():
    workspace = Workspace(Scenario.of([1, 1], [1, 2], m=0.9))
    workspace.open(PRESETS["shapes"].scenario)
    workspace.undo()
    assert workspace.scenario.q.masses.tolist() == [1, 2]
    assert workspace.scenario.settings.value("m") == 0.9


def test_switching_the_layout_back_restores_the_drawing():
    workspace = Workspace(grid := PRESETS["shapes"].scenario)
    for layout in ("line", "circle", "grid"):
        workspace.lay_out(layout)
    assert np.array_equal(workspace.scenario.p.masses, grid.p.masses)


def test_stepping_through_bin_counts_does_not_blur():
    workspace = Workspace(start := PRESETS["empty_bins"].scenario)
    for bins in (15, 14, 3, 16):
        workspace.rebin((bins,))
    assert np.array_equal(workspace.scenario.p.masses, start.p.masses)


def test_the_history_is_bounded():
    workspace = Workspace(Scenario.of([1], [1]))
    for number in range(2 * MAX_UNDO_STEPS):
        stroke(workspace, number, [number])
    assert len(workspace.history) == MAX_UNDO_STEPS


def test_loaded_data_takes_the_users_settings_but_not_a_presets():
    loaded, workspace = Histogram.of(np.ones(50)), Workspace(PRESETS["shifted_peak"].scenario)
    workspace.change(m=0.9)
    workspace.open(PRESETS["empty_bins"].scenario)
    workspace.change(unit_mass=False)
    settings = workspace.with_loaded(loaded, loaded).settings
    assert (settings.cutoff, settings.value("m"), settings.unit_mass) == ("none", 0.5, False)
    workspace.change(cutoff="threshold", threshold=5)
    assert workspace.with_loaded(loaded, loaded).ground.cap == 5
