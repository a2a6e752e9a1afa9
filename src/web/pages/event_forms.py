"""The forms on an event's page. Each is offered to those who may use it, when they may."""

from collections.abc import Iterator

from ...api import decisions, repairs
from ...base.canonical import Json
from ...states import (
    AWAITING_CONFIRMATION,
    COMMITTED,
    INSPECTOR,
    OPEN,
    REPAIRER,
    REVIEWER,
    URGENCIES,
)
from ...views.markup import Markup, tag
from .fields import Fields, bar, hidden
from .layout import Page, path_of


def offered(page: Page, event: Json, packet: Json | None) -> Iterator[Markup]:
    """The occasional ones first, folded. The next step comes last, under the thumb."""
    user, repair = page.request.session.user, event["repair"]
    is_own = user is not None and user == event["submitted_by"]
    to_decide = packet if page.may("accept") and event["state"] in OPEN and not is_own else None
    if to_decide:
        yield from _other_decisions(page, to_decide)
    if page.may("correct") and event["state"] == COMMITTED and not is_own:
        yield _correct(page, event)
    if page.may("assign") and repair == "assigned":
        yield _assign(page, event)
    if page.may("settle_repair") and repair == "open" and not is_own:
        yield _on_the_spot(page, event)
    if page.may("revoke") and event["state"] == COMMITTED:
        yield _revoke(page, event)
    if not event["only_to_check"]:
        yield from _additions(page, event)
    if to_decide:
        yield (
            _accept(page, to_decide)
            if event["state"] == AWAITING_CONFIRMATION
            else _resolve(page, to_decide, is_main=True)
        )
    elif page.may("assign") and repair == "open":
        yield _assign(page, event)
    elif repair == "assigned" and page.may("repair"):
        is_theirs = REPAIRER in page.roles and user in (None, event["assignee"])
        if is_theirs or REVIEWER in page.roles:
            yield _done(page, event, is_theirs)
    elif (
        repair == "repaired" and page.may("recheck") and (user is None or user != event["assignee"])
    ):
        yield _recheck(page, event)


def _fields(page: Page, event: Json, route: str, name: str | None = None) -> Fields:
    return Fields(page, path_of(route, event["event_id"]), name or route)


def _main(fields: Fields, *content: object) -> Markup:
    return fields.form(*content, class_="next-step")


def _accept(page: Page, packet: Json) -> Markup:
    fields = _fields(page, packet, "decide", "accept")
    return _main(
        fields,
        *hidden(decision="accept", digest=packet["preview_digest"]),
        fields.text("remark", rows=1),
        bar(fields.button("page_accept")),
    )


def _labels(page: Page, event: Json) -> dict[str, str]:
    labels = decisions.labels_for(page.request.session, event["event_id"])
    return {label: page.label(label) for label in labels}


def _resolve(page: Page, packet: Json, is_main: bool = False) -> Markup:
    fields = _fields(page, packet, "decide", "resolve")
    content = (
        *hidden(decision="resolve"),
        fields.choice(
            "label", {"": page.word("page_choose")} | _labels(page, packet), packet["label"]
        ),
        fields.text("reason", required=True),
    )
    if is_main:
        return _main(fields, *content, bar(fields.button("page_preview")))
    return fields.folded("page_resolve", *content, fields.button("page_preview"))


def _other_decisions(page: Page, packet: Json) -> Iterator[Markup]:
    decline = "reject" if packet["state"] == AWAITING_CONFIRMATION else "close"
    if decline == "reject":
        yield _resolve(page, packet)
    fields = _fields(page, packet, "decide", decline)
    alike = {other["event_id"]: other["event_id"] for other in packet["likely_duplicates"]}
    yield fields.folded(
        f"page_{decline}",
        *hidden(decision=decline, digest=packet["preview_digest"]),
        fields.text("reason", required=packet["hazard"]),
        fields.choice("duplicate_of", {"": "-"} | alike) if alike and decline == "close" else None,
        fields.button(f"page_{decline}"),
    )
    fields = _fields(page, packet, "split")
    proposed = "\n".join(packet["proposed_parts"]) or packet["event"]["text"]
    yield fields.folded(
        "page_split",
        fields.text("parts", proposed, rows=4, required=True),
        fields.text("reason", required=packet["hazard"]),
        fields.button("page_preview"),
    )


