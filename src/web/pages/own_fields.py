"""The site's own fields on the report page."""

from collections.abc import Iterator

from ...api.fields import declared
from ...intake.reports import MAX_EXTRA_VALUE
from ...views.markup import Markup, tag
from ..forms import Form
from .fields import hidden
from .layout import Page

_PREFIX = "field:"


def inputs(page: Page) -> Iterator[Markup]:
    """No input is `required` or a `number`: the browser would hold back a report for it."""
    if not page.is_signed_in or page.request.session.may_be_stranger:
        # They may not see the site's fields, but what they typed must not be lost.
        yield from hidden(**{n: v for n, v in page.typed.items() if n.startswith(_PREFIX)})
        return
    language = page.request.session.language
    for key, field in declared(page.request.session).items():
        name, title = _PREFIX + key, field[language]
        typed = page.typed.get(name, "")
        if field["type"] == "choice":
            choices = ("", *field["choices"])
            options = (tag("option", each, value=each, selected=each == typed) for each in choices)
            entry = tag("select", *options, name=name)
        else:
            kind = "date" if field["type"] == "date" else None
            hint = page.word("page_list_hint") if field["type"] == "list" else None
            hint = ", ".join(field.get("choices", ())) or hint
            limits = {"type": kind, "maxlength": MAX_EXTRA_VALUE, "placeholder": hint}
            entry = tag("input", name=name, value=typed, **limits)
        title = title if field.get("required") else page.word("page_optional", name=title)
        yield tag("label", tag("span", title), entry)


def typed_in(form: Form) -> list[tuple[str, str]]:
    own = (name for name in form if name.startswith(_PREFIX) and form[name].strip())
    return [(name.removeprefix(_PREFIX), form[name]) for name in own]
