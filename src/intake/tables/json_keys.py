"""The JSON keys that surely name a field. A bad value under one of these refuses its row."""

from collections.abc import Callable, Sequence

from ...language.text import fold

# Other names for a column. Its own name always matches, in any letter case.
COLUMN_NAMES = {
    "text": ("现象", "描述", "内容", "正文", "问题", "问题描述", "description", "question"),
    "location": ("位置", "地点"),
    "observed_at": ("日期", "时间", "date", "time"),
    "date": ("日期", "时间"),
    "label": ("类别", "分类", "category"),
    "doc_id": ("条款编号", "资料编号"),
    "title": ("标题",),
    "keywords": ("关键词",),
    "policy": ("制度",),
    "valid_from": ("生效日期",),
    "valid_to": ("失效日期", "截止日期"),
}
# These name the row itself: the event in a table of reports, the entry in one of knowledge.
ROW_ID_NAMES = ("编号", "id")

FieldOf = Callable[[str], str | None]


def field_finder(required: Sequence[str], optional: Sequence[str]) -> FieldOf:
    """A function from a key to its field."""
    fields = {
        _header_key(name): column
        for column in (*required, *optional)
        for name in (column, *COLUMN_NAMES.get(column, ()))
    }
    if "event_id" in optional or "doc_id" in required:
        row_id = "event_id" if "event_id" in optional else "doc_id"
        fields.update(dict.fromkeys(ROW_ID_NAMES, row_id))
    return lambda name: fields.get(name) or fields.get(_header_key(name))


def _header_key(name: str) -> str:
    return "_".join(fold(name).replace("-", " ").split())
