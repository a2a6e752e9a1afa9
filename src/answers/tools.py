"""The three tools that the MCP server offers. None writes, and none takes an identity."""

from collections.abc import Callable
from typing import NamedTuple

from .. import desk
from ..base.canonical import Json
from ..base.dates import parse_date
from ..errors import BadInput, Note
from ..intake.reports import MAX_TEXT, clean_text
from ..people import Caller
from ..states import INSPECTOR
from ..workflow import Engine, triage
from .ask import ask

_READ_ONLY = {
    "readOnlyHint": True,
    "destructiveHint": False,
    "idempotentHint": True,
    "openWorldHint": False,
}


class Tool(NamedTuple):
    name: str
    run: Callable[..., Json]
    required: str  # every argument is text
    optional: tuple[str, ...] = ()

    def describe(self, word: Callable[[Note], str]) -> Json:
        properties = {
            name: {"type": "string", "description": word(Note(f"tool_argument_{name}"))}
            for name in (self.required, *self.optional)
        }
        schema = {"type": "object", "properties": properties, "required": [self.required]}
        return {
            "name": self.name,
            "description": word(Note(f"tool_{self.name}")),
            "inputSchema": schema | {"additionalProperties": False},
            "annotations": _READ_ONLY,
        }

    def call(self, arguments: Json) -> Json:
        known = [self.required, *self.optional]
        if extra := [name[:100] for name in arguments if name not in known]:
            raise BadInput("tool_extra_arguments", names=extra[:10], known=known)
        if self.required not in arguments:
            raise BadInput("row_blank", column=self.required)
        for name, value in arguments.items():
            if not isinstance(value, str):
                raise BadInput("row_not_text", column=name)
        return self.run(**arguments)


def site_tools(engine: Engine, token: str | None) -> dict[str, Tool]:
    """Each call looks up the live release and the roster afresh, so a change applies at once."""

    def answer(question: str, date: str | None = None) -> Json:
        day = parse_date(date) if date else None
        return ask(engine.live_release().retriever, question, day, engine.clock().date())

    def classify(text: str) -> Json:
        release = engine.live_release()
        text = clean_text("text", text, MAX_TEXT, engine.site.settings.mask_personal_data)
        return triage(text, release.classifier, release.retriever, engine.clock().date())

    def status(event_id: str) -> Json:
        # As an inspector whatever else the token may do, since that role sees only its own.
        event = desk.status(engine, Caller(INSPECTOR, token), event_id)
        return {name: getattr(event, name) for name in ("event_id", "state", "reason", "label")}

    tools = (
        Tool("ask", answer, "question", ("date",)),
        Tool("classify", classify, "text"),
        Tool("status", status, "event_id"),
    )
    return {tool.name: tool for tool in tools}
