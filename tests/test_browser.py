"""The pages in Chromium, at a phone's size. XUNJIAN_SCREENSHOTS names a folder for pictures.

It needs `pip install playwright` and `chromium` on PATH. XUNJIAN_REQUIRE_BROWSER=1 forbids a skip.
"""

import os
import shutil
import unittest
from importlib.util import find_spec
from pathlib import Path

from src.api import Session, knowledge, releases
from src.base import shipped
from src.messages import Speaker
from tests.photos.support import png
from tests.support import HAZARD, ROUTED
from tests.web.support import WebTest

CHROMIUM = shutil.which("chromium")
IS_WANTED = (CHROMIUM and find_spec("playwright")) or os.environ.get("XUNJIAN_REQUIRE_BROWSER")
SCREENSHOTS = os.environ.get("XUNJIAN_SCREENSHOTS")
FLAGS = "gpu quic background-networking component-update sync".split()
# Whatever is too small for a thumb, has no label, or makes the page scroll sideways.
FAULTS = """() => [
  ...[...document.querySelectorAll("a, button, input, select, textarea, summary")]
    .filter((e) => e.checkVisibility())
    .filter((e) => Math.min(e.offsetWidth, e.offsetHeight) < 44
      || (e.matches("input, select, textarea") && !e.labels.length))
    .map((e) => e.outerHTML),
  ...(document.documentElement.scrollWidth > innerWidth ? ["too wide"] : []),
]"""


