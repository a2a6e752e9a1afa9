"""A state, a reason or an urgency as it is logged, with its meaning."""

from ..base.canonical import Json
from ..errors import Note
from ..messages import template


def state_note(state: str) -> Note:
    return Note("code_and_meaning", code=state, meaning=Note(f"state_{state}"))


def reason_note(reason: str) -> Note:
    meaning = Note(f"reason_{reason}")
    try:
        template(meaning.key, "en").format()
    except KeyError:  # a later version may log reasons that this one has no words for
        meaning = Note("code_unknown")
    return Note("code_and_meaning", code=reason, meaning=meaning)


def urgency_note(event: Json) -> Note:
    urgency, cause = Note(f"urgency_{event['urgency']}"), event["urgency_cause"]
    return Note("line_urgency_cause" if cause else "line_urgency", urgency=urgency, cause=cause)
