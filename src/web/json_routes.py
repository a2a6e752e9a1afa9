"""The routes for programs. Bodies and replies are the objects of `--json`."""

import re
from contextlib import suppress
from urllib.parse import quote

from ..api import decisions, reports, views
from ..base.canonical import Json
from ..errors import BadInput, PermissionDenied
from .request import Request
from .response import Response, json_response
from .route import Route

_PAGE_ROWS, _MOST_ROWS = 20, 1000
_FOR_A_SHELL = ("log", "next", "command")  # a path on the server, and commands to run there


def health(request: Request) -> Response:
    return json_response({"ok": True})


def submit(request: Request) -> Response:
    fields = request.json(
        "text", text=str, location=str, event_id=str, observed_at=str, kind=str, urgent=bool
    )
    result = reports.submit(request.session, location=fields.pop("location", None), **fields)
    response = _reply(request, result, 200 if result["duplicate"] else 201)
    response.headers.append(("Location", f"/api/reports/{quote(result['event_id'], safe='')}"))
    return response


def report(request: Request) -> Response:
    """Its status, with the packet for those who may see that."""
    result = reports.status(request.session, request.params["id"])
    with suppress(PermissionDenied):
        result |= decisions.show(request.session, request.params["id"])
    return _reply(request, result)


def queue(request: Request) -> Response:
    filters = _query(request, "state", "label", "location", "text", "page", "limit")
    page = views.queue(request.session, *_window(filters), **filters)
    response = json_response([_public(row) for row in (*page["rows"], *page["sends"])])
    response.headers.append(("X-Total-Count", str(page["counts"]["total"])))
    return response


def preview(request: Request) -> Response:
    """The packet as a decision would leave it, with the digest that the decision then takes."""
    fields = request.json("decision", **_DECISION)
    return _reply(request, decisions.preview(request.session, request.params["id"], **fields))


def decide(request: Request) -> Response:
    fields = request.json("decision", digest=str, **_DECISION)
    return _reply(request, decisions.decide(request.session, request.params["id"], **fields))


def _query(request: Request, *known: str) -> Json:
    for name in request.query.keys() - {*known, "lang"}:
        raise BadInput("request_field_unknown", name=name[:80], known=known)
    return {name: request.query[name] for name in known if request.query.get(name)}


def _window(query: Json) -> tuple[int, int]:
    """The first row and the number of rows. Takes `page` and `limit` out of the query."""
    page, limit = query.pop("page", "1"), query.pop("limit", str(_PAGE_ROWS))
    if (
        not all(re.fullmatch("[1-9][0-9]{0,5}", n) for n in (page, limit))
        or int(limit) > _MOST_ROWS
    ):
        raise BadInput("request_page", most=_MOST_ROWS)
    return (int(page) - 1) * int(limit), int(limit)


def _public(result: Json) -> Json:
    return {name: value for name, value in result.items() if name not in _FOR_A_SHELL}


def _reply(request: Request, result: Json, status: int = 200) -> Response:
    """`notes` has what a command would print beside its result, such as an emergency's warning."""
    return json_response(_public(result) | {"notes": request.messages()}, status)


_DECISION = dict.fromkeys(("decision", "reason", "label", "doc_id", "duplicate_of"), str)

ROUTES = [
    Route("GET", "/health", health, public=True),
    Route("POST", "/api/reports", submit, "submit"),
    Route("GET", "/api/reports/{id}", report, "status"),
    Route("GET", "/api/queue", queue, "queue"),
    Route("POST", "/api/reports/{id}/preview", preview, "accept"),
    Route("POST", "/api/reports/{id}/decision", decide, "accept"),
]
