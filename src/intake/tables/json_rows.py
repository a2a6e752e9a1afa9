"""The objects of a JSON list or a JSON Lines file."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from ...base.canonical import Json, parse_json
from ...errors import BadInput, Note
from ..progress import FIELDS as REPAIR_FIELDS
from .cells import Record
from .column_names import Header
from .columns import find, join
from .headers import Heading
from .json_keys import field_finder
from .plans import Plan, Request, plan_for
from .rows import Row

_Sources = list[tuple[str, list[str]]]  # each field, and the keys that hold it
_REMEMBERED = 1000  # keys, and sets of keys, so that memory stays flat

Item = tuple[int, Json] | Row  # an object with its line, or a row that says why there is none


def from_list(path: Path, lines: Iterable[str]) -> Iterator[Item]:
    try:
        items = parse_json("".join(lines))
    except BadInput:
        raise
    except ValueError as error:
        raise BadInput("file_not_json", path=path, cause=str(error)) from None
    return (_item(number, value) for number, value in enumerate(items, 1))


def from_lines(lines: Iterable[str]) -> Iterator[Item]:
    for number, line in enumerate(lines, 1):
        if line.strip():
            try:
                yield _item(number, parse_json(line.strip()))
            except ValueError as error:
                cause = getattr(error, "msg", error)
                yield Row(number, {}, Note("row_not_json", cause=cause), line)


def _item(number: int, value: object) -> Item:
    return (number, value) if isinstance(value, dict) else Row(number, {}, Note("row_not_object"))


class Objects:
    """Turns objects into rows. Their keys are headers, and may differ from one to the next."""

    def __init__(self, request: Request) -> None:
        self._request = request
        self._strict = field_finder(request.required, request.fields[len(request.required) :])
        self._plans: dict[tuple[str, ...], tuple[Plan, _Sources]] = {}
        self.keys: dict[str, None] = {}
        self.mapping: dict[str, list[str]] = {}
        self.kept: dict[str, None] = {}

    def row(self, item: Item) -> Row:
        if isinstance(item, Row):
            return item
        line, given = item
        # An empty key of a required field gives way to another that names the same field.
        required = self._request.required
        names = tuple(n for n, v in given.items() if v or v == 0 or self._strict(n) not in required)
        plan, sources = self._plans.get(names) or self._plan(names, given)
        extra = {n: text for n, at in plan.kept.items() if (text := _kept_cell(given[names[at]]))}
        return self._row(line, given, sources, extra)

    def require_stated_keys(self) -> None:
        """After the last row: a key that a person named must have been in some object."""
        layout = self._request.layout
        absent = [name for f, name in layout.columns.items() if name and f not in self.mapping]
        absent += [name for name in layout.keep if find(_heading(self.kept), name) is None]
        if absent:
            path, keys = self._request.path, [*self.keys][:60]
            raise BadInput("column_absent", path=path, header=absent[0], headers=keys)

    def _plan(self, names: tuple[str, ...], given: Json) -> tuple[Plan, _Sources]:
        if len(self._plans) > _REMEMBERED:
            self._plans.clear()
        sample = Record(0, 0, [json_cell("", given[name]) or "" for name in names])
        plan = plan_for(self._request, _heading(names, sample))
        sources = [(field, [names[at] for at in ats]) for field, ats in plan.choice.taken.items()]
        sources += [(field, [names[at]]) for field, ats in plan.choice.doubts.items() for at in ats]
        self._plans[names] = plan, sources
        if len(self.keys) < _REMEMBERED:
            self.keys |= dict.fromkeys(names)
        for field, ats in (plan.choice.taken | plan.choice.doubts).items():
            self.mapping[field] = [*{*self.mapping.get(field, ()), *(names[at] for at in ats)}]
            self.mapping[field].sort()
        self.kept |= dict.fromkeys(plan.kept)
        return plan, sources

    def _row(
        self,
        line: int,
        given: Json,
        sources: _Sources,
        extra: dict[str, str],
    ) -> Row:
        values: dict[str, str] = {}
        for field, names in sources:
            if field in REPAIR_FIELDS:  # however odd, they are no reason to refuse a report
                given_too = (_kept_cell(given[name]) for name in names)
                if value := join(field, filter(None, [values.get(field), *given_too])):
                    values[field] = value
                continue
            parts = []
            for name in names:
                if cell := json_cell(field, given[name]):
                    parts.append(cell)
                # Under a looser name, such as "area", a number or an object means something else.
                elif cell is None and given[name] is not None and self._strict(name):
                    return Row(line, values, Note("row_not_text", column=field))
            value = parts[0] if len(parts) == 1 else join(field, parts)
            if value and values.setdefault(field, value) != value:
                return Row(line, values, Note("column_twice", column=field))
        return Row(line, values, extra=extra)


def _heading(names: Iterable[str], *sample: Record) -> Heading:
    return Heading([Header(name) for name in names], [], [], [*sample])


def _kept_cell(value: object) -> str | None:
    return json_cell("", value if value is None or isinstance(value, str) else str(value))


def json_cell(column: str, value: object) -> str | None:
    """A JSON value as the text that a spreadsheet cell would hold; None if it is no such thing."""
    if column == "keywords" and isinstance(value, list) and all(type(v) is str for v in value):
        value = "\n".join(value)
    elif column != "text" and type(value) is int:
        value = str(value)
    if not isinstance(value, str):
        return None
    try:
        value.encode()
    except UnicodeEncodeError:  # JSON can spell half a character
        return None
    return value.replace("\r\n", "\n").strip()
