"""Writing a file or a folder so that it appears whole or not at all."""

import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from ..errors import WriteFailed


def write_file(path: Path, data: bytes | Iterable[bytes]) -> None:
    """Create or replace one file. Data that comes in pieces is never all in memory."""
    staged = _staging_name(path)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        _write_synced(staged, data)
        staged.replace(path)
        _sync_folder(path.parent)
    except OSError as error:
        raise WriteFailed("file_write_failed", path=path, cause=error.strerror) from error
    finally:  # also after Ctrl-C, or a failure of whatever makes the pieces
        with suppress(OSError):
            staged.unlink()


def write_folder(path: Path, files: Mapping[str, bytes]) -> bool:
    """Create a folder of files. False if a folder with something in it got there first."""
    import shutil  # slow to load, and a submit to an existing site never comes here

    staged = _staging_name(path)
    try:
        for name, data in files.items():
            (staged / name).parent.mkdir(parents=True, exist_ok=True)
            _write_synced(staged / name, data)
        for folder in {(staged / name).parent for name in files}:
            _sync_folder(folder)
        staged.rename(path)
        _sync_folder(path.parent)
    except OSError as error:
        if error.filename2 is not None and path.is_dir():  # only the rename names two files
            return False
        raise WriteFailed("file_write_failed", path=path, cause=error.strerror) from error
    finally:
        shutil.rmtree(staged, ignore_errors=True)
    return True


def _staging_name(path: Path) -> Path:
    return path.parent / f".{path.name}.{os.urandom(4).hex()}.tmp"


def _write_synced(path: Path, data: bytes | Iterable[bytes]) -> None:
    with path.open("xb") as file:
        file.writelines([data] if isinstance(data, bytes) else data)
        file.flush()
        os.fsync(file.fileno())


def _sync_folder(path: Path) -> None:
    """A new name is durable only once its folder is. Windows cannot open a folder to sync it."""
    if os.name == "posix":
        descriptor = os.open(path, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
