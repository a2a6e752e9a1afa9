"""What people read: the queue, lists of events, the handover, and the figures."""

from collections.abc import Iterator
from dataclasses import replace

from ..base.canonical import Json
from ..base.dates import local_time, log_time
from ..errors import BadInput, CheckFailed, Note
from ..kept import all_kept
from ..log.index import Index
from ..places.listed import places_of
from ..release import Release
from ..results import Listing, QueuePage
from ..rules.repairs import REPAIRED
from ..settings import TimeLimits
from ..states import PERMISSIONS, check_permission
from ..tickets.outbox import Attention, needing_a_person
from ..views import handover as shifts
from ..views import listing
from ..views.drift import compare
from ..views.queue import Queue, filter_of, label_called, limits_in_force
from ..views.stats import SUBMITTED, Fact, period_of, stored_facts, summarise
from .session import Session

EVERYTHING = 10**9


def queue(
    session: Session,
    start: int = 0,
    limit: int = 20,
    to_decide: bool = False,
    **filters: str | None,
) -> QueuePage:
    """A page of `rows`, with the `counts` of all that pass the filters, and the stuck `sends`.

    `repairs` has `counts`, and the first rows that are `overdue`, `repaired` and `open`. It is None
    on a later page, with a filter, or with `to_decide`.

    The filters are `state`, `label`, `location` and `text`. With `to_decide` the caller must be a
    reviewer, and their own reports, which someone else must decide, are left out.
    """
    action = "accept" if to_decide else "queue"
    engine, end = session.engine_for(action), start + limit

    def look(index: Index, user: str | None) -> QueuePage:
        release, limits = _release_and_limits(session, index)
        wanted = filter_of(index, release, user if to_decide else None, **filters)
        if wanted.location:
            keys = places_of(session.site, session.notify).keys_with(wanted.location)
            wanted = replace(wanted, place_keys=keys)
        waiting = Queue(index, limits, engine.clock(), wanted)
        counts, sends = waiting.counts(), Attention(0, [], [])
        if waiting.from_the_future:
            session.notify(Note("clock_ran_ahead", count=waiting.from_the_future))
        repairs = None
        if start == 0 and not any(filters.values()):  # filters and pages are about open events
            sends = needing_a_person(index, session.site.settings, engine.clock(), end)
            repairs = None if to_decide else listing.repairs_waiting(index, engine.clock(), end)
        return {
            "rows": waiting.first(end)[start:] if start < counts.total else [],
            "counts": counts._asdict() | {"sends": sends.total},
            "sends": sends.rows,
            "repairs": repairs,
        }

    return engine.read(session.caller, action, look)


def events(
    session: Session,
    start: int = 0,
    limit: int = 20,
    *,
    mine: bool = False,
    to_check: bool = False,
    repair: str | None = None,
    state: str | None = None,
    label: str | None = None,
    location: str | None = None,
    text: str | None = None,
    person: str | None = None,
    since: str | None = None,
    until: str | None = None,
    by: str = SUBMITTED,
) -> Listing:
    """A page of `rows` of any events that pass the filters, and their `total`.

    Inspectors and repairers see only what they reported or were assigned; `only_own` says so.
    `to_check` gives anyone who may `recheck` all the repairs that they could check now.
    """
    engine, period = session.engine_for("list"), period_of(since, until, by)
    if start < 0 or limit < 0:
        raise BadInput("argument_value", name="start, limit", value=min(start, limit))
    kind = None if repair is None else listing.repair_called(repair)
    only_own = mine or not (to_check or session.caller.role in PERMISSIONS["show"])
    if to_check:
        if kind not in (None, REPAIRED):
            raise BadInput("argument_choice", name="--repair", value=repair, choices=[REPAIRED])
        if session.caller.role not in PERMISSIONS["show"]:
            check_permission(session.caller.role, "recheck")

    def look(index: Index, user: str | None) -> Listing:
        if mine and user is None:
            session.notify(Note("mine_without_roster"))
        named = label and label_called(index, session.site.live_release(index.state.site), label)
        keys = places_of(session.site, session.notify).keys_with(location) if location else ()
        wanted = listing.Wanted(kind, state, named or None, location, text, person, period, keys)
        if to_check:
            wanted = wanted._replace(repair=REPAIRED, checker=user)
        involving = [user] if only_own else []
        total, rows = listing.listed(index, engine.clock(), wanted, start, limit, involving)
        return {"total": total, "rows": rows, "only_own": only_own and user is not None}

    return engine.read(session.caller, "list", look)


def handover(session: Session, since: str = "12h", limit: int = 10) -> Json:
    """All that is open, and what was decided `since` 8h or 2d ago, a time of day, or a date."""
    engine = session.engine_for("handover")
    start = shifts.shift_start(since, engine.clock())

    def look(index: Index, user: str | None) -> Json:
        limits, now = _release_and_limits(session, index)[1], engine.clock()
        sends = needing_a_person(index, session.site.settings, now, limit)
        page = shifts.handover(index, limits, now, start, limit).as_json()
        page["repairs"] = listing.repairs_waiting(index, now, limit)
        return page | {"sends": sends.rows, "counts": page["counts"] | {"sends": sends.total}}

    page = engine.read(session.caller, "handover", look)
    if page["since"] > page["at"]:
        session.notify(Note("handover_future", since=local_time(page["since"])))
    return page


def stats(
    session: Session, since: str | None = None, until: str | None = None, by: str = SUBMITTED
) -> Json:
    """Figures about the reports of a period, and whether the model has drifted."""
    engine, period = session.engine_for("stats"), period_of(since, until, by)

    def look(index: Index, user: str | None) -> tuple[Release, TimeLimits, Iterator[Fact]]:
        return *_release_and_limits(session, index), stored_facts(index, period)

    release, limits, found = engine.read(session.caller, "stats", look)
    facts = list(found)
    drift = []
    try:
        drift = [each.as_json() for each in compare(facts, release, engine.ledger.log)]
    except CheckFailed as damage:
        session.notify(damage.note)
    places = places_of(session.site, session.notify)
    figures = summarise(facts, limits, engine.clock().date(), places).as_json()
    return {"at": log_time(engine.clock()), **period._asdict(), **figures, "drift": drift}


def _release_and_limits(session: Session, index: Index) -> tuple[Release, TimeLimits]:
    release = session.site.live_release(index.state.site)
    session.mention_drafts(release)
    for _, kept in all_kept(session.site.kept_path):  # or a reviewer would never hear of them
        session.notify(
            Note("kept_waiting", **kept.report, command=session.command("doctor", "--mend"))
        )
    return release, limits_in_force(session.site.settings.time_limits, release, session.notify)
