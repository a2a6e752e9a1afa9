"""The inspector's commands: submit and status."""

from contextlib import suppress

from ..base import shipped
from ..base.canonical import Json
from ..base.dates import local_time, system_clock
from ..errors import BadInput, Note, XunjianError
from ..intake.reports import MAX_TEXT, make_report, new_event_id
from ..safety.hazards import HazardRules
from ..states import REVIEWER, Event
from ..views import duplicates
from .arguments import Parser
from .call import Call
from .commands import Command
from .packets import reason_note, state_note
from .sends import say_sends


def _submit_arguments(parser: Parser) -> None:
    parser.add("text", "option_text", metavar="TEXT")
    parser.add("--location", "option_location", metavar="L")
    parser.add("--id", "option_new_id", metavar="ID")
    parser.add("--observed-at", "option_observed_at", metavar="T")


def submit(call: Call) -> int:
    args = call.args
    event_id = new_event_id(system_clock().date()) if args.id is None else args.id
    fields = {"event_id": event_id, "text": args.text, "location": args.location}
    call.console.result(submit_report(call, fields | {"observed_at": args.observed_at}))
    return 0


def _warn_though_mistyped(call: Call, words: list[str]) -> None:
    if tells_of_hazard(hazard_rules(call), " ".join(words)):
        warn_of_emergency(call)
        call.console.tell("emergency_still")


def submit_report(call: Call, fields: Json) -> Json:
    """Submit one report and tell the person what became of it. Returns the --json result."""
    console = call.console
    warned = tells_of_hazard(hazard_rules(call), fields["text"])
    if warned:
        warn_of_emergency(call)
    try:
        if fields["location"] is None:
            raise BadInput("location_missing")
        masked = make_report(fields)  # a report that will be refused must not create a site
        call.create_site_for("submit")
        engine = call.engine_for("submit")
        call.release()
        outcome = engine.submit(call.caller, fields)
    except XunjianError as error:
        if isinstance(error, BadInput):
            error.aftermath = Note("nothing_saved")
        elif error.exit_status == 6:
            error.aftermath = Note("retry_with_id", event_id=fields["event_id"])
        if warned:
            console.tell("emergency_still")
        raise
    event = outcome.event
    if event.hazard and not warned:
        warn_of_emergency(call)
    console.say(f"report_{outcome.result}", event_id=event.event_id)
    say_status(call, event)
    if call.site.settings.mask_personal_data and masked != make_report(fields, masked=False):
        console.tell("report_masked")
    open_here = _open_at_the_same_place(call, event)
    if open_here:
        console.tell("duplicate_open_here")
    if event.decision is None:
        console.say("next_show", command=call.command("show", event.event_id, role=REVIEWER))
    call.tell_log()
    return status_json(event) | {
        "duplicate": outcome.result == "duplicate",
        "resumed": outcome.result == "resumed",
        "likely_duplicate": open_here,
        "log": str(call.site.log_path),
    }


def _open_at_the_same_place(call: Call, event: Event) -> bool:
    """Only whether there is one: an inspector may not see other people's reports."""
    try:
        return call.engine.ledger.read(
            lambda index: bool(duplicates.likely_duplicates(index, event.event_id)), wait_seconds=1
        )
    except XunjianError:
        return False  # the report is saved, and a lost hint must not say otherwise


def hazard_rules(call: Call) -> HazardRules:
    """The live rules, or the next best if the site is busy or damaged: a warning cannot wait."""
    with suppress(XunjianError):
        return call.engine.live_release(wait_seconds=0.2).hazards
    with suppress(XunjianError, OSError):
        return HazardRules.from_bytes(call.site.draft_path("hazards.toml").read_bytes())
    return HazardRules.from_bytes(shipped.HAZARD_RULES.read_bytes())


def tells_of_hazard(rules: HazardRules, unchecked: str) -> bool:
    """Text that will be refused as too long is still looked at, but not without end."""
    return bool(rules.find(unchecked[: 25 * MAX_TEXT]))


def warn_of_emergency(call: Call) -> None:
    try:
        contact = call.site.settings.emergency_contact
    except XunjianError:
        contact = ""
    call.console.tell("emergency")
    if contact:
        call.console.tell("emergency_contact", contact=contact)


def _status_arguments(parser: Parser) -> None:
    parser.add("id", "option_id", metavar="ID")


def status(call: Call) -> int:
    from .. import desk  # which a submit has no need to load

    event, entries = desk.status_with_sends(call.engine, call.caller, call.args.id)
    call.console.say("status_of", event_id=event.event_id, at=local_time(event.at))
    say_status(call, event)
    say_sends(call.console, entries)
    call.console.result(status_json(event) | {"sends": [entry.as_json() for entry in entries]})
    return 0


def say_status(call: Call, event: Event) -> None:
    call.console.say("line_state", state=state_note(event.state))
    if event.reason:
        call.console.say("line_status_reason", reason=reason_note(event.reason))
    if event.label:
        key = "line_guess" if event.reason and event.decision != "resolve" else "line_label"
        call.console.say(key, label=call.label(event.label))


def status_json(event: Event) -> Json:
    return {
        "event_id": event.event_id,
        "state": event.state,
        "reason": event.reason,
        "label": event.label,
        "hazard": event.hazard,
    }


COMMANDS = {
    "submit": Command(submit, _submit_arguments, _warn_though_mistyped),
    "status": Command(status, _status_arguments),
}
