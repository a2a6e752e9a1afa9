"""The page for a request that failed."""

from contextlib import suppress

from ...errors import XunjianError
from ...views.markup import tag
from ..failures import Failure
from ..forms import Form, parse_form
from ..limits import BODY_BYTES
from ..request import Request
from ..response import Response, redirect
from .inspector import report_form
from .layout import Page, link_to


def error_page(request: Request, failure: Failure) -> Response:
    page = Page(request)
    page.failure = failure
    is_signed_out = failure.status in (401, 429)
    if is_signed_out and request.method == "GET":
        return redirect(link_to("/sign-in", next=page.address))
    if request.path == "/report" and (is_signed_out or failure.status == 413):
        with suppress(XunjianError, OSError, ValueError):
            page.typed = _text_fields(request)
            return report_form(page)
    way_out = "/sign-in" if is_signed_out else "/"
    key = "sign_in_title" if is_signed_out else "page_home"
    return page.respond(
        page.word("page_error"), tag("a", page.word(key), href=way_out, class_="button")
    )


def _text_fields(request: Request) -> Form:
    """Of a report that was refused unread. They come before its photos, which stay unread."""
    length, kind = int(request.header("Content-Length")), request.header("Content-Type")
    start: bytes = request.environ["wsgi.input"].read(min(length, BODY_BYTES))
    if length > BODY_BYTES:
        start += b"\r\n" + start.partition(b"\r\n")[0] + b"--"  # the first line is the boundary
    return parse_form(kind, start)
