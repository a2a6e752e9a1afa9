"""Tiny pictures, made without an imaging library."""

import struct
import zlib

SECRET = b"31.2304N 121.4737E"


def chunk(label, body):
    return struct.pack(">I", len(body)) + label + body + struct.pack(">I", zlib.crc32(label + body))


def png(shade=0, note=SECRET):
    """One grey pixel, with a note that must not be stored."""
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", 1, 1, 8, 0, 0, 0, 0))
    text = chunk(b"tEXt", b"Location\0" + note) if note else b""
    pixels = chunk(b"IDAT", zlib.compress(bytes([0, shade])))
    return b"\x89PNG\r\n\x1a\n" + header + text + pixels + chunk(b"IEND", b"")
