import numpy as np
import pytest
from skimage.color import rgb2lab

from explorer.metrics import color
from explorer.metrics.color.palette import MANY_PIXELS, palette_of

COLORS = np.random.default_rng(0).integers(0, 256, (5000, 3), dtype=np.uint8)

# From Sharma, Wu and Dalal (2005), Table 1: blues, a grey, both sides of opposite hues, far apart.
PUBLISHED = [
    ([50, 2.6772, -79.7751], [50, 0, -82.7485], 2.0425),
    ([50, 0, 0], [50, -1, 2], 2.3669),
    ([50, 2.49, -0.001], [50, -2.49, 0.0009], 7.1792),
    ([50, 2.49, -0.001], [50, -2.49, 0.0011], 7.2195),
    ([50, 2.5, 0], [73, 25, -18], 27.1492),
]


@pytest.mark.parametrize(("first", "second", "expected"), PUBLISHED)
def test_ciede2000_matches_published_pairs(first, second, expected):
    assert color.ciede2000(first, second) == pytest.approx(expected, abs=1e-4)
    assert color.ciede2000(second, first) == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize(("white", "expected"), [("D50", [55.8, 101.73]), ("D65", [52.88, 103.43])])
def test_blue_to_red_and_yellow(white, expected):
    blue, *others = color.to_lab([[0, 0, 255], [255, 0, 0], [255, 255, 0]], white)
    assert color.ciede2000(blue, others) == pytest.approx(expected, abs=0.005)


def test_hue_wraps():
    assert color.ciede2000([50, 40, 10], [50, 40, -10]) == pytest.approx(10.975887, abs=1e-6)


def test_lab_agrees_with_scikit_image_and_converts_back():
    lab = color.to_lab(COLORS)
    assert np.abs(lab - rgb2lab(COLORS)).max() < 0.02  # it rounds its matrix
    assert np.abs(lab - color.to_lab(COLORS / 255)).max() < 1e-11
    assert np.array_equal(color.to_rgb(lab), COLORS)


@pytest.mark.parametrize("white", ["D65", "D50"])
def test_greys_have_no_hue(white):
    lab = color.to_lab(np.repeat(np.arange(256)[:, None], 3, axis=1), white)
    assert not lab[:, 1:].any()
    assert lab[[0, -1], 0] == pytest.approx([0, 100])


@pytest.mark.parametrize("function", [color.to_lab, color.names, color.likeliest])
@pytest.mark.parametrize(
    "rgb", [[255.0, 0, 0], [256, 0, 0], [-1, 0, 0], [np.nan, 0, 0], [1, 2], 5, "red", [True] * 3]
)
def test_bad_rgb_is_refused(function, rgb):
    with pytest.raises(ValueError, match="rgb"):
        function(rgb)


@pytest.mark.parametrize("function", [color.cie76, color.ciede2000])
def test_differences_broadcast_and_check(function):
    lab = color.to_lab(COLORS[:6])
    assert function(lab[:, None], lab[:4])[5, 2] == pytest.approx(function(lab[5], lab[2]))
    for bad in ([1, 2], [np.inf, 0, 0], [0, 1e300, 0], lab[:4]):
        with pytest.raises(ValueError, match=r"second|do not pair"):
            function(lab, bad)


@pytest.mark.parametrize("count", [0, 50, MANY_PIXELS + 7])
def test_palette_rebuilds_the_pixels(count):
    pixels = COLORS[np.random.default_rng(1).integers(0, 300, count)]
    colors, rows = palette_of(pixels)
    assert np.array_equal(colors[rows], pixels)
    assert len(colors) == len(set(map(bytes, pixels)))
