"""Import paths that earlier releases offered, and where their contents live now."""

import sys
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType


def _into(folder: str, names: str, old_prefix: str = "") -> dict[str, str]:
    return {old_prefix + name: f"{folder}.{name}" for name in names.split()}


# An old module -> the module that it is now, then any that took over some of its names.
MOVED = {
    **_into("base", "canonical dates external files locking shipped"),
    **_into("clauses", "drafting knowledge postings sections"),
    **_into("course", "acceptance constraints replay_pack", "audit."),
    **_into("experiments", "contract evidence metrics report", "learning.experiment_"),
    **_into("experiments", "rules run tools", "learning.experiment_"),
    **_into("experiments", "executor planner rehearsals", "learning."),
    **_into("intake", "reports tables"),
    **_into("language", "features privacy similarity text traditional"),
    **_into("log", "chain index ledger send_index shapes stamp"),
    **_into("promotion", "candidates feedback from_log", "learning."),
    **_into("promotion", "gate gate_answers gate_hazards gate_routing", "learning."),
    **_into("safety", "hazard_file hazards phrases"),
    **_into("rules", "grants sends"),
    **_into("tickets", "outbox ticket"),
    **_into("views", "drift export handover queue stats", "audit."),
    "answers.mcp": "mcp.server",
    "answers.tools": "mcp.tools",
    "examples": "learning.examples",
    "learning.promotion": "promotion.releases",
    "learning.releases": "learning.assembly",
    "learning.textbook": "course.textbook",
    "manual_baseline": "baseline",
    "sample": "course.sample",
    "terms": "language.terms retrieval",
}


class OldPaths:
    """Python asks it last, for a module that has no file. See `importlib.abc.MetaPathFinder`."""

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        package, _, old = name.partition(".")
        is_ours = package == __package__ and old in MOVED
        return ModuleSpec(name, self) if is_ours else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        """Python's own empty module will do."""

    def exec_module(self, module: ModuleType) -> None:
        homes = MOVED[module.__name__.partition(".")[2]].split()
        found = [import_module(f".{home}", __package__) for home in homes]
        if len(found) == 1:
            sys.modules[module.__name__] = found[0]
            return
        for home in reversed(found):
            vars(module).update({n: v for n, v in vars(home).items() if not n.startswith("_")})
