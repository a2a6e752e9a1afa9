"""The site's `photos/` folder, where each photo is named by the hash of its content."""

from contextlib import suppress
from pathlib import Path

from ..base.canonical import sha256
from ..base.files import write_file, write_folder
from ..errors import CheckFailed, WriteFailed
from ..rules.photos import SUFFIXES
from ..sites import Site


def path_of(site: Site, digest: str, media_type: str) -> Path:
    return site.photos_path / (digest + SUFFIXES[media_type])


def read(path: Path) -> bytes:
    """Only if it is still what its name says."""
    try:
        data = path.read_bytes()
    except OSError as error:
        raise CheckFailed("photo_missing", file=path.name, cause=error.strerror) from None
    if sha256(data) != path.stem:
        raise CheckFailed("photo_altered", file=path.name)
    return data


def store(path: Path, data: bytes) -> None:
    """Synced when it returns. It also mends a copy that was lost or altered."""
    with suppress(CheckFailed):
        read(path)
        return
    if path.parent.exists():
        write_file(path, data)
    else:  # the folder's own name must be durable too
        write_folder(path.parent, {path.name: data})


def remove(path: Path) -> None:
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise WriteFailed("photo_not_removed", file=path.name, cause=error.strerror) from error
