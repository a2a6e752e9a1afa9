"""A copy of a site that is consistent and verified, made while the site goes on working."""

import os
import shutil
from pathlib import Path

from ..base.files import staged_folder
from ..errors import BadInput, CheckFailed, Progress
from ..log.ledger import Ledger
from ..sites import Site
from ..store import Log
from .photos import photo_problems
from .replay import Replay, replay

_LEFT_OUT = shutil.ignore_patterns("index.*", "*.lock", ".*.tmp", "events.seen", "pace-*.json")
_SYNC_BYTES = 8 << 20  # little and often, or a submit's own sync would wait behind it


def back_up(site: Site, ledger: Ledger, folder: Path, progress: Progress) -> Replay:
    """The folder appears only if the copy verifies."""
    if folder.resolve().is_relative_to(site.folder.resolve()):
        raise BadInput("backup_into_site", path=folder)
    Site(folder).check_vacant()
    with staged_folder(folder) as staged:
        copy = Site(staged)
        # A kept report leaves its file once it is logged, so those come before the log. What the
        # log names, such as a release, is there before its record, so the rest comes after.
        _copy(site.kept_path, copy.kept_path)
        length = ledger.length()
        last = ledger.log.line_before(length)
        length -= 0 if last.endswith(b"\n") else len(last)  # a torn tail was never acknowledged
        _copy_file(site.log_path, copy.log_path, length)
        names = {path.name for path in site.folder.iterdir()} - {"kept", site.log_path.name}
        for name in names - _LEFT_OUT(site.folder, list(names)):
            _copy(site.folder / name, staged / name)

        result = replay(Log(copy.log_path), length, progress=progress)
        if not result.ok:
            line, cause = result.problems[0]
            raise CheckFailed("log_damaged", path=site.log_path, line=line, cause=cause)
        if problem := next(photo_problems(copy, result), None):
            raise CheckFailed(problem.note.key, **problem.note.values)
        copy.live_release(result.site).stored_files()
    return result


def _copy(source: Path, target: Path) -> None:
    try:
        if source.is_dir():
            names = [path.name for path in source.iterdir()]
            target.mkdir()
            for name in set(names) - _LEFT_OUT(source, names):
                _copy(source / name, target / name)
        elif source.is_file():
            _copy_file(source, target, source.stat().st_size)
    except FileNotFoundError:  # deleted meanwhile, as feedback can be
        pass


def _copy_file(source: Path, target: Path, length: int) -> None:
    with source.open("rb") as original, target.open("xb") as copy:
        shutil.copymode(source, target)
        while block := original.read(min(_SYNC_BYTES, length - original.tell())):
            copy.write(block)
            copy.flush()
            os.fsync(copy.fileno())