@unittest.skipUnless(IS_WANTED, "needs Playwright and Chromium")
class BrowserTest(WebTest):
    @classmethod
    def setUpClass(cls):
        from playwright.sync_api import sync_playwright

        super().setUpClass()
        playwright = sync_playwright().start()
        cls.addClassCleanup(playwright.stop)
        flags = [f"--disable-{flag}" for flag in FLAGS]
        cls.browser = playwright.chromium.launch(executable_path=CHROMIUM, args=flags)
        cls.addClassCleanup(cls.browser.close)

    def setUp(self):
        super().setUp()
        self.enrol(other=["inspector"])
        self.site.places_path.write_text("place,aliases,every\nA101,,1d\nB2,,8h\n")
        self.serve()

    def phone(self, language="en", **options):
        self.language, self.word = language, Speaker(language).word
        size = {"width": 360, "height": 740}
        self.context = self.browser.new_context(
            base_url=self.url, locale=language, viewport=size, has_touch=True, **options
        )
        self.addCleanup(self.context.close)
        self.page, complaints = self.context.new_page(), []
        self.page.set_default_timeout(15_000)
        self.page.on("pageerror", complaints.append)
        self.page.on(
            "console", lambda said: "Content Security" in said.text and complaints.append(said)
        )
        self.addCleanup(self.assertEqual, complaints, [])

    def sign_in(self, who):
        self.page.goto(f"/sign-in#{self.tokens[who]}")
        self.page.wait_for_url(lambda url: "/sign" not in url)

    def button(self, key):
        return self.page.get_by_role("button", name=self.word(key), exact=True)

    def tap(self, key):
        with self.page.expect_navigation():
            self.button(key).tap()

    def look(self, name, path=None):
        if path:
            self.page.goto(path)
        self.assertEqual(self.page.evaluate(FAULTS), [], name)
        if SCREENSHOTS:
            self.page.screenshot(
                path=Path(SCREENSHOTS, f"{self.language}-{name}.png"), full_page=True
            )

    def attach(self, shade):
        photo = {"name": "a.png", "mimeType": "image/png", "buffer": png(shade)}
        self.page.locator("[name=photos]").last.set_input_files(photo)

    def texts(self):
        return sorted(row["text"] for row in self.get("/api/reports", "auditor").json)

    def test_from_the_label_to_the_check_in_english(self):
        self.walk("en")

    def test_from_the_label_to_the_check_in_chinese(self):
        self.walk("zh")

    def walk(self, language):
        self.phone(language)
        page = self.page
        self.look("sign-in", "/report?place=A101")
        self.sign_in("inspector")
        self.assertEqual(page.input_value("[name=location]"), "A101")
        page.fill("[name=text]", ROUTED)
        self.attach(90)
        self.look("report")
        self.tap("page_send")
        self.look("sent")
        event = page.url.replace("/sent/", "/event/")
        page.goto("/report?place=B2")
        page.fill("[name=text]", HAZARD)
        self.tap("page_urgent")
        self.assertTrue(page.locator(".alarm a[href^='tel:']").first.is_visible())
        self.look("emergency")
        for name in ("urgent", "round", "mine"):
            self.look(name, f"/{name}")
        self.sign_in("reviewer")
        self.look("queue")
        self.look("packet", event)
        self.tap("page_accept")
        page.fill("[name=to]", "repairer")
        self.look("assign")
        self.tap("page_assign")
        self.sign_in("repairer")
        self.look("work")
        page.goto(event)
        page.fill("[name=work]", "已更换信号线")
        self.attach(200)
        self.look("repair")
        self.tap("page_done")
        self.sign_in("inspector")
        self.look("check", event)
        page.wait_for_function(
            "() => [...document.images].filter((i) => i.naturalWidth).length == 2"
        )
        page.fill("[name=finding]", "画面正常")
        self.tap("page_pass")
        self.assertIn(self.word("standing_verified"), page.inner_text(".chips"))
        self.sign_in("auditor")
        self.look("timeline", event.replace("/event/", "/timeline/"))
        for name in ("search", "month", "tools"):
            self.look(name, f"/{name}")
        page.set_viewport_size({"width": 1200, "height": 700})
        self.look("desktop", "/search")

    def test_a_checker_and_the_pages_to_print(self):
        self.report("E1")
        digest = self.get("/api/reports/E1", "reviewer").json["preview_digest"]
        self.post("/api/reports/E1/decision", {"decision": "accept", "digest": digest}, "reviewer")
        self.phone("zh")
        page = self.page
        self.sign_in("reviewer")
        page.goto("/event/E1")
        for key in ("page_on_the_spot", "page_revoke"):
            page.locator("summary", has_text=self.word(key)).tap()
        self.look("short-cuts")
        page.goto("/month.html")  # a style that the policy blocked would be a complaint
        page.goto("/labels")
        self.assertEqual(round(page.locator("svg").first.bounding_box()["width"] / 96 * 25.4), 48)
        self.post("/api/reports/E1/assign", {"to": "repairer"}, "reviewer")
        self.post("/api/reports/E1/repair", {"note": "已换"}, "repairer")
        self.sign_in("other")
        self.look("round-with-checks", "/round")
        page.locator("a[href='/to-check']").tap()
        page.locator("a[href='/event/E1']").tap()
        page.fill("[name=finding]", "画面正常")
        self.look("check-of-another")
        self.tap("page_pass")
        self.assertIn(self.word("page_to_check", count=0), page.inner_text("h1"))

    def test_a_draft_outlives_no_signal_a_reload_and_a_sign_in_and_is_private(self):
        self.phone("zh")
        page = self.page
        self.sign_in("inspector")
        page.goto("/report?place=B2")
        page.fill("[name=text]", ROUTED)
        self.context.set_offline(True)
        self.button("page_send").tap()
        page.wait_for_selector("#notices .bad")
        self.look("offline")
        self.context.set_offline(False)
        self.look("draft", "/report?place=A101")
        self.assertEqual(
            [page.input_value(f"[name={n}]") for n in ("text", "location")], [ROUTED, "B2"]
        )
        self.context.clear_cookies()
        self.tap("page_send")
        self.sign_in("other")
        self.assertEqual(page.input_value("[name=text]"), "")
        self.sign_in("inspector")
        self.tap("page_send")
        page.goto("/report")
        self.assertEqual((page.input_value("[name=text]"), self.texts()), ("", [ROUTED]))

    def test_a_lost_reply_and_a_double_tap_make_one_report_and_back_makes_another(self):
        self.phone()
        page = self.page
        self.sign_in("inspector")
        page.goto("/report?place=B2")
        page.fill("[name=text]", ROUTED)
        page.route("**/report", lambda route: (route.fetch(), route.abort()), times=1)
        self.button("page_send").tap()
        page.wait_for_selector("#notices .bad")
        self.assertEqual(self.texts(), [ROUTED])
        page.reload()
        with page.expect_navigation():
            self.button("page_send").evaluate("(button) => { button.click(); button.click(); }")
        page.go_back()
        self.assertEqual((page.input_value("[name=text]"), self.texts()), ("", [ROUTED]))
        page.fill("[name=text]", "灯不亮")
        self.tap("page_send")
        self.assertEqual(self.texts(), [ROUTED, "灯不亮"])

    def test_without_script(self):
        self.phone(java_script_enabled=False)
        self.page.goto("/report?place=B2")
        self.page.fill("[name=token]", self.tokens["inspector"])
        self.tap("sign_in_title")
        self.page.fill("[name=text]", ROUTED)
        self.attach(1)
        self.tap("page_send")
        self.assertEqual((self.texts(), self.page.locator("img").count()), ([ROUTED], 1))

    def test_asking_by_keyboard(self):
        reviewer = Session(self.site.folder, "reviewer", self.tokens["reviewer"])
        knowledge.add(reviewer, [shipped.KNOWLEDGE / "lodging.json"])
        releases.promote(reviewer, confirm=lambda preview: True)
        for language, question in (
            ("en", "Beijing lodging next Wednesday"),
            ("zh", "下周三北京住宿"),
        ):
            self.phone(language, java_script_enabled=language == "en")
            self.page.goto("/ask")
            self.page.fill("[name=token]", self.tokens["inspector"])
            self.tap("sign_in_title")
            self.look("ask")
            self.page.type("[name=question]", question)
            self.page.keyboard.press("Enter")
            self.assertIn("750", self.page.inner_text("blockquote"))
            self.page.locator("summary").last.press("Enter")
            self.look("answer")
            with self.page.expect_navigation():
                for key in ("Tab", "Enter"):
                    self.page.keyboard.press(key)
            self.assertIn(self.word("page_said_passed_on"), self.page.inner_text("#notices"))
            self.look("passed-on")
