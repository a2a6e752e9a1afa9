"""The roster. Once it exists, only the owner's token, from the first `add`, can change it."""

from collections.abc import Sequence

from ..base.canonical import Json
from ..errors import BadInput
from ..intake.reports import clean_id
from ..log.ledger import Transaction
from ..people import Caller, authorize, enrol, in_own_role, user_of
from ..states import OWNER, ROLES
from .labels import server_address
from .session import Session


def add(
    session: Session,
    name: str,
    roles: Sequence[str],
    owner_token: str | None = None,
    url: str | None = None,
) -> Json:
    """The result holds the new tokens, and a `sign_in_url` at `url`. Only their hashes are kept."""
    name = clean_id(name, "name")
    if not roles or not set(roles) <= set(ROLES):
        raise BadInput("argument_choice", name="roles", value=roles, choices=ROLES)
    base = None if url is None else server_address(session, url)

    def change(writing: Transaction, user: str | None) -> Json:
        content, tokens = enrol(writing.index.state.site, name, roles)
        writing.add("user_added", None, OWNER, None, content)
        # A browser sends no fragment, so the token reaches no server's or proxy's log.
        link = {"sign_in_url": f"{base}/sign-in#{tokens['token']}"} if base else {}
        return {"name": name, "roles": content["roles"], **tokens, **link}

    session.create_site_for("submit")
    return session.engine.write(_owner(session, owner_token), "change_users", None, change)


def revoke(session: Session, name: str, owner_token: str | None = None) -> Json:
    name = clean_id(name, "name")

    def change(writing: Transaction, user: str | None) -> Json:
        writing.add("user_revoked", None, OWNER, None, {"name": name})
        return {"name": name, "active": False}

    return session.engine.write(_owner(session, owner_token), "change_users", None, change)


def members(session: Session, owner_token: str | None = None) -> list[Json]:
    """For the owner, and for any member in any role that they hold."""
    site, caller = session.engine.ledger.read(lambda index: index.state.site), session.caller
    caller = in_own_role(site, caller) if user_of(site, caller) else _owner(session, owner_token)
    authorize(site, caller, "list_users")
    return [{"name": n, "roles": u["roles"], "active": u["active"]} for n, u in site.users.items()]


def _owner(session: Session, owner_token: str | None) -> Caller:
    return Caller(OWNER, owner_token or session.caller.token)
