"""The import command."""

from pathlib import Path

from ..api import imports
from ..base.canonical import Json
from ..states import REVIEWER
from .arguments import Parser
from .call import Call
from .commands import Command


def _arguments(parser: Parser) -> None:
    parser.add("file", "option_reports", metavar="FILE", type=Path)
    parser.add("--location", "option_default_location", metavar="L")
    parser.add("--id-prefix", "option_id_prefix", metavar="P", default="")
    parser.add_encoding()


def run(call: Call) -> int:
    args, console = call.args, call.console

    def summarise(result: Json) -> None:
        console.say("import_counts", **result)
        console.result(result)
        if result["problems"]:
            console.tell("import_mend")
        console.say("next_queue", command=call.command("queue", role=REVIEWER))
        call.tell_log()

    options = {name: getattr(args, name) for name in ("location", "id_prefix", "encoding")}
    result = imports.import_table(call, args.file, **options, watch=summarise)
    return 2 if result["problems"] else 0


COMMANDS = {"import": Command(run, _arguments)}
