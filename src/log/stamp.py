"""The file that vouches for the index: the size and times of it and of the log, as we left them.

The index keeps no journal. Instead its stamp is withdrawn before it changes, and renewed once the
change is on the disk, so a crash in between leaves an index that nothing vouches for.
"""

import os
from contextlib import suppress
from pathlib import Path

from ..base.files import change_time

_LINE_BYTES = 100


class Stamp:
    def __init__(self, index: Path, log: Path, version: int) -> None:
        """`version` is that of the index's layout, so another program's index is not trusted."""
        self.path = index.with_suffix(".stamp")
        self._index, self._log, self._version = index, log, version
        self._renewed = False

    def unchanged(self) -> tuple[bool, bool]:
        """Whether the index is as it was stamped, and whether the log is."""
        try:
            with self.path.open("rb") as file:
                return (
                    file.read(_LINE_BYTES) == self._index_line(),
                    file.read(_LINE_BYTES) == self._log_line(),
                )
        except OSError:
            return False, False

    def withdraw(self) -> None:
        self._renewed = False
        if not self.path.exists():
            self.path.touch()
        _overwrite(self.path, b" " * _LINE_BYTES, sync=True)

    def sync_index(self) -> None:
        _overwrite(self._index, b"", sync=True)

    def renew(self) -> None:
        self.sync_index()
        # If this write is lost, the index is only rebuilt.
        _overwrite(self.path, self._index_line() + self._log_line(), sync=False)
        self._renewed = True

    def settle(self) -> None:
        """Call on closing the index: Windows may set a file's time only then."""
        if self._renewed:
            self._renewed = False
            with suppress(OSError):
                _overwrite(self.path, self._index_line(), sync=False)

    def _index_line(self) -> bytes:
        """SQLite counts the edits in its header. The time of change would move with a chmod too."""
        with self._index.open("rb", buffering=0) as file:
            return self._line(self._index.stat(), file.read(28)[24:].hex())

    def _log_line(self) -> bytes:
        return self._line(self._log.stat(), change_time(self._log))

    def _line(self, status: os.stat_result, changes: object) -> bytes:
        line = f"{self._version} {status.st_size} {status.st_mtime_ns} {changes}"
        return f"{line:{_LINE_BYTES - 1}}\n".encode()


def _overwrite(path: Path, data: bytes, sync: bool) -> None:
    """In place: that needs no free space, and emptying a file first costs as much as a sync."""
    with path.open("r+b", buffering=0) as file:
        file.write(data)
        if sync:
            os.fsync(file.fileno())
