"""A stand-in ticket system on this machine. It opens one ticket for each key that it is sent."""

import json
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler
from socketserver import TCPServer


class Receiver(TCPServer):
    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_address[1]}/tickets"
        self.requests = 0
        self.tickets: dict[str, int] = {}  # key -> number
        self.replies_to_lose = 0


class _Handler(BaseHTTPRequestHandler):
    server: Receiver
    timeout = 5

    def do_POST(self) -> None:
        receiver = self.server
        self.rfile.read(int(self.headers["Content-Length"]))
        receiver.requests += 1
        key = self.headers["Idempotency-Key"]
        number = receiver.tickets.setdefault(key, len(receiver.tickets) + 1)
        if receiver.replies_to_lose:  # the ticket exists, and the line goes dead
            receiver.replies_to_lose -= 1
            return
        self.send_response(201)
        self.end_headers()
        self.wfile.write(json.dumps({"number": number}).encode())

    def log_message(self, format: str, *args: object) -> None:
        """The drill tells what happened."""


@contextmanager
def receiving() -> Iterator[Receiver]:
    with Receiver() as receiver:
        threading.Thread(target=receiver.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield receiver
        finally:
            receiver.shutdown()
