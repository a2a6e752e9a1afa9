"""Removing metadata from files that Pillow writes and reads back."""

import os
import struct
import unittest
from importlib.util import find_spec
from io import BytesIO
from itertools import product
from random import Random

from src.errors import BadInput
from src.photos.formats import cleaned
from tests.photos.support import SECRET

ORIENTATION, MAKE, GPS = 0x0112, 0x010F, 0x8825
KINDS = [
    ("JPEG", "RGB", {}),
    ("JPEG", "RGB", {"progressive": True, "restart_marker_blocks": 1}),
    ("JPEG", "CMYK", {}),
    ("MPO", "RGB", {"save_all": True}),
    ("PNG", "RGBA", {}),
    ("PNG", "P", {"transparency": 0}),
    ("WEBP", "RGB", {}),
    ("WEBP", "RGBA", {}),
    ("WEBP", "RGBA", {"lossless": True}),
]


def phone_photo(kind, mode, options, turn=6, endian="<", size=(40, 24)):
    from PIL import Image, ImageCms, PngImagePlugin

    picture = Image.frombytes("RGBA", (40, 24), Random(1).randbytes(3840)).convert(mode)
    exif, text, saved = Image.Exif(), PngImagePlugin.PngInfo(), BytesIO()
    exif.endian = endian
    exif.update({ORIENTATION: turn, MAKE: SECRET.decode(), GPS: {1: "N", 2: (31.0, 13.0, 49.0)}})
    text.add_text("Location", SECRET.decode())
    text.add_itxt("XML:com.adobe.xmp", SECRET.decode(), zip=True)
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    about = {"exif": exif, "xmp": SECRET, "comment": SECRET, "pnginfo": text}
    if options.get("save_all"):
        about["append_images"] = [picture.rotate(90)]
    picture.resize(size).save(saved, kind, icc_profile=profile, **about, **options)
    data = saved.getvalue()
    if kind == "JPEG":  # IPTC, which Pillow does not write
        iptc = b"Photoshop 3.0\0" + SECRET
        data = data[:2] + b"\xff\xed" + struct.pack(">H", len(iptc) + 2) + iptc + data[2:]
    return data


@unittest.skipUnless(
    find_spec("PIL") or os.environ.get("XUNJIAN_REQUIRE_PILLOW") == "1",
    "Pillow is not installed (XUNJIAN_REQUIRE_PILLOW=1 makes that a failure)",
)
class PillowTest(unittest.TestCase):
    def check(self, original, turn):
        from PIL import Image, ImageOps

        data, media_type = cleaned(original + b"\0\0\0\x18ftypmp42" + SECRET)  # a motion photo
        before, after = Image.open(BytesIO(original)), Image.open(BytesIO(data))
        self.assertEqual(media_type, after.get_format_mimetype())
        self.assertNotIn(SECRET, data)
        self.assertEqual(dict(after.getexif()), {ORIENTATION: turn} if turn > 1 else {})
        self.assertEqual(after.info["icc_profile"], before.info["icc_profile"])
        self.assertEqual((getattr(after, "n_frames", 1), getattr(after, "text", {})), (1, {}))
        upright = [ImageOps.exif_transpose(each).convert("RGBA") for each in (before, after)]
        self.assertTrue(upright[0].tobytes() == upright[1].tobytes())
        self.assertEqual(cleaned(data)[0], data)
        return upright[1].size

    def test_only_the_picture_its_orientation_and_its_profile_are_left(self):
        for kind, turn, endian in product(KINDS, range(1, 9), "<>"):
            with self.subTest(kind=kind, turn=turn, endian=endian):
                self.check(phone_photo(*kind, turn, endian), turn)

    def test_twelve_megapixels_taken_upright(self):
        self.assertEqual(self.check(phone_photo(*KINDS[0], size=(4032, 3024)), 6), (3024, 4032))

    def test_a_file_cut_anywhere_is_refused(self):
        for kind in KINDS:
            data, _ = cleaned(phone_photo(*kind))
            for length in range(len(data)):
                self.assertRaises(BadInput, cleaned, data[:length])

    def test_a_damaged_file_is_cleaned_or_refused(self):
        random, refused = Random(2), 0
        for kind in KINDS:
            original = phone_photo(*kind)
            for _ in range(300):
                data = bytearray(original)
                data[random.randrange(300)] = random.choice([0, 1, 255, random.randrange(256)])
                try:
                    self.assertLessEqual(len(cleaned(bytes(data))[0]), len(data))
                except BadInput:
                    refused += 1
        self.assertGreater(refused, 100)

    def test_an_animation_is_refused(self):
        with self.assertRaisesRegex(BadInput, "photo_animated"):
            cleaned(phone_photo("WEBP", "RGB", {"save_all": True}))
