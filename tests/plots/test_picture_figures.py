import numpy as np
import plotly.graph_objects as go
import pytest

from explorer.analysis.color_differences import differences, hue_sweep, saturation_sweep
from explorer.data import Axis, Histogram, Scenario
from explorer.data.pictures import KINDS, Patch, Picture
from explorer.metrics import color
from explorer.plots.color_sweeps import difference_sweep, name_bars, name_sweep
from explorer.plots.colors import colored_bars, swatch_flow
from explorer.plots.glyphs import stars
from explorer.plots.images import color_images, image_flow, photo

NOISE = np.random.default_rng(0).integers(0, 256, (2, 16, 16, 3))
P, Q = map(Picture.of, NOISE)
RED, BLUE = Picture.of([[[255, 0, 0]]]), Picture.of([[[0, 0, 255]]])


def checked(figure):
    """Figures are built unvalidated, for speed."""
    return go.Figure(figure.to_dict())


def named(figure, name):
    return next(trace for trace in checked(figure).data if trace.name == name)


@pytest.mark.parametrize("emptied", ["", "p", "pq"])
@pytest.mark.parametrize(
    ("kind", "of_plan", "of_histograms"),
    [
        ("lab", swatch_flow, colored_bars),
        ("hue", swatch_flow, colored_bars),
        ("names", swatch_flow, colored_bars),
        ("color_image", image_flow, color_images),
        ("sift", None, stars),
    ],
)
def test_figures_are_valid_also_without_mass(kind, of_plan, of_histograms, emptied):
    scenario = KINDS[kind].scenario(P, Q, KINDS[kind].sizes[0]).changed(unit_mass=False)
    scenario = scenario.with_masses(**dict.fromkeys(emptied, 0 * scenario.p.masses))
    assert checked(of_histograms(scenario.p, scenario.q)).data
    assert not of_plan or checked(of_plan(scenario)).data


def test_a_ribbon_leaves_in_one_colour_and_arrives_in_the_other():
    lab, axis = color.to_lab([[255, 0, 0], [0, 0, 255]]), Axis(np.arange(2.0), labels=("<b>", "x"))
    p, q = (Histogram(np.array(m), "colors", (axis,), lab=lab) for m in ([1.0, 0], [0, 1.0]))
    figure = swatch_flow(Scenario(p, q))
    spans = {t.fillcolor: (np.nanmin(t.y), np.nanmax(t.y)) for t in figure.data[:2]}
    assert spans == {"rgba(255, 0, 0, 0.7)": (0.5, 1), "rgba(0, 0, 255, 0.7)": (0, 0.5)}
    assert named(figure, "P").hovertext == ("&lt;b&gt;",)
    assert "cost 52.88" in figure.data[-1].text[0]


def test_bars_have_their_own_colours_and_say_what_is_left_out():
    scenario = KINDS["names"].scenario(RED, BLUE)
    bars = named(colored_bars(scenario.p, scenario.q), "P")
    assert list(bars.marker.color) == color.to_hex(color.TERM_COLORS)
    scenario = KINDS["lab"].scenario(RED, BLUE)
    assert "100% of P" in colored_bars(scenario.p, scenario.q).layout.annotations[0].text


def test_a_star_points_to_the_brighter_side():
    brighter_above = Picture.of(np.tile(np.arange(64)[::-1, None], 64))
    histogram = KINDS["sift"].histogram(brighter_above)
    tips = next(t for t in stars(histogram, histogram).data if t.name == "P")
    assert (tips.x[2], tips.y[2] > -0.5) == (pytest.approx(0.5), True)


def test_arrows_follow_a_pixel_that_moved():
    first, second = np.zeros((2, 8, 8, 3), int)
    first[2, 1] = second[2, 5] = 255
    figure = image_flow(KINDS["color_image"].scenario(Picture.of(first), Picture.of(second), 8))
    arrows = figure.data[3]
    ends = np.column_stack([arrows.x, arrows.y]).reshape(-1, 6, 2)[:, :2].tolist()
    assert [[1.5, 2.5], [5.5, 2.5]] in ends


def test_the_patch_is_outlined():
    outline = photo(P, Patch(0.5, 0.25, 0.5)).data[-1]
    assert (list(outline.x[:4]), list(outline.y[:4])) == ([4, 12, 12, 4], [0, 0, 8, 8])
    assert checked(photo(P)).data[0].source.startswith("data:image/webp")


def test_the_sweep_shows_the_tutorials_figures():
    colors = hue_sweep()
    raw = differences(colors[0], colors, "D50")["CIEDE2000"]
    figure = difference_sweep(colors, raw, 20, 10, "difference")
    assert [mark.text for mark in checked(figure).layout.annotations][:2] == [
        "red: 56",
        "yellow: 102",
    ]
    assert np.array_equal(figure.data[1].y, np.minimum(raw, 20))
    assert figure.data[2].y == pytest.approx(20 * (1 - np.exp(-raw / 10)))


def test_names_along_a_sweep_add_up_to_one():
    figure = name_sweep(saturation_sweep(np.uint8([255, 0, 255])))
    assert sum(trace.y for trace in figure.data[:11]) == pytest.approx(1)
    assert named(figure, "pink").showlegend
    assert checked(name_bars(np.zeros(11))).data[0].x == color.TERMS
