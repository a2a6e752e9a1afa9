"""A site's `site.toml`, checked as it is read: a slip in a name must not pass in silence."""

import re
import tomllib
from collections.abc import Callable, Mapping
from pathlib import Path
from types import MappingProxyType
from typing import Any, NamedTuple

from .base.canonical import Json
from .errors import BadInput
from .tickets.sends import BY_KEY, TARGET_KINDS

MAX_BYTES = 1 << 20
GRANT_HOURS = 72  # long enough for a weekend

# What a value must be: the catalogue key that describes it, and the test.
Rule = tuple[str, Callable[[Any], bool]]
TEXT: Rule = ("expect_text", lambda value: isinstance(value, str))
SWITCH: Rule = ("expect_switch", lambda value: isinstance(value, bool))
TABLE: Rule = ("expect_table", lambda value: isinstance(value, dict))
POSITIVE: Rule = (
    "expect_positive",
    lambda value: type(value) in (int, float) and 0 < value <= 1e6,
)
COMMAND: Rule = (
    "expect_command",
    lambda value: isinstance(value, list) and bool(value) and all(type(v) is str for v in value),
)
# The address is shown and logged, so it has no room for a secret: no user, password or query.
_ADDRESS = (
    r"https?://(?:(?:[\w-]{1,63}\.)*[\w-]{1,63}\.?|\[[0-9A-Fa-f:.]{2,45}\])"
    r"(?::(?P<port>[1-9]\d{0,4}))?(?:/[\w.~%!$&'()*+,;=:@/-]*)?"
)
ADDRESS: Rule = ("expect_address", lambda value: isinstance(value, str) and _is_address(value))
# Capitals only, so that a token pasted here by mistake is refused and never echoed.
VARIABLE: Rule = (
    "expect_variable",
    lambda value: (
        isinstance(value, str)
        and bool(re.fullmatch("(?!XUNJIAN_(OWNER_)?TOKEN$)[A-Z_][A-Z0-9_]*", value))
    ),
)
KIND: Rule = ("expect_kind", lambda value: isinstance(value, str) and value in TARGET_KINDS)


def _is_address(text: str) -> bool:
    found = re.fullmatch(_ADDRESS, text, re.ASCII) if len(text) <= 1000 else None
    return found is not None and int(found["port"] or 0) < 1 << 16


class ProposerSettings(NamedTuple):
    command: list[str]
    timeout_seconds: float = 10


class DispatchSettings(NamedTuple):
    kind: str
    url: str
    token_env: str | None = None
    timeout_seconds: float = 10
    grant_hours: float = GRANT_HOURS
    idempotent: bool = False  # the site's word that this receiver acts only once on each key

    @property
    def target(self) -> Json:
        """What a grant is bound to. The other settings may change without a new approval."""
        return {"kind": self.kind, "url": self.url}


class TimeLimits(NamedTuple):
    """Hours that an event may wait for a person before it is overdue."""

    default_hours: float = 24
    hazard_hours: float = 1
    labels: Mapping[str, float] = MappingProxyType({})

    def hours(self, label: str | None, hazard: bool) -> float:
        return self.hazard_hours if hazard else self.labels.get(label or "", self.default_hours)


class Settings(NamedTuple):
    emergency_contact: str = ""
    mask_personal_data: bool = True
    lock_timeout_seconds: float = 30
    time_limits: TimeLimits = TimeLimits()
    proposer: ProposerSettings | None = None
    dispatch: DispatchSettings | None = None


def read_settings(path: Path) -> Settings:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise BadInput("file_too_large", path=path, limit=MAX_BYTES >> 20)
        values = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except BadInput:
        raise
    except OSError as error:
        raise BadInput("file_unreadable", path=path, cause=error.strerror) from None
    except (ValueError, RecursionError) as error:
        raise BadInput("settings_invalid", path=path, cause=str(error)) from None

    def check(table: Json, prefix: str, rules: Mapping[str, Rule], *required: str) -> Json:
        for name in dict.fromkeys([*table, *required]):
            if name not in rules:
                raise BadInput("setting_unknown", path=path, name=prefix + name, known=[*rules])
            expected, test = rules[name]
            if not test(table.get(name)):
                raise BadInput(expected, path=path, name=prefix + name)
        return table

    scalars = {"emergency_contact": TEXT, "mask_personal_data": SWITCH}
    tables = dict.fromkeys(("time_limits", "proposer", "dispatch"), TABLE)
    check(values, "", {**scalars, "lock_timeout_seconds": POSITIVE, **tables})
    if (limits := values.get("time_limits")) is not None:
        rules = {"default_hours": POSITIVE, "hazard_hours": POSITIVE, "labels": TABLE}
        labels = check(limits, "time_limits.", rules).get("labels", {})
        check(labels, "time_limits.labels.", dict.fromkeys(labels, POSITIVE))
        values["time_limits"] = TimeLimits(**limits)
    if (proposer := values.get("proposer")) is not None:
        rules = {"command": COMMAND, "timeout_seconds": POSITIVE}
        values["proposer"] = ProposerSettings(**check(proposer, "proposer.", rules, "command"))
    if (dispatch := values.get("dispatch")) is not None:
        rules = {"kind": KIND, "url": ADDRESS, "token_env": VARIABLE}
        rules |= {"timeout_seconds": POSITIVE, "grant_hours": POSITIVE, "idempotent": SWITCH}
        target = DispatchSettings(**check(dispatch, "dispatch.", rules, "kind", "url"))
        if target.idempotent and TARGET_KINDS[target.kind] != BY_KEY:
            raise BadInput("never_idempotent", path=path, kind=target.kind)
        if target.kind == "gitea" and not re.search("/api/v1/repos/[^/]+/[^/]+/?$", target.url):
            raise BadInput("expect_repository", path=path)
        values["dispatch"] = target
    return Settings(**values)
