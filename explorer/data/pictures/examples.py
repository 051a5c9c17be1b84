"""Public-domain and CC0 pictures that come inside scikit-image, and so need no download."""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from explorer.data.pictures.picture import Picture
from explorer.data.pictures.reading import read_picture


@dataclass(frozen=True)
class Example:
    title: str
    file: str
    credit: str
    colored: bool = True


#: By the name of scikit-image's own loader, whose documentation gives the credit.
EXAMPLES = {
    "coffee": Example("Coffee", "coffee.png", "Rachel Michetti, CC0"),
    "chelsea": Example("Cat", "chelsea.png", "Stefan van der Walt, CC0"),
    "astronaut": Example("Astronaut", "astronaut.png", "NASA, public domain"),
    "rocket": Example("Rocket", "rocket.jpg", "SpaceX, public domain"),
    "hubble_deep_field": Example("Galaxies", "hubble_deep_field.jpg", "NASA, public domain"),
    "retina": Example("Retina", "retina.jpg", "Mikael Häggström, CC0"),
    "camera": Example("Cameraman", "camera.png", "Lav Varshney, CC0", colored=False),
    "clock": Example(
        "Blurred clock", "clock_motion.png", "Stefan van der Walt, public domain", colored=False
    ),
    "brick": Example("Bricks", "brick.png", "CC0Textures, CC0", colored=False),
    "gravel": Example("Gravel", "gravel.png", "CC0Textures, CC0", colored=False),
    "grass": Example("Grass", "grass.png", "linolafett, CC0", colored=False),
}


@cache
def example_picture(name: str) -> Picture:
    """One of EXAMPLES.

    >>> example_picture("coffee").shape
    (400, 600)
    """
    if name not in EXAMPLES:
        raise ValueError(f"There is no example called {name!r}. Try {', '.join(EXAMPLES)}.")
    example = EXAMPLES[name]
    picture = read_picture((files("skimage") / "data" / example.file).read_bytes(), example.title)
    picture.rgb.flags.writeable = False  # every caller gets this same array
    return picture
