"""Who gets in: tokens, cookies, hosts, origins, and sites without a roster."""

from contextlib import closing
from wsgiref.util import setup_testing_defaults

from src.api import Session, users
from src.errors import BadInput
from src.learning.starters import textbook_release
from src.sites import Site
from src.web import create_app, limits
from src.web.server import Server
from tests.support import HAZARD, ROUTED
from tests.web.support import WebTest

REPORT = {"text": ROUTED, "location": "A101"}


class RosterTest(WebTest):
    def setUp(self):
        super().setUp()
        self.enrol()
        self.serve(names=["xunjian.example"])

    def sign_in(self, who, origin=None, **more):
        form = {"token": f" {self.tokens[who]}\n"} | more
        return self.post("/sign-in", form=form, headers={"Origin": origin or self.url})

    def cookie(self, who):
        return {"Cookie": "odd=a b; " + self.sign_in(who).headers["Set-Cookie"].split(";")[0]}

    def test_the_cookie_is_hidden_from_scripts_and_secure_behind_tls(self):
        plain = self.sign_in("inspector").headers["Set-Cookie"]
        self.assertTrue(plain.endswith("; HttpOnly; SameSite=Lax"))
        secure = self.sign_in("inspector", "https://xunjian.example").headers["Set-Cookie"]
        self.assertEqual(secure, f"{plain}; Secure")
        self.assertIn("Max-Age=0", self.post("/sign-out", form={}).headers["Set-Cookie"])

    def test_signing_in_leads_only_to_this_server(self):
        places = {"/a?b=1": "/a?b=1", "//x.example": "/", "https://x.example": "/"}
        for wanted, reached in (places | {"/\\x\r\nA: b": "/%5Cx%0AA:%20b"}).items():
            self.assertEqual(self.sign_in("reviewer", next=wanted).headers["Location"], reached)
        self.assertNotIn("<b>", self.get("/sign-in?next=%22%3E%3Cb%3E").text)

    def test_a_wrong_token_sets_no_cookie_and_is_not_echoed(self):
        reply = self.post("/sign-in", form={"token": "xj_wrong"})
        self.assertEqual((reply.status, reply.headers["Set-Cookie"]), (401, None))
        self.assertNotIn("xj_wrong", reply.text)

    def test_a_cookies_write_must_come_from_our_page(self):
        cookie = self.cookie("inspector")
        for origin in ("http://x.example", "null", "http://127.0.0.1", f"{self.url}.x.example", ""):
            reply = self.post("/api/reports", REPORT, headers=cookie | {"Origin": origin})
            self.assertEqual(reply.status, 403, origin)
        reply = self.post("/api/reports", REPORT, headers=cookie | {"Origin": self.url})
        self.assertEqual(reply.status, 201)
        self.assertEqual(self.sign_in("inspector", "http://x.example").status, 403)

    def test_hosts(self):
        for host in ("192.168.1.20:8000", "[fd00::1]:80", "localhost", "XunJian.example:443"):
            self.assertEqual(self.get("/health", headers={"Host": host}).status, 200, host)
        for host in ("x.example", "127.0.0.1.x.example", "[", ""):
            self.assertEqual(self.get("/health", headers={"Host": host}).status, 400, host)

    def test_a_revoked_user_is_out_at_the_next_request(self):
        cookie = self.cookie("reviewer")
        self.assertEqual(self.get("/api/queue", headers=cookie).status, 200)
        users.revoke(Session(self.site.folder), "reviewer", self.tokens["owner"])
        self.assertEqual(self.get("/api/queue", headers=cookie).status, 401)

    def test_wrong_tokens_lock_out_nobody_and_write_nothing(self):
        before, most = self.records(), limits.FAILED_SIGN_INS
        statuses = [self.post("/api/reports", REPORT, token="no").status for _ in range(most + 2)]
        self.assertEqual(statuses, [401] * most + [429] * 2)
        self.assertEqual(self.records(), before)
        self.assertEqual(self.sign_in("inspector").status, 303)
        self.assertEqual(self.report("E1", text=HAZARD).json["urgency"], "emergency")

    def test_every_reply_has_the_policy(self):
        for path in ("/sign-in", "/api/queue", "/nothing"):
            policy = self.get(path).headers["Content-Security-Policy"]
            self.assertIn("default-src 'none'", policy)
            self.assertNotIn("unsafe", policy)


class TenantTest(WebTest):
    def test_the_token_alone_picks_the_site(self):
        other = Site(self.folder / "other")
        other.create(textbook_release(), "textbook")
        self.enrol()
        with self.assertRaises(BadInput):
            create_app(self.site.folder, [other.folder])
        theirs = self.enrol(other.folder)
        self.serve(also=[other.folder])
        self.report("E1")
        self.assertEqual(self.get("/api/reports/E1", token=theirs["reviewer"]).status, 404)
        self.assertEqual(self.post("/api/reports", REPORT, token=theirs["inspector"]).status, 201)
        self.assertEqual(len(self.get("/api/queue", "reviewer").json), 1)


class NoRosterTest(WebTest):
    def test_the_role_is_taken_at_its_word_until_there_is_a_roster(self):
        self.serve()
        self.assertEqual(self.report("E1", None).status, 201)
        self.assertIn("preview_digest", self.get("/api/reports/E1").json)
        for role, status in (("inspector", 403), ("auditor", 200), ("owner", 400)):
            for header in ({"X-Xunjian-Role": role}, {"Cookie": f"xunjian_role={role}"}):
                self.assertEqual(self.get("/api/queue", headers=header).status, status)
        self.enrol()
        self.assertEqual(self.get("/api/queue").status, 401)

    def test_no_proxy_and_no_other_sites_page(self):
        self.serve()
        for name in ("X-Forwarded-For", "Forwarded", "Via", "X-Real-IP", "Host"):
            self.assertEqual(self.get("/api/queue", headers={name: "192.0.2.1"}).status, 403)
        reply = self.post("/api/reports", REPORT, headers={"Origin": "http://x.example"})
        self.assertEqual(reply.status, 403)

    def test_no_other_computer_whoever_hosts_it(self):
        environ, statuses = {"PATH_INFO": "/api/queue", "REMOTE_ADDR": "192.0.2.1"}, []
        setup_testing_defaults(environ)
        with closing(create_app(self.site.folder)) as app:
            app(environ, lambda status, headers: statuses.append(status))
        self.assertEqual(statuses, ["403 Forbidden"])

    def test_serve_refuses_another_address(self):
        result = self.run_as("inspector", "serve", "--host", "0.0.0.0", "--json", status=2)
        self.assertEqual(result.json["error"], "roster_needed_to_share")

    def test_serve_refuses_a_port_that_is_taken(self):
        self.serve()
        with closing(create_app(self.site.folder)) as app, self.assertRaises(BadInput):
            Server(app, "127.0.0.1", self.port).server_close()
