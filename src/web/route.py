"""A row of the route table."""

import re
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from .limits import BODY_BYTES
from .request import Request
from .response import Response


class Route(NamedTuple):
    """`Route("POST", "/api/reports/{id}/assign", assign, "assign")`

    action    its row in `states.PERMISSIONS`. The api checks the caller; this only chooses the
              role where there is no roster and the caller named none
    public    whether it needs no credential
    max_body  `limits.PHOTO_BODY_BYTES` for a route that takes photos
    """

    method: str
    pattern: str
    handler: Callable[[Request], Response]
    action: str = "status"
    public: bool = False
    max_body: int = BODY_BYTES

    def match(self, path: str) -> dict[str, str] | None:
        """The path's parameters, if it is this route's. An `{id}` may hold slashes, as ids do."""
        found = _compiled(self.pattern).fullmatch(path)
        return found.groupdict() if found else None


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    escaped = re.escape(pattern).replace(r"\{id\}", "(?P<id>.+)")
    return re.compile(re.sub(r"\\\{(\w+)\\\}", r"(?P<\1>[^/]+)", escaped))
