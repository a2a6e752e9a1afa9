"""From the top of a table and what a person has stated, to a plan for reading its rows."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from ...errors import BadInput
from . import mappings
from .columns import Choice, choose, find, question
from .headers import Heading
from .rows import Layout


class Request(NamedTuple):
    path: Path
    required: Sequence[str]
    fields: Sequence[str]  # the required ones too
    layout: Layout


class Plan(NamedTuple):
    heading: Heading
    choice: Choice
    kept: dict[str, int]  # header -> column
    stated: Mapping[str, str]  # field -> header, as typed or saved
    saved_in: Path | None
    missing: list[str]  # required fields that no column has a claim to

    @property
    def is_header(self) -> bool:
        """It has what is required, though a doubt may remain about which column is meant."""
        return not self.missing

    def require_settled(self, path: Path) -> None:
        if self.missing or self.choice.doubts or self.choice.absent:
            raise question(path, self.heading, self.choice, self.missing)


def plan_for(request: Request, heading: Heading) -> Plan:
    layout = request.layout
    stated, keep = dict(layout.columns), list(layout.keep)
    if saved := mappings.lookup(layout.saved, heading.names):
        stated = {f: name for f, name in saved.columns.items() if f in request.fields} | stated
        keep = keep or saved.keep
    own = layout.declared
    kept = {name: at for at, name in enumerate(heading.names) if own and own.key_of(name)}
    choice = choose(heading, request.fields, stated, kept.values())
    for name in keep:
        if (at := find(heading, name)) is None:
            choice.absent.append(name)
        else:
            kept[heading.names[at]] = at
    missing = [field for field in request.required if field not in choice.taken | choice.doubts]
    return Plan(heading, choice, kept, stated, saved.path if saved else None, missing)


def best_plan(request: Request, *readings: Iterable[Heading]) -> tuple[int, Plan]:
    """The likeliest header, and which reading has it. There is a reading for each delimiter."""
    found = [(at, plan) for at, each in enumerate(readings) if (plan := _first(request, each))]
    if not found:
        raise BadInput("table_headless", path=request.path, columns=request.required)
    return max(found, key=lambda pair: _merit(pair[1]))


def _first(request: Request, headings: Iterable[Heading]) -> Plan | None:
    """The first row that is plainly a header, or else the one that is most like it."""
    plans: list[Plan] = []
    for heading in headings:
        plan = plan_for(request, heading)
        signs = _signs(plan)
        if plan.is_header and signs > 1 and not heading.has_figures:
            return plan
        # Under a row as wide as itself, one known word is somebody's entry, such as "Defect".
        is_entry = (
            signs < 2
            and not plan.stated
            and heading.width > 1
            and (heading.has_figures or any(p.heading.width >= heading.width for p in plans))
        )
        plans.append(plan._replace(missing=[*request.required]) if is_entry else plan)
    return max(plans, key=_merit, default=None)


def _signs(plan: Plan) -> int:
    return len(plan.heading.known() | plan.choice.taken.keys())


def _merit(plan: Plan) -> tuple[bool, int, bool, int]:
    heading = plan.heading
    signs = _signs(plan)
    width = 0 if plan.is_header else heading.width
    return (
        plan.is_header,
        signs if plan.is_header or signs > 1 else 0,
        not heading.has_figures,
        width,
    )
