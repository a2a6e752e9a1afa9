import json
import random
import unittest
from datetime import date

from src.clauses.knowledge import Entry
from src.clauses.postings import Posting, look_up, pack
from src.errors import BadInput, CheckFailed
from src.language.terms import stem, terms
from src.learning.evidence import build_retrieval_files
from src.learning.examples import Example
from src.retrieval import CONTENTS_FILE, EXCERPT_LENGTH, KNOWLEDGE_FILE, Retriever

DAY = date(2026, 6, 1)
ENTRIES = [
    Entry("TAP", "A leaking tap: close the valve and note the room.", "plumbing", "Taps"),
    Entry("DRAIN", "A blocked drain: keep people away from the water.", "plumbing"),
    Entry("ROOF", "A leaking roof: move equipment from under it.", "fabric"),
    Entry("LAMP", "照明故障时记录房间。", "electrical", keywords=("灯",)),
    Entry("HOTEL", "A leaking budget: the hotel limit is 600 yuan."),
]


def retriever_of(entries, examples=()):
    return Retriever(build_retrieval_files(entries, examples).__getitem__)


def ids(hits):
    return [hit["doc_id"] for hit in hits]


def version(doc_id, start, end=None, **more):
    return Entry(
        doc_id, "Test the alarm.", "fire", policy="alarm", valid_from=start, valid_to=end, **more
    )


class TermsTest(unittest.TestCase):
    def test_forms_of_a_word_meet(self):
        for forms in (
            "leak leaks leaking leaked",
            "battery batteries",
            "stop stopped",
            "box boxes",
        ):
            self.assertEqual(len(set(map(stem, forms.split()))), 1, forms)

    def test_chinese_gives_pairs_and_characters_but_no_question_words(self):
        self.assertEqual(terms("漏水怎么办"), ["漏水", "漏", "水", "办"])

    def test_width_case_and_script_do_not_matter(self):
        self.assertEqual(terms("ＷｉＦｉ斷網"), terms("wifi断网"))


class PostingsTest(unittest.TestCase):
    def test_every_term_comes_back_and_no_other(self):
        chance = random.Random(1)
        postings = {
            f"词{n}": Posting(n, 1, (n, 49_999), (chance.randint(-32767, 32767), -1))
            for n in range(500)
        }
        table = pack(postings)
        self.assertEqual({term: look_up(table, term) for term in postings}, postings)
        self.assertEqual({look_up(table, f"词{n}") for n in range(500, 1000)}, {None})


class SearchTest(unittest.TestCase):
    def setUp(self):
        self.retriever = retriever_of(ENTRIES)

    def search(self, text, label):
        return self.retriever.search(text, label, DAY)

    def test_best_first_with_the_words_that_matched(self):
        hits = self.search("the taps are leaking water", "plumbing")
        self.assertEqual(ids(hits), ["TAP", "DRAIN"])
        self.assertEqual([hit["matched"] for hit in hits], [["taps", "leaking"], ["water"]])
        self.assertGreater(hits[0]["score"], hits[1]["score"])

    def test_the_label_binds_and_keeps_unlabelled_entries_out(self):
        self.assertEqual(ids(self.search("leaking hotel tap", "fabric")), ["ROOF"])
        self.assertEqual(self.search("leaking hotel tap", "lift"), [])

    def test_without_a_label_every_entry_counts_up_to_three(self):
        hits = self.search("leaking hotel water", None)
        self.assertEqual((len(hits), hits[0]["doc_id"]), (3, "HOTEL"))

    def test_entries_that_have_no_labels_at_all_serve_every_label(self):
        hits = retriever_of(ENTRIES[-1:]).search("hotel", "plumbing", DAY)
        self.assertEqual(ids(hits), ["HOTEL"])

    def test_filler_words_numbers_and_lone_characters_are_not_relevance(self):
        self.assertEqual(self.search("it is from the 600", None), [])
        self.assertEqual(self.search("明天", "electrical"), [])

    def test_a_keyword_of_one_character_is(self):
        self.assertEqual(self.search("灯不亮", "electrical")[0]["matched"], ["灯"])

    def test_no_entries_and_entries_without_words(self):
        for entries in ([], [Entry("A", "...")]):
            self.assertEqual(retriever_of(entries).search("leak", None, DAY), [])

    def test_a_hit_is_small_and_the_callers_own(self):
        retriever = retriever_of([Entry("LONG", "leak }\n  {\n  } " * 500), Entry("NEXT", "tap")])
        [hit] = retriever.search("leak", None, DAY)
        self.assertEqual(len(hit["excerpt"]), EXCERPT_LENGTH)
        hit.clear()
        self.assertEqual(sorted(ids(retriever.search("leak tap", None, DAY))), ["LONG", "NEXT"])

    def test_files_are_read_only_when_needed_and_once(self):
        files, read = build_retrieval_files(ENTRIES, []), []
        retriever = Retriever(lambda name: read.append(name) or files[name])
        retriever.search("volcano", None, DAY)
        self.assertNotIn(KNOWLEDGE_FILE, read)
        for text in ("tap", "roof"):
            retriever.search(text, None, DAY)
        self.assertCountEqual(read, files)

    def test_a_newer_format_is_refused(self):
        files = build_retrieval_files(ENTRIES, [])
        files[CONTENTS_FILE] = json.dumps({"format": 2}).encode()
        with self.assertRaisesRegex(CheckFailed, "evidence_format"):
            Retriever(files.__getitem__).search("tap", None, DAY)

    def test_a_repeated_id_is_refused(self):
        with self.assertRaisesRegex(BadInput, "knowledge_duplicate_id"):
            build_retrieval_files([ENTRIES[0], ENTRIES[0]], [])


