"""The presenter's lines as cards."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from ...api.presenter import Line, Presenter, Section, alarm
from ...results import Preview, Repair
from ...views.markup import Markup, tag
from ..photo_routes import address_of
from .layout import Page, path_of
from .parts import aside, card

# a line's look -> its element and class
_LOOKS = {
    "plain": ("p", None),
    "said": ("p", "said"),
    "title": ("h3", None),
    "quote": ("blockquote", None),
    "verbatim": ("blockquote", None),
    "aside": ("p", "soft"),
    "warning": ("p", "notice warn"),
}


def packet_cards(page: Page, packet: Preview, repair: Repair | None = None) -> Iterator[Markup]:
    session = page.request.session
    if warning := alarm(packet):
        yield tag(
            "p", session.word(warning), class_="notice bad" if packet["hazard"] else "notice warn"
        )
    yield from cards(page, packet["event_id"], Presenter(session).packet(packet, repair))


def cards(page: Page, event_id: str, sections: Iterable[Section]) -> Iterator[Markup]:
    for heading, lines in sections:
        yield card(page.word(heading), *laid_out(page, event_id, lines))


def laid_out(page: Page, event_id: str, lines: Iterable[Line]) -> Iterator[Markup]:
    for are_photos, run in groupby(lines, key=lambda line: line.photo is not None):
        if are_photos:
            yield tag("div", *(_figure(page, event_id, line) for line in run), class_="gallery")
        else:
            yield from (_line(page, line) for line in run)


def _line(page: Page, line: Line) -> Markup:
    words, (element, look) = page.request.speaker.word_note(line.note), _LOOKS[line.look]
    if line.link:
        return tag("a", words, href=path_of("event", line.link), class_="other")
    return tag(element, words, class_=look)


def _figure(page: Page, event_id: str, line: Line) -> Markup:
    photo, word = line.photo or {}, page.request.speaker.word_note
    caption, address = word(line.note), address_of(event_id, photo)
    shown = tag("a", tag("img", src=address, alt=caption, loading="lazy"), href=address)
    if photo["deleted_at"]:
        shown = aside(word(line.note.values["where"]))
    return tag("figure", shown, tag("figcaption", caption))
