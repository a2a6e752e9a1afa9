"""The command line, killed at its nth write to the log.

python -m tests.dispatch.dying_sender before|torn|unsynced|synced N ARGUMENTS...
"""

import os
import signal
import sys
from functools import partial

from src.cli import app
from src.main import wire
from src.store import Disk

MOMENTS = ("before", "torn", "unsynced", "synced")


class DyingDisk(Disk):
    def __init__(self, moment, writes):
        self._moment = moment
        self._writes_left = writes

    def write(self, descriptor, data):
        self._writes_left -= 1
        self._die_if("before")
        written = os.write(descriptor, data[: len(data) // 2])
        self._die_if("torn")
        written += os.write(descriptor, data[written:])
        self._die_if("unsynced")
        return written

    def sync(self, descriptor):
        super().sync(descriptor)
        self._die_if("synced")

    def _die_if(self, moment):
        if self._writes_left == 0 and moment == self._moment:
            os.kill(os.getpid(), signal.SIGKILL)


if __name__ == "__main__":
    sys.exit(app.run(sys.argv[3:], partial(wire, disk=DyingDisk(sys.argv[1], int(sys.argv[2])))))
