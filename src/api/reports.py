"""What an inspector does: report what they saw, and ask what became of it."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from ..base.canonical import Json
from ..base.dates import log_time, system_clock
from ..errors import (
    BadInput,
    CheckFailed,
    Conflict,
    Note,
    OutcomeUnknown,
    PermissionDenied,
    WriteFailed,
    XunjianError,
)
from ..intake.reports import MAX_TEXT, clean_id, make_report, new_event_id, refuse_future
from ..language.all_clear import is_all_clear
from ..log.index import Index
from ..packet import amendments
from ..release import Release
from ..safety.hazards import HazardRules
from ..states import EMERGENCY, ROUTINE, SERIOUS, URGENCIES, Event, check_permission
from ..views.duplicates import earlier_and_alike, listed_places
from .common import today
from .session import Session

if TYPE_CHECKING:
    from .fields import Given


def submit(
    session: Session,
    text: str,
    location: str | None,
    event_id: str | None = None,
    observed_at: str | None = None,
    kind: str | None = None,
    urgent: bool = False,
    photos: Sequence[bytes | Path] = (),
    fields: "Given" = (),
    *,
    asked: Json | None = None,
) -> Json:
    """Log one report. An emergency is warned of first, whatever then becomes of the report.

    `urgent` makes it an emergency whatever its words. Once an emergency or a serious report is
    saved, the site's groups are told, and `notified` says whether any was. `photos` come last of
    all, and add `photos_saved` and `photos_refused` to the result. `fields` are the site's own, by
    name. A bad one refuses nothing, but sends the report to a person, with `findings`.
    `asked` is for `answers.pass_on` alone: no door takes it from a caller.
    """
    event_id = new_event_id(system_clock().date()) if event_id is None else event_id
    warned = _warn_if_hazard(session, text, urgent, will_tell=not session.may_be_stranger)
    report: Json = {"event_id": event_id, "text": text, "location": location}
    report |= {"observed_at": observed_at, "kind": kind, "extra": _as_extra(session, fields)}
    open_here, places = [], listed_places(session.site, session.notify)

    def look_around(index: Index, clean: Json) -> None:
        open_here.extend(earlier_and_alike(index, clean, places=places))

    try:
        if location is None:
            raise BadInput("location_missing")
        masked = make_report(report)  # a report that will be refused must not create a site
        refuse_future(masked, today(session))
        session.create_site_for("submit")
        engine = session.engine_for("submit")
        outcome = engine.submit(session.caller, report, look_around, urgent, asked)
        event = outcome.event
        if urgent and not event.hazard:  # sent again, this time as urgent
            event = _escalated(session, event.event_id, EMERGENCY, None)
    except XunjianError as error:
        if isinstance(error, BadInput):
            error.aftermath = Note("nothing_saved")
        elif isinstance(error, OutcomeUnknown):
            error.aftermath = Note("retry_with_id", event_id=event_id)
        else:
            _keep_aside(session, report, urgent, asked, error)
        if photos and not isinstance(error, BadInput | PermissionDenied | Conflict):
            session.notify(Note("photos_not_kept", event_id=event_id))
        log_failed = isinstance(error, CheckFailed | WriteFailed | OutcomeUnknown)
        error.notified = log_failed and _tell_unlogged(session, report, warned)
        if warned and not error.notified:
            session.notify(Note("emergency_still"))
        raise
    if event.hazard and not warned:
        warn_of_emergency(session, will_tell=True)
    notified = _tell(session, event)
    if places is not None:
        from .places import after_report

        after_report(session, places)
    if all_clear := event.urgency == ROUTINE and kind is None and is_all_clear(text):
        command = session.command("check", str(masked["location"]))
        session.notify(Note("all_clear_hint", command=command))
    if release := _likely_release(session):
        session.mention_drafts(release)
    return status_of(event) | {
        "notified": notified,
        "duplicate": outcome.result == "duplicate",
        "all_clear": all_clear,
        "resumed": outcome.result == "resumed",
        "likely_duplicate": bool(open_here),  # not which: that may be someone else's report
        "masked": session.site.settings.mask_personal_data and masked != make_report(report, False),
        "log": str(session.site.log_path),
        **_add_photos(session, event, photos),
        **_findings(session, event),
    }


def _as_extra(session: Session, given: "Given") -> dict[str, str]:
    if not given:
        return {}
    from .fields import as_extra  # which a submit without one has no need to load

    return as_extra(session, given)


def _findings(session: Session, event: Event) -> Json:
    with suppress(XunjianError):  # the report is saved, whatever becomes of this look
        if event.reason == "field_rule":
            return {"findings": status(session, event.event_id)["findings"]}
    return {}


def _add_photos(session: Session, event: Event, photos: Sequence[bytes | Path]) -> Json:
    if not photos:
        return {}
    from .photos import add_to_saved_report  # which a submit without one has no need to load

    return add_to_saved_report(session, event.event_id, photos)


def status(session: Session, event_id: str) -> Json:
    """To an inspector, someone else's report is one that does not exist."""
    from .. import desk  # which a submit has no need to load

    packet = desk.status_packet(session.engine_for("status"), session.caller, event_id)
    sends = {"sends": [entry.as_json() for entry in packet.sends]}
    return (
        status_of(packet.event) | amendments(packet.event, packet.records) | sends | packet.findings
    )


