"""Reads and checks fields.toml. A slip in it must never quietly switch a rule off."""

import math
from typing import Any

from ..base.canonical import Json
from ..base.toml import SWITCH, Rule, Source, expect, parse_toml, table
from ..errors import BadInput
from ..language.text import fold
from .reports import MAX_EXTRA_COLUMNS

FORMAT = 1
MAX_BYTES = 100_000
MAX_FIELDS = MAX_EXTRA_COLUMNS - 1  # a report has one more place, for whatever does not fit
TYPES = ("text", "number", "date", "choice", "list")
MISSING, UNREADABLE = "missing", "unreadable"  # the causes that need no rule
_WORDS = ("text", "choice", "list")
# what a rule can test -> the types of field that it can test so
TESTS = {
    "missing": TYPES,
    "below": ("number",),
    "above": ("number",),
    "older_than_days": ("date",),
    "future": ("date",),
    "one_of": _WORDS,
    "not_in": _WORDS,
    "lacks": ("list",),
}


def read_declarations(data: bytes, path: Source) -> tuple[Json, Json]:
    """The fields by key and the rules by cause, or BadInput with the setting at fault."""
    if len(data) > MAX_BYTES:
        raise BadInput("fields_too_large", path=path, limit=MAX_BYTES)
    try:
        document = _FILE(parse_toml(data.decode("utf-8-sig"), path), "", path)
    except UnicodeDecodeError:
        raise BadInput("fields_not_utf8", path=path) from None
    fields, rules = document.get("fields", {}), document.get("rules", {})
    if len(fields) > MAX_FIELDS:
        raise BadInput("fields_too_many", path=path, limit=MAX_FIELDS)
    owners: dict[str, str] = {}
    for key, field in fields.items():
        _KEY(key, f"fields.{key}", path)
        if (field["type"] == "choice") != ("choices" in field) and field["type"] != "list":
            raise BadInput("fields_choices", path=path, name=f"fields.{key}")
        for name in names_of(key, field):
            if owners.setdefault(spelling(name), key) != key:
                raise BadInput("fields_same_name", path=path, name=name)
    for cause, rule in rules.items():
        _check_rule(cause, rule, fields, path)
    return fields, rules


def names_of(key: str, field: Json) -> list[str]:
    return [key, field["en"], field["zh"], *field.get("also", ())]


def spelling(name: str) -> str:
    """A name as it is compared: "Order no.", "order_no" and "*ORDER NO" are one."""
    return "".join(filter(str.isalnum, fold(name)))


def _check_rule(cause: str, rule: Json, fields: Json, path: Source) -> None:
    place = f"rules.{cause}"
    _KEY(cause, place, path)
    if cause in (MISSING, UNREADABLE):
        raise BadInput("fields_cause_taken", path=path, name=place)
    field = fields.get(rule["field"])
    if field is None:
        raise BadInput("fields_unknown", path=path, name=f"{place}.field", known=[*fields])
    possible = [test for test, types in TESTS.items() if field["type"] in types]
    tests = [test for test in TESTS if rule.get(test, False) is not False]
    if not tests or not set(tests) <= set(possible):
        raise BadInput("fields_tests", path=path, name=place, known=possible)
    for test in tests:
        name, stated = f"{place}.{test}", rule[test]
        if isinstance(stated, str):  # another field; a limit that could be left out is no limit
            others = [
                key
                for key, other in fields.items()
                if key != rule["field"] and other["type"] in TESTS[test]
                if other["type"] != "number" or other.get("required")
            ]
            if stated not in others:
                raise BadInput("fields_other", path=path, name=name, known=others or None)
        elif isinstance(stated, list) and (strays := {*stated} - {*field.get("choices", stated)}):
            raise BadInput("fields_not_a_choice", path=path, name=name, words=sorted(strays))


def _is_name(value: Any) -> bool:
    return isinstance(value, str) and len(value) <= 200 and bool(spelling(value))


def _is_names(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(map(_is_name, value))


def _is_limit(value: Any) -> bool:
    return type(value) in (int, str) or (type(value) is float and math.isfinite(value))


_KEY = expect("fields_key", lambda key: key.isidentifier() and len(key) <= 40 and spelling(key))
_NAME = expect("fields_expect_name", _is_name)
_NAMES = expect("fields_expect_names", _is_names)
_LIMIT = expect("fields_expect_limit", _is_limit)
_FIELD: dict[str, Rule] = {
    "type": expect("fields_expect_type", lambda value: value in TYPES, known=TYPES),
    "en": _NAME,
    "zh": _NAME,
    "also": _NAMES,
    "required": SWITCH,
    "choices": _NAMES,
}
_RULE: dict[str, Rule] = {
    "field": _NAME,
    "en": _NAME,
    "zh": _NAME,
    "missing": SWITCH,
    "below": _LIMIT,
    "above": _LIMIT,
    "older_than_days": expect("fields_expect_days", lambda days: type(days) is int and days >= 0),
    "future": SWITCH,
    "one_of": _NAMES,
    "not_in": expect("fields_expect_names", lambda value: _is_name(value) or _is_names(value)),
    "lacks": _NAMES,
}
_FILE = table(
    {
        "format": expect("fields_format", lambda found: found == FORMAT, known=FORMAT),
        "fields": table(table(_FIELD, "type", "en", "zh")),
        "rules": table(table(_RULE, "field", "en", "zh")),
    },
    "format",
)
