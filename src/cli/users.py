"""The roster's commands: user add, user list and user revoke."""

from ..base.canonical import Json
from ..intake.reports import clean_id
from ..log.ledger import Transaction
from ..people import Caller, authorize, enrol, in_own_role, user_of
from ..states import OWNER, ROLES
from .arguments import Parser
from .call import Call
from .commands import Command
from .layout import table


def _owner(call: Call) -> Caller:
    return Caller(OWNER, call.environment.get("XUNJIAN_OWNER_TOKEN") or call.caller.token)


def _name_argument(parser: Parser) -> None:
    parser.add("name", "option_user_name", metavar="NAME")


def _add_arguments(parser: Parser) -> None:
    _name_argument(parser)
    parser.add("--role", "option_role", choices=ROLES, action="append", required=True)


def add(call: Call) -> int:
    name, console = clean_id(call.args.name, "name"), call.console

    def change(writing: Transaction, user: str | None) -> Json:
        content, tokens = enrol(writing.index.state.site, name, call.args.role)
        writing.add("user_added", None, OWNER, None, content)
        return {"name": name, "roles": content["roles"], **tokens}

    call.create_site_for("submit")
    added = call.engine.write(_owner(call), "change_users", None, change)
    console.say("user_added", name=name, roles=added["roles"], token=added["token"])
    if "owner_token" in added:
        console.say("user_owner_token", token=added["owner_token"])
    console.say("user_token_use")
    console.result(added)
    call.tell_log()
    return 0


def revoke(call: Call) -> int:
    name = clean_id(call.args.name, "name")

    def change(writing: Transaction, user: str | None) -> None:
        writing.add("user_revoked", None, OWNER, None, {"name": name})

    call.engine.write(_owner(call), "change_users", None, change)
    call.console.say("user_revoked", name=name)
    call.console.result({"name": name, "active": False})
    call.tell_log()
    return 0


def list_users(call: Call) -> int:
    """For the owner, and for any member in any role that they hold."""
    site = call.engine.ledger.read(lambda index: index.state.site)
    caller = in_own_role(site, call.caller) if user_of(site, call.caller) else _owner(call)
    authorize(site, caller, "list_users")
    rows = []
    for name, user in site.users.items():
        call.console.result({"name": name, "roles": user["roles"], "active": user["active"]})
        standing = call.console.word("user_active" if user["active"] else "user_inactive")
        rows.append((name, ", ".join(user["roles"]), standing))
    call.console.lines(table(rows) or [call.console.word("user_none")])
    return 0


COMMANDS = {
    "user add": Command(add, _add_arguments),
    "user list": Command(list_users),
    "user revoke": Command(revoke, _name_argument),
}
