"""Writes one 96 x 64 picture in every way that the loader must read; a folder's name says what is expected."""

import struct
import sys
import zlib
from pathlib import Path

import numpy as np
import tifffile
from PIL import Image

ROOT = Path(sys.argv[1])
Y, X = np.mgrid[:64, :96]
RGB = np.dstack([X * 255 // 95, Y * 4, 128 + 100 * np.sin(X / 9 + Y / 13)]).astype(np.int64)
RGB = (RGB + np.random.default_rng(1).integers(-3, 4, RGB.shape)).clip(0, 255).astype(np.uint8)
ALPHA = np.where(X < 48, 255, 0).astype(np.uint8)
PICTURE = Image.fromarray(RGB)
# How a camera stores the displayed picture under each EXIF orientation.
STORED = {
    2: Image.FLIP_LEFT_RIGHT,
    3: Image.ROTATE_180,
    4: Image.FLIP_TOP_BOTTOM,
    5: Image.TRANSPOSE,
    6: Image.ROTATE_90,
    7: Image.TRANSVERSE,
    8: Image.ROTATE_270,
}


def path(name):
    (ROOT / name).parent.mkdir(parents=True, exist_ok=True)
    return ROOT / name


def chunk(kind, data):
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def png_file(size, depth, colour_type, rows):
    header = struct.pack(">IIBBBBB", *size, depth, colour_type, 0, 0, 0)
    data = zlib.compress(rows)
    pixels = b"".join(chunk(b"IDAT", data[i : i + 1000]) for i in range(0, len(data), 1000))
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + pixels + chunk(b"IEND", b"")


def deep_png(samples):
    return png_file((96, 64), 16, 2, b"".join(b"\0" + row.astype(">u2").tobytes() for row in samples))


def write_filters():
    """Random residuals under all five filters reach every branch of the predictors; Pillow gives the answer."""
    rng = np.random.default_rng(2)
    for channels, colour_type in ((1, 0), (3, 2)):
        for width in (1, 2, 61):
            rows = rng.integers(0, 256, (200, 1 + width * channels), dtype=np.uint8)
            rows[:, 0] = rng.integers(0, 5, 200)
            file = path(f"filters/{channels}-{width}.png")
            file.write_bytes(png_file((width, 200), 8, colour_type, rows.tobytes()))
            path(f"filters-truth/{file.name}").write_bytes(Image.open(file).convert("RGB").tobytes())


def write_exact():
    for name in ("a.png", "a.bmp", "a.ppm", "a.tif"):
        PICTURE.save(path(f"exact/{name}"))
    PICTURE.save(path("exact/lzw.tif"), compression="tiff_lzw")
    PICTURE.save(path("exact/a.webp"), lossless=True)
    PICTURE.save(path("exact/really-png.jpg"), "PNG")
    PICTURE.convert("RGBA").save(path("exact/opaque.png"))
    path("exact/text.ppm").write_text("P3\n# a comment\n96 64\n255\n" + " ".join(map(str, RGB.ravel())))
    for bits in (8, 10, 12, 14, 16):
        deep = np.rint(RGB * ((2**bits - 1) / 255)).astype(np.uint16)
        path(f"exact/{bits}-in-16.png").write_bytes(deep_png(deep))
        tifffile.imwrite(path(f"exact/{bits}-in-16.tif"), deep, photometric="rgb")
        tifffile.imwrite(path(f"exact/{bits}-tiled.tif"), deep, photometric="rgb", tile=(48, 80), byteorder=">")
        planes = deep.transpose(2, 0, 1)
        tifffile.imwrite(path(f"exact/{bits}-planes.tif"), planes, photometric="rgb", planarconfig="separate")
        for white in {2**bits - 1, 65535} - {255}:
            path(f"exact/{bits}-of-{white}.ppm").write_bytes(b"P6 96 64 %d\n" % white + deep.astype(">u2").tobytes())
    for orientation, turn in STORED.items():
        exif = Image.Exif()
        exif[0x0112] = orientation
        stored = PICTURE.transpose(turn)
        stored.save(path(f"exact/exif{orientation}.png"), exif=exif)
        stored.save(path(f"exact/exif{orientation}.webp"), exif=exif, lossless=True)
        stored.save(path(f"exact/exif{orientation}.tif"), tiffinfo={0x0112: orientation})
        stored.save(path(f"lossy/exif{orientation}.jpg"), exif=exif, quality=95)


def write_lossy():
    PICTURE.save(path("lossy/a.jpg"), quality=95)
    PICTURE.save(path("lossy/progressive.jpg"), quality=95, progressive=True)
    PICTURE.convert("CMYK").save(path("lossy/cmyk.jpg"), quality=95)
    PICTURE.convert("CMYK").save(path("lossy/cmyk.tif"))
    PICTURE.save(path("lossy/a.webp"), quality=95)
    PICTURE.quantize().save(path("lossy/palette.png"))
    PICTURE.quantize().save(path("lossy/a.gif"))
    jpeg = path("lossy/a.jpg").read_bytes()
    path("zero-filled.jpg").write_bytes(jpeg[: len(jpeg) // 2] + bytes(50000))
    path("quirks/no-end-marker.jpg").write_bytes(jpeg[:-2])
    path("quirks/video-appended.jpg").write_bytes(jpeg + b"ftypmp42" * 99)
    path("quirks/padded.jpg").write_bytes(jpeg.replace(b"\xff\xdb", b"\0\0\xff\xdb", 1))


def write_masked():
    for name in ("a.png", "a.tif", "a.webp"):
        Image.fromarray(np.dstack([RGB, ALPHA])).save(path(f"alpha/{name}"), lossless=True)
    Image.fromarray(np.dstack([RGB[..., 0], ALPHA])).save(path("alpha/grey.png"))
    Image.fromarray(np.where(X < 48, 200, 77).astype(np.uint8)).save(path("alpha/keyed.png"), transparency=77)
    Image.fromarray(ALPHA // 255).transpose(STORED[6]).save(path("masks/stored-ones.png"))
    Image.fromarray(ALPHA).convert("RGB").save(path("masks/displayed.png"))
    Image.fromarray(ALPHA).convert("1").resize((48, 32)).save(path("masks/small.png"))


write_filters()
write_exact()
write_lossy()
write_masked()
for extension in ("png", "jpg", "pgm", "tif", "bmp"):
    PICTURE.convert("L").save(path(f"grey/a.{extension}"))
path("huge.png").write_bytes(png_file((60000, 60000), 8, 2, b"\0"))
path("truth.rgb").write_bytes(RGB.tobytes())
