"""From an error to a status and a reply."""

from collections.abc import Callable
from typing import NamedTuple

from ..base.canonical import Json
from ..errors import XunjianError
from .request import Request
from .response import NotFound, Refusal, Response, json_response

_BY_EXIT_STATUS = {1: 500, 2: 400, 3: 403, 4: 409, 5: 503, 6: 500}
_NOT_THEIRS = ("repair_not_given_you", "recheck_not_waiting")
_BY_KEY = {
    "event_unknown": 404,
    "status_unknown": 404,
    "token_needed": 401,
    "token_unknown": 401,
    "site_missing": 503,
    "job_unknown": 404,
    "questions_too_often": 429,
    "questions_overloaded": 503,
    "questions_paused": 503,
}


class Failure(NamedTuple):
    status: int
    code: str  # the catalogue key
    message: str  # worded, but not escaped


ErrorPage = Callable[[Request, Failure], Response]


def failure_of(request: Request, error: XunjianError) -> Failure:
    """Also for a handler that catches an error, to show its form again."""
    error = _as_told(error)
    key, word = error.note.key, request.speaker.word_note
    status = error.status if isinstance(error, Refusal) else _BY_EXIT_STATUS[error.exit_status]
    message = word(error.note) or request.speaker.word("request_refused", code=key)
    aftermath = word(error.aftermath) if error.aftermath else ""
    return Failure(_BY_KEY.get(key, status), key, f"{message} {aftermath}".strip())


def reply_to(request: Request, error: XunjianError, page: ErrorPage) -> Response:
    failure = failure_of(request, error)
    if request.path.startswith("/api/"):
        response = json_response(_as_json(request, error, failure), failure.status)
    else:
        response = page(request, failure)
    if response.status == 401:
        response.headers.append(("WWW-Authenticate", "Bearer"))
    elif response.status == 405:
        response.headers.append(("Allow", ", ".join(error.note.values["methods"])))
    elif response.status in (429, 503):
        seconds = error.note.values.get("retry_after", 60 if response.status == 429 else 5)
        response.headers.append(("Retry-After", str(seconds)))
    return response


def _as_json(request: Request, error: XunjianError, failure: Failure) -> Json:
    result = {"error": failure.code, "message": failure.message} | _as_told(error).as_json()
    return result | {"notes": request.messages()}


def _as_told(error: XunjianError) -> XunjianError:
    """Its status, or its being on record, would tell that someone else's event exists."""
    return NotFound(error.note.key, **error.note.values) if error.note.key in _NOT_THEIRS else error
