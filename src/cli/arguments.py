"""argparse, speaking from the catalogue and raising our errors."""

import argparse
import re
from typing import Any, NoReturn

from ..errors import BadInput, Note
from ..messages import LANGUAGES
from ..states import ROLES
from .console import Console

# argparse words its complaints in English; these recognise them.
_COMPLAINTS = {
    "the following arguments are required: (?P<names>.*)": "argument_missing",
    "one of the arguments (?P<names>.*) is required": "argument_one_of",
    "unrecognized arguments: (?P<names>.*)": "argument_unknown",
    "argument (?P<name>.*?): expected .*": "argument_needs_value",
    "argument (?P<name>.*?): not allowed with argument (?P<other>.*)": "argument_clash",
    r"argument (?P<name>.*?): invalid choice: (?P<value>.*) \(choose from (?P<choices>.*)\)": (
        "argument_choice"
    ),
    r"argument (?P<name>.*?): invalid \S+ value: (?P<value>.*)": "argument_value",
}


class Parser(argparse.ArgumentParser):
    def __init__(self, console: Console, program: str) -> None:
        super().__init__(
            program,
            add_help=False,
            allow_abbrev=False,
            # A fixed width spares every command the import that measures the terminal.
            formatter_class=lambda prog: argparse.RawDescriptionHelpFormatter(prog, width=100),
        )
        self._negative_number_matcher = re.compile(r"-\d")  # -1F is a basement, not an option
        self._console = console
        self._group = self.add_argument_group(console.word("heading_arguments"))

    def add(self, name: str, help_key: str, **options: Any) -> None:
        """An argument or an option, with its help from the catalogue."""
        text = self._console.word(help_key).replace("%", "%%")
        self._group.add_argument(name, help=text, **options)

    def add_encoding(self) -> None:
        self.add("--encoding", "option_encoding", metavar="NAME")

    def add_shared(self) -> None:
        """The options that go before or after any command."""
        self._group = self.add_argument_group(self._console.word("heading_shared"))
        self.add("--site", "option_site", metavar="DIR")
        self.add("--actor", "option_actor", choices=ROLES)
        self.add_output_options()

    def add_output_options(self) -> None:
        self.add("--json", "option_json", action="store_true")
        self.add("--lang", "option_lang", choices=LANGUAGES)
        text = self._console.word("option_help")
        self._group.add_argument("-h", "--help", action="store_true", help=text)

    def help_text(self) -> str:
        return self.format_help().replace("usage: ", self._console.word("heading_usage"), 1)

    def error(self, message: str) -> NoReturn:
        cause: Note | str = message
        for pattern, key in _COMPLAINTS.items():
            if found := re.fullmatch(pattern, message, re.DOTALL):
                cause = Note(key, **found.groupdict())
                break
        raise BadInput("usage", cause=cause, command=self.prog)


def positive(text: str) -> int:
    """An argument type: a count of at least one."""
    if not 1 <= int(text) <= 10**9:
        raise ValueError(text)
    return int(text)
