"""What a kind of target must provide. Its module names its class `TARGET`."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping
from importlib import import_module
from typing import NamedTuple

from ..base.canonical import Json, sha256
from ..base.dates import Clock
from ..errors import BadInput
from ..rules.sends import Send
from ..settings import DispatchSettings
from ..tickets.addresses import secret_parts
from .transport import Transport, Trouble


class Operation(NamedTuple):
    send: Send
    ticket: Json  # as it was approved
    opening: Send  # for a withdrawal, the send whose receipt names the ticket


class Taken(NamedTuple):
    receipt: Json
    halfway: bool = False  # a withdrawal's second request is still to be made


class Listed(NamedTuple):
    """A ticket in a listing, with the keys that its body is marked with."""

    receipt: Json
    keys: list[str]
    author: str
    closed: bool
    wording: str = ""  # `wording_of` its body
    closed_at: str | None = None  # as a log time, by the target's clock


class Unchecked(Trouble):
    """The look before a request failed for now, so the request was not made."""

    def __init__(self, trouble: Trouble) -> None:
        super().__init__(trouble.cause, True, trouble.wait_seconds)


def wording_of(body: str) -> str:
    """A digest that outlasts an edit in a browser, which changes the line ends."""
    return sha256(" ".join(body.split()).encode(errors="replace"))


class Target(ABC):
    """It makes requests and reads replies. When to make one is the sender's business."""

    def __init__(self, url: str, token: str | None, transport: Transport) -> None:
        self.url = url
        self.token = token
        self.transport = transport
        self.secrets = [token] if token else []  # no receipt may hold one

    @abstractmethod
    def send(self, operation: Operation) -> Taken:
        """Make one request that changes something, never two. Raises Trouble."""

    def receipt(self, number: object, link: object) -> Json:
        """What is fit to keep of a reply: it goes into the log and onto screens."""
        is_number = type(number) is int and 0 <= number < 1 << 53
        return {
            "number": number if is_number else self._if_fit(number, r"[\w#./:-]{1,100}"),
            "link": self._if_fit(link, r"https?://[^\s/@]{1,300}(/\S{0,700})?"),
        }

    def _if_fit(self, value: object, pattern: str) -> str | None:
        if not isinstance(value, str) or any(secret in value for secret in self.secrets):
            return None
        return value if value.isprintable() and re.fullmatch(pattern, value) else None


class ListableTarget(Target):
    """A target whose tickets can be read back. A listing that is cut short raises Trouble."""

    @abstractmethod
    def find(self, operation: Operation) -> Taken | None:
        """What an earlier request of ours left under this operation's key."""

    @abstractmethod
    def ticket(self, number: int) -> Listed | None:
        """The ticket with this number, whoever's it is. None if the target shows none."""

    @abstractmethod
    def tickets(self) -> list[Listed]:
        """Everyone's tickets, open and closed. What `find` has read need not be read again."""


def target_for(settings: DispatchSettings, environment: Mapping[str, str], clock: Clock) -> Target:
    if not settings.address:
        raise BadInput("target_address_missing", name=settings.url_env)
    token = None
    if settings.token_env is not None:
        token = environment.get(settings.token_env, "").strip()
        if not re.fullmatch("[!-~]{1,8000}", token):
            raise BadInput(
                "target_token_unusable" if token else "target_token_missing",
                name=settings.token_env,
            )
    kind: type[Target] = import_module(f".{settings.kind}", __package__).TARGET
    target = kind(settings.address, token, Transport(settings.timeout_seconds, clock))
    if settings.is_secret:
        target.secrets += secret_parts(settings.address)
    return target
