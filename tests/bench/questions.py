"""Questions at ten times the cap: python -m tests.bench.questions DATA [--seconds N]

Linux only. The site is trained on the real inspections, and their texts are the questions. Another
process sends ten times the cap, each on its own connection: first spread over every second, then
all at one instant with a second's rest between bursts. Reports go one at a time, 0.1 s apart. The
same bursts at /health show what the connections alone cost.
"""

import argparse
import json
import multiprocessing
import selectors
import socket
import statistics
import tempfile
import time
from collections import defaultdict
from itertools import count, cycle
from pathlib import Path

from src.settings import QuestionSettings
from tests.bench.log import texts_of
from tests.bench.server import build, timed
from tests.web.process import serving, submit
from tests.web.support import fetch

CROWD = 10 * QuestionSettings().at_once


def burst(port, token, path, questions, waits, seconds):
    """`CROWD` requests, spread over so many seconds."""
    method, began, sent = "GET" if path == "/health" else "POST", time.perf_counter(), 0
    with selectors.DefaultSelector() as selector:
        while sent < CROWD or selector.get_map():
            if sent < CROWD and time.perf_counter() >= began + seconds * sent / CROWD:
                body, sent = json.dumps({"question": next(questions)[:2000]}), sent + 1
                head = f"{method} {path} HTTP/1.0\r\nHost: 127.0.0.1\r\nContent-Length: {len(body)}"
                start, client = time.perf_counter(), socket.create_connection(("127.0.0.1", port))
                client.sendall(f"{head}\r\nAuthorization: Bearer {token}\r\n\r\n{body}".encode())
                selector.register(client, selectors.EVENT_READ, start)
            for key, _ in selector.select(0 if sent < CROWD and not seconds else 0.001):
                with selector.unregister(key.fileobj).fileobj as client:
                    try:
                        status = client.recv(65536)[9:12].decode() or "closed"
                    except OSError:
                        status = "closed"
                waits[status].append(1000 * (time.perf_counter() - key.data))


def flood(port, token, path, spread, texts, seconds, pid, in_burst):
    waits, questions, sizes = defaultdict(list), cycle(texts), []
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        in_burst.set()
        burst(port, token, path, questions, waits, spread)
        in_burst.clear()
        sizes.append(int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * 4096 // 2**20)
        time.sleep(1 - spread)
    for status, times in sorted(waits.items()):
        print(f"  {status}: {summary(times)}")
    print(f"  MB after each {CROWD}: {sizes}", flush=True)


def summary(times):
    return f"{len(times)}, median {statistics.median(times):.1f} ms, slowest {max(times):.0f} ms"


def main(data, seconds):
    texts, numbers = texts_of(data / "test.jsonl"), count()
    with tempfile.TemporaryDirectory() as folder:
        site = Path(folder, "site")
        token = build(site, data, texts, 0)
        (site / "site.toml").write_text("[questions]\nper_minute = 10000")  # only the cap refuses
        with serving(site) as (process, port):

            def report():
                time.sleep(0.1)
                n = next(numbers)
                return timed(lambda: submit(port, f"R{n}", token, texts[n % len(texts)]))

            for path, spread in (("/api/questions", 1), ("/api/questions", 0), ("/health", 0)):
                print(path, "spread out" if spread else "in bursts", flush=True)
                quiet, loaded, in_burst = [report() for _ in range(30)], [], multiprocessing.Event()
                arguments = (port, token, path, spread, texts, seconds, process.pid, in_burst)
                (crowd := multiprocessing.Process(target=flood, args=arguments)).start()
                while crowd.is_alive():
                    if in_burst.wait(0.1):
                        loaded.append(report())
                ratio = statistics.median(loaded) / statistics.median(quiet)
                print(f"  quiet reports: {summary(quiet)}")
                print(f"  reports under load: {summary(loaded)}; ratio {ratio:.2f}")
            print(fetch(port, "GET", "/api/questions", token=token).json["objective"])


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("data", type=Path)
    parser.add_argument("--seconds", type=int, default=10)
    args = parser.parse_args()
    main(args.data / "inspections-zh", args.seconds)
