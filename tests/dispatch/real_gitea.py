"""A throwaway Gitea on loopback, with the users `bot` and `stranger`."""

import contextlib
import itertools
import json
import os
import shutil
import socket
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

from tests.loopback import Request, forwarding_to

NOBODY = 65534
SETTINGS = """
RUN_MODE = prod
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = {port}
ROOT_URL = http://127.0.0.1:{port}/
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
PATH = {folder}/gitea.db
SQLITE_JOURNAL_MODE = WAL
SQLITE_TIMEOUT = 20000
[security]
INSTALL_LOCK = true
[cron.update_checker]
ENABLED = false
[log]
LEVEL = Warn
"""


def binary():
    found = shutil.which(os.environ.get("XUNJIAN_TEST_GITEA") or "gitea")
    if found is None:
        why = "no Gitea: run .ci/install-gitea DIR and put the path it prints in XUNJIAN_TEST_GITEA"
        required = os.environ.get("XUNJIAN_REQUIRE_GITEA") == "1"
        raise RuntimeError(why) if required else unittest.SkipTest(why)
    return Path(found).absolute()


class Gitea(contextlib.ExitStack):
    def __init__(self):
        super().__init__()
        self._binary = binary()
        self._repositories = itertools.count(1)

    def start(self):
        self._folder = Path(self.enter_context(tempfile.TemporaryDirectory()))
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        settings = self._folder / "app.ini"
        settings.write_text(SETTINGS.format(port=port, folder=self._folder), "utf-8")
        self._user = {}
        if os.geteuid() == 0:  # Gitea refuses to run as root
            self._user = {"user": NOBODY, "group": NOBODY, "extra_groups": []}
            for path in (self._folder, settings):
                os.chown(path, NOBODY, NOBODY)
        self._command("migrate")
        self.tokens = {name: self._add_user(name) for name in ("bot", "stranger")}
        self.forward = forwarding_to(port)
        log = self.enter_context((self._folder / "web.log").open("wb"))
        process = self.enter_context(self._run("web", output=log))
        self.callback(process.kill)
        self._wait_for(process)

    def _run(self, *words, output):
        return subprocess.Popen(
            [
                self._binary,
                "--work-path",
                self._folder,
                "--config",
                self._folder / "app.ini",
                *words,
            ],
            cwd=self._folder,
            env={
                "HOME": str(self._folder),
                "PATH": f"{self._binary.parent}:{os.defpath}",
                "USER": "gitea",
            },
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=subprocess.STDOUT,
            **self._user,
        )

    def _command(self, *words):
        process = self._run(*words, output=subprocess.PIPE)
        printed = process.communicate()[0].decode()
        if process.returncode:
            raise RuntimeError(printed)
        return printed

    def _add_user(self, name):
        identity = ("--username", name, "--email", f"{name}@example.invalid", "--random-password")
        self._command("admin", "user", "create", *identity, "--must-change-password=false")
        return self.new_token(name, "all")

    def new_token(self, name, scopes):
        words = ("--username", name, "--token-name", scopes, "--scopes", scopes, "--raw")
        return self._command("admin", "user", "generate-access-token", *words).split()[-1]

    def _wait_for(self, process):
        deadline = time.monotonic() + 120
        while process.poll() is None and time.monotonic() < deadline:
            with contextlib.suppress(OSError):
                if self.forward(Request("GET", "/api/healthz", {}, b"")).status == 200:
                    return
            time.sleep(0.05)
        raise RuntimeError((self._folder / "web.log").read_text("utf-8"))

    def fetch(self, method, path, content=None, user="bot"):
        headers = {
            "Authorization": f"token {self.tokens[user]}",
            "Content-Type": "application/json",
        }
        body = b"" if content is None else json.dumps(content).encode()
        response = self.forward(Request(method, path, headers, body))
        if response.status >= 300:
            raise RuntimeError(f"{method} {path}: {response}")
        return response.body

    def api(self, method, path, content=None, user="bot"):
        return json.loads(self.fetch(method, path, content, user))

    def new_repository(self):
        name = f"tickets{next(self._repositories)}"
        self.api("POST", "/api/v1/user/repos", {"name": name})
        return Repository(self, f"/api/v1/repos/bot/{name}")


class Repository:
    """The real thing, with the face of `FakeGitea`."""

    kind, page_cap = "gitea", 50

    def __init__(self, gitea, path):
        self._gitea = gitea
        self.path = path
        self.token = gitea.tokens["bot"]

    def __call__(self, request):
        return self._gitea.forward(request)

    def api(self, method, path, content=None, user="bot"):
        return self._gitea.api(method, self.path + path, content, user)

    def tickets(self):
        issues = []
        for page in itertools.count(1):
            found = self.api("GET", f"/issues?state=all&created_by=bot&limit=50&page={page}")
            if not found:
                return [self._ticket(issue) for issue in sorted(issues, key=lambda i: i["number"])]
            issues += found

    def _ticket(self, issue):
        comments = (
            self.api("GET", f"/issues/{issue['number']}/comments") if issue["comments"] else []
        )
        bodies = [comment["body"] for comment in comments]
        return issue | {"comments": bodies, "closed": issue["state"] == "closed"}

    def add_issue(self, title, body):
        return self.api("POST", "/issues", {"title": title, "body": body}, "stranger")

    def add_own_issue(self, title, body):
        return self.api("POST", "/issues", {"title": title, "body": body})

    def add_comment(self, number, body):
        return self.api("POST", f"/issues/{number}/comments", {"body": body}, "stranger")

    def set_state(self, number, state):
        return self.api("PATCH", f"/issues/{number}", {"state": state})

    def delete_issue(self, number):
        self._gitea.fetch("DELETE", f"{self.path}/issues/{number}")

    def recreate(self):
        self._gitea.fetch("DELETE", self.path)
        self._gitea.api("POST", "/api/v1/user/repos", {"name": self.path.split("/")[-1]})

    def rename(self):
        self.api("PATCH", "", {"name": f"{self.path.split('/')[-1]}-renamed"})
        self.path += "-renamed"
