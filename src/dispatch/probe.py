"""Whether a ticket system can be reached, found out without sending it anything."""

from collections.abc import Iterator, Mapping

from ..base.dates import Clock
from ..errors import Note
from ..settings import DispatchSettings
from ..tickets.outbox import cause_note
from .target import ListableTarget, target_for
from .transport import Trouble


def probe(
    settings: DispatchSettings, environment: Mapping[str, str], clock: Clock
) -> Iterator[Note]:
    target = target_for(settings, environment, clock)
    try:
        if isinstance(target, ListableTarget):
            target.tickets()
    except Trouble as trouble:
        yield Note("doctor_target", url=settings.target["url"], cause=cause_note(trouble.cause))
