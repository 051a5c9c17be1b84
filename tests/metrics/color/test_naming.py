import runpy
from pathlib import Path

import numpy as np
import pytest
from PIL import ImageColor

from explorer.metrics import TooLarge, color
from explorer.metrics.color.naming import monomials, softmax
from explorer.metrics.color.palette import MANY_PIXELS

COLORS = np.random.default_rng(0).integers(0, 256, (5000, 3), dtype=np.uint8)


def test_terms():
    assert (
        " ".join(color.TERMS) == "black blue brown green grey orange pink purple red white yellow"
    )


@pytest.mark.parametrize("term", color.TERMS)
def test_web_colours_and_swatches_get_their_own_name(term):
    web = ImageColor.getrgb({"brown": "saddlebrown"}.get(term, term))  # the web's brown is a red
    place = color.TERMS.index(term)
    assert color.likeliest([web, color.TERM_COLORS[place]]).tolist() == [place, place]


def test_magenta_is_torn_between_pink_and_purple():
    chances = dict(zip(color.TERMS, color.names([255, 0, 255]), strict=True))
    assert chances["pink"] > chances["purple"] > 0.25


def test_every_route_gives_the_same_probabilities():
    chances = color.names(COLORS)
    assert chances.min() >= 0
    assert np.allclose(chances.sum(axis=1), 1, rtol=0, atol=1e-12)
    assert np.allclose(color.names(COLORS / 255), chances, rtol=0, atol=1e-10)
    rows = np.random.default_rng(1).integers(0, len(COLORS), (2, MANY_PIXELS))
    assert np.allclose(color.names(COLORS[rows]), chances[rows], rtol=0, atol=1e-12)
    assert np.array_equal(color.likeliest(COLORS[rows]), chances.argmax(axis=1)[rows])
    assert np.array_equal(color.likeliest(COLORS / 255), chances.argmax(axis=1))


def test_no_colours_and_too_many():
    assert color.names(np.zeros((0, 3))).shape == (0, 11)
    with pytest.raises(TooLarge, match="colours to name"):
        color.names(np.broadcast_to(np.uint8(0), (2**27, 3)))


def test_the_fitting_script_recovers_a_known_model():
    script = runpy.run_path(str(Path(__file__).parents[3] / "scripts" / "fit_color_names.py"))
    lab = color.to_lab(COLORS[:400])
    truth = softmax(np.random.default_rng(2).normal(0, 0.5, (3, 20)) @ monomials(lab))
    chances = script["held_out"](lab, 1000 * truth, np.arange(len(lab)))
    assert np.abs(chances - truth).max() < 0.01
