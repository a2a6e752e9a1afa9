"""The append-only log as bytes on a disk. What the lines mean is `chain`'s business."""

import os
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, suppress
from io import FileIO
from pathlib import Path

from .base.canonical import Json, sha256
from .base.files import write_file
from .base.locking import locked
from .errors import OutcomeUnknown, WriteFailed
from .log.chain import MAX_LINE_BYTES, parse_record

MAX_LOG_BYTES = 64 << 30
_NEWLINE = ord("\n")


class Disk:
    """The three calls that change the log. Tests and the acceptance run swap in ones that fail."""

    def write(self, descriptor: int, data: bytes) -> int:
        return os.write(descriptor, data)

    def sync(self, descriptor: int) -> None:
        os.fsync(descriptor)

    def cut(self, descriptor: int, length: int) -> None:
        os.ftruncate(descriptor, length)


class Log:
    def __init__(self, path: Path, disk: Disk | None = None) -> None:
        self.path = path
        self.lock_path = path.with_suffix(".lock")
        self._disk = disk or Disk()

    def locked(self, timeout_seconds: float) -> AbstractContextManager[None]:
        return locked(self.lock_path, timeout_seconds, signed=True)

    def length(self) -> int:
        return self.path.stat().st_size

    def lines(self, start: int, end: int) -> Iterator[bytes]:
        """Lines with their newlines. The last lacks one if it is torn, or past the line limit."""
        with self.path.open("rb", buffering=1 << 16) as file:
            file.seek(start)
            left = end - start
            # Bytes, split on b"\n" alone: a tear can fall inside a character, and text has U+2028.
            while left > 0 and (line := file.readline(MAX_LINE_BYTES + 1)):
                if len(line) > left or line[-1] != _NEWLINE:
                    yield line[:left]
                    return
                yield line
                left -= len(line)

    def lines_at(self, offsets: Iterable[int]) -> Iterator[bytes]:
        with self.path.open("rb", buffering=1 << 13) as file:
            for offset in offsets:
                file.seek(offset)
                yield file.readline(MAX_LINE_BYTES + 1)

    def records_at(self, offsets: Iterable[int]) -> list[Json]:
        return [parse_record(line) for line in self.lines_at(offsets)]

    def line_before(self, end: int) -> bytes:
        """The line that ends here, with its newline if it has one."""
        with self.path.open("rb") as file:
            for reach in (1 << 12, MAX_LINE_BYTES + 1):
                data = file.read(end - file.seek(max(0, end - reach)))
                if (start := data.rfind(b"\n", 0, -1) + 1) or reach >= end:
                    break
        return data[start:]

    def lines_with(self, marks: Sequence[bytes], start: int, end: int) -> list[int]:
        """The offsets of the lines that hold any of these marks, between two ends of lines."""
        offsets = set()
        with self.path.open("rb") as file:
            file.seek(start)
            while start < end and (block := file.read(min(1 << 18, end - start))):
                block += b"" if block.endswith(b"\n") else file.readline(MAX_LINE_BYTES)
                for mark in marks:
                    found = -1
                    while (found := block.find(mark, found + 1)) >= 0:
                        offsets.add(start + block.rfind(b"\n", 0, found) + 1)
                start += len(block)
        return sorted(offsets)

    def checksum(self, length: int) -> int:
        """CRC-32 of the log's start. Unlike SHA-256, it can be carried on from a stored value."""
        checksum = 0
        with self.path.open("rb") as file:
            while length > 0 and (block := file.read(min(length, 1 << 20))):
                checksum, length = zlib.crc32(block, checksum), length - len(block)
        return checksum

    def append(self, data: bytes, length: int) -> None:
        """The one way to add to a log of this length. Returns only when all is on the disk.

        Empty data still syncs: an earlier writer may have died between its write and its sync.
        """
        with self._open_to_write() as file:
            if file.seek(0, os.SEEK_END) != length:  # someone wrote without the lock
                raise WriteFailed("log_moved", path=self.path)
            if length + len(data) > MAX_LOG_BYTES:
                raise WriteFailed("log_full", path=self.path, limit=MAX_LOG_BYTES >> 30)
            try:
                self._write_all(file.fileno(), data)
                self._disk.sync(file.fileno())
            except OSError as error:
                if not data:
                    cause = error.strerror
                    raise OutcomeUnknown("sync_unknown", path=self.path, cause=cause) from error
                self._take_back(file.fileno(), length, error)
                raise

    def _write_all(self, descriptor: int, data: bytes) -> None:
        while data:
            written = self._disk.write(descriptor, data)
            if not written:
                raise OSError("nothing was written")
            data = data[written:]

    def _take_back(self, descriptor: int, length: int, cause: OSError) -> None:
        """Cut off what a failed append left. Nobody was told that those bytes were saved."""
        try:
            if os.fstat(descriptor).st_size > length:
                self._disk.cut(descriptor, length)
        except OSError as error:
            reason = cause.strerror or cause
            raise OutcomeUnknown("write_unknown", path=self.path, cause=reason) from error
        with suppress(OSError):
            self._disk.sync(descriptor)

    def set_aside(self, tail: bytes, after_sequence: int) -> None:
        """Move a torn last line to a file named for the record that it follows."""
        with self._open_to_write() as file:
            name = f"after-{after_sequence}-{sha256(tail)[:12]}.bin"
            write_file(self.path.with_name("torn") / name, tail)
            self._disk.cut(file.fileno(), self.length() - len(tail))

    def tails_after(self, sequence: int) -> list[Path]:
        torn = self.path.with_name("torn")  # seldom there, and each new pattern has to be compiled
        return sorted(torn.glob(f"after-{sequence}-*.bin")) if torn.is_dir() else []

    def _open_to_write(self) -> FileIO:
        # Never creates: a log that has gone missing must not be started again in silence.
        return FileIO(self.path, "r+")
