"""Pieces that several pages show: cards, lists of events, and photos."""

import re
from collections.abc import Iterable, Sequence

from ...base.canonical import Json
from ...base.dates import local_time
from ...states import ROUTINE
from ...views.markup import Markup, tag
from ...views.wording import finding_notes, standing
from ..photo_routes import address_of
from .layout import Page, link_to, path_of

ROWS = 20  # of a list, on one page


def card(title: str, *content: object) -> Markup:
    return tag("section", tag("h2", title), *content, class_="card")


def lines(texts: Iterable[str], look: str | None = None) -> list[Markup]:
    return [tag("p", text.strip(), class_=look) for text in texts]


def findings(page: Page, event: Json) -> list[str]:
    session = page.request.session
    return [*map(session.word, finding_notes(event, session.language))]


def chip(text: str, look: str = "") -> Markup:
    return tag("span", text, class_=f"chip is-{look or 'plain'}")


def aside(*facts: str | None) -> Markup:
    return tag("p", " · ".join(filter(None, facts)), class_="soft")


def when(logged: str) -> str:
    """On the site's clock, where its people are."""
    return local_time(logged)[:16]


def who(page: Page, user: str | None, role: str) -> str:
    return user or page.word_if_any(f"page_role_{role}") or role


def chips(page: Page, event: Json) -> Markup:
    """How urgent an event is, and how far it has come."""
    urgency, repair, late = event["urgency"], event.get("repair"), event.get("overdue", False)
    stage = standing(page.request.speaker, event["state"], repair, event.get("earlier", False))
    return tag(
        "p",
        chip(page.word(f"page_urgency_{urgency}"), urgency) if urgency != ROUTINE else None,
        chip(page.word("page_overdue"), "serious") if late else None,
        chip(stage, "good" if repair == "verified" else ""),
        class_="chips",
    )


def event_list(page: Page, rows: Sequence[Json], if_empty: str = "page_none") -> Markup:
    if not rows:
        return tag("p", page.word(if_empty), class_="empty")
    return tag("ul", *(tag("li", _event_row(page, row)) for row in rows), class_="rows")


def _event_row(page: Page, row: Json) -> Markup:
    due = page.word("page_due", name=row["assignee"], day=row["due"]) if row.get("due") else None
    label = page.label(row["label"]) if row["label"] else None
    return tag(
        "a",
        chips(page, row),
        tag("p", row["text"], class_="said clipped"),
        aside(row["location"], label, due or when(row["seen_at"])),
        href=path_of("event", row["event_id"]),
        class_=f"card is-{row['urgency']}",
    )


def first_row(page: Page) -> int:
    number = page.request.query.get("page", "")
    return (int(number) - 1) * ROWS if re.fullmatch("[1-9][0-9]{0,5}", number) else 0


def pager(page: Page, total: int) -> Markup | None:
    start, query = first_row(page), page.request.query
    if not start and total <= ROWS:
        return None

    def step(key: str, by: int) -> Markup:
        wanted = {name: value for name, value in query.items() if name not in ("said", "path")}
        address = link_to(page.request.path, **wanted | {"page": str(start // ROWS + 1 + by)})
        return tag("a", page.word(key), href=address, class_="button")

    earlier = step("page_previous", -1) if start else None
    later = step("page_next", 1) if start + ROWS < total else None
    return tag("div", earlier, later, class_="pair")


def gallery(page: Page, event_id: str, photos: Sequence[Json]) -> Markup | None:
    """In the order they were added, so before stands beside after."""

    def figure(photo: Json) -> Markup:
        subject, address = page.word(f"photo_of_{photo['of']}"), address_of(event_id, photo)
        shown = tag("a", tag("img", src=address, alt=subject, loading="lazy"), href=address)
        if photo["deleted_at"]:
            shown = aside(page.word("photo_deleted_at", at=when(photo["deleted_at"])))
        return tag("figure", shown, tag("figcaption", subject))

    return tag("div", *map(figure, photos), class_="gallery") if photos else None
