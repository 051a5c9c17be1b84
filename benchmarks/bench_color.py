"""Colour images and colour names, against scikit-image and POT."""

import argparse
import io

import numpy as np
import ot
from PIL import Image
from skimage.color import deltaE_ciede2000, rgb2lab

from benchmarks.timing import best_time, report
from explorer import metrics
from explorer.data.pictures import KINDS, Picture, example_picture, read_picture
from explorer.metrics import color
from explorer.metrics.arrays import Floats

THRESHOLD = 20


def run(options: argparse.Namespace) -> None:
    cat, coffee, astronaut, rocket = map(
        example_picture, ("chelsea", "coffee", "astronaut", "rocket")
    )
    pairs = {
        "cat and coffee": (cat, coffee),
        "astronaut and rocket": (astronaut, rocket),
        "cat and its mirror image": (cat, Picture.of(cat.rgb[:, ::-1])),
        "rocket, panned": (Picture.of(rocket.rgb[:, 80:]), Picture.of(rocket.rgb[:, :-80])),
    }
    for name, pictures in pairs.items():
        compare_images(name, *(np.asarray(KINDS["color_image"].histogram(p).lab) for p in pictures))
    name_photo(astronaut)


def compare_images(name: str, first: Floats, second: Floats) -> None:
    ones = np.ones(first.shape[:2])

    def ours() -> float:
        return metrics.emd(
            ones, ones, metrics.Ground.color_image(first, second).threshold(THRESHOLD)
        )

    def theirs() -> float:
        places = np.indices(ones.shape).reshape(2, -1).T.astype(float)
        colors = np.broadcast_arrays(first.reshape(-1, 1, 3), second.reshape(1, -1, 3))
        costs = ot.dist(places, metric="euclidean") + deltaE_ciede2000(*colors)
        return float(ot.emd2([], [], np.minimum(costs, THRESHOLD), numItermax=10**9))

    ours()  # compiles
    (our_time, our_value), (their_time, their_value) = best_time(ours, 1), best_time(theirs, 1)
    assert np.isclose(our_value, their_value, rtol=1e-9), (our_value, their_value)
    report(f"32 x 32 colour images: {name}", our_time, their_time, target=3)


def name_photo(small: Picture) -> None:
    # Grain gives the enlargement as many distinct colours as a camera's photo has.
    smooth = np.asarray(small.image().resize((4000, 3000)))
    grain = np.random.default_rng(0).integers(-10, 11, smooth.shape, dtype=np.int16)
    file = io.BytesIO()
    Image.fromarray((smooth + grain).clip(0, 255).astype(np.uint8)).save(file, "JPEG", quality=95)
    jpeg = file.getvalue()
    pixels = read_picture(jpeg).rgb
    theirs, _ = best_time(lambda: rgb2lab(pixels).shape, 3)
    cases = {
        "load, histogram of names": lambda: KINDS["names"].histogram(read_picture(jpeg)).shape,
        "load, each pixel's name": lambda: color.likeliest(read_picture(jpeg).rgb).shape,
        "load, all 11 probabilities": lambda: color.names(read_picture(jpeg).rgb).shape,
        "to Lab": lambda: color.to_lab(pixels).shape,
    }
    for name, call in cases.items():
        report(f"12 MP, against rgb2lab: {name}", best_time(call, 2)[0], theirs, target=1)
