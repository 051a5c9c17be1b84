import io
import struct
import warnings
import zlib

import numpy as np
import pytest
import tifffile
from PIL import ExifTags, Image, ImageCms
from skimage import data

from explorer.data.pictures import EXAMPLES, KINDS, example_picture, read_picture
from explorer.metrics import TooLarge

RGB = np.random.default_rng(0).integers(0, 256, (12, 20, 3), dtype=np.uint8)
GREY = RGB[..., 0]


def saved(image, kind, **options):
    file = io.BytesIO()
    (image if isinstance(image, Image.Image) else Image.fromarray(image)).save(
        file, kind, **options
    )
    return file.getvalue()


def tiff(pixels, **options):
    file = io.BytesIO()
    tifffile.imwrite(file, pixels, **options)
    return file.getvalue()


def png16(pixels, color_type, shape=None):
    """Pillow cannot write 16-bit colour."""
    height, width = shape or pixels.shape[:2]
    header = struct.pack(">IIBBBBB", width, height, 16, color_type, 0, 0, 0)
    rows = b"".join(b"\0" + row.astype(">u2").tobytes() for row in pixels)
    chunks = [b"IHDR" + header, b"IDAT" + zlib.compress(rows), b"IEND"]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(c) - 4) + c + struct.pack(">I", zlib.crc32(c)) for c in chunks
    )


