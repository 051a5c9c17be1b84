"""Pictures, and the histograms that they can become.

>>> from explorer.data.pictures import KINDS, example_picture
>>> histogram = KINDS["hue"].histogram(example_picture("coffee"))
>>> histogram.layout, histogram.shape
('circle', (36,))
"""

import lazy_loader

SUFFIXES = (".png", ".jpg", ".jpeg", ".tif", ".tiff", ".bmp", ".gif", ".webp")

# The other names are in __init__.pyi, so that looking at a file's suffix does not load Pillow.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
