"""The manual's pages that come from the code. Rewrite them with: python -m tests.generated_pages"""

from src import states
from src.base import shipped
from src.cli import commands
from src.cli.arguments import Parser
from src.cli.console import Console

CONSOLE = Console("en")
NOTICE = "Generated from the code by `python -m tests.generated_pages`; a test keeps it current."


def table(header, rows):
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join(
        "| " + " | ".join(c.replace("|", "\\|") for c in line) + " |" for line in lines
    )


def states_page():
    moves = [
        (state, target, actions)
        for state, targets in states.TRANSITIONS.items()
        for target, actions in targets.items()
    ]
    diagram = "\n".join(
        f"    {state} --> {target}" + ("" if actions == ("advance",) else f": {', '.join(actions)}")
        for state, target, actions in moves
    )
    transitions = table(
        ["from", "to", "action", "by"],
        [
            [state, target, ", ".join(actions), ", ".join(states.PERMISSIONS[actions[0]])]
            for state, target, actions in moves
        ],
    )
    actors = [*states.ROLES, states.OWNER, states.SYSTEM]
    matrix = table(
        ["action", *actors],
        [
            [action, *("yes" if actor in allowed else "" for actor in actors)]
            for action, allowed in states.PERMISSIONS.items()
        ],
    )
    return f"""# States and permissions

{NOTICE}

## States

```mermaid
stateDiagram-v2
    [*] --> {states.SUBMITTED}
{diagram}
```

{transitions}

An event rests in {", ".join(states.MIDWAY)} only if its write was cut short.
Submitting it again resumes it; `resolve` hands it to a person with the reason `interrupted`.
`STOP_ID_CONFLICT` and `STOP_WRITE_FAILED` are results of a request, never states. A ticket's send
has [a table of its own](dispatch.md).

## Permission matrix

{matrix}

With a roster, the user must hold the role, and may not accept, reject, resolve or close their own
report. A command that is not listed reads no event and needs no role.
"""


def options_table(add_arguments):
    parser = Parser(CONSOLE, "xunjian")
    add_arguments(parser)
    rows = []
    for action in parser._actions:
        value = "|".join(action.choices) if action.choices else action.metavar or ""
        spelling = " ".join([", ".join(action.option_strings), value]).strip()
        rows.append([f"`{spelling}`", action.help.replace("%%", "%")])
    return table(["argument", "meaning"], rows) if rows else "No arguments."


def commands_page():
    sections = [
        f"## {name or 'No command'}\n\n{CONSOLE.word(commands.summary_key(name)).rstrip('.')}.\n\n"
        + options_table(commands.load(name).add_arguments)
        for name in ["", *commands.MODULES]
    ]
    shared = f"## Before or after any command\n\n{options_table(Parser.add_shared)}"
    return "\n\n".join(["# Command reference", NOTICE, shared, *sections]) + "\n"


PAGES = {"states.md": states_page, "commands.md": commands_page}

if __name__ == "__main__":
    for name, page in PAGES.items():
        (shipped.CONTRACTS / name).write_bytes(page().encode())
