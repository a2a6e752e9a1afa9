"""The kind of thing that a question asks for, and whether a text gives that kind."""

import re

from ..language.text import fold

PENALTY_WORDS = ("罚款", "处罚", "拘留", "刑事责任", "吊销")
_ASKS_PENALTY = re.compile("罚|后果|下场|会(?:怎么?|咋)样|坐牢|判刑|判几|拘留|被抓|关几天")

_NUMBER = r"[\d一二两三四五六七八九十百千万半]\s*"
_HOW_MANY = "(?:几|多少)个?"
# A question for a figure, and the way a text gives one.
_FIGURES = (
    (
        f"多久|多长时间|{_HOW_MANY}(?:[天年月日周]|小时|分钟)",
        f"{_NUMBER}个?(?:[天年月日周]|工作日|小时|分钟|季度)|每[天年月日周季班]|定期|期[限间]",
    ),
    (
        f"多[宽高远深厚]|{_HOW_MANY}(?:米|厘米|公分|毫米)",
        f"{_NUMBER}(?:[厘毫千]?米|公[分里]|[cmk]?m)",
    ),
    (
        f"{_HOW_MANY}(?:度|分贝|吨|公斤|层|伏)",
        f"{_NUMBER}(?:度|°|摄氏|分贝|db|吨|公斤|千克|kg|层|伏|v)",
    ),
)


def asks_penalty(question: str) -> bool:
    return bool(_ASKS_PENALTY.search(fold(question)))


def lacks_figure(question: str, text: str) -> bool:
    """Whether the question asks how long, how wide or the like, and the text does not say."""
    question, text = fold(question), fold(text)
    return any(re.search(asks, question) and not re.search(gives, text) for asks, gives in _FIGURES)