class VersionsTest(unittest.TestCase):
    OLD = version("V1", date(2025, 1, 1), date(2025, 12, 31))

    def test_both_days_are_included(self):
        retriever = retriever_of([self.OLD, version("V2", date(2026, 1, 1))])
        days = {"2024-12-31": [], "2025-01-01": ["V1"], "2025-12-31": ["V1"], "2026-01-01": ["V2"]}
        for day, expected in days.items():
            hits = retriever.search("alarm", "fire", date.fromisoformat(day))
            self.assertEqual(ids(hits), expected)
            self.assertFalse(retriever.in_conflict(hits, date.fromisoformat(day)))

    def test_an_overlap_is_a_conflict_on_its_own_days_only(self):
        retriever = retriever_of([self.OLD, version("V2", date(2025, 12, 31))])
        days = [date(2025, 12, 30), date(2025, 12, 31), date(2026, 1, 1)]
        found = [retriever.in_conflict(retriever.search("alarm", "fire", d), d) for d in days]
        self.assertEqual(found, [False, True, False])

    def test_parts_of_one_version_do_not_conflict(self):
        retriever = retriever_of([version(name, DAY, version="v1") for name in "AB"])
        self.assertFalse(retriever.in_conflict(retriever.search("alarm", "fire", DAY), DAY))

    def test_cite_gives_a_hit_only_for_a_valid_entry(self):
        retriever, day = retriever_of([self.OLD]), date(2025, 5, 1)
        [hit] = retriever.search("alarm", "fire", day)
        self.assertEqual(retriever.cite("V1", day), hit | {"matched": [], "score": 0.0})
        self.assertIsNone(retriever.cite("V1", DAY))
        self.assertIsNone(retriever.cite("V9", day))


class LearningTest(unittest.TestCase):
    EXAMPLES = tuple(
        Example(f"{words} in {place}", "plumbing", doc_id)
        for place in ("kitchen", "lobby", "basement", "annex", "canteen")
        for words, doc_id in (("faucet dribbles", "TAP"), ("gully gurgles water", "DRAIN"))
    )

    def test_examples_teach_words_that_the_entry_lacks(self):
        self.assertEqual(retriever_of(ENTRIES).search("faucet", "plumbing", DAY), [])
        retriever = retriever_of(ENTRIES, self.EXAMPLES)
        [hit] = retriever.search("faucet", "plumbing", DAY)
        self.assertEqual((hit["doc_id"], hit["matched"]), ("TAP", ["faucet"]))
        self.assertEqual(retriever.search("faucet", "fabric", DAY), [])

    def test_an_entry_without_examples_is_still_found_by_its_words(self):
        boiler = Entry("BOILER", "A boiler that gives no hot water.", "plumbing")
        retriever = retriever_of([*ENTRIES, boiler], self.EXAMPLES)
        self.assertEqual(ids(retriever.search("boiler in kitchen", "plumbing", DAY))[0], "BOILER")
        # Every example of DRAIN has "water", so here the two are close.
        self.assertIn("BOILER", ids(retriever.search("hot water in kitchen", "plumbing", DAY))[:2])

    def test_a_new_version_inherits_its_policys_examples(self):
        entries = [
            VersionsTest.OLD,
            version("V2", date(2026, 1, 1)),
            Entry("HOSE", "Hoses", "fire"),
        ]
        retriever = retriever_of(entries, [Example("siren is silent", "fire", "V1")] * 5)
        self.assertEqual(ids(retriever.search("siren", "fire", DAY)), ["V2"])

    def test_examples_of_unknown_entries_change_nothing(self):
        stray = [Example("faucet", "plumbing", "GONE"), Example("faucet", None)]
        self.assertEqual(build_retrieval_files(ENTRIES, stray), build_retrieval_files(ENTRIES, []))