def indexed(pixels):
    """A palette entry for each pixel, since Pillow's `quantize` need not keep the colours."""
    image = Image.frombytes("P", pixels.shape[1::-1], bytes(range(pixels.size // 3)))
    image.putpalette(pixels.tobytes())
    return image


def deep(pixels):
    return pixels.astype(np.uint16) * 257


def planes(pixels):
    return np.moveaxis(pixels, -1, 0)


COLORED = {
    "png": lambda: saved(RGB, "PNG"),
    "bmp": lambda: saved(RGB, "BMP"),
    "webp": lambda: saved(RGB, "WEBP", lossless=True),
    "lzw": lambda: saved(RGB, "TIFF", compression="tiff_lzw"),
    "cmyk": lambda: saved(Image.fromarray(RGB).convert("CMYK"), "TIFF"),
    "palette": lambda: saved(indexed(RGB), "PNG"),
    "png16": lambda: png16(deep(RGB) & 0xFF00, 2),
    "tiff16": lambda: tiff(deep(RGB) & 0xFF00),
    "tiff16 big-endian": lambda: tiff(deep(RGB) & 0xFF00, byteorder=">"),
    "tiff16 deflated": lambda: tiff(deep(RGB) & 0xFF00, compression="zlib"),
    "planar": lambda: tiff(planes(RGB), photometric="rgb"),
    "planar16": lambda: tiff(planes(deep(RGB) & 0xFF00), photometric="rgb"),
    "planar16 tiled": lambda: tiff(
        planes(deep(RGB) & 0xFF00), photometric="rgb", tile=(16, 16), byteorder=">"
    ),
    "planar16 deflated": lambda: tiff(
        planes(deep(RGB) & 0xFF00), photometric="rgb", compression="zlib"
    ),
    "broken profile": lambda: saved(RGB, "PNG", icc_profile=b"nonsense"),
    "floats": lambda: RGB / 255,
}
GREYS = {
    "png": lambda: saved(GREY, "PNG"),
    "png16": lambda: png16(deep(GREY), 0),
    "png16 with alpha": lambda: png16(np.dstack([deep(GREY), deep(GREY) | 65535]), 4),
    "tiff16": lambda: tiff(deep(GREY), byteorder=">"),
    "white is zero": lambda: tiff(~GREY, photometric="miniswhite"),
    "white is zero, 16": lambda: tiff(~deep(GREY), photometric="miniswhite"),
    "floats": lambda: tiff(np.float32(GREY / 255)),
    "stack": lambda: tiff(np.stack([GREY, ~GREY]), photometric="minisblack"),
}


@pytest.mark.parametrize("form", COLORED)
def test_colour_files_read_alike(form):
    picture = read_picture(COLORED[form]())
    assert np.array_equal(picture.rgb, RGB)
    assert picture.alpha is None


@pytest.mark.parametrize("form", GREYS)
def test_grey_files_read_alike(form):
    histogram = KINDS["grey"].histogram(read_picture(GREYS[form]()), 256)
    assert np.array_equal(histogram.masses, np.bincount(GREY.ravel(), minlength=256))


def test_sixteen_bits_keep_their_depth():
    dim = np.arange(256, dtype=np.uint16).reshape(16, 16)
    picture = read_picture(png16(dim, 0))
    assert KINDS["grey"].histogram(picture, 256).masses.tolist() == [1] * 256
    assert np.allclose(KINDS["grid"].histogram(picture, 16).masses, dim / 65535)


@pytest.mark.parametrize("floor", [150, 3000, 30_000, 64_800])
def test_dim_or_flat_deep_pictures_are_told_apart_in_their_own_levels(floor):
    levels = np.random.default_rng(0).integers(floor, floor + 300, (40, 40), dtype=np.uint16)
    p, q = read_picture(tiff(levels)), read_picture(tiff(levels + 400))
    scenario = KINDS["grey"].scenario(p, q).changed(unit_mass=True)
    assert (scenario.p.size, scenario.p.axes[0].name) == (64, "grey level (16-bit)")
    assert scenario.plan.work == pytest.approx(400)


@pytest.mark.parametrize(("floor", "stray"), [(100, 65_535), (100, 4095), (30_000, 0)])
def test_a_saturated_or_dead_pixel_does_not_hide_a_difference(floor, stray):
    levels = np.random.default_rng(0).integers(floor, floor + 200, (40, 40), dtype=np.uint16)
    p, q = levels.copy(), levels + 80
    p[0, 0] = stray
    scenario = KINDS["grey"].scenario(read_picture(p), read_picture(q)).changed(unit_mass=True)
    assert scenario.p.masses.sum() == 1600
    assert scenario.plan.work == pytest.approx(80, abs=0.3)


def test_a_deep_picture_beside_an_8_bit_one_is_read_in_8_bits():
    scenario = KINDS["grey"].scenario(read_picture(deep(GREY)), read_picture(GREY))
    assert (scenario.plan.work, scenario.p.axes[0].name) == (0, "grey level (8-bit)")


def test_transparency_in_every_form():
    indexed = Image.fromarray(np.uint8([[0, 1]]))
    indexed.putpalette([255, 0, 0, 0, 0, 255])
    for file in (
        saved(np.uint8([[[9, 9, 9, 255], [1, 2, 3, 0]]]), "PNG"),
        saved(np.uint8([[[9, 255], [1, 0]]]), "PNG"),
        saved(np.uint8([[9, 1]]), "PNG", transparency=1),
        saved(np.uint16([[9, 1]]), "PNG", transparency=1),
        saved(np.uint8([[[9, 9, 9], [1, 2, 3]]]), "PNG", transparency=(1, 2, 3)),
        saved(indexed, "PNG", transparency=1),
        saved(indexed, "GIF", transparency=1),
        png16(np.uint16([[[9, 9, 9, 65535], [1, 2, 3, 0]]]), 6),
    ):
        assert read_picture(file).alpha.tolist() == [[255, 0]]


@pytest.mark.parametrize("kind", ["PNG", "TIFF", "JPEG"])
def test_exif_rotation_is_applied_once(kind):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    stored = read_picture(saved(RGB, kind)).rgb
    assert np.array_equal(read_picture(saved(RGB, kind, exif=exif)).rgb, np.rot90(stored, -1))


def test_cmyk_jpeg_is_not_inverted():
    file = saved(Image.new("CMYK", (8, 8), (0, 255, 255, 0)), "JPEG")
    assert read_picture(file).rgb[0, 0].tolist() == pytest.approx([255, 0, 0], abs=2)


def test_a_profile_is_applied_and_alpha_survives():
    adobe = Image.open(f"{data.data_dir}/rocket.jpg").info["icc_profile"]
    pixels = np.uint8([[[144, 255, 60, 128]]])  # sRGB's green, in Adobe RGB
    picture = read_picture(saved(pixels, "PNG", icc_profile=adobe))
    assert picture.rgb[0, 0].tolist() == pytest.approx([0, 255, 0], abs=6)
    assert picture.alpha.tolist() == [[128]]
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    assert np.array_equal(read_picture(saved(RGB, "PNG", icc_profile=srgb)).rgb, RGB)


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "TIFF", "GIF", "BMP", "WEBP"])
def test_damaged_files_give_a_picture_or_a_message(kind):
    file, random = saved(RGB, kind), np.random.default_rng(1)
    with warnings.catch_warnings(action="ignore"):
        for length in (0, 10, len(file) // 2, len(file) - 40):
            with pytest.raises(ValueError, match=r"^cut\.x"):
                read_picture(file[:length], "cut.x")
        for _ in range(60):
            damaged = np.frombuffer(file, np.uint8).copy()
            damaged[random.integers(0, 200, 2)] = random.integers(0, 256, 2)
            try:
                assert read_picture(damaged.tobytes(), "bad.x").rgb.shape[2] == 3
            except ValueError as error:
                assert str(error).startswith("bad.x")


@pytest.mark.parametrize("side", [8200, 10_000, 100_000])
def test_too_many_pixels_are_refused_from_the_header(side):
    with pytest.raises(TooLarge, match="67,108,864 pixels"):
        read_picture(png16(deep(GREY), 0, shape=(side, side)))


@pytest.mark.parametrize("pixels", [np.float32(GREY), np.int32(GREY), np.float32([[np.nan]])])
def test_levels_with_no_set_white_are_refused(pixels):
    with pytest.raises(ValueError, match="no set black and white"):
        read_picture(tiff(pixels))


def test_a_path_gives_its_name(tmp_path):
    (tmp_path / "tiles.png").write_bytes(saved(RGB, "PNG"))
    assert read_picture(tmp_path / "tiles.png").name == "tiles.png"


@pytest.mark.parametrize("name", EXAMPLES)
def test_examples_are_bundled_and_free(name):
    terms = " ".join(getattr(data, name).__doc__.split())
    assert EXAMPLES[name].credit.split(", ")[-1] in terms
    assert np.ptp(example_picture(name).rgb[::9, ::9], axis=2).any() == EXAMPLES[name].colored
