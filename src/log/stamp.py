"""The file that vouches for the index: the size and times of it and of the log, as we left them.

The index keeps no journal. Instead its stamp is withdrawn before it changes, and renewed once the
change is on the disk, so a crash in between leaves an index that nothing vouches for.
"""

import os
import re
from contextlib import suppress
from pathlib import Path

_LINE_BYTES = 100


class Stamp:
    def __init__(self, index: Path, log: Path, version: int) -> None:
        """`version` is that of the index's layout, so another program's index is not trusted."""
        self.path = index.with_suffix(".stamp")
        self._index, self._log, self._version = index, log, version

    def unchanged(self) -> tuple[bool, bool]:
        """Whether the index is as it was stamped, and whether the log is."""
        try:
            with self.path.open("rb") as file:
                return (
                    file.read(_LINE_BYTES) == self._line(self._index),
                    file.read(_LINE_BYTES) == self._line(self._log),
                )
        except OSError:
            return False, False

    def withdraw(self) -> None:
        if not self.path.exists():
            self.path.touch()
        _overwrite(self.path, b" " * _LINE_BYTES, sync=True)

    def renew(self, release: str = "") -> None:
        _overwrite(self._index, b"", sync=True)
        lines = self._line(self._index) + self._line(self._log) + _padded(f"live {release}")
        _overwrite(self.path, lines, sync=False)  # if this is lost, the index is only rebuilt

    def release(self) -> str | None:
        """The release that was live when last stamped, "" for the first. It takes no lock."""
        with suppress(OSError), self.path.open("rb") as file:
            file.seek(2 * _LINE_BYTES)
            if found := re.fullmatch(rb"live (\w*) +\n", file.read(_LINE_BYTES)):
                return found[1].decode()
        return None

    def _line(self, path: Path) -> bytes:
        status = path.stat()
        # A program can put the time of modification back, but not the time of change.
        return _padded(
            f"{self._version} {status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"
        )


def _padded(line: str) -> bytes:
    return f"{line:{_LINE_BYTES - 1}}\n".encode()


def _overwrite(path: Path, data: bytes, sync: bool) -> None:
    """In place: that needs no free space, and emptying a file first costs as much as a sync."""
    with path.open("r+b", buffering=0) as file:
        file.write(data)
        if sync:
            os.fsync(file.fileno())
