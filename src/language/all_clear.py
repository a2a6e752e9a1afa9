"""Whether a report says that all is well, and nothing else."""

import re

from .text import fold

_LONGEST = 100
_HINTS = ("正常", "异常", "问题", "隐患", "良好", "完好", "well", "ok", "no", "fine", "good", "all")
_ROUND = "(?:今[日天]|本[次班]|夜间)?(?:经|已|例行)?(?:巡[检查视逻]|检查|排查)(?:完毕|完成|结果)?"
_CLEAR = (
    f"(?:{_ROUND})?(?:(?:一切|全部|均|都|设备|设施|现场|情况|运行|状态){{0,4}}(?:正常|良好|完好)"
    "|(?:均|现场|设备)?(?:无|没有?|未见|未发现|没有?发现)(?:任何|明显)?(?:异常|问题|(?:安全)?隐患)(?:情况)?)"
    "|一切ok|ok|okay|normal|(?:all|everything)(?:is|looks|was)?"
    "(?:well|ok|okay|fine|good|normal|clear|inorder)|nothing(?:toreport|found|wrong|unusual)"
    "|no(?:issue|problem|fault|defect|hazard)s?(?:found|seen|toreport)?"
)
_ASIDE = f"{_ROUND}|checked|inspected|(?:round|inspection|check)(?:done|completed?)|here|today"


def is_all_clear(text: str) -> bool:
    """一切正常 is one; 不正常 is not, and nor is 照明正常，水管漏水."""
    folded = fold(text) if len(text) <= _LONGEST else ""
    if not any(hint in folded for hint in _HINTS) or "?" in folded:
        return False
    letters = re.sub(r"[\W_]+", "", folded)
    # The quantifiers are bounded, so no text can make the match slow.
    return bool(re.fullmatch(f"(?:{_ASIDE})?(?:{_CLEAR}){{1,3}}(?:{_ASIDE})?", letters))
