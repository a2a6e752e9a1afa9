"""Telling a question about a report, such as "E1 修好了吗", from a question about the rules."""

import re
import unicodedata
from typing import NamedTuple

from ..intake.reports import as_number
from ..language.terms import subject_of, terms

_MOST_IDS = 8
_ID = re.compile(r"[A-Za-z0-9](?:[A-Za-z0-9_./-]*[A-Za-z0-9])?")
# What has become of it, and not what to do: "E1 怎么处理" may be about a fault code in a manual.
_PROGRESS = re.compile(
    r"修(?:好|完|了|没修)|(?:整改|处理|解决|复查|确认|受理|销号|修复|派人|派单)(?:好|完|了|过|情况|结果|到哪)"
    r"|进[展度]|状态|怎么?样了|咋样了|什么情况|好了[吗没]|到哪一?步|回执|工单"
    r"|\b(?:fixed|repaired|mended|resolved|done|closed|confirmed|accepted|assigned|verified"
    r"|status|progress|happened|became|news|update|receipt|ticket)\b",
    re.IGNORECASE,
)
_FILLER = re.compile(
    r"请问|一下|现在|目前|已经|有没有|报告|隐患|问题|编号|[我的那这个条了吗呢没是有查]"
    r"|\b(?:my|report|yet|been|now|any|number|has|was|s)\b|[\W_]",
    re.IGNORECASE,
)


class Mention(NamedTuple):
    ids: list[str]  # that it may mean, the likeliest first
    is_certain: bool  # it can be about nothing but a report


def mention(question: str) -> Mention:
    text = unicodedata.normalize("NFKC", question)
    asks_progress = bool(_PROGRESS.search(text))
    codes = [code for code in _ID.findall(text) if re.search("[0-9]", code)][:_MOST_IDS]
    rest = _PROGRESS.sub(" ", _ID.sub(lambda m: " " if m[0] in codes else m[0], text))
    is_bare = not terms(subject_of(_FILLER.sub(" ", rest)))
    # Amid other words, a plain number is more likely a room or an article.
    ids = [code for code in codes if is_bare or re.search("[A-Za-z]", code) or as_number(code)]
    if asks_progress:  # an id such as 巡检-3 is found if spaces set it apart
        ids = [*(w for w in text.split() if re.search(r"[^\W\d].*\d", w)), *ids][: 2 * _MOST_IDS]
    elif not is_bare or not re.search("[A-Za-z]", "".join(codes)):
        ids = []
    spellings = dict.fromkeys(spelt for each in ids for spelt in (each, each.upper()))
    return Mention([*spellings], bool(codes) and asks_progress and is_bare)
