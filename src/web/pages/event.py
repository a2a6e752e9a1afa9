"""One event's page, for every role, and what anybody involved can add to it."""

from collections.abc import Callable, Iterator
from contextlib import suppress

from ...api import corrections, decisions, overview, photos, reports
from ...base.canonical import Json
from ...errors import XunjianError
from ...states import EMERGENCY
from ...views.markup import Markup, tag
from ..forms import Form
from ..limits import PHOTO_BODY_BYTES
from ..request import Request
from ..response import Response
from ..route import Route
from . import emergency, event_forms, parts
from .fields import photos_in
from .layout import Page, path_of
from .packet import additions, packet_cards

_TYPED = ("remark", "reason", "parts", "measure", "safeguard", "work", "finding", "note")


def event_page(page: Page) -> Response:
    session, event_id = page.request.session, page.request.params["id"]
    event = overview.of_event(session, event_id)
    packet = decisions.show(session, event_id) if page.may("show") else None
    page.address = path_of("event", event_id)
    forms = [*event_forms.offered(page, event, packet)]
    timeline = tag(
        "a", page.word("page_timeline"), href=path_of("timeline", event_id), class_="button"
    )
    return page.respond(
        event["location"],
        _stranded(page, forms),
        parts.chips(page, event),
        parts.aside(event["event_id"], page.label(event["label"]) if event["label"] else None),
        *(packet_cards(page, packet) if packet else [_report(page, event)]),
        parts.card(page.word("packet_repair"), *_repair(page, event, bool(packet)))
        if event["steps"]
        else None,
        timeline if page.may("replay") else None,
        *forms,
    )


def _stranded(page: Page, forms: list[Markup]) -> Markup | None:
    """What was typed into a form that is no longer offered, as when someone else was quicker."""
    typed = [page.typed[name] for name in _TYPED if page.typed.get(name)]
    if not typed or any(f'id="form-{page.typed.get("form")}"' in form for form in forms):
        return None
    return parts.card(page.word("page_typed"), *parts.lines(typed))


def _report(page: Page, event: Json) -> Markup:
    before = [] if event["steps"] else event["photos"]  # else they stand beside the later ones
    return parts.card(
        page.word("page_field_text"),
        tag("p", event["text"], class_="said"),
        parts.aside(event["submitted_by"], parts.when(event["submitted_at"])),
        parts.gallery(page, event["event_id"], before),
        *additions(page, event),
    )


def _repair(page: Page, event: Json, has_packet: bool) -> Iterator[Markup | None]:
    word = page.word
    if event["assignee"]:
        key = "line_assignment" if event["due"] == event["first_due"] else "line_assignment_moved"
        yield tag("p", word(key, **event | {"grade": word(f"grade_{event['grade']}")}))
    for part in ("measure", "safeguard"):
        if event[part]:
            yield tag("p", word(f"line_{part}", text=""), event[part])
    if not has_packet or any(photo["of"] != "report" for photo in event["photos"]):
        yield parts.gallery(page, event["event_id"], event["photos"])
    steps = (
        tag(
            "li",
            tag("b", word(f"repair_move_{step['move']}", **step)),
            tag("p", step["note"]) if step["note"] else None,
            parts.aside(parts.who(page, None, step["by"]), parts.when(step["at"])),
        )
        for step in event["steps"]
    )
    yield tag("ol", *steps, class_="steps")


def acting(act: Callable[[Page, Form, str], Response | Json]) -> Callable[[Request], Response]:
    """The handler for a form of this page. If it is refused, the page comes back as it is now."""

    def handler(request: Request) -> Response:
        form, event_id = request.form(), request.params["id"]
        page = Page(request, form)
        try:
            result = act(page, form, event_id)
        except XunjianError as error:
            page.refuse(error)
            emergency.warn_if_unsaved(page)
            with suppress(XunjianError):  # it may have passed to someone else meanwhile
                return event_page(page)
            return page.respond(page.word("page_error"), _stranded(page, []))
        if isinstance(result, Response):
            return result
        return page.go_on(path_of("event", event_id), "saved", result=result)

    return handler


def escalate(page: Page, form: Form, event_id: str) -> Response | Json:
    result = reports.escalate(
        page.request.session, event_id, form.get("urgency", ""), form.get("reason")
    )
    return page.go_on(path_of("sent", event_id)) if result["urgency"] == EMERGENCY else result


def note(page: Page, form: Form, event_id: str) -> Json:
    return corrections.note(page.request.session, event_id, form.get("note", ""))


def add_photos(page: Page, form: Form, event_id: str) -> Response | Json:
    result = photos.add(page.request.session, event_id, photos_in(form))
    said = "saved" if result["photos_saved"] else "" if form.files else "no_photo"
    return page.go_on(path_of("event", event_id), said, result=result)


ROUTES = [
    Route("GET", "/event/{id}", lambda request: event_page(Page(request))),
    Route("POST", "/escalate/{id}", acting(escalate), "escalate"),
    Route("POST", "/note/{id}", acting(note), "note"),
    Route("POST", "/photos/{id}", acting(add_photos), "add_photo", max_body=PHOTO_BODY_BYTES),
]
