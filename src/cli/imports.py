"""The import command."""

from pathlib import Path

from ..api import imports
from ..base.canonical import Json
from ..errors import Note
from ..states import REVIEWER
from .arguments import Parser
from .call import Call
from .commands import Command
from .console import Console
from .layout import clip, table
from .table_options import add_reading, layout_of, reading_of


def _arguments(parser: Parser) -> None:
    parser.add("file", "option_reports", metavar="FILE", type=Path)
    parser.add("--dry-run", "option_import_dry_run", action="store_true")
    parser.add("--id-prefix", "option_id_prefix", metavar="P", default="")
    parser.add_encoding()
    parser.add_layout()
    parser.add("--keep", "option_keep_column", metavar="HEADER", action="append")
    parser.add("--save-columns", "option_save_columns", action="store_true")
    add_reading(parser)


def run(call: Call) -> int:
    args, console = call.args, call.console

    def summarise(result: Json) -> None:
        if args.dry_run:
            _say_how_it_was_read(console, result)
        console.say("import_foreseen" if args.dry_run else "import_counts", **result)
        if result["submitted"]:
            console.say("import_urgencies", **result["urgency"])
        console.result(result)
        if result["problems"]:
            console.tell("import_mend")
        if args.dry_run:
            console.say("import_nothing_saved")
        else:
            console.say("next_queue", command=call.command("queue", role=REVIEWER))
            call.tell_log()

    names = ("location", "id_prefix", "encoding", "dry_run", "save_columns")
    options = {name: getattr(args, name) for name in names}
    options |= {"layout": layout_of(args), "reading": reading_of(args)}
    result = imports.import_table(call, args.file, **options, watch=summarise)
    return 2 if result["problems"] else 0


def _say_how_it_was_read(console: Console, result: Json) -> None:
    if result["sheet"]:
        console.say("import_sheet", name=result["sheet"])
    for field, headers in result["mapping"].items():
        console.say("import_column", field=Note(f"import_{field}"), headers=" + ".join(headers))
    if result["kept"]:
        console.say("import_kept", headers=result["kept"])
    if result["date_order"]:
        console.say(f"import_{result['date_order']}")
    if result["first_rows"]:
        headings = ("line", "fate", "observed_at", "location", "text")
        rows = [[*(console.word(f"import_{name}") for name in headings), *result["kept"]]]
        for row in result["first_rows"]:
            cells = [row.get("observed_at", "-").replace("T", " "), row["location"], row["text"]]
            cells += [row.get("extra", {}).get(name, "-") for name in result["kept"]]
            fate = console.word(f"import_{row['kind']}")
            rows.append([row["line"], fate, *(clip(" ".join(c.split()), 40) for c in cells)])
        console.lines(["", *table(rows), ""])


COMMANDS = {"import": Command(run, _arguments)}
