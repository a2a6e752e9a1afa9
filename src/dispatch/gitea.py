"""Issues in a Gitea repository. It ignores `Idempotency-Key`, so we look for our marker.

Always in the listing, never by search: the search index lags behind a new issue.
"""

from collections.abc import Iterator
from datetime import datetime
from functools import cached_property
from typing import Any, TypeVar

from ..base.canonical import Json
from ..base.dates import log_time
from ..rules.sends import OPEN_TICKET, TICKET_GONE, TICKET_UNMARKED
from ..tickets.ticket import keys_marked
from .target import ListableTarget, Listed, Operation, Taken, Unchecked, wording_of
from .transport import Reply, Transport, Trouble

T = TypeVar("T")

PAGE_SIZE = 50
MAX_PAGES = 20_000


class Gitea(ListableTarget):
    def __init__(self, url: str, token: str | None, transport: Transport) -> None:
        super().__init__(url.rstrip("/"), token, transport)
        # One listing serves a whole run, and is read only as far as it is needed.
        self._listed: dict[int, Listed] = {}
        self._marked: dict[str, list[Listed]] = {}
        self._next_page: int | None = 1
        self._total = 0

    def send(self, operation: Operation) -> Taken:
        send, ticket, _ = operation
        try:
            # Even before a first request: a log that was restored has forgotten what it sent.
            number = None if send.operation == OPEN_TICKET else self._number_of(operation)
            if not send.halfway and (found := self._find(operation, number)):
                return found
        except Trouble as trouble:
            raise trouble if trouble.surely_not_taken else Unchecked(trouble) from None
        if number is None:
            content = {"title": ticket["title"], "body": ticket["body"]}
            return Taken(self._issue(self._call("POST", "/issues", content).value).receipt)
        if not send.halfway:
            reply = self._call("POST", f"/issues/{number}/comments", {"body": ticket["body"]})
            return Taken(self._comment(reply.value, number).receipt, halfway=True)
        issue = self._issue(self._call("PATCH", f"/issues/{number}", {"state": "closed"}).value)
        if not issue.closed:
            raise Trouble("reply_unusable")
        return Taken(issue.receipt)

    def find(self, operation: Operation) -> Taken | None:
        is_opening = operation.send.operation == OPEN_TICKET
        return self._find(operation, None if is_opening else self._number_of(operation))

    def _find(self, operation: Operation, number: int | None) -> Taken | None:
        """Among the comments of the issue with this number, or with None, among the issues."""
        key = operation.send.key
        for found in self._issues_with(key) if number is None else self._comments(number):
            if key in found.keys and self._is_ours(found, operation):
                return Taken(found.receipt, halfway=number is not None)
        return None

    def _number_of(self, operation: Operation) -> int:
        """The issue to withdraw. A receipt alone proves nothing: numbers are mistyped or reused."""
        key = operation.opening.key
        issue = self.ticket(_field(operation.opening.receipt, "number", int))
        if issue is not None and key in issue.keys:
            return int(issue.receipt["number"])
        # The listing also tells a deleted issue from a repository that we may not see.
        for other in self._issues_with(key):
            if other.author == self._own_name:
                return int(other.receipt["number"])
        raise Trouble(TICKET_GONE if issue is None else TICKET_UNMARKED, surely_not_taken=True)

    def ticket(self, number: int) -> Listed | None:
        try:
            return self._issue(self._call("GET", f"/issues/{number}").value)
        except Trouble as trouble:
            if trouble.cause == "http_404":
                return None
            raise

    def _is_ours(self, found: Listed, operation: Operation) -> bool:
        """Anyone can copy a marker, but only we can write as the token's user."""
        if found.author and self._own_name is not None:
            return found.author == self._own_name
        # A token may not be allowed to ask whose it is. Then nothing but the whole body will do.
        return found.wording == wording_of(operation.ticket["body"])

    def tickets(self) -> list[Listed]:
        while self._next_page is not None:
            self._read_page(self._next_page)
        return [*self._listed.values()]

    def _issues_with(self, key: str) -> Iterator[Listed]:
        yield from self._marked.get(key, ())
        while self._next_page is not None:
            self._read_page(self._next_page)
            yield from self._marked.get(key, ())

    def _read_page(self, page: int) -> None:
        """Newest first, so a new issue only repeats a row; a deleted one could hide a row."""
        reply = self._call("GET", f"/issues?state=all&type=issues&limit={PAGE_SIZE}&page={page}")
        issues = [self._issue(item) for item in _expect(reply.value, list)]
        new = [issue for issue in issues if issue.receipt["number"] not in self._listed]
        stated = str(reply.headers.get("X-Total-Count", ""))[:15]
        total = int(stated) if stated.isdecimal() else self._total
        is_stuck = bool(issues) and not new and total == self._total
        if total < self._total or is_stuck or page > MAX_PAGES:
            raise Trouble("listing_unsteady")
        for issue in new:
            self._listed[issue.receipt["number"]] = issue
            for key in issue.keys:
                self._marked.setdefault(key, []).append(issue)
        # A server may cap a page below our size without saying so: only an empty one is the last.
        self._next_page, self._total = page + 1 if issues else None, total

    def _comments(self, number: int) -> list[Listed]:
        reply = self._call("GET", f"/issues/{number}/comments")  # Gitea does not page these
        return [self._comment(item, number) for item in _expect(reply.value, list)]

    @cached_property
    def _own_name(self) -> str | None:
        url = self.url.rsplit("/", 3)[0] + "/user"
        try:
            return _field(
                self.transport.request("GET", url, self._headers, None).value, "login", str
            )
        except Trouble as trouble:
            if trouble.cause in ("http_401", "http_403", "http_404"):
                return None
            raise

    def _issue(self, item: Any) -> Listed:
        return self._read(item, _field(item, "number", int))

    def _comment(self, item: Any, number: int) -> Listed:
        _field(item, "id", int)
        return self._read(item, number)

    def _read(self, item: Json, number: int) -> Listed:
        user = item.get("user")
        return Listed(
            self.receipt(number, item.get("html_url")),
            keys_marked(str(item.get("body"))),
            str(user.get("login")) if isinstance(user, dict) else "",
            item.get("state") == "closed",
            wording_of(str(item.get("body"))),
            _time(item.get("closed_at")),
        )

    @property
    def _headers(self) -> dict[str, str]:
        return {"Authorization": f"token {self.token}"} if self.token else {}

    def _call(self, method: str, path: str, content: Json | None = None) -> Reply:
        return self.transport.request(method, self.url + path, self._headers, content)


def _field(item: Any, name: str, kind: type[T]) -> T:
    return _expect(_expect(item, dict).get(name), kind)


def _time(value: Any) -> str | None:
    try:
        return log_time(datetime.fromisoformat(value))
    except (TypeError, ValueError, OverflowError):
        return None


def _expect(value: Any, kind: type[T]) -> T:
    if type(value) is not kind:
        raise Trouble("reply_unusable")
    return value


TARGET = Gitea
