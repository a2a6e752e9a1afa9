"""Against a real Gitea, behind a proxy that loses, delays and refuses requests."""

import random
import re
import signal
import subprocess
import sys
import threading
import unittest
from collections import Counter, defaultdict
from html import unescape

from src.tickets.ticket import keys_marked
from tests import loopback
from tests.dispatch import real_gitea
from tests.dispatch.dying_sender import MOMENTS
from tests.dispatch.identity_suite import IdentitySuite
from tests.dispatch.target_suite import DispatchTest, ListingSuite
from tests.loopback import Response, carry_out_then, drop_reply, drop_request, meanwhile, refuse
from tests.support import PROGRAM, ROOT, environment, run

gitea = None
ACTIVE = (
    "@stranger closes #1 bot/tickets1#1 !1 :smile: `code` **bold** [a](http://evil.example/a) "
    "<img src=x> www.evil.example\n```\n@stranger #1\n````\n~~~\n# heading $x$ [[wiki]]\n"
    "- [ ] task\r```\r@stranger #1 http://evil.example/b"
)


def setUpModule():
    global gitea
    gitea = unittest.enterModuleContext(real_gitea.Gitea())
    gitea.start()


class RealTest(DispatchTest):
    def make_target(self):
        return gitea.new_repository()

    def start_sender(self, *death):
        program = (
            [sys.executable, "-m", "tests.dispatch.dying_sender", *map(str, death)]
            if death
            else PROGRAM
        )
        return subprocess.Popen(
            [*program, "--site", self.site.folder, "--actor", "reviewer", "dispatch", "--json"],
            cwd=ROOT,
            env=environment(TICKET_TOKEN=self.target.token),
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
        )

    def status_of(self, sender):
        self.assertNotIn(b"Traceback", sender.communicate(timeout=300)[1])
        return sender.returncode

    def sends_of(self, event_id):
        return self.run_as("reviewer", "show", event_id, "--json").json["sends"]


class SuiteTest(ListingSuite, RealTest):
    def active_parts(self, number):
        """What Gitea's own page made of an issue's title, body and comments."""
        page = gitea.fetch(
            "GET", f"{self.target.path.removeprefix('/api/v1/repos')}/issues/{number}"
        ).decode()
        [title] = re.findall(r'<h1[^>]*>(.*?)<span class="index">', page, re.DOTALL)
        texts = re.findall(
            r'class="render-content markup"[^>]*>(.*?)<div id="[\w-]+-raw"', page, re.DOTALL
        )
        tags = set(re.findall(r"<(\w+)", "".join(texts))) - {"p", "div", "pre", "code"}
        return tags | set(re.findall(r"<(\w+)", title)), [unescape(text) for text in texts]

    def references_and_mentions(self):
        timeline = self.target.api("GET", "/issues/1/timeline") or []
        mentions = self.target.api("GET", "/issues?state=all&mentioned_by=stranger")
        return [entry["type"] for entry in timeline], [issue["number"] for issue in mentions]

    def test_what_people_wrote_stays_text(self):
        self.target.add_issue("first", "")
        self.submit("#1", ACTIVE, location="#1 @stranger :smile: `a`")
        self.confirm("resolve", "#1", "--label", "业务设备", "--doc", "K001", "--reason", ACTIVE)
        self.dispatch()
        self.revoke("#1", reason=ACTIVE)
        self.dispatch()
        tags, (body, comment) = self.active_parts(2)
        self.assertEqual(tags, set())
        self.assertIn("[a](http://evil.example/a) <img src=x>", body)
        self.assertIn("@stranger closes #1", comment)
        self.assertEqual(self.references_and_mentions(), ([], []))

        # The same words sent bare are active, so the checks above can fail.
        self.target.api("POST", "/issues", {"title": "bare", "body": ACTIVE})
        self.assertLessEqual({"a", "strong", "img"}, self.active_parts(3)[0])
        self.assertEqual(self.references_and_mentions(), (["issue_ref"], [3]))

    def test_the_longest_title_and_body_arrive_whole(self):
        for number, piece in enumerate(["灯", "😀", "a", "灯a😀é", '😀"\\']):
            self.submit(f"E{number}", (piece * 4000)[:4000], location=(piece * 200)[:200])
            self.confirm(
                "resolve", f"E{number}", "--label", "业务设备", "--reason", (piece * 4000)[:4000]
            )
        self.dispatch()
        shown = [r["action"]["ticket"] for r in self.records() if "grant" in r]
        arrived = self.target.tickets()
        self.assertEqual(*([(t["title"], t["body"]) for t in both] for both in (shown, arrived)))

    def test_our_comment_is_found_behind_many_others(self):
        self.confirmed("E1")
        self.dispatch()
        self.revoke()
        for _ in range(self.target.page_cap + 1):
            self.target.add_comment(1, "any news?")
        self.server.fail(drop_reply)
        self.dispatch(status=6)
        self.assert_statuses(self.dispatch(), "done")

    def test_a_token_that_cannot_name_its_user_knows_its_ticket_by_the_body(self):
        narrow = gitea.new_token("bot", "write:issue")
        self.confirmed("E1")
        self.server.fail(drop_reply)
        self.dispatch(status=6, TICKET_TOKEN=narrow)
        self.assert_statuses(self.dispatch(TICKET_TOKEN=narrow), "done")


