import colorsys
from fractions import Fraction

import numpy as np
import pytest

from explorer import metrics
from explorer.analysis.readings import measure
from explorer.data import Scenario
from explorer.data.pictures import KINDS, Patch, Picture
from explorer.metrics import color

RANDOM = np.random.default_rng(0)
RGB = RANDOM.integers(0, 256, (48, 64, 3), dtype=np.uint8)
NOISE = Picture.of(RGB)


def masses(kind, pixels, *options):
    return KINDS[kind].histogram(Picture.of(pixels), *options).masses


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("pixels", [[[7]], np.zeros((3, 2, 4), int), RGB[:1], RGB[:5, :3]])
def test_any_picture_compares_with_any_other(kind, pixels):
    scenario = KINDS[kind].scenario(NOISE, Picture.of(pixels), KINDS[kind].sizes[0])
    assert all(reading.note or np.isfinite(reading.value) for reading in measure(scenario))


@pytest.mark.parametrize("kind", KINDS)
def test_what_is_transparent_does_not_count(kind):
    alpha = np.zeros((48, 64, 1), np.uint8)
    alpha[:, :31] = 255
    first, second = (
        KINDS[kind].histogram(Picture.of(np.dstack([np.where(alpha, RGB, hidden), alpha])))
        for hidden in (RGB, ~RGB)
    )
    assert first.masses.any()
    assert np.allclose(first.masses, second.masses, rtol=1e-12, atol=0)
    assert np.array_equal(first.lab, second.lab)


@pytest.mark.parametrize("kind", ["grey", "lab", "names"])
def test_a_pixel_weighs_its_opacity(kind):
    assert masses(kind, RGB).sum() == pytest.approx(48 * 64)
    assert masses(kind, [[[1, 2, 3, 255], [200, 0, 0, 51]]]).sum() == pytest.approx(1.2)


@pytest.mark.parametrize("bins", [12, 32])
def test_hues_agree_with_colorsys(bins):
    expected = np.zeros(bins)
    for pixel in RGB[:8].reshape(-1, 3).tolist():
        hue = Fraction(colorsys.rgb_to_hsv(*pixel)[0]).limit_denominator(6 * 255)
        expected[int(hue * bins + Fraction(1, 2)) % bins] += (max(pixel) - min(pixel)) / 255
    assert masses("hue", RGB[:8], bins) == pytest.approx(expected)


def test_hue_distance_is_in_degrees_the_short_way_round():
    magenta, yellow = Picture.of([[[255, 0, 255]]]), Picture.of([[[255, 255, 0]]])
    assert KINDS["hue"].scenario(magenta, yellow).plan.work == pytest.approx(120)


@pytest.mark.parametrize("levels", KINDS["lab"].sizes)
def test_colours_fall_in_their_nearest_lab_bin(levels):
    histogram = KINDS["lab"].histogram(Picture.of(RGB[:10]), levels)
    gaps = color.cie76(color.to_lab(RGB[:10]).reshape(-1, 1, 3), histogram.lab)
    expected = np.bincount(gaps.argmin(axis=1), minlength=histogram.size)
    assert np.abs(histogram.masses - expected).sum() <= 2  # a cube that sRGB only grazes


def test_names_add_up_each_pixels_probabilities():
    assert masses("names", RGB) == pytest.approx(color.names(RGB).sum(axis=(0, 1)))


def test_cells_are_exact_means_also_when_they_split_pixels():
    grey = RGB[:11, :5, 0]
    fine = np.kron(grey, np.ones((8, 8))).reshape(8, 11, 8, 5)
    assert masses("grid", grey, 8) == pytest.approx(fine.mean(axis=(1, 3)) / 255)
    cells = KINDS["color_image"].histogram(NOISE, 16)
    assert cells.lab == pytest.approx(color.to_lab(RGB.reshape(16, 3, 16, 4, 3).mean((1, 3)) / 255))
    assert np.all(cells.masses == 1)


@pytest.mark.parametrize("orientations", [8, 16])
def test_sift_points_uphill_and_turns_with_the_picture(orientations):
    whole, ramp = Patch(side=1), np.tile(np.arange(64), (64, 1))
    rightwards = masses("sift", ramp, orientations, whole)
    assert np.allclose(rightwards[..., 1:], 0)
    assert np.linalg.norm(rightwards) == pytest.approx(1)
    grey = RGB[:, :48, 0]
    turned = np.roll(np.rot90(masses("sift", grey, orientations, whole)), orientations // 4, axis=2)
    assert masses("sift", np.rot90(grey), orientations, whole) == pytest.approx(turned)


def test_sift_ignores_brightness_and_contrast_and_sees_only_its_patch():
    grey, patch = RGB[..., 0] // 4, Patch(0.2, 0.3, 0.4)
    other = 3 * grey + 20
    other[:, 32:] = 0
    assert masses("sift", other, 8, patch) == pytest.approx(masses("sift", grey, 8, patch))
    assert not masses("sift", np.full((37, 53), 201), 8, patch).any()


def test_the_tutorials_grounds_come_with_the_kinds():
    for kind, largest in {"sift": 2, "lab": 20, "color_image": 20, "names": 1}.items():
        assert KINDS[kind].scenario(NOISE, NOISE).ground.largest == largest
    histogram = KINDS["lab"].histogram(NOISE, 5)
    other = type(histogram)(histogram.masses, "colors", histogram.axes, lab=histogram.lab + 1)
    with pytest.raises(ValueError, match="different colours"):
        Scenario(histogram, other)


def test_bad_sizes_patches_and_arrays():
    with pytest.raises(ValueError, match="one of 8, 16"):
        KINDS["sift"].histogram(NOISE, 9)
    with pytest.raises(ValueError, match="side above 0"):
        Patch(side=0)
    with pytest.raises(ValueError, match="no grey, RGB or RGBA"):
        Picture.of([1, 2, 3])
    with pytest.raises(ValueError, match="floats 0 to 1"):
        Picture.of(RGB * 1.0)
    with pytest.raises(metrics.TooLarge):
        Picture.of(np.broadcast_to(np.uint8(0), (10_000, 10_000)))
