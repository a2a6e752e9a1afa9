"""The routes for questions. The credential decides who asks; no field of a body can."""

from ..api import questions
from .json_routes import reply
from .request import Request
from .response import Response
from .route import Route


def start(request: Request) -> Response:
    fields = request.json("question", question=str, date=str, topic=str, language=str)
    job = request.session.questions.start(request.session, **fields)
    response = reply(request, job, 202)
    response.headers.append(("Location", f"/api/questions/{job['job_id']}"))
    return response


def get(request: Request) -> Response:
    return reply(request, request.session.questions.get(request.session, request.params["job"]))


def cancel(request: Request) -> Response:
    return reply(request, request.session.questions.cancel(request.session, request.params["job"]))


def call_wrong(request: Request) -> Response:
    session, fields = request.session, request.json(text=str)
    item = session.questions.call_wrong(session, request.params["job"], **fields)
    return reply(request, item, 201)


def ask_a_person(request: Request) -> Response:
    session, fields = request.session, request.json(location=str)
    event = session.questions.ask_a_person(session, request.params["job"], **fields)
    return reply(request, event, 200 if event["duplicate"] else 201)


def overview(request: Request) -> Response:
    return reply(request, request.session.questions.overview(request.session))


def unanswered(request: Request) -> Response:
    return reply(request, questions.unanswered(request.session))


ROUTES = [
    Route("POST", "/api/questions", start, "ask"),
    Route("GET", "/api/questions/{job}", get, "ask"),
    Route("DELETE", "/api/questions/{job}", cancel, "ask"),
    Route("POST", "/api/questions/{job}/feedback", call_wrong, "add_feedback"),
    Route("POST", "/api/questions/{job}/ticket", ask_a_person, "submit"),
    Route("GET", "/api/questions", overview, "watch_questions"),
    Route("GET", "/api/unanswered", unanswered, "watch_questions"),
]
