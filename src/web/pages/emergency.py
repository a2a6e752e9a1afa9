"""What to do in an emergency, and the numbers to tap."""

import re
import unicodedata

from ...api import overview
from ...results import PhotosAdded
from ...views.markup import Markup, tag
from ..response import Response
from .layout import Page, path_of
from .parts import lines

# 119 and its like stand alone. A longer number may be written in groups.
_NUMBER = re.compile(r"(?<![0-9])1[12][0-9](?![0-9-])|\+?\(?[0-9](?:[ ()-]{0,2}[0-9]){2,}")


def numbers_in(contact: str) -> list[str]:
    found = _NUMBER.findall(unicodedata.normalize("NFKC", contact))
    return [*dict.fromkeys(re.sub("[^+0-9]", "", number) for number in found)]


def calls(page: Page, or_public: bool = True) -> Markup:
    """The site's own contact. If that has no number, the public ones too."""
    contact = overview.emergency_contact(page.request.session) if page.is_signed_in else ""
    texts = [contact]
    if or_public and not numbers_in(contact):
        texts.append(page.word("page_public_numbers"))
    buttons = (
        tag("a", page.word("page_call", number=number), href=f"tel:{number}", class_="button call")
        for number in numbers_in(texts[-1])
    )
    return tag("div", *lines(filter(None, texts)), *buttons, class_="calls")


def panel(page: Page, news: str | None = None) -> Markup:
    """`news` is the key that says whether anybody was told."""
    steps = (tag("li", page.word(f"page_emergency_{n}")) for n in ("leave", "call", "procedure"))
    told = tag("p", page.word(news), class_="news") if news else None
    return tag("section", tag("ol", *steps), told, calls(page), class_="emergency", role="alert")


def warn_if_unsaved(page: Page) -> None:
    """For a refused form whose words the api took for an emergency."""
    warnings = ("emergency", "emergency_with_channels", "emergency_untold")
    if any(note.key in warnings for note in page.request.notes):
        show_unsaved(page)


def show_unsaved(page: Page) -> None:
    page.top, page.says_who_was_told = panel(page, "page_emergency_unsaved"), True


def go_to_sent(
    page: Page, event_id: str, said: str = "", result: PhotosAdded | None = None
) -> Response:
    """That page gives the advice and says who was told, so the notes need not."""
    page.says_who_was_told = True
    return page.go_on(path_of("sent", event_id), said, result)
