"""A JSON object of strings that was saved a pair a line, in order of key, with no escapes."""

import json
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any

SEARCHES = 1500  # by then, parsing it all would have been quicker


class SortedRows(Mapping[str, str]):
    """One report needs a few dozen rows of many thousands, so they are found by halving."""

    def __init__(self, saved: bytes, start: int, end: int) -> None:
        """The object is `saved[start:end]`."""
        self._saved, self._start, self._end = saved, start, end
        self._searches = 0

    @cached_property
    def _parsed(self) -> dict[str, str]:
        return dict(json.loads(self._saved[self._start : self._end]))

    def get(self, key: str, default: Any = None, /) -> Any:
        if self._searches == SEARCHES:
            return self._parsed.get(key, default)
        self._searches += 1
        saved, wanted = self._saved, key.encode(errors="surrogatepass")
        low, high = self._start + 1, self._end - 1  # inside the braces; `low` starts a line
        while low < high:
            start = max(low, saved.rfind(b"\n", low, (low + high) // 2) + 1)
            end = saved.find(b"\n", start, self._end) + 1 or self._end
            found, _, value = saved[start + 1 : end].partition(b'":"')
            if found == wanted:
                return value[: value.index(b'"')].decode()
            low, high = (end, high) if found < wanted else (low, start)
        return default

    def __getitem__(self, key: str) -> str:
        return self._parsed[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._parsed)

    def __len__(self) -> int:
        return len(self._parsed)
