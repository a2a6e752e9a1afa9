"""A state, a reason or an urgency as it is logged, with its meaning. Chinese shows the meaning."""

from ..base.canonical import Json
from ..errors import Note
from ..messages import template
from ..states import SPLIT


def state_note(state: str, split: bool = False) -> Note:
    return Note("code_and_meaning", code=state, meaning=Note(f"state_{SPLIT if split else state}"))


def reason_note(reason: str) -> Note:
    meaning = Note(f"reason_{reason}")
    try:
        template(meaning.key, "en").format()
    except KeyError:  # a later version may log reasons that this one has no words for
        meaning = Note("by_language", en=Note("code_unknown"), zh=reason)
    return Note("code_and_meaning", code=reason, meaning=meaning)


def urgency_note(event: Json) -> Note:
    urgency, cause = Note(f"urgency_{event['urgency']}"), event["urgency_cause"]
    if not cause:
        return Note("line_urgency", urgency=urgency)
    return Note("line_urgency_cause", urgency=urgency, cause=cause.split(", "))
