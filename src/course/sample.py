"""The sample report that a class submits and confirms. It exists only on a plain textbook site."""

from fnmatch import fnmatchcase
from itertools import count

from ..base.canonical import Json
from ..log import queries
from ..log.index import Index
from ..sites import Site
from ..states import OPEN

TEXT = "客户洽谈室投影显示无信号"
LOCATION = "客户洽谈室"
# Its text is checked too, so that a real report cannot borrow the id and skip its confirmation.
_IDS = "SAMPLE-[0-9]*"


def offered(site: Site, index: Index) -> bool:
    return (
        site.origin["starter"] == "textbook"
        and index.state.site.owner_hash is None
        and site.settings.dispatch is None
        and not site.settings.problems
    )


def is_sample(site: Site, index: Index, event_id: str) -> bool:
    is_named_so = fnmatchcase(event_id, _IDS) and index.event(event_id) is not None
    return offered(site, index) and is_named_so and queries.summary(index, event_id)["text"] == TEXT


def only_samples(index: Index) -> bool:
    return queries.all_are(index, _IDS, TEXT)


def current(index: Index) -> Json:
    """The sample that is still open, else the next one."""
    for number in count(1):
        event_id = f"SAMPLE-{number}"
        event = index.event(event_id)
        if event is None or (
            event.state in OPEN and index.records(event)[0]["report"]["text"] == TEXT
        ):
            break
    return {"event_id": event_id, "text": TEXT, "location": LOCATION}
