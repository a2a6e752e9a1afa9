"""What a person can do, a function each: plain data in and out, and the permission check inside.

Every door calls these. A module is loaded only when it is asked for:

    from xunjian.api import Session, reports
"""

from .session import Session

__all__ = ["Session"]
