"""One spelling of JSON, so that equal content has equal bytes and an equal digest."""

import hashlib
import json
import math
import re
from typing import Any, NoReturn

Json = dict[str, Any]

MAX_NESTING = 64

# What `json.dumps` uses inside, made once: making it anew was a third of the cost of each record.
# It sorts keys, adds no spaces, keeps Chinese as it is, and refuses NaN. A test compares the two.
_encode = vars(json.encoder)["c_make_encoder"](
    None,
    json.JSONEncoder().default,
    json.encoder.encode_basestring,
    None,
    ":",
    ",",
    True,
    False,
    False,
)
_STRING_OR_BRACKET = r'"(?:[^"\\]++|\\.)*+"?|[][{}]'


def canonical(value: Any) -> bytes:
    return "".join(_encode(value, 0)).encode()


def readable(value: Any) -> bytes:
    """As repeatable as `canonical`, but indented, for files that people read and diff."""
    text = json.dumps(value, ensure_ascii=False, sort_keys=True, indent=2, allow_nan=False)
    return text.encode() + b"\n"


def sha256(data: bytes | memoryview) -> str:
    return hashlib.sha256(data).hexdigest()


def digest(value: Any) -> str:
    return sha256(canonical(value))


def _refuse_constant(name: str) -> NoReturn:
    raise ValueError(f"{name} is not JSON")


def _finite(number: str) -> float:
    value = float(number)
    if math.isinf(value):  # 1e999 reads as infinity, which could not be written again
        raise ValueError("a number is too large")
    return value


_DECODER = json.JSONDecoder(parse_constant=_refuse_constant, parse_float=_finite)


def parse_json(text: str) -> Any:
    """Parse JSON that came from outside. Raises ValueError, also past the nesting limit."""
    if text.count("[") + text.count("{") > MAX_NESTING:
        depth = 0
        for token in re.finditer(_STRING_OR_BRACKET, text, re.DOTALL):
            depth += (token[0] in "[{") - (token[0] in "]}")
            if depth > MAX_NESTING:
                raise ValueError(f"nested more than {MAX_NESTING} levels deep")
    if text.startswith("{"):  # as a line of the log does; `decode` would search for white space
        value, end = _DECODER.raw_decode(text)
        if text[end:] in ("", "\n"):
            return value
    return _DECODER.decode(text)
