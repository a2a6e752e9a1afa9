"""Reading TOML and checking it against rules: a slip in a name must not pass in silence."""

import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from ..errors import BadInput, Note
from .canonical import Json

MAX_BYTES = 1 << 20

Source = Path | Note | str  # where the values came from, for the message
# (a value, its dotted name, its source) -> the value to use, or BadInput
Rule = Callable[[Any, str, Source], Any]


def expect(complaint: str, test: Callable[[Any], object], **blanks: Any) -> Rule:
    """The rule that a value passes the test. `complaint` is the catalogue key that describes it."""

    def check(value: Any, name: str, path: Source) -> Any:
        if not test(value):
            raise BadInput(complaint, path=path, name=name, **blanks)
        return value

    return check


TEXT = expect("expect_text", lambda value: isinstance(value, str))
SWITCH = expect("expect_switch", lambda value: isinstance(value, bool))
POSITIVE = expect("expect_positive", lambda value: type(value) in (int, float) and 0 < value <= 1e6)
# Capitals only, so that a token pasted here by mistake is refused and never echoed.
_VARIABLE = "(?!XUNJIAN_(OWNER_)?TOKEN$)[A-Z_][A-Z0-9_]*"
VARIABLE = expect("expect_variable", lambda v: isinstance(v, str) and re.fullmatch(_VARIABLE, v))


def table(
    rules: Mapping[str, Rule] | Rule,
    *required: str,
    into: Callable[..., Any] = dict,
    not_table: str = "expect_table",
    unknown: str = "setting_unknown",
) -> Rule:
    """The rule for a table: it has a rule for each key it allows, or one rule for any key."""

    def check(values: Any, name: str, path: Source) -> Any:
        if not isinstance(values, dict):
            raise BadInput(not_table, path=path, name=name)
        known = rules if isinstance(rules, Mapping) else dict.fromkeys(values, rules)
        checked = {}
        for key in dict.fromkeys([*values, *required]):
            dotted = f"{name}.{key}" if name else key
            if key not in known:
                blanks = {"name": dotted, "key": key, "place": name or path, "known": [*known]}
                raise BadInput(unknown, path=path, **blanks)
            checked[key] = known[key](values.get(key), dotted, path)
        return into(**checked)

    return check


def parse_toml(text: str, path: Source, complaint: str = "settings_invalid") -> Json:
    if all(map(_says_nothing, text.split("\n"))):  # as in a new site's settings
        return {}
    import tomllib  # slow to load

    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise BadInput(complaint, path=path, cause=str(error)) from None


def _says_nothing(line: str) -> bool:
    return line.isprintable() and line.lstrip()[:1] in ("", "#")


def read_toml(path: Path, read: Callable[[Path], str] = lambda p: p.read_text("utf-8-sig")) -> Json:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise BadInput("file_too_large", path=path, limit=MAX_BYTES >> 20)
        return parse_toml(read(path), path)
    except OSError as error:
        raise BadInput("file_unreadable", path=path, cause=error.strerror) from None
    except UnicodeError as error:
        raise BadInput("settings_invalid", path=path, cause=str(error)) from None
