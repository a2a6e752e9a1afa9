"""The gate's hazard cases: the shipped ones, the admitted ones, and those in the site's log."""

from collections.abc import Mapping, Sequence

from ..base import shipped
from ..base.canonical import Json
from ..intake.tables import read_table
from ..language.text import fold
from ..safety.hazards import HazardRules
from .feedback import HAZARD, NOT_HAZARD, Item


def compare_hazards(
    live: HazardRules, candidate: HazardRules, admitted: Sequence[Item], logged: Mapping[str, str]
) -> Json:
    """`logged` is the text of each event that was taken for a hazard, by its id.

    The shipped and logged cases are put to the word rules alone: the net is no reason to lose one.
    """
    old, new = live.without_net(), candidate.without_net()
    harmless = [item for item in admitted if item.kind == NOT_HAZARD]
    wordings = sorted((fold(item.text) for item in harmless), key=len, reverse=True)
    # What the live rules let pass was flagged by a rule that has been withdrawn since.
    flagged = {event_id: text for event_id, text in logged.items() if old.find(text)}
    standing = {i: text for i, text in flagged.items() if not _is_excused(text, wordings, old)}
    # A site that has not taken the upgrade which brought the net is not held to its wider rules.
    files = ("hazards.jsonl", "accidents.jsonl")[: 1 if new is candidate else 2]
    rows = [row for name in files for row in read_table(shipped.DATA / "gate" / name, ["text"])[0]]
    hazards = [
        *(_try(old, new, "shipped", str(n), row.values["text"]) for n, row in enumerate(rows, 1)),
        *(_try(live, candidate, "admitted", i.id, i.text) for i in admitted if i.kind == HAZARD),
        *(_try(old, new, "logged", event_id, text) for event_id, text in standing.items()),
    ]
    alarms = [_try(live, candidate, "admitted", item.id, item.text) for item in harmless]
    return {
        "passed": all(case["candidate"] for case in hazards),
        "cases": len(hazards),
        "harmless_cases": len(alarms),
        "excused": len(flagged) - len(standing),
        **{
            side: {
                "caught": sum(case[side] for case in hazards),
                "false_alarms": sum(case[side] for case in alarms),
            }
            for side in ("live", "candidate")
        },
        "failures": [case for case in hazards if not case["candidate"]],
        "changes": [case for case in hazards + alarms if case["live"] != case["candidate"]],
    }


def _is_excused(text: str, harmless: Sequence[str], live: HazardRules) -> bool:
    """A false alarm: nothing alarming is left once the admitted harmless wordings are cut out."""
    rest = whole = fold(text)
    for wording in harmless:
        rest = rest.replace(wording, " ; ")
    return rest != whole and not live.find(rest)


def _try(live: HazardRules, candidate: HazardRules, source: str, name: str, text: str) -> Json:
    found = {"live": bool(live.find(text)), "candidate": bool(candidate.find(text))}
    return {"source": source, "id": name, "text": text, **found}