def escalate(session: Session, event_id: str, to: str, reason: str | None = None) -> Json:
    """Set the urgency. An inspector may raise their own; lowering takes a reviewer's reason."""
    if to not in URGENCIES:
        raise BadInput("argument_choice", name="to", value=to, choices=URGENCIES)
    if to == EMERGENCY:
        warn_of_emergency(session, will_tell=True)
    try:
        event = _escalated(session, event_id, to, reason)
    except XunjianError as error:
        error.notified = False
        if to == EMERGENCY:
            session.notify(Note("told_nobody_unsaved"))
        raise
    if event.repair == "verified" and to != ROUTINE:
        session.notify(Note("raised_when_finished", event_id=event.event_id))
    # Being lowered from an emergency to serious is no news.
    is_news = event.hazard or (event.serious_rise or "") > (event.emergency_rise or "")
    return status_of(event) | {"notified": is_news and _tell(session, event)}


def _tell(session: Session, event: Event) -> bool:
    if event.urgency == ROUTINE:
        return False
    from .notices import tell_of_event  # which a routine submit has no need to load

    return tell_of_event(session, event)


def _tell_unlogged(session: Session, fields: Json, is_emergency: bool) -> bool:
    """Danger does not wait for the log to be mended. But no stranger may write to the groups."""
    if session.may_be_stranger or not session.site.settings.notify:
        return False
    from .notices import tell_of_unlogged

    with suppress(XunjianError):
        check_permission(session.caller.role, "submit")
        report = make_report(fields, session.site.settings.mask_personal_data)
        if is_emergency:
            return tell_of_unlogged(session, report, EMERGENCY)
        release = _likely_release(session)
        if release and "serious" in release.classifier.classify(report["text"]):
            return tell_of_unlogged(session, report, SERIOUS)
    return False


def _escalated(session: Session, event_id: str, to: str, reason: str | None) -> Event:
    from .. import desk

    engine = session.engine_for("escalate", clean_id(event_id))
    return desk.escalate(engine, session.caller, event_id, to, reason)


def status_of(event: Event) -> Json:
    shown = ("event_id", "state", "reason", "label", "hazard", "urgency", "decision", "repair")
    renamed = {"submitted_at": event.at, "urgency_cause": event.cause}
    return {name: getattr(event, name) for name in shown} | renamed


def label_names(session: Session) -> Json:
    """label -> language -> display name. A nicer name is not worth failing for."""
    with suppress(XunjianError):
        if release := _likely_release(session):
            return release.label_names
    return {}


def warn_if_hazard(session: Session, unsaved_text: str, urgent: bool = False) -> None:
    """For words that never became a report, as when the command was mistyped."""
    if _warn_if_hazard(session, unsaved_text, urgent):
        session.notify(Note("emergency_still"))


def sounds_urgent(session: Session, unsaved_text: str) -> bool:
    """Whether these words would make an emergency, which is warned of, or a serious report."""
    if _warn_if_hazard(session, unsaved_text):
        return True
    with suppress(XunjianError):
        if release := _likely_release(session):
            found = release.classifier.classify(unsaved_text[:MAX_TEXT])
            if found["reason"] == "high_risk":
                warn_of_emergency(session)
            return found["reason"] == "high_risk" or "serious" in found
    return False


def _warn_if_hazard(
    session: Session, text: object, urgent: bool = False, will_tell: bool = False
) -> bool:
    if found := urgent or tells_of_hazard(hazard_rules(session), str(text)):
        warn_of_emergency(session, will_tell)
    return found


def warn_of_emergency(session: Session, will_tell: bool = False) -> None:
    """Only at a site with no channel does the warning say that the tool calls nobody."""
    with_groups = "emergency_with_channels" if will_tell else "emergency_untold"
    session.notify(Note(with_groups if session.site.settings.notify else "emergency"))
    if contact := session.site.settings.emergency_contact:
        session.notify(Note("emergency_contact", contact=contact))


def tells_of_hazard(rules: HazardRules, unchecked: str) -> bool:
    """Text that will be refused as too long is still looked at, but not without end."""
    return bool(rules.find(unchecked[: 25 * MAX_TEXT]))


def hazard_rules(session: Session) -> HazardRules:
    return session.site.hazard_rules(_likely_release(session))


def _likely_release(session: Session) -> Release | None:
    """Almost surely the live one, found without waiting for anybody."""
    with suppress(XunjianError):
        engine, site = session.engine, session.site
        if (digest := engine.ledger.witness.read()["release"]) is None:
            return engine.live_release(wait_seconds=0.2)
        return site.release(digest or site.origin["release"])
    return None


def _keep_aside(
    session: Session, fields: Json, urgent: bool, asked: Json | None, error: XunjianError
) -> None:
    """If the log cannot be had. A failing disk would not take the report in another file either."""
    out_of_reach = error.note.key in ("lock_timeout", "log_full", "log_moved")
    if (
        isinstance(error, CheckFailed)
        or out_of_reach
        or isinstance(error.__cause__, PermissionError)
    ):
        from ..intake.kept import Kept, has_room_for_strangers, keep

        if session.may_be_stranger and not has_room_for_strangers(session.site.kept_path):
            error.aftermath = Note("nothing_saved")
            return
        with suppress(XunjianError):
            check_permission(session.caller.role, "submit")
            report = make_report(fields, session.site.settings.mask_personal_data)
            kept = Kept(report, session.caller, log_time(session.engine.clock()), urgent, asked)
            path = keep(session.site.kept_path, kept)
            error.aftermath = Note("report_kept", event_id=report["event_id"], path=path)
