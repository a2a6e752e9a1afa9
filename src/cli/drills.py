"""`drill`: the classroom exercises."""

from pathlib import Path

from ..base.canonical import Json
from ..drills import runner
from ..errors import BadInput, CheckFailed, Note
from .arguments import Parser
from .call import Call
from .commands import Command
from .console import Console
from .layout import table


def _arguments(parser: Parser) -> None:
    parser.add("name", "option_drill_name", metavar="NAME", nargs="?")
    parser.add("--out", "option_drill_out", metavar="DIR", type=Path)


def drill(call: Call) -> int:
    console, args = call.console, call.args
    if args.name is None:
        if args.out is not None:
            cause = Note("argument_missing", names="NAME")
            raise BadInput("usage", cause=cause, command=f"{call.program} drill")
        return _list(call)
    failed = []
    for done in runner.run(call, args.name, args.out):
        _show(console, done)
        console.result(done)
        failed += [] if done["ok"] else [done["name"]]
    if failed:
        console.say("drill_failed", names=failed)
        return CheckFailed.exit_status
    console.say("drill_passed")
    return 0


def _list(call: Call) -> int:
    console, drills, lesson = call.console, runner.listing(call), None
    lines = table([(each["name"], each["summary"]) for each in drills])
    for each, line in zip(drills, lines, strict=True):
        if lesson != each["lesson"]:
            lesson = each["lesson"]
            console.say(f"drill_lesson_{lesson}")
        console.lines([f"  {line}"])
        console.result(each)
    console.say("drill_next", command=f"{call.program} drill {drills[0]['name']}")
    return 0


def _show(console: Console, done: Json) -> None:
    console.lines([console.paint(console.word("drill_title", **done), "bold")])
    for number, step in enumerate(done["steps"], 1):
        console.lines([f"{number:3}. {step['what']}"])
        if step["ok"] is None:
            lines = [console.word("drill_measured", **step)]
        else:
            mark = console.word("drill_same" if step["ok"] else "drill_differs")
            mark = console.paint(mark, "green" if step["ok"] else "red")
            lines = [console.word("drill_expected", **step)]
            lines.append(f"{console.word('drill_happened', **step)}  {mark}")
        lines += [console.word("drill_message", **step)] if step["message"] else []
        console.lines(f"     {line}" for line in lines)
    console.say("drill_log", log=done["log"], command=done["replay_command"])
    if done["confirm_command"] and done["ok"]:
        console.say("drill_your_turn", command=done["confirm_command"])
    console.lines([""])


COMMANDS = {"drill": Command(drill, _arguments)}
