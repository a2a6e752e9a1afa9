"""Photos through a report, a decision, a repair, an audit and a deletion."""

import subprocess
import sys
from unittest import mock

from src.api import Session, decisions, photos, repairs, reports
from src.base.canonical import sha256
from src.errors import BadInput, CheckFailed, Conflict, PermissionDenied, WriteFailed
from tests.photos.support import png
from tests.repairs.support import TEAM, TeamTest
from tests.support import HAZARD, ROOT, ROUTED, SiteTest


def name_of(shade):
    return sha256(png(shade, None))


def codes(result):
    return [(refusal["number"], refusal["code"]) for refusal in result["photos_refused"]]


class TeamPhotoTest(TeamTest):
    def session(self, name, role=None, **more):
        return Session(self.site.folder, role or TEAM[name][0], self.tokens[name], **more)

    def report(self, *given, event_id="E1", name="ina"):
        session = self.session(name, "inspector")
        return reports.submit(session, ROUTED, "A101", event_id, photos=given)

    def decide(self, digest=None):
        rex = self.session("rex")
        digest = digest or decisions.show(rex, "E1")["preview_digest"]
        decisions.decide(rex, "E1", "accept", digest=digest)

    def delete(self, shade):
        return photos.delete(Session(self.site.folder), "E1", name_of(shade), "x", self.owner_token)

    def test_a_retry_doubles_nothing_and_the_location_is_gone(self):
        first = self.report(png(1), png(2), png(1, b"elsewhere"))
        logged = self.records()
        self.assertEqual(self.report(png(1), png(2))["photos_saved"], first["photos_saved"])
        self.assertEqual(self.records(), logged)
        stored = {path.read_bytes() for path in self.site.photos_path.iterdir()}
        self.assertEqual(stored, {png(1, None), png(2, None)})

    def test_bad_photos_cost_neither_the_text_nor_the_good_ones(self):
        heic, big = b"\0\0\0\x18ftypheic", png() + bytes(photos.MAX_BYTES)
        result = self.report(heic, png()[:-5], b"", b"<svg>", big, self.folder / "no", png(1))
        why = "photo_heic photo_damaged photo_empty photo_format photo_too_big file_unreadable"
        self.assertEqual(codes(result), list(enumerate(why.split(), 1)))
        self.assertEqual([photo["sha256"] for photo in result["photos_saved"]], [name_of(1)])

    def test_the_limit_counts_earlier_photos(self):
        self.assertEqual(codes(self.report(*map(png, range(11)))), [(11, "photos_too_many")])
        self.assertEqual(codes(self.report(png(3), png(40))), [(2, "photos_too_many")])

    def test_no_record_names_a_file_that_could_not_be_written(self):
        self.site.photos_path.write_bytes(b"")
        self.assertEqual(codes(self.report(png())), [(1, "photo_not_stored")])
        self.assertEqual(photos.of_event(self.session("ina"), "E1"), [])

    def test_anothers_id_does_not_let_a_photo_in(self):
        self.report()
        self.assertEqual(codes(self.report(png(), name="pat")), [(1, "status_unknown")])
        self.assertFalse(self.site.photos_path.exists())

    def test_the_warning_comes_before_a_photo_is_looked_at(self):
        order = []
        session = self.session("ina", notify=lambda note: order.append(note.key))
        with mock.patch("src.photos.batch._bytes_of", lambda p: order.append("photo") or p):
            reports.submit(session, HAZARD, "A101", photos=[png()])
        self.assertLess(order.index("emergency"), order.index("photo"))

    def test_a_report_kept_aside_keeps_its_text_and_says_so_of_its_photos(self):
        notes = []
        session = self.session("ina", notify=notes.append)
        busy = mock.patch("src.workflow.Engine.submit_one", side_effect=WriteFailed("lock_timeout"))
        with busy, self.assertRaises(WriteFailed) as caught:
            reports.submit(session, ROUTED, "A101", "E1", photos=[b"junk", png()])
        self.assertEqual(caught.exception.aftermath.key, "report_kept")
        self.assertIn("photos_not_kept", [note.key for note in notes])

    def test_a_photo_added_after_the_look_makes_the_digest_stale(self):
        self.report()
        seen = decisions.show(self.session("rex"), "E1")
        self.assertNotIn("photos", seen)
        photos.add(self.session("ina"), "E1", [png()])
        self.assertRaises(Conflict, self.decide, seen["preview_digest"])
        self.decide()
        self.by("aud", "replay")

    def test_before_and_after_and_who_sees_them(self):
        self.report(png(1))
        self.decide()
        repairs.assign(self.session("rex"), "E1", "kim")
        checker = self.session("pat", "inspector")
        self.assertRaises(BadInput, photos.read, checker, "E1", name_of(1))
        for name, of in (("aud", None), ("ina", "repair"), ("kim", "recheck")):
            self.assertRaises(PermissionDenied, photos.add, self.session(name), "E1", [png()], of)
        done = repairs.repair(self.session("kim"), "E1", "mended", photos=[png(1), png(2)])
        self.assertEqual((done["repair"], codes(done)), ("repaired", [(1, "photo_used_before")]))
        self.assertEqual(photos.read(checker, "E1", name_of(2)), (png(2, None), "image/png"))
        self.assertRaises(BadInput, photos.read, self.session("pat"), "E1", name_of(2))
        done = repairs.recheck(checker, "E1", "pass", "good", photos=[png(3)])
        self.assertEqual([photo["of"] for photo in done["photos"]], list(photos.SUBJECTS))
        self.by("aud", "export", "--out", self.folder / "all.html")
        self.by("aud", "replay")

    def test_a_member_need_not_name_their_role(self):
        def unnamed(name):
            return Session(self.site.folder, None, self.tokens[name])

        self.report(png(1))
        self.decide()
        repairs.assign(self.session("rex"), "E1", "pat")
        for shade, name in enumerate(("rex", "pat"), 2):
            photos.add(unnamed(name), "E1", [png(shade)])
        listed = [(photo["actor"], photo["of"]) for photo in photos.of_event(unnamed("aud"), "E1")]
        self.assertEqual(listed[1:], [("reviewer", "report"), ("repairer", "repair")])

    def test_a_photo_is_read_only_through_its_own_event(self):
        self.report(png(1))
        self.report(event_id="E2", name="pat")
        self.assertRaises(BadInput, photos.read, self.session("pat", "inspector"), "E2", name_of(1))

    def test_a_lost_or_altered_file_is_noticed_and_can_be_mended(self):
        self.report(png(1))
        [path] = self.site.photos_path.iterdir()
        for harm in (path.unlink, lambda: path.write_bytes(png(2))):
            harm()
            for words in (["replay"], ["doctor"], ["backup", self.folder / "copy"]):
                result = self.by("aud", *words, status=1)
                self.assertIn(path.name, result.out + result.err)
            self.assertRaises(CheckFailed, photos.read, self.session("ina"), "E1", name_of(1))
            self.report(png(1))
            self.by("aud", "replay")
        self.by("aud", "backup", self.folder / "copy")
        self.assertEqual((self.folder / "copy/photos" / path.name).read_bytes(), png(1, None))

    def test_the_owner_deletes_it_everywhere_and_old_digests_still_verify(self):
        self.report(png(1))
        self.report(png(1), event_id="E2")
        self.decide()
        self.by("rex", "photo", "delete", "E1", name_of(1), status=3)
        self.assertEqual(self.delete(1)["deleted_from"], ["E1", "E2"])
        self.assertEqual(self.delete(1)["deleted_from"], [])
        self.assertEqual(codes(self.report(png(1))), [(1, "photo_deleted_before")])
        self.assertEqual(list(self.site.photos_path.iterdir()), [])
        self.assertRaises(BadInput, photos.read, self.session("ina"), "E2", name_of(1))
        self.by("aud", "replay")
        self.by("aud", "backup", self.folder / "copy")


class CommandTest(SiteTest):
    def test_from_submit_to_delete(self):
        good, bad = self.folder / "a.txt", self.folder / "b.jpg"
        good.write_bytes(png(1))
        bad.write_bytes(b"words")
        words = ("submit", ROUTED, "--location", "A", "--id", "E1", "--photo", good, "--photo", bad)
        self.assertIn("b.jpg was NOT saved", self.run_as("inspector", *words).err)
        self.run_as("inspector", "photo", "add", "E1", bad, status=2)
        self.assertIn(name_of(1) + ".png", self.run_as("reviewer", "show", "E1").out)
        self.run_as("inspector", "photo", "delete", "E1", name_of(1)[:12])
        self.assertIn("deleted at", self.run_as("inspector", "photo", "list", "E1").out)

    def test_a_submit_without_a_photo_loads_none_of_this(self):
        code = (
            "import sys; from src.main import main; main(sys.argv[1:]);"
            "print([name for name in sys.modules if 'photos' in name])"
        )
        words = ["--site", self.site.folder, "submit", ROUTED, "--location", "A"]
        done = subprocess.run([sys.executable, "-c", code, *words], cwd=ROOT, capture_output=True)
        self.assertEqual(done.stdout.splitlines()[-1], b"[]")
