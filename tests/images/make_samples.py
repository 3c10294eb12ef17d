"""Writes one 96 x 64 picture in every way that the loader must read; a folder's name says what is expected."""

import struct
import subprocess
import sys
import zlib
from pathlib import Path

import numpy as np
import tifffile
from PIL import Image, ImageCms

ROOT = Path(sys.argv[1])
Y, X = np.mgrid[:64, :96]
RGB = np.dstack([X * 255 // 95, Y * 4, 128 + 100 * np.sin(X / 9 + Y / 13)]).astype(np.int64)
RGB = (RGB + np.random.default_rng(1).integers(-3, 4, RGB.shape)).clip(0, 255).astype(np.uint8)
ALPHA = np.where(X < 48, 255, 0).astype(np.uint8)
PICTURE = Image.fromarray(RGB)
PROFILE = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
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


def run_length_bmp(indices, palette):
    rows = b"".join(b"".join(bytes([1, index]) for index in row) + b"\0\0" for row in indices[::-1]) + b"\0\1"
    return bmp_file(8, 1, palette, rows)


def bmp_file(bits, compression, palette, pixels):
    start = 54 + len(palette)
    header = struct.pack("<IiiHHIIiiII", 40, 96, 64, 1, bits, compression, len(pixels), 0, 0, len(palette) // 4, 0)
    return b"BM" + struct.pack("<III", start + len(pixels), 0, start) + header + palette + pixels


def write_unusual():
    path("exact/with-palette.bmp").write_bytes(bmp_file(24, 0, bytes(1024), RGB[::-1, :, ::-1].tobytes()))
    few = PICTURE.quantize()
    palette = np.c_[np.reshape(few.getpalette(), (-1, 3))[:, ::-1], np.zeros(256)].astype(np.uint8).tobytes()
    path("lossy/run-length.bmp").write_bytes(run_length_bmp(np.array(few), palette))
    few.save(path("lossy/palette.tif"))
    PICTURE.convert("YCbCr").save(path("lossy/jpeg.tif"), compression="jpeg", quality=95)
    tifffile.imwrite(path("exact/float.tif"), (RGB / 255).astype(np.float32), photometric="rgb")
    tifffile.imwrite(path("exact/spare.tif"), np.dstack([RGB, ALPHA]), photometric="rgb", extrasamples=["unspecified"])
    inks = np.dstack([255 - RGB, 0 * ALPHA]).astype(np.uint16) * 257
    tifffile.imwrite(path("exact/cmyk16.tif"), inks, photometric="separated")
    hot = RGB.astype(np.uint16) * 16
    hot[5, 5] = 65535
    path("lossy/hot-pixel.png").write_bytes(deep_png(hot))
    for name, colour, kind in (("straight", 200, "unassalpha"), ("multiplied", 100, "assocalpha")):
        half = np.full((4, 4, 4), (colour, colour, colour, 128), np.uint8)
        tifffile.imwrite(path(f"half-clear/{name}.tif"), half, photometric="rgb", extrasamples=[kind])
    Image.new("RGBA", (4, 4), (200, 200, 200, 128)).save(path("half-clear/a.png"))

    exif = Image.Exif()
    exif[0x0112] = 6
    PICTURE.transpose(STORED[6]).save(late := path("exact/late-exif.png"))
    data = late.read_bytes()
    late.write_bytes(data[:-12] + chunk(b"eXIf", exif.tobytes()[6:]) + data[-12:])


def write_tagged():
    exif = Image.Exif()
    exif[0x8769] = {0xA405: 26}
    for name in ("a.jpg", "a.png", "a.webp"):
        PICTURE.save(path(f"tagged/{name}"), exif=exif.tobytes(), icc_profile=PROFILE, quality=95)
    PICTURE.save(path("tagged/a.tif"), tiffinfo={0x8769: {0xA405: 26}}, icc_profile=PROFILE)
    path("profile.icc").write_bytes(PROFILE)
    PICTURE.resize((1536, 1024)).save(path("wide.jpg"), quality=95)
    for source, target, options in (
        ("wide.jpg", "wide.heic", ["-p", "preset=ultrafast"]),
        ("tagged/a.jpg", "tagged/a.heic", []),
        ("exact/a.png", "lossy/a.HEIC", []),
        ("exact/16-in-16.png", "lossy/ten-bits.heic", ["-b", "10"]),
        ("exact/a.png", "lossy/a.avif", ["--avif"]),
    ):
        subprocess.run(
            ["heif-enc", *options, "-q", "95", path(source), "-o", path(target)], check=True, capture_output=True
        )


def encode(name, frames, *options, rate=10):
    size = "{1}x{0}".format(*frames[0].shape)
    layout = "rgba" if frames[0].shape[2] == 4 else "rgb24"
    source = ["-f", "rawvideo", "-pix_fmt", layout, "-s", size, "-r", str(rate), "-i", "-"]
    command = ["ffmpeg", "-v", "error", "-y", *source, "-preset", "ultrafast", *options, path(name)]
    subprocess.run(command, input=np.array(frames).tobytes(), check=True, capture_output=True)


def write_colour_codings():
    """The picture at three quarters of its values, which lies below any highlight, as zimg converts it."""
    dimmed = np.rint(0.75 * RGB).astype(np.uint8)
    for name, primaries, transfer, depth in (("hlg", 9, 18, "10le"), ("pq", 9, 16, "10le"), ("p3", 12, 13, "")):
        convert = f"zscale=pin=1:tin=13:p={primaries}:t={transfer}:npl=203:agamma=0:m=9:r=tv"
        options = ["-vf", f"format=gbrp,{convert},format=yuv420p{depth}", "-crf", "1"]
        encode(f"coded/{name}.mov", [dimmed], *options)
        encode(f"coded/{name}.avif", [dimmed], *options, "-cpu-used", "8")
    untagged = "scale=1536:1024:out_color_matrix=bt709,setparams=colorspace=unknown"
    encode("coded/untagged-hd.mp4", [dimmed], "-vf", untagged, "-pix_fmt", "yuv420p", "-crf", "5")
    # Bands at HLG's signals for a white card, for twice its light, and for the peak.
    bands = np.dstack([np.array([191, 219, 255], np.uint8)[X // 32]] * 3)
    encode("highlights.mov", [bands], "-color_trc", "arib-std-b67", "-color_primaries", "bt2020", "-crf", "1")


def write_broadcast_and_cut_out():
    combed = np.where(Y[..., None] % 2, 255 - RGB, RGB)
    fields = ["-vf", "setfield=tff,scale=interl=1,format=yuv420p", "-flags", "+ildct+ilme"]
    for name, quality in (("a.mpg", "-q:v"), ("a.ts", "-q:v"), ("a.MTS", "-crf")):
        codec = "libx264" if quality == "-crf" else "mpeg2video"
        encode(f"interlaced/{name}", [combed] * 3, *fields, "-c:v", codec, quality, "1", rate=25)
    for name, *options in (
        ("prores.mov", "-c:v", "prores_ks", "-pix_fmt", "yuva444p10le"),
        ("animation.mov", "-c:v", "qtrle"),
        ("vp9.webm", "-c:v", "libvpx-vp9", "-lossless", "1"),
        ("vp8.webm", "-c:v", "libvpx", "-auto-alt-ref", "0", "-crf", "4", "-b:v", "1M"),
    ):
        encode(f"cut-outs/{name}", [np.dstack([RGB, ALPHA])], *options)
    pan = [np.roll(RGB, 2 * i, 1) for i in range(40)]
    for name, *options in (
        ("a.mkv",),
        ("a.webm", "-c:v", "libvpx"),
        ("live.webm", "-c:v", "libvpx", "-live", "1"),
        ("a.mts", "-c:v", "libx264", "-preset", "fast", "-crf", "1", "-mpegts_m2ts_mode", "1"),
        ("a.ts",),
        ("a.mpg",),
        ("a.avi",),
    ):
        encode(f"containers/{name}", pan, *options, rate=25)


def write_videos():
    def scene(phase, blur=0, shake=0):
        """Rings that spread from the middle."""
        wave = 128 + 60 * np.sin(np.hypot(X + shake - 48, Y - 32) / 5 - phase / 12)
        return np.dstack([wave + (0 if blur else 12) * (-1) ** (Y + X)] * 3).astype(np.uint8)

    # A pause with a shaking hand, a slow stretch and an equally long fast one. Only every third frame is sharp.
    phases = [0] * 50 + list(range(120)) + list(range(120, 240, 2))
    frames = [scene(phase, blur=i % 3, shake=i % 2 * (i < 50)) for i, phase in enumerate(phases)]
    encode("videos/uneven.mp4", frames, "-qp", "0", "-movflags", "faststart")
    encode("videos/doubled.mkv", [scene(4 * (i // 2)) for i in range(20)], "-qp", "0")
    bt709 = ["-vf", "scale=out_color_matrix=bt709", "-colorspace", "bt709", "-crf", "5"]
    encode("videos/still-10-bit.mov", [RGB] * 3, *bt709, "-c:v", "libx265", "-pix_fmt", "yuv420p10le")
    encode("videos/still-narrow.mp4", [RGB] * 3, "-vf", "scale=48:64,setsar=2", "-crf", "5")
    encode("videos/wide.mp4", [RGB] * 3, "-vf", "scale=1536:1024", "-crf", "15")
    # The tag is in degrees anticlockwise, as Debian 12's FFmpeg writes it.
    for degrees in (90, 180, 270):
        encode("stored.mp4", [np.rot90(RGB, -degrees // 90)] * 3, "-crf", "5")
        tag = ["-c", "copy", "-metadata:s:v", f"rotate={degrees}", path(f"videos/still-{degrees}.MOV")]
        subprocess.run(["ffmpeg", "-v", "error", "-y", "-i", path("stored.mp4"), *tag], check=True)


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
    ripples = np.where(X < 48, 250, 4 * (Y % 2)).astype(np.uint8)
    Image.fromarray(ripples).save(path("masks/lossy.jpg"))
    Image.fromarray(np.dstack([0 * RGB, ALPHA])).save(path("masks/alpha-only.png"))


write_exact()
write_lossy()
write_masked()
write_unusual()
write_tagged()
write_videos()
write_colour_codings()
write_broadcast_and_cut_out()
for extension in ("png", "jpg", "pgm", "tif", "bmp"):
    PICTURE.convert("L").save(path(f"grey/a.{extension}"))
# 75 MB of samples, in stripes 16 rows high.
tall = np.repeat(np.arange(200, dtype=np.uint16) * 257, 16)[:, None, None] * np.ones((1, 3904, 3), np.uint16)
tifffile.imwrite(path("large.tif"), tall, photometric="rgb", compression="zlib")
path("huge.png").write_bytes(png_file((60000, 60000), 8, 2, b"\0"))
path("truth.rgb").write_bytes(RGB.tobytes())