def _correct(page: Page, event: Json) -> Markup:
    fields = _fields(page, event, "correct")
    return fields.folded(
        "page_correct",
        fields.choice("label", {"": page.word("page_unchanged")} | _labels(page, event)),
        fields.line("location", event["location"], required=True),
        fields.text("reason", required=True),
        fields.button("page_save"),
    )


def _assign(page: Page, event: Json) -> Markup:
    fields = _fields(page, event, "assign")
    usual = repairs.assignment_defaults(page.request.session, event["event_id"])
    grades = {grade: page.word(f"grade_{grade}") for grade in repairs.GRADES}
    content = (
        fields.line("to", event["assignee"], required=True, list="repairers"),
        tag(
            "datalist", *(tag("option", value=name) for name in usual["repairers"]), id="repairers"
        ),
        fields.line("due", usual["due"], type="date", required=True),
        fields.choice("grade", grades, usual["grade"]),
        fields.text("measure", event["measure"] or ""),
        fields.text("safeguard", event["safeguard"] or "", rows=1),
    )
    if event["repair"] == "open":
        return _main(fields, *content, bar(fields.button("page_assign")))
    reason = fields.text("reason", required=True)
    return fields.folded("page_reassign", *content, reason, fields.button("page_assign"))


def _done(page: Page, event: Json, is_theirs: bool) -> Markup:
    fields = _fields(page, event, "repair")
    content = (fields.text("work", required=True), fields.photos())
    if is_theirs:
        return _main(fields, *content, bar(fields.button("page_done")))
    return fields.folded("page_done_by_firm", *content, fields.button("page_done"))


def _on_the_spot(page: Page, event: Json) -> Markup:
    fields = _fields(page, event, "repair", "on-the-spot")
    return fields.folded(
        "page_on_the_spot",
        *hidden(on_the_spot="yes"),
        fields.text("work", required=True),
        fields.photos(),
        fields.button("page_finish"),
    )


def _revoke(page: Page, event: Json) -> Markup:
    fields = _fields(page, event, "decide", "revoke")
    return fields.folded(
        "page_revoke",
        tag("p", page.word("page_revoke_hint"), class_="soft"),
        *hidden(decision="revoke"),
        fields.text("reason", required=True),
        fields.button("page_revoke", "danger"),
    )


def _recheck(page: Page, event: Json) -> Markup:
    fields = _fields(page, event, "recheck")
    roles = {r: page.word(f"page_role_{r}") for r in (REVIEWER, INSPECTOR) if r in page.roles}
    return _main(
        fields,
        fields.text("finding", required=True),
        fields.photos(),
        fields.choice("role", roles) if len(roles) > 1 else None,
        bar(
            fields.button("page_fail", "", name="result", value="fail"),
            fields.button("page_pass", name="result", value="pass"),
        ),
    )


def _additions(page: Page, event: Json) -> Iterator[Markup]:
    is_live = event["state"] in OPEN or event["repair"] in ("open", "assigned", "repaired")
    if page.may("escalate") and is_live:
        fields = _fields(page, event, "escalate")
        levels = {level: page.word(f"urgency_{level}") for level in URGENCIES}
        choice = fields.choice("urgency", levels, event["urgency"])
        yield fields.folded(
            "page_escalate", choice, fields.text("reason"), fields.button("page_save")
        )
    fields = _fields(page, event, "note")
    yield fields.folded(
        "page_add_note", fields.text("note", required=True), fields.button("page_save")
    )
    if page.may("add_photo"):
        fields = _fields(page, event, "photos")
        yield fields.folded("page_add_photos", fields.photos(), fields.button("page_save"))
