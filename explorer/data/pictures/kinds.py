"""The seven kinds of histogram that a picture can become."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from explorer.data.histogram import Histogram
from explorer.data.pictures import places, tones
from explorer.data.pictures.picture import Picture, on_one_scale
from explorer.data.pictures.sift import Patch, sift_descriptor
from explorer.data.scenario import Scenario
from explorer.data.settings import Settings
from explorer.metrics.catalogue import featured_distances
from explorer.metrics.color import TERMS


@dataclass(frozen=True, kw_only=True)
class Kind:
    """At one size, every picture gets the same bins, but for the grey levels of deep ones."""

    title: str
    summary: str
    build: Callable[..., Histogram]
    #: What the size counts, the sizes on offer, and the usual one.
    size_label: str
    sizes: tuple[int, ...]
    size: int
    #: The settings to open with, such as the tutorial's threshold.
    settings: Settings = field(default_factory=Settings)
    takes_patch: bool = False
    #: False where bins carry their picture's own colours, so that each pair has its own ground
    #: and only the EMD family means anything.
    shares_ground: bool = True
    #: Why a picture that is not transparent may still have no mass.
    empty_when: str = "it is transparent"

    def histogram(
        self, picture: Picture, size: int | None = None, patch: Patch | None = None
    ) -> Histogram:
        """The picture as this kind; the patch is the middle one unless given."""
        size = self.size if size is None else size
        if size not in self.sizes:
            choices = ", ".join(map(str, self.sizes))
            raise ValueError(f"{self.title}: the size must be one of {choices}, not {size}.")
        extras = [patch or Patch()] if self.takes_patch else []
        return self.build(picture, int(size), *extras)

    def scenario(
        self,
        p: Picture,
        q: Picture,
        size: int | None = None,
        patches: Sequence[Patch | None] = (None, None),
    ) -> Scenario:
        """Two pictures as this kind, with the settings that suit it.

        >>> black, white = Picture.of([[0]]), Picture.of([[255]])
        >>> KINDS["grey"].scenario(black, white, 256).plan.work
        255.0
        """
        pictures = on_one_scale(p, q) if self.build is tones.grey_levels else (p, q)
        first, second = map(self.histogram, pictures, (size, size), patches)
        return Scenario(first, second, self.settings)


def _thresholded(threshold: float, *distances: str) -> Settings:
    return Settings(distances=distances).changed(cutoff="threshold", threshold=threshold)


KINDS = {
    "grey": Kind(
        title="Grey levels",
        summary="How many pixels have each brightness, on a line from black to white.",
        build=tones.grey_levels,
        size_label="Bins",
        sizes=tuple(2**power for power in range(3, 13)),
        size=64,
    ),
    "hue": Kind(
        title="Hues",
        summary="Hues on a circle. A vivid pixel counts in full, and a grey one not at all.",
        build=tones.hues,
        size_label="Bins",
        sizes=(8, 12, 16, 18, 24, 32, 36, 64, 72, 180, 360),
        size=36,
        empty_when="it has only greys, which have no hue",
    ),
    "lab": Kind(
        title="Lab colours",
        summary="Cubes of CIELAB space, apart by CIEDE2000 up to a threshold of 20.",
        build=tones.lab_colors,
        size_label="Levels of lightness",
        sizes=(5, 7, 9, 11),
        size=9,
        settings=_thresholded(20.0, *featured_distances()),
    ),
    "grid": Kind(
        title="Mass grid",
        summary="The picture itself as a 2-D histogram, where brightness is mass.",
        build=places.mass_grid,
        size_label="Cells a side",
        sizes=(8, 16, 32, 64, 128, 256),
        size=32,
        empty_when="it is black",
    ),
    "sift": Kind(
        title="SIFT patch",
        summary="The directions of the gradients in 4 × 4 cells of one patch.",
        build=sift_descriptor,
        size_label="Orientations",
        sizes=(8, 16),
        size=8,
        settings=_thresholded(2.0, "sift_distance", *featured_distances()),
        takes_patch=True,
        empty_when="its patch is flat",
    ),
    "color_image": Kind(
        title="Colour image",
        summary="Each pixel is a bin (x, y, L, a, b), and pays to move and to change colour.",
        build=places.color_image,
        size_label="Pixels a side",
        sizes=(8, 16, 24, 32, 48, 64),
        size=32,
        settings=_thresholded(20.0, "emd", "emd_partial", "emd_hat"),
        shares_ground=False,
    ),
    "names": Kind(
        title="Colour names",
        summary="How much of the picture people would call by each of the 11 basic terms.",
        build=tones.color_names,
        size_label="Terms",
        sizes=(len(TERMS),),
        size=len(TERMS),
    ),
}
