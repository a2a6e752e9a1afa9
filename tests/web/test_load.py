"""Crowds, slow clients, large bodies and a killed server."""

import socket
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from unittest import mock, skipIf

from src.base.locking import locked
from src.errors import WriteFailed
from src.web import limits
from tests.support import HAZARD
from tests.web.process import kill_under_load
from tests.web.support import UNDER_WAITRESS, WebTest


class CrowdTest(WebTest):
    def submitted(self):
        return Counter(r["event_id"] for r in self.records() if r["type"] == "submitted")

    def test_a_file_lock_keeps_out_another_thread(self):
        path = self.folder / "lock"
        with locked(path, 1), ThreadPoolExecutor() as pool, self.assertRaises(WriteFailed):
            pool.submit(locked(path, 0).__enter__).result()

    def test_fifty_clients_who_each_send_twice(self):
        self.serve()
        with ThreadPoolExecutor(50) as pool:
            statuses = Counter(
                pool.map(lambda n: self.report(f"E{n // 2}", None).status, range(100))
            )
        self.assertEqual(statuses, {201: 50, 200: 50})
        self.assertEqual(self.submitted(), {f"E{n}": 1 for n in range(50)})

    def test_what_a_killed_server_acknowledged_is_there(self):
        acknowledged = kill_under_load(self.site.folder, "K", after=10)
        self.assertGreaterEqual(len(acknowledged), 10)
        self.submit("after")
        self.assertEqual({self.submitted()[event_id] for event_id in acknowledged}, {1})
        self.run_as("auditor", "replay")

    def test_a_large_body_is_refused(self):
        self.serve()
        self.assertEqual(self.post("/api/reports", b" " * (limits.BODY_BYTES + 1)).status, 413)


@skipIf(UNDER_WAITRESS, "waitress has limits of its own")
class ConnectionTest(WebTest):
    def send(self, data):
        connection = self.enterContext(socket.create_connection(("127.0.0.1", self.port), 30))
        connection.sendall(data)
        return connection

    def post_head(self, header):
        return self.send(b"POST /api/reports HTTP/1.1\r\nHost: localhost\r\n%s\r\n\r\n" % header)

    def status(self, connection):
        with suppress(ConnectionError), connection.makefile("rb") as reply:
            return reply.readline()[9:12]
        return b""

    def test_a_length_is_judged_before_the_body_comes(self):
        self.serve()
        self.assertEqual(self.status(self.post_head(b"Content-Length: 999999999")), b"413")
        self.assertEqual(self.status(self.post_head(b"Content-Length: -1")), b"411")
        self.assertEqual(self.status(self.post_head(b"Transfer-Encoding: chunked")), b"411")

    def test_a_slow_client_is_let_go(self):
        self.enterContext(mock.patch.multiple(limits, HEADER_SECONDS=0.5, SILENCE_SECONDS=0.1))
        self.serve()
        self.assertEqual(self.status(self.send(b"GET /health HTT")), b"")
        self.assertEqual(self.status(self.post_head(b"Content-Length: 10")), b"408")

    def test_idle_connections_do_not_keep_an_emergency_out(self):
        self.enterContext(mock.patch.object(limits, "CONNECTIONS", 4))
        self.serve()
        idle = [self.send(b"") for _ in range(8)]
        self.assertEqual(self.report("E1", None, HAZARD).status, 201)
        self.assertEqual(self.status(idle[0]), b"")
