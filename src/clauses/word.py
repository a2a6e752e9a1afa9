"""A Word document (.docx) as lines of Markdown, as it reads with every tracked change accepted."""

import re
from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element

from ..base.office import Package, attribute, local_name
from .word_numbers import Lists, setting

MAX_COLUMNS = 63  # Word's own limit
MAX_STYLE_DEPTH = 10

# Removed text, the pronunciation above a character, and the second copy of a text box.
_UNREAD = {"del", "moveFrom", "pPr", "rt", "Fallback"}
_CHARACTERS = {"tab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-", "p": "\n"}
_RAISED = str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")  # or 10³ would be quoted as 103


def read_word(path: Path) -> list[str]:
    with Package(path, "document") as package, package.reading():

        def related(kind: str, *names: str) -> Iterator[Element]:
            for part in package.related(package.main, kind):
                yield from package.elements(part, *names)

        styles = {attribute(style, "styleId"): style for style in related("styles", "style")}
        reader = _Reader(styles, Lists(related("numbering", "abstractNum", "num")))
        blocks = package.elements(package.main, "p", "tbl")
        try:
            return [line for block in blocks for line in reader.lines(block)]
        except RecursionError:
            raise ValueError("nested too deeply") from None


class _Reader:
    def __init__(self, styles: dict[str, Element], lists: Lists) -> None:
        self._styles, self._lists = styles, lists
        self._carried = ""  # the text before a paragraph mark that was deleted
        self._has_title = False  # then Word's headings lie one level lower

    def lines(self, block: Element) -> list[str]:
        if local_name(block.tag) == "tbl":
            return self._table(block)
        text, level = self._paragraph(block), self._heading_level(block)
        if text and level:
            return [f"{'#' * min(level, 6)} {' '.join(text.split())}"]
        return text.split("\n")

    def _paragraph(self, paragraph: Element) -> str:
        text, self._carried = self._carried + "".join(map(_text, paragraph)), ""
        if _is_removed(paragraph, "{*}pPr/{*}rPr"):
            self._carried = text
            return ""
        if self._inherited(paragraph, "name").lower().startswith("toc "):  # the table of contents
            return ""
        name, depth = (self._inherited(paragraph, f"pPr/numPr/{key}") for key in ("numId", "ilvl"))
        style = setting(paragraph, "pPr/pStyle")
        label = self._lists.next_label(name, int(depth) if depth else None, style)
        return f"{label} {text.strip()}".strip()

    def _heading_level(self, paragraph: Element) -> int:
        name = self._inherited(paragraph, "name").lower()
        if name == "title":
            self._has_title = True
            return 1
        if named := re.fullmatch("heading ([1-9])", name):
            return int(named[1]) + self._has_title
        outline = int(self._inherited(paragraph, "pPr/outlineLvl") or 9)  # 9 is body text
        return outline + 1 + self._has_title if 0 <= outline < 9 else 0

    def _inherited(self, paragraph: Element, path: str) -> str:
        """The paragraph's own setting, or else its style's, or that of the style's base."""
        value, style = setting(paragraph, path), self._styles.get(setting(paragraph, "pPr/pStyle"))
        for _ in range(MAX_STYLE_DEPTH):
            if value or style is None:
                break
            value, style = setting(style, path), self._styles.get(setting(style, "basedOn"))
        return value

    def _table(self, table: Element) -> list[str]:
        """A merged cell is repeated in each row and column, so that a row can be read alone."""
        rows: list[list[str]] = []
        for row in _children(table, "tr"):
            if _is_removed(row, "{*}trPr"):
                continue
            cells = [""] * min(int(setting(row, "trPr/gridBefore") or 0), MAX_COLUMNS)
            for cell in _children(row, "tc"):
                text = "\n".join(filter(None, map(self._paragraph, _children(cell, "p"))))
                is_merged = cell.find("{*}tcPr/{*}vMerge") is not None
                if is_merged and setting(cell, "tcPr/vMerge") != "restart" and rows:
                    text = "".join(rows[-1][len(cells) : len(cells) + 1])
                cells += [text] * min(int(setting(cell, "tcPr/gridSpan") or 1), MAX_COLUMNS)
            rows.append(cells[:MAX_COLUMNS])
        lines = []
        while rows and len(set(rows[0])) <= 1:  # a caption, or a table that is only a frame
            lines += "".join(rows.pop(0)[:1]).split("\n")
        for cells in rows:
            words = (" ".join(cell.replace("|", "｜").split()) for cell in cells)
            lines.append(f"| {' | '.join(words)} |")
            if cells is rows[0]:
                lines.append("|---" * len(cells) + "|")
        return [*lines, ""]


def _children(parent: Element, name: str) -> Iterator[Element]:
    """The outermost of that name, since content controls may wrap a row, a cell or a paragraph."""
    for child in parent:
        yield from [child] if local_name(child.tag) == name else _children(child, name)


def _is_removed(element: Element, properties: str) -> bool:
    marks = (element.find(f"{properties}/{{*}}{mark}") for mark in ("del", "moveFrom"))
    return any(mark is not None for mark in marks)


def _text(element: Element) -> str:
    name = local_name(element.tag)
    hidden = element.find("{*}rPr/{*}vanish") is not None
    if name in _UNREAD or (hidden and setting(element, "rPr/vanish") not in ("0", "false")):
        return ""
    if name == "t":
        return element.text or ""
    text = _CHARACTERS.get(name, "") + "".join(map(_text, element))
    return text.translate(_RAISED) if setting(element, "rPr/vertAlign") == "superscript" else text
