"""The roster's commands: user add, user list and user revoke."""

from ..api import users
from ..states import ROLES
from .arguments import Parser
from .call import Call
from .commands import Command
from .labels import say_sign_in
from .layout import table


def _name_argument(parser: Parser) -> None:
    parser.add("name", "option_user_name", metavar="NAME")


def _add_arguments(parser: Parser) -> None:
    _name_argument(parser)
    parser.add("--role", "option_role", choices=ROLES, action="append", required=True)
    parser.add("--url", "option_sign_in_url", metavar="BASE")


def add(call: Call) -> int:
    args, console = call.args, call.console
    added = users.add(call, args.name, args.role, call.owner_token, args.url)
    console.say("user_added", **added)
    if "owner_token" in added:
        console.say("user_owner_token", token=added["owner_token"])
    console.say("user_token_use")
    if "sign_in_url" in added:
        say_sign_in(console, added["sign_in_url"])
    console.result(added)
    call.tell_log()
    return 0


def revoke(call: Call) -> int:
    revoked = users.revoke(call, call.args.name, call.owner_token)
    call.console.say("user_revoked", **revoked)
    call.console.result(revoked)
    call.tell_log()
    return 0


def list_users(call: Call) -> int:
    rows = []
    for user in users.members(call, call.owner_token):
        call.console.result(user)
        standing = call.console.word("user_active" if user["active"] else "user_inactive")
        roles = call.console.listed(call.console.name("role", role) for role in user["roles"])
        rows.append((user["name"], roles, standing))
    call.console.lines(table(rows) or [call.console.word("user_none")])
    return 0


COMMANDS = {
    "user add": Command(add, _add_arguments),
    "user list": Command(list_users),
    "user revoke": Command(revoke, _name_argument),
}
