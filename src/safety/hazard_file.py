"""Reads and checks a hazard rules file. A slip in it must never quietly switch a rule off."""

import tomllib
from typing import Any, NamedTuple

from ..errors import BadInput

FORMAT = 1
MAX_BYTES = 500_000
MAX_WITHIN = 50

# A list is known by its place in the file, so a site's own names cannot clash with these.
HARMLESS = "exceptions.harmless"
DENIALS = "exceptions.denials"
BETWEEN = "exceptions.between"
JOINERS = "exceptions.joiners"
DOUBTS = "exceptions.doubts"
_EXCEPTIONS = ("harmless", "denials", "between", "joiners", "doubts")


class Near(NamedTuple):
    """A hazard of `kind` when a phrase of each list is `within` so many words of the first's."""

    kind: str
    lists: tuple[str, ...]
    within: int


class RulesFile(NamedTuple):
    lists: dict[str, str]  # every word list as written, by its place in the file
    kinds: dict[str, str]  # the lists that count on their own, and the kind of each
    near: list[Near]


def read_rules(data: bytes) -> RulesFile:
    """Parse the file, or raise BadInput with the setting at fault."""
    document = _parse(data)
    rules = RulesFile({}, {}, [])
    for section, allowed in (("words", None), ("exceptions", _EXCEPTIONS)):
        for name, value in _table(document.get(section, {}), section, allowed).items():
            rules.lists[f"{section}.{name}"] = _word_list(value, f"{section}.{name}")
    for kind, value in _table(document.get("kinds", {}), "kinds").items():
        table = _table(value, f"kinds.{kind}", ("phrases", "near"))
        if "phrases" in table:
            place = f"kinds.{kind}.phrases"
            rules.lists[place] = _word_list(table["phrases"], place)
            rules.kinds[place] = kind
        rules.near.extend(_near_rules(kind, table.get("near", []), rules.lists))
    if not rules.near and not any(rules.lists[place].strip() for place in rules.kinds):
        raise BadInput("hazards_empty")
    return rules


def _parse(data: bytes) -> dict[str, Any]:
    if len(data) > MAX_BYTES:
        raise BadInput("hazards_too_large", limit=MAX_BYTES)
    try:
        document = tomllib.loads(data.decode("utf-8-sig"))
    except UnicodeDecodeError as error:
        raise BadInput("hazards_not_utf8", line=data.count(b"\n", 0, error.start) + 1) from error
    except (ValueError, RecursionError) as error:
        raise BadInput("hazards_not_toml", cause=str(error)) from error
    if document.get("format") != FORMAT:
        raise BadInput("hazards_format", found=repr(document.get("format")), known=FORMAT)
    return _table(document, "hazards.toml", ("format", "kinds", "words", "exceptions"))


def _table(value: Any, place: str, allowed: tuple[str, ...] | None = None) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise BadInput("hazards_not_table", place=place)
    for key in value:
        if allowed and key not in allowed:
            raise BadInput("hazards_unknown_key", place=place, key=key, allowed=", ".join(allowed))
    return value


def _word_list(value: Any, place: str) -> str:
    if not isinstance(value, str):
        raise BadInput("hazards_not_list", place=place)
    return value


def _near_rules(kind: str, entries: Any, lists: dict[str, str]) -> list[Near]:
    place = f"kinds.{kind}.near"
    if not isinstance(entries, list):
        raise BadInput("hazards_bad_near", place=place, limit=MAX_WITHIN)
    rules = []
    for entry in entries:
        match entry:
            case {"lists": [_, _, *_] as names, "within": int(within), **rest} if (
                not rest and 0 <= within <= MAX_WITHIN
            ):
                for name in names:
                    if f"words.{name}" not in lists:
                        raise BadInput("hazards_unknown_list", place=place, name=str(name))
                rules.append(Near(kind, tuple(f"words.{name}" for name in names), within))
            case _:
                raise BadInput("hazards_bad_near", place=place, limit=MAX_WITHIN)
    return rules
