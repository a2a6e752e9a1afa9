"""The photos that a replayed log names, held against their files."""

from collections.abc import Iterator

from ..errors import CheckFailed, Note
from ..photos import files
from ..sites import Site
from .replay import Problem, Replay


def photo_problems(site: Site, result: Replay) -> Iterator[Problem]:
    for (event_id, digest), (line, media_type) in result.photos.items():
        try:
            files.read(files.path_of(site, digest, media_type))
        except CheckFailed as error:
            yield Problem(line, Note("photo_problem", event_id=event_id, cause=error.note))
