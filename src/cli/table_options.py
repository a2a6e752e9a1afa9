"""The options of every command that reads a table."""

from argparse import Namespace

from ..api.tables import Layout
from ..errors import BadInput


def layout_of(args: Namespace) -> Layout:
    """What was typed for `Parser.add_layout`, and for --keep where a command has it."""
    columns: dict[str, str] = {}
    for typed in args.column or ():
        field, equals, header = typed.replace("＝", "=", 1).partition("=")
        if not equals or field.strip() in columns:
            raise BadInput("column_option_invalid", value=typed)
        columns[field.strip()] = header.strip()
    return Layout(args.sheet, columns, tuple(getattr(args, "keep", None) or ()))


def typed_options(args: Namespace) -> list[str]:
    """The same options again, for another command that will read the same file."""
    given = [("--encoding", args.encoding), ("--sheet", args.sheet)]
    given += [("--column", typed) for typed in args.column or ()]
    return [word for option, value in given if value for word in (option, value)]
