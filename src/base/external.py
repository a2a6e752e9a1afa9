"""The one way to run an outside program: JSON in, JSON out, no shell, within limits."""

import os
import shlex
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Collection, Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

from .canonical import canonical, parse_json

MAX_REPLY_BYTES = 1 << 20


class ProgramFailed(Exception):
    """`cause` is not_started, timeout, crashed, reply_too_large or not_json."""

    def __init__(self, cause: str) -> None:
        super().__init__(cause)
        self.cause = cause


def split_command(typed: str) -> list[str]:
    """The words of a command line. Raises ValueError if a quote is left open."""
    words = shlex.shlex(typed, posix=True)
    words.whitespace_split, words.commenters = True, ""
    if sys.platform == "win32":  # where a backslash or an apostrophe is part of a path
        words.escape, words.quotes = "", '"'
    return list(words)


def run_program(
    command: Sequence[str],
    request: Any,
    timeout_seconds: float,
    folder: Path | None = None,
    withheld: Collection[str] = (),
) -> Any:
    """The program's reply. It runs in `folder`, without our variables or the `withheld` ones."""
    secret = {name.upper() for name in withheld}  # Windows ignores the case of a name
    environment = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith("XUNJIAN_") and name.upper() not in secret
    }
    try:
        # Files, not pipes: a program that never reads, or leaves a child behind, cannot block us.
        with tempfile.TemporaryFile() as stdin, tempfile.TemporaryFile() as stdout:
            stdin.write(canonical(request) + b"\n")
            stdin.seek(0)
            process = subprocess.Popen(
                command,
                stdin=stdin,
                stdout=stdout,
                stderr=subprocess.DEVNULL,
                cwd=folder,
                env=environment,
                start_new_session=True,
            )
            try:
                _wait(process, stdout, time.monotonic() + timeout_seconds)
            finally:
                _stop(process)
            stdout.seek(0)
            reply = stdout.read(MAX_REPLY_BYTES)
    except (OSError, ValueError) as error:
        raise ProgramFailed("not_started") from error
    try:
        return parse_json(reply.decode("utf-8-sig"))
    except ValueError as error:
        raise ProgramFailed("not_json") from error


def _wait(process: "subprocess.Popen[bytes]", stdout: IO[bytes], deadline: float) -> None:
    while True:
        with suppress(subprocess.TimeoutExpired):
            process.wait(0.02)
        if os.fstat(stdout.fileno()).st_size > MAX_REPLY_BYTES:
            raise ProgramFailed("reply_too_large")
        if process.returncode == 0:
            return
        if process.returncode is not None:
            raise ProgramFailed("crashed")
        if time.monotonic() >= deadline:
            raise ProgramFailed("timeout")


def _stop(process: "subprocess.Popen[bytes]") -> None:
    """End the program and whatever it started."""
    with suppress(OSError):
        if sys.platform == "win32":
            process.kill()
        else:
            os.killpg(process.pid, signal.SIGKILL)
    process.wait()
