from .examples import EXAMPLES, Example, example_picture
from .kinds import KINDS, Kind
from .picture import MAX_PIXELS, Picture
from .reading import read_picture
from .sift import Patch

SUFFIXES: tuple[str, ...]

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
