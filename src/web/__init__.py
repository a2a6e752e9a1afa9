"""The second door: one WSGI application over `xunjian.api`.

    waitress-serve --call xunjian.web:create_app

A request passes through `app.py`: `guards.py` checks where it comes from, `table.py` finds its
route, and `visitors.py` finds who is calling. The route's handler takes a `Request`, calls the api
with `request.session`, and returns a `Response`. `failures.py` turns what it raises into a reply.
"""

from .app import create_app

__all__ = ["create_app"]
