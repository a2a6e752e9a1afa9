"""The api's notes about a write, kept for the page that the browser is sent on to.

The address holds only a random key, so no link can put words on a page, and nobody's words reach
a proxy's log. A reload shows them again, until newer ones have pushed them out.
"""

import secrets
import threading
from collections.abc import Sequence

from ..errors import Note

_MOST = 1000
_notes: dict[str, Sequence[Note]] = {}
_lock = threading.Lock()


def put_away(notes: Sequence[Note]) -> str:
    key = secrets.token_hex(12)
    with _lock:
        _notes[key] = notes
        if len(_notes) > _MOST:
            del _notes[next(iter(_notes))]
    return key


def look_up(key: str) -> Sequence[Note]:
    return _notes.get(key, ())
