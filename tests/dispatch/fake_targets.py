"""Small working ticket systems. Each is a backend for `loopback.Server`, and tells what it holds.

`tickets()` is what the shared suite asks of one: each ticket's number, title and body, the bodies
of its comments, and whether it is closed, oldest first.
"""

from datetime import UTC, datetime
from urllib.parse import parse_qs, urlsplit

from tests.loopback import as_json


class FakeGitea:
    kind, path, token = "gitea", "/api/v1/repos/bot/tickets", "s3cret-of-the-bot"
    page_cap = 3  # lower than what is asked for, as a server's may be

    def __init__(self):
        self.issues = []
        self.user_status = 200
        self._deleted = set()
        self._old_path = None

    def tickets(self):
        own = (issue for issue in self.issues if issue["user"]["login"] == "bot")
        return [
            issue
            | {
                "comments": [c["body"] for c in issue["comments"]],
                "closed": issue["state"] == "closed",
            }
            for issue in own
        ]

    def add_issue(self, title, body, login="stranger"):
        number = len(self.issues) + 1
        issue = {"number": number, "title": title, "body": body, "user": {"login": login}}
        link = f"https://tickets.example/bot/tickets/issues/{number}"
        self.issues.append(issue | {"html_url": link, "state": "open", "comments": []})
        return self.issues[-1]

    def add_own_issue(self, title, body):
        return self.add_issue(title, body, "bot")

    def add_comment(self, number, body, login="stranger"):
        comments = self.issues[number - 1]["comments"]
        comments.append({"id": len(comments) + 1, "body": body, "user": {"login": login}})
        return comments[-1]

    def set_state(self, number, state):
        self.issues[number - 1]["state"] = state
        closed_at = datetime.now(UTC).isoformat() if state == "closed" else None
        self.issues[number - 1]["closed_at"] = closed_at
        return self.issues[number - 1]

    def delete_issue(self, number):
        self._deleted.add(number)

    def recreate(self):
        self.issues, self._deleted = [], set()

    def rename(self):
        self._old_path, self.path = self.path, f"{self.path}-renamed"

    def _has(self, number):
        return int(number) <= len(self.issues) and int(number) not in self._deleted

    def __call__(self, request):
        url = urlsplit(request.path)
        if request.headers.get("Authorization") != f"token {self.token}":
            return as_json(401, {})
        if url.path.startswith(f"{self._old_path}/"):
            return as_json(301, {}, Location=self.path)
        match request.method, url.path.removeprefix(self.path).split("/")[1:]:
            case "GET", ["api", "v1", "user"]:
                return as_json(self.user_status, {"login": "bot"})
            case "GET", ["issues"]:
                start = (int(parse_qs(url.query)["page"][0]) - 1) * self.page_cap
                issues = [issue for issue in self.issues[::-1] if self._has(issue["number"])]
                page = issues[start : start + self.page_cap]
                return as_json(200, page, X_Total_Count=len(issues))
            case "POST", ["issues"]:
                return as_json(201, self.add_issue(**request.json, login="bot"))
            case "GET", ["issues", number] if self._has(number):
                return as_json(200, self.issues[int(number) - 1])
            case "GET", ["issues", number, "comments"]:
                if not self._has(number):
                    return as_json(500, {})
                return as_json(200, self.issues[int(number) - 1]["comments"])
            case "POST", ["issues", number, "comments"]:
                return as_json(201, self.add_comment(int(number), **request.json, login="bot"))
            case "PATCH", ["issues", number]:
                return as_json(201, self.set_state(int(number), **request.json))
        return as_json(404, {})


class FakeReceiver:
    kind, path, token = "webhook", "/hook", "s3cret-of-the-hook"

    def __init__(self, idempotent=False):
        self.idempotent = idempotent
        self._tickets = []
        self._answered = {}

    def tickets(self):
        return self._tickets

    def __call__(self, request):
        if request.headers.get("Authorization") != f"Bearer {self.token}":
            return as_json(401, {})
        key, content = request.headers["Idempotency-Key"], request.json
        if self.idempotent and key in self._answered:
            body, response = self._answered[key]
            return response if body == request.body else as_json(422, {})
        if content["operation"] == "open_ticket":
            ticket = content | {"number": len(self._tickets) + 1, "comments": [], "closed": False}
            self._tickets.append(ticket)
        else:
            ticket = next(t for t in self._tickets if t["key"] == content["ticket_key"])
            ticket["comments"].append(content["body"])
            ticket["closed"] = True
        number = ticket["number"]
        response = as_json(201, {"number": number, "link": f"https://tickets.example/{number}"})
        self._answered[key] = request.body, response
        return response
