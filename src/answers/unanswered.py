"""The questions that found no answer, for whoever keeps the rules. Not in the log: it can go."""

import json

from ..base.canonical import Json, readable
from ..base.files import write_file
from ..errors import CheckFailed
from ..sites import Site

MAX_QUESTIONS = 500
_FIELDS = {"question": str, "reason": str, "times": int, "last_at": str}


def read(site: Site) -> list[Json]:
    """The most recently asked first."""
    try:
        rows: list[Json] = json.loads(site.unanswered_path.read_bytes())["questions"]
        if all({name: type(row[name]) for name in _FIELDS} == _FIELDS for row in rows):
            return list(rows)
    except FileNotFoundError:
        return []
    except (OSError, ValueError, KeyError, TypeError):
        pass
    raise CheckFailed("unanswered_damaged", path=site.unanswered_path)


def add(site: Site, question: str, reason: str, at: str) -> None:
    rows = {row["question"]: row for row in read(site)}
    times = rows.pop(question, {"times": 0})["times"] + 1
    newest = {"question": question, "reason": reason, "times": times, "last_at": at}
    kept = [newest, *rows.values()][:MAX_QUESTIONS]
    write_file(site.unanswered_path, readable({"format": 1, "questions": kept}))
