"""Picture files, as cameras, microscopes and editors save them."""

import io
import os
import struct
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import IO, Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from PIL import ExifTags, Image, ImageFile, ImageOps, UnidentifiedImageError
from PIL.TiffImagePlugin import TiffImageFile

from explorer.data.pictures.picture import MAX_PIXELS, Picture, require_few_pixels
from explorer.metrics import TooLarge

_FORMATS = ("PNG", "JPEG", "TIFF", "BMP", "GIF", "WEBP")

Source: TypeAlias = str | os.PathLike[str] | bytes | IO[bytes] | NDArray[Any]


def read_picture(source: Source, name: str | None = None) -> Picture:
    """A picture from a path, a file's bytes, an open file or an array of pixels.

    It is turned upright, and its colours go from its own profile to sRGB. Of several pages or
    frames, the first is read.

    >>> read_picture(np.zeros((2, 5), dtype=np.uint16)).shape
    (2, 5)
    """
    if isinstance(source, np.ndarray):
        return Picture.of(source, name or "")
    if isinstance(source, str | os.PathLike):
        with Path(source).open("rb") as file:
            return read_picture(file, name)
    stream = io.BytesIO(source) if isinstance(source, bytes) else source
    name = Path(str(getattr(stream, "name", ""))).name if name is None else name
    subject = name or "The picture"
    try:
        image = Image.open(stream, formats=_FORMATS)
        require_few_pixels(image.height, image.width)  # from the header, before any decoding
        _mend_deep_planes(image)
        image.load()
        ImageOps.exif_transpose(image, in_place=True)
        if image.mode.startswith(("I", "F")):
            return _deep_picture(image, name)
        return Picture.of(np.asarray(_in_srgb(image)), name)
    except (Image.DecompressionBombError, Image.DecompressionBombWarning, TooLarge):
        raise TooLarge(
            f"{subject} is past the limit of {MAX_PIXELS:,} pixels. Shrink it first."
        ) from None
    except UnidentifiedImageError:
        raise ValueError(
            f"{subject} is not a PNG, JPEG, TIFF, BMP, GIF or WebP picture, or is a damaged or "
            "unusual one, such as a colour TIFF of floats."
        ) from None
    except (OSError, SyntaxError, EOFError, TypeError, struct.error) as error:
        raise ValueError(f"{subject} is damaged or cut short ({error}).") from None
    except ValueError as error:
        raise ValueError(f"{subject} cannot be read: {error}") from None


def _mend_deep_planes(image: ImageFile.ImageFile) -> None:
    """Pillow would take an uncompressed TIFF's separate 16-bit colour planes for 8-bit ones."""
    if isinstance(image, TiffImageFile) and 16 in image.tag_v2.get(ExifTags.Base.BitsPerSample, ()):
        depth = ";16B" if image.tag_v2.prefix == b"MM" else ";16L"
        for place, tile in enumerate(image.tile):
            if isinstance(tile.args, tuple) and tile.args[0] in image.getbands():
                image.tile[place] = tile._replace(args=(tile.args[0] + depth, *tile.args[1:]))


def _deep_picture(image: Image.Image, name: str) -> Picture:
    """A grey picture of more than 8 bits, which Pillow's own conversions would clip to white."""
    levels, tags = np.asarray(image), getattr(image, "tag_v2", {})
    if image.mode == "I" or (image.mode == "F" and not 0 <= levels.min() <= levels.max() <= 1):
        raise ValueError(
            f"its values run from {levels.min():g} to {levels.max():g}, in a number type with no "
            "set black and white. Save it as 8-bit or unsigned 16-bit, or as floats from 0 to 1."
        )
    if tags.get(ExifTags.Base.BitsPerSample) == (12,):
        levels = levels << 4 | levels >> 8
    if tags.get(ExifTags.Base.PhotometricInterpretation) == 0:  # 0 stands for white
        levels = 1 - levels if image.mode == "F" else ~levels
    picture, clear = Picture.of(levels, name), image.info.get("transparency")
    return picture if clear is None else replace(picture, alpha=(levels != clear) * np.uint8(255))


def _in_srgb(image: Image.Image) -> Image.Image:
    """As RGB or RGBA. A grey picture keeps its stored levels, whatever its profile."""
    profile = None if Image.getmodebase(image.mode) == "L" else image.info.get("icc_profile")
    mode = "RGBA" if image.has_transparency_data else "RGB"
    if image.mode not in (mode, "CMYK"):
        image = image.convert(mode)
    if profile:
        from PIL import ImageCms

        # A broken profile is passed over, as browsers do.
        with suppress(OSError, ImageCms.PyCMSError):
            own = ImageCms.ImageCmsProfile(io.BytesIO(profile))
            if "sRGB" not in ImageCms.getProfileDescription(own):
                srgb = ImageCms.createProfile("sRGB")
                image = ImageCms.profileToProfile(image, own, srgb, outputMode=mode) or image
    return image if image.mode == mode else image.convert(mode)
