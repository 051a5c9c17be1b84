"""Pictures, and the histograms that they can become.

>>> histogram = KINDS["hue"].histogram(example_picture("coffee"))
>>> histogram.layout, histogram.shape
('circle', (36,))
"""

from explorer.data.pictures.examples import EXAMPLES, Example, example_picture
from explorer.data.pictures.kinds import KINDS, Kind
from explorer.data.pictures.picture import MAX_PIXELS, Picture
from explorer.data.pictures.reading import SUFFIXES, read_picture
from explorer.data.pictures.sift import Patch

__all__ = [
    "EXAMPLES",
    "KINDS",
    "MAX_PIXELS",
    "SUFFIXES",
    "Example",
    "Kind",
    "Patch",
    "Picture",
    "example_picture",
    "read_picture",
]
