"""Making a release live, and going back. Each is one record, so it is never half done."""

from ..base.canonical import Json
from ..errors import BadInput, CheckFailed, Conflict
from ..intake.reports import optional_text
from ..log import queries
from ..log.chain import parse_record
from ..log.index import Index
from ..log.ledger import Transaction
from ..people import Caller
from ..release import Release, is_digest
from ..sites import Site
from ..workflow import Engine
from . import feedback
from .gate import Verdict

SHORTEST_PREFIX = 4


def promote(engine: Engine, caller: Caller, verdict: Verdict, reason: str | None = None) -> None:
    """Make the verdict's candidate live, if what it was judged by still holds."""
    site, candidate = engine.site, verdict.candidate
    reason, gate = _cleaned(site, reason), {"gate": verdict.for_log()}

    def change(writing: Transaction, user: str | None) -> None:
        if not verdict.passed:
            raise CheckFailed("gate_refused")
        if site.live_release(writing.index.state.site).digest != verdict.live.digest:
            raise Conflict("release_not_live", release=verdict.live.digest)
        if feedback.admitted(site) != verdict.cases.admitted:
            raise Conflict("gate_cases_changed")
        candidate.store(site.releases_path)  # first, so that the log never names a missing one
        content = {"release": candidate.digest, "previous": verdict.live.digest, "reason": reason}
        writing.add("release_activated", None, caller.role, user, content | gate)

    engine.write(caller, "activate_release", None, change)


def roll_back(
    engine: Engine, caller: Caller, to: str | None = None, reason: str | None = None
) -> Json:
    """Never opens the live release, which may be the damaged one."""
    site, reason = engine.site, _cleaned(engine.site, reason)

    def change(writing: Transaction, user: str | None) -> Json:
        *earlier, live = writing.index.state.site.releases or [site.origin["release"]]
        if not earlier:
            raise Conflict("release_is_first")
        target = earlier[-1] if to is None else find(site, to).digest
        if target == live or target not in earlier:
            raise Conflict("release_not_earlier", release=target)
        if not site.release(target).is_whole():
            raise CheckFailed("rollback_damaged", release=target)
        content = {"release": target, "previous": live, "rollback": True, "reason": reason}
        writing.add("release_activated", None, caller.role, user, content)
        return content | {"waiting": _waiting_under_others(writing.index, target)}

    return engine.write(caller, "activate_release", None, change)


def _waiting_under_others(index: Index, live: str) -> list[Json]:
    """A waiting event keeps the analysis of the release that handled it."""
    waiting = []
    for row in queries.open_events(index):
        records = index.records(index.known(row["event_id"]))
        *_, release = (record["release"] for record in records if "release" in record)
        if release != live:
            waiting.append({"event_id": row["event_id"], "state": row["state"], "release": release})
    return waiting


def find(site: Site, typed: str) -> Release:
    """The stored release with this digest, or the only one whose digest starts so."""
    start = typed.strip().lower()
    found = [digest for digest in _stored(site) if digest.startswith(start)]
    if len(start) < SHORTEST_PREFIX or not found:
        raise BadInput("release_unknown", release=typed[:80], shortest=SHORTEST_PREFIX)
    if len(found) > 1:
        raise BadInput("release_ambiguous", release=start, found=found)
    return site.release(found[0])


def history(engine: Engine, caller: Caller) -> list[Json]:
    """Every release: those that have been live, by when they last became so, then the others."""
    site = engine.site
    line, length = engine.read(
        caller, "list_releases", lambda index, _: (index.state.site.releases, index.head.length)
    )
    line = line or [site.origin["release"]]
    last: dict[str, Json] = {site.origin["release"]: {}}
    likely = (raw for raw in engine.ledger.log.lines(0, length) if b'"release_activated"' in raw)
    for record in map(parse_record, likely):
        if record["type"] == "release_activated":
            last.pop(record["release"], None)
            last[record["release"]] = record
    statuses = dict.fromkeys(last, "rolled_back") | dict.fromkeys(line, "earlier")
    statuses[line[-1]] = "live"
    return [
        {"digest": digest, "status": statuses.get(digest, "candidate"), "live": digest == line[-1]}
        | {name: last.get(digest, {}).get(name) for name in ("at", "user", "reason")}
        for digest in dict.fromkeys([*last, *_stored(site)])
    ]


def _stored(site: Site) -> list[str]:
    return sorted(path.name for path in site.releases_path.glob("*") if is_digest(path.name))


def _cleaned(site: Site, reason: str | None) -> str | None:
    return optional_text("reason", reason, site.settings.mask_personal_data)
