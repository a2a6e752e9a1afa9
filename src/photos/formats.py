"""JPEG, PNG and WebP, known by their content, and copied without their metadata.

Each format is a row of labelled parts. Only the parts that draw the picture are copied, byte for
byte, so whatever else a phone adds, today or in future, is left behind. Nothing is decoded.
"""

import re
import struct
import zlib
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from ..errors import BadInput

_MAX_PARTS = 50_000  # a real photo has a few thousand at most
_Part = tuple[bytes, bytes]  # its label and its content


def cleaned(data: bytes) -> tuple[bytes, str]:
    """The picture with only its orientation and colour profile, and its media type."""
    try:
        if data.startswith(b"\xff\xd8\xff"):
            return _jpeg(_listed(_jpeg_parts(data))), "image/jpeg"
        if data.startswith(_PNG_START):
            return _png(_listed(_png_parts(data))), "image/png"
        if data.startswith(b"RIFF") and data[8:12] == b"WEBP":
            return _webp(_listed(_webp_parts(data))), "image/webp"
    except (struct.error, IndexError):  # a length that points past the end
        raise BadInput("photo_damaged") from None
    if data[4:8] == b"ftyp" and data[8:12] in (b"heic", b"heix", b"hevc", b"mif1", b"msf1"):
        raise BadInput("photo_heic")
    raise BadInput("photo_format" if data else "photo_empty")


def _listed(parts: Iterator[_Part]) -> list[_Part]:
    listed = list(islice(parts, _MAX_PARTS))
    _require(len(listed) < _MAX_PARTS)
    return listed


def _require(holds: object) -> None:
    if not holds:
        raise BadInput("photo_damaged")


_EXIF = b"Exif\0\0"
_ORIENTATION, _SHORT = 0x0112, 3  # the tag, and the type of its value


def _orientation_only(blocks: list[bytes]) -> bytes:
    """A new EXIF block that says only which way is up. Empty if the picture needs no turning."""
    with suppress(struct.error, IndexError):  # no EXIF, or a broken one, is no reason to refuse
        tiff = blocks[0].removeprefix(_EXIF)
        order = "<" if tiff.startswith(b"II") else ">"
        [start] = struct.unpack_from(order + "I", tiff, 4)
        [count] = struct.unpack_from(order + "H", tiff, start)
        for entry in range(start + 2, start + 2 + 12 * count, 12):
            tag, kind = struct.unpack_from(order + "HH", tiff, entry)
            [turn] = struct.unpack_from(order + ("H" if kind == _SHORT else "I"), tiff, entry + 8)
            if tag == _ORIENTATION and 2 <= turn <= 8:
                return b"MM\0*" + struct.pack(">IHHHIHxxI", 8, 1, tag, _SHORT, 1, turn, 0)
    return b""


_SCAN, _END, _APP0, _APP1, _APP2, _APP14 = b"\xda", b"\xd9", b"\xe0", b"\xe1", b"\xe2", b"\xee"
_FRAMES = {bytes([code]) for code in range(0xC0, 0xD0)} - {b"\xc4", b"\xc8", b"\xcc"}
_JPEG_TABLES = {b"\xc4", b"\xcc", b"\xdb", b"\xdc", b"\xdd"}
# Within a scan, FF is followed by 00 or by a restart code, D0 to D7.
_MARKER = re.compile(rb"\xff([^\x00\xd0-\xd7\xff])")


def _jpeg_parts(data: bytes) -> Iterator[_Part]:
    """Up to the first end marker. A motion photo's video and any second picture come after it."""
    marker = _MARKER.search(data, 2)
    while marker and marker[1] != _END:
        label, start = marker[1], marker.end()
        [length] = struct.unpack_from(">H", data, start)
        _require(length >= 2)
        marker = _MARKER.search(data, start + length)
        if marker and label == _SCAN:  # its length covers only its header, so it is taken whole
            yield label, data[start : marker.start()]
        else:
            yield label, data[start + 2 : start + length]
    _require(marker)