class IdentityTest(IdentitySuite, RealTest):
    """Deleting, renaming and re-creating, as Gitea really answers them."""


class KillTest(RealTest):
    def finish(self, event_id):
        """As a reviewer would: run it again, and resend what a full listing does not show."""
        self.status_of(self.start_sender())
        if self.sends_of(event_id)[-1]["status"] != "done":
            self.assertEqual(self.sends_of(event_id)[-1]["cause"], "not_found")
            self.set_target(resend_after_seconds=1e-9)  # nothing is running: it was our own kill
            self.dispatch("--resend", event_id, "--reason", "its sender was killed")

    def test_a_kill_at_each_write_of_a_ticket_and_of_its_withdrawal(self):
        # Opening writes twice, before and after its request. Withdrawing makes two requests.
        deaths = [(moment, write) for write in (1, 2, 3, 4) for moment in MOMENTS]
        for number, (moment, write) in enumerate(deaths):
            event_id = f"E{number}"
            self.confirmed(event_id)
            if write <= 2:
                self.assertEqual(self.status_of(self.start_sender(moment, write)), -signal.SIGKILL)
            self.finish(event_id)
            self.revoke(event_id)
            self.assertEqual(self.status_of(self.start_sender(moment, write)), -signal.SIGKILL)
            self.finish(event_id)
        ends = [(len(ticket["comments"]), ticket["closed"]) for ticket in self.target.tickets()]
        self.assertEqual(ends, [(1, True)] * len(deaths))
        self.assert_replays()


class ProofTest(RealTest):
    EVENTS, SEED, TIME_OUT, MOST_ROUNDS = 200, 6, 1.5, 60

    def kill_senders(self):
        for sender in self.senders:
            sender.kill()

    def late(self, exchange):
        """It reaches Gitea after its sender has given up, and perhaps after a listing."""
        self.stragglers.append(threading.Event())
        loopback.held(self.stragglers[-1], seconds=self.TIME_OUT + 0.5)(exchange)

    def plan_faults(self, chance):
        """A fault for one request in three, of every kind, in a seeded order."""
        faults = [drop_reply, drop_request, loopback.cut_reply, refuse(429, Retry_After=0)] * 8
        faults += [refuse(503), refuse(403), carry_out_then(Response(502))] * 6
        faults += [self.late] * 6 + [
            meanwhile(self.kill_senders, then) for then in (drop_reply, drop_request)
        ] * 5
        posts = faults + [loopback.no_fault] * (self.EVENTS - len(faults))
        chance.shuffle(posts)
        self.server.fail(*posts)
        gets = [drop_reply, refuse(500), refuse(429, Retry_After=0), *[loopback.no_fault] * 9] * 4
        chance.shuffle(gets)
        self.server.fail(*gets, method="GET")
        return len(faults)

    def rows_of(self, *arguments):
        """Whatever the exit status, which depends on what is left."""
        words = ("--site", self.site.folder, "--actor", "reviewer", "dispatch", "--json")
        return run(*words, *arguments, TICKET_TOKEN=self.target.token).rows

    def assert_one_ticket_each(self, event_ids, none_for):
        numbers = defaultdict(list)
        for ticket in self.target.tickets():
            numbers[keys_marked(ticket["body"])[0]].append(ticket["number"])
        for event_id in event_ids:
            [send] = self.sends_of(event_id)
            self.assertEqual(send["status"] == "done", event_id not in none_for, send)
            expected = [] if event_id in none_for else [send["receipt"]["number"]]
            self.assertEqual(numbers.pop(send["key"], []), expected, send)
        self.assertEqual(numbers, {})

    def test_two_hundred_events_two_senders_and_no_second_ticket(self):
        chance, self.stragglers = random.Random(self.SEED), []
        event_ids = [f"E{number}" for number in range(self.EVENTS)]
        self.confirmed(*event_ids)
        self.set_target("lock_timeout_seconds = 200", timeout_seconds=self.TIME_OUT)
        faults, killed, rounds = self.plan_faults(chance), 0, 0
        while any(row["status"] == "pending" for row in self.rows_of("--dry-run")):
            rounds += 1
            self.assertLess(rounds, self.MOST_ROUNDS)
            death = (chance.choice(MOMENTS), chance.randint(1, 20)) if rounds % 2 else ()
            self.senders = [self.start_sender(*death), self.start_sender()]
            killed += [self.status_of(sender) for sender in self.senders].count(-signal.SIGKILL)
        self.assertTrue(all(straggler.wait(60) for straggler in self.stragglers))
        self.server.heal()
        self.set_target(resend_after_seconds=1e-9)

        listed = {row["event_id"]: row for row in self.dispatch(status=6) if row["needs"]}
        self.assert_one_ticket_each(event_ids, none_for=listed)
        statuses = Counter(row["status"] for row in listed.values())
        print(
            f"\n{self.EVENTS} events, {faults} faults, {killed} senders killed in {rounds} rounds: "
            f"{self.EVENTS - len(listed)} done with one ticket, {dict(statuses)} for a person",
            file=sys.stderr,
        )
        for event_id in listed:
            self.rows_of("--resend", event_id, "--reason", "not in the list")
        self.assertEqual(self.dispatch(), [])
        self.assert_one_ticket_each(event_ids, none_for=())
        self.assert_replays()
