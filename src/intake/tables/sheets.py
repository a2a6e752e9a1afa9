"""Which sheet of a workbook holds the table."""

from collections.abc import Iterator
from itertools import islice

from ...errors import BadInput, OptionNeeded
from ...language.text import fold
from .cells import Record
from .headers import TOP_ROWS, headings
from .plans import Plan, Request, best_plan
from .workbook import Sheet, Workbook


def sheet_records(book: Workbook, sheet: Sheet) -> Iterator[Record]:
    for number, cells, hidden, merged in book.rows(sheet):
        stripped = [cell.replace("\r\n", "\n").strip() for cell in cells]
        yield Record(number, number, stripped, "", False, merged, hidden)


def choose_sheet(request: Request, book: Workbook) -> tuple[Sheet, Plan, list[str]]:
    """The sheet that was named, or the only one that can be meant, and those passed over."""
    path, wanted = request.path, request.layout.sheet
    if wanted is None:
        sheets = [sheet for sheet in book.sheets if not sheet.hidden] or book.sheets
    else:
        sheets = [sheet for sheet in book.sheets if sheet.name == wanted] or [
            sheet for sheet in book.sheets if fold(sheet.name).strip() == fold(wanted).strip()
        ]
        if not sheets:
            names = [sheet.name for sheet in book.sheets]
            raise BadInput("sheet_absent", path=path, name=wanted, sheets=names)
    plans: dict[Sheet, Plan] = {}
    for sheet in sheets:
        top = list(islice(sheet_records(book, sheet), TOP_ROWS))
        if any(any(record.cells) for record in top):
            plans[sheet] = best_plan(request, headings(top))[1]
    if not plans:
        raise BadInput("table_empty", path=path)
    headed = [sheet for sheet, plan in plans.items() if plan.is_header]
    likely = [sheet for sheet in headed if plans[sheet].heading.below] or headed or list(plans)
    if len(likely) > 1:
        error = OptionNeeded("sheet_unsure", path=path, sheets=[sheet.name for sheet in likely])
        error.options = ["--sheet", likely[0].name]
        raise error
    others = [each for each in book.sheets if each != likely[0] and (each in plans or each.hidden)]
    return likely[0], plans[likely[0]], [] if wanted else [each.name for each in others]