def _jpeg(parts: list[_Part]) -> bytes:
    labels = {label for label, _ in parts}
    _require(_SCAN in labels and labels & _FRAMES)
    head, kept = list[_Part](), list[_Part]()
    for label, body in parts:
        if label == _APP0 and body.startswith(b"JFIF\0"):
            head = [(label, body[:12] + b"\0\0")]  # without its thumbnail
        elif label == _APP14 and body.startswith(b"Adobe"):  # says how colours are coded
            kept.append((label, body[:12]))
        elif label in (_SCAN, *_FRAMES, *_JPEG_TABLES) or (
            label == _APP2 and body.startswith(b"ICC_PROFILE\0")
        ):
            kept.append((label, body))
    blocks = [body for label, body in parts if label == _APP1 and body.startswith(_EXIF)]
    if exif := _orientation_only(blocks):
        head.append((_APP1, _EXIF + exif))
    segments = (
        b"\xff" + label + (b"" if label == _SCAN else struct.pack(">H", len(body) + 2)) + body
        for label, body in head + kept
    )
    return b"".join([b"\xff\xd8", *segments, b"\xff" + _END])


_PNG_START = b"\x89PNG\r\n\x1a\n"
_PNG_KEPT = b"IHDR PLTE tRNS IDAT IEND iCCP sRGB gAMA cHRM cICP sBIT".split()


def _png_parts(data: bytes) -> Iterator[_Part]:
    start, label = len(_PNG_START), b""
    while label != b"IEND":
        length, label = struct.unpack_from(">I4s", data, start)
        body = data[start + 8 : start + 8 + length]
        [checksum] = struct.unpack_from(">I", data, start + 8 + length)
        _require(label not in _PNG_KEPT or checksum == zlib.crc32(label + body))
        yield label, body
        start += length + 12


def _png(parts: list[_Part]) -> bytes:
    kept = [(label, body) for label, body in parts if label in _PNG_KEPT]
    _require(parts[0][0] == b"IHDR" and b"IDAT" in dict(kept))
    if exif := _orientation_only([body for label, body in parts if label == b"eXIf"]):
        kept.insert(1, (b"eXIf", exif))
    chunks = (
        struct.pack(">I", len(body)) + label + body + struct.pack(">I", zlib.crc32(label + body))
        for label, body in kept
    )
    return b"".join([_PNG_START, *chunks])


_WEBP_KEPT = (b"VP8X", b"ICCP", b"ALPH", b"VP8 ", b"VP8L")
_HAS_EXIF, _HAS_XMP = 0x08, 0x04  # flags in the first byte of VP8X


def _webp_parts(data: bytes) -> Iterator[_Part]:
    start, end = 12, 8 + struct.unpack_from("<I", data, 4)[0]
    _require(end <= len(data))
    while start < end:
        label, length = struct.unpack_from("<4sI", data, start)
        _require(start + 8 + length <= end)
        yield label, data[start + 8 : start + 8 + length]
        start += 8 + length + length % 2


def _webp(parts: list[_Part]) -> bytes:
    labels = {label for label, _ in parts}
    if b"ANIM" in labels:
        raise BadInput("photo_animated")
    _require(labels & {b"VP8 ", b"VP8L"})
    kept = [(label, body) for label, body in parts if label in _WEBP_KEPT]
    label, header = kept[0]
    if label == b"VP8X":  # only this extended layout can have metadata
        flags = header[0] & ~(_HAS_EXIF | _HAS_XMP)
        if exif := _orientation_only([body for label, body in parts if label == b"EXIF"]):
            flags |= _HAS_EXIF
            kept.append((b"EXIF", exif))
        kept[0] = label, bytes([flags]) + header[1:10]
    chunks = b"".join(
        label + struct.pack("<I", len(body)) + body + b"\0" * (len(body) % 2)
        for label, body in kept
    )
    return b"RIFF" + struct.pack("<I", len(chunks) + 4) + b"WEBP" + chunks
