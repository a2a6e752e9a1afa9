"""The init command."""

from pathlib import Path

from ..clauses.drafting import Defaults, with_defaults
from ..clauses.knowledge import check, read_knowledge, require_usable
from ..errors import BadInput
from ..learning.examples import Example, read_examples
from ..learning.learners import LEARNERS
from ..learning.starters import STARTERS, Recipe, first_release
from ..sites import Site
from .arguments import Parser
from .call import Call
from .commands import Command


def _arguments(parser: Parser) -> None:
    parser.add("folder", "option_new_site", metavar="DIR")
    parser.add("--starter", "option_starter", choices=list(STARTERS), default="textbook")
    parser.add("--train", "option_init_train", metavar="F", type=Path)
    parser.add("--dev", "option_init_dev", metavar="F", type=Path)
    parser.add("--knowledge", "option_init_knowledge", metavar="F", type=Path)
    parser.add("--learner", "option_init_learner", choices=list(LEARNERS))
    parser.add("--precision", "option_init_precision", metavar="P", type=float)
    parser.add_encoding()


def init(call: Call) -> int:
    args, console = call.args, call.console
    site = Site(Path(args.folder))
    site.check_vacant()

    def examples(path: Path | None) -> list[Example] | None:
        return None if path is None else read_examples(path, args.encoding, console.notify)

    entries = None
    if args.knowledge is not None:
        found = read_knowledge(args.knowledge, args.encoding, console.notify)
        entries = [with_defaults(entry, args.knowledge, Defaults()) for entry in found]
        require_usable(entries)  # now, not after minutes of training
    train, dev = examples(args.train), examples(args.dev)
    recipe = Recipe(args.starter, train, dev, entries, args.learner, args.precision)
    release, training = first_release(recipe, console.notify, console.progress("progress_init"))
    as_shipped = recipe == Recipe(args.starter)
    if not site.create(release, args.starter if as_shipped else None):
        raise BadInput("site_taken", path=site.folder)

    labels, size = release.classifier.model.labels, len(release.retriever)
    if not size:
        console.tell("site_without_entries")
    elif entries:
        for note in check(entries, labels):
            console.notify(note)
    console.say("site_created", path=site.folder, labels=len(labels), entries=size)
    args.site = args.folder
    console.say("next_submit", command=call.command("submit", "TEXT", "--location", "PLACE"))
    console.tell("log_path", path=site.log_path)
    result = {"site": str(site.folder), "release": release.digest, "entries": size}
    console.result((training or {}) | result | {"labels": list(labels)})
    return 0


COMMANDS = {"init": Command(init, _arguments)}
