import random
import unittest

from src.base import shipped
from src.errors import BadInput
from src.messages.hazards import MESSAGES
from src.safety.hazards import HazardRules
from tests.safety.hazard_cases import read_cases

SHIPPED = (shipped.DATA / "hazards.toml").read_bytes()
RULES = HazardRules.from_bytes(SHIPPED)
HAZARDS, HARMLESS = read_cases()


class ShippedRulesTest(unittest.TestCase):
    def assert_flagged(self, texts):
        self.assertEqual([text for text in texts if not RULES.find(text)], [])

    def assert_clear(self, texts):
        self.assertEqual([text for text in texts if RULES.find(text)], [])

    def test_the_cases(self):
        self.assert_flagged(HAZARDS)
        self.assert_clear(HARMLESS)

    def test_each_kind_is_named_with_the_reports_own_words(self):
        for text, kind, phrase in [
            ("墙角冒煙了", "fire", "冒烟"),
            ("SPARKS by the desk", "electrical", "sparks"),
            ("外壳漏电", "shock", "漏电"),
            ("It reeks of gas here", "gas", "reeks of gas"),
            ("盐酸洒了", "chemical", "盐酸洒"),
            ("The socket is wet", "water_on_electrics", "socket is wet"),
            ("Child trapped upstairs", "trapped", "trapped"),
            ("客人晕倒", "injury", "晕倒"),
            ("招牌摇摇欲坠", "falling", "摇摇欲坠"),
        ]:
            with self.subTest(text):
                self.assertEqual(RULES.find(text), [{"kind": kind, "phrase": phrase}])

    def test_spelling_hides_nothing(self):
        chinese = [text for text in HAZARDS if not any(map(str.isascii, text))]
        self.assert_flagged(" ".join(text) for text in chinese)
        self.assert_flagged("\u200b".join(text).upper() for text in HAZARDS)

    def test_a_name_or_denial_never_hides_a_hazard_beside_it(self):
        chance = random.Random(1)
        for hazard in HAZARDS:
            others = chance.sample(HARMLESS, 5)
            self.assert_flagged(f"{other}, {hazard}" for other in others)
            self.assert_flagged(f"{hazard}, {other}" for other in others)

    def test_a_denial_reaches_over_a_list_and_no_further(self):
        self.assert_clear(["No smoke, sparks or flames", "未发现冒烟、火花或焦味", "not on fire"])
        self.assert_flagged(
            [
                "No smoke, sparks everywhere",
                "No flames, smoke or steam is coming out",
                "Light not on smoke coming out",
                "没有明火，冒烟和焦味很重",
                "没有明火只是冒烟",
                "里面没有人 插排滚烫",
                "洗衣机漏电　开关也坏了",
                "积水淹没插座",
                "不小心烫伤",
            ]
        )

    def test_doubt_goes_to_a_person(self):
        self.assert_flagged(
            [
                "有没有漏电",
                "是不是着火",
                "漏不漏电",
                "好像没有冒烟",
                "不是没有火花",
                "No smoke?",
                "I hope nobody is trapped",
                "Can't rule out a gas leak",
            ]
        )

    def test_each_unsafe_act_is_serious_and_no_emergency(self):
        for kind, *texts in [
            ("hot_work", "油桶旁边在气割", "Welding in the store with no permit"),
            ("fire_risk", "宿舍里给电瓶充电", "An e-bike is charging in the corridor"),
            ("blocked_exit", "疏散通道堆满纸箱", "Pallets are blocking the fire escape"),
            ("work_at_height", "架子工未挂安全绳", "The scaffold has no guardrail"),
            ("confined_space", "进罐前未检测", "Going down the manhole alone"),
            ("defeated_guard", "急停被胶带粘住", "The interlock is bypassed"),
            ("unsafe_lifting", "吊物下站人", "They walk under a suspended load"),
            ("unsafe_driving", "叉车超速", "The forklift is going too fast"),
            ("unsafe_storage", "乙炔瓶横放", "Gas cylinders are unsecured"),
            ("unsupported", "沟槽没有支护", "A deep trench with no shoring"),
            ("no_protection", "进工地不戴安全帽", "Chipping with no eye protection"),
        ]:
            for text in texts:
                with self.subTest(text):
                    emergency, serious = RULES.assess(text)
                    self.assertEqual(emergency, [])
                    self.assertIn(kind, [found["kind"] for found in serious])
        self.assertEqual([text for text in HARMLESS if RULES.assess(text).serious], [])

    def test_a_risk_or_a_topic_covers_only_its_own_words(self):
        self.assert_clear(
            ["易导致人员触电受伤", "存在火灾或爆炸的风险", "Risk of fire or shock", "Injury form"]
        )
        self.assert_flagged(
            [
                "插座冒烟有火灾隐患",
                "插座冒烟易引发火灾",
                "电线裸露存在安全隐患",
                "受伤的培训学员在门口",
                "The exposed wire is a hazard",
                "消防演练时有人晕倒",
                "为防止触电已断电，电工昏迷",
                "Risk of fire as the socket is smoking",
                "He fainted during training",
            ]
        )

    def test_a_mended_fault_is_routine(self):
        for text in [
            "电线裸露，现已整改",
            "已更换烧焦的插座",
            "消防通道堵塞，已清理",
            "Socket was sparking, now fixed",
            "Replaced the scorched plug",
        ]:
            self.assertEqual(RULES.assess(text), ([], []), text)

    def test_a_repair_hides_no_casualty_and_nothing_that_goes_on(self):
        self.assert_flagged(
            [
                "工人触电，已整改",
                "插座漏电致一人受伤，已更换",
                "插座冒烟，已更换，现在又冒了",
                "仓库起火，已报警，已清理通道",
                "仓库起火，已清理通道",
                "插座冒烟，灯已更换",
                "已更换插座，开关冒烟",
                "已更换的插座冒烟",
                "Sparking socket, not fixed",
                "Sparking socket should be replaced",
                "Replaced the socket and it is sparking",
                "Worker electrocuted, cable has been replaced",
            ]
        )

    def test_odd_texts(self):
        self.assert_clear(["", " \n", "，。", "\x00\ud800", "no " * 1300, "没有" * 2000])
        self.assert_flagged(["烟感，" * 1300 + "冒烟", "no smoke or " * 300 + "so. fire!"])


class RulesFileTest(unittest.TestCase):
    def test_a_sites_own_rules(self):
        rules = HazardRules.from_bytes(
            """format = 1
            [kinds."动物"]
            phrases = '蛇，“野豬”、wild / stray dog'
            near = [{ lists = ["cage", "open"], within = 1 }]
            [words]
            cage = 'cage'
            open = 'open'
            [exceptions]
            harmless = '蛇皮袋'
            """.encode()
        )
        for text in ["有蛇", "野猪", "Wild dogs", "cage is open", "open cage", "蛇皮袋里有蛇"]:
            self.assertEqual([found["kind"] for found in rules.find(text)], ["动物"], text)
        for text in ["蛇皮袋", "dog", "cage is not open", "冒烟"]:
            self.assertEqual(rules.find(text), [], text)

    def test_only_a_mendable_kind_is_ended_by_a_repair(self):
        file = "format = 1\n[exceptions]\nmended = 'fixed'\n[kinds.a]\nphrases = 'leak'\n"
        for setting, count in [("", 1), ("mendable = true", 0)]:
            rules = HazardRules.from_bytes((file + setting).encode())
            self.assertEqual(len(rules.find("leak, fixed")), count)

    def test_a_file_saved_on_windows(self):
        rules = HazardRules.from_bytes(b"\xef\xbb\xbf" + SHIPPED.replace(b"\n", b"\r\n"))
        self.assertEqual(list(map(rules.find, HAZARDS)), list(map(RULES.find, HAZARDS)))

    def test_a_bad_file_is_refused_with_its_cause(self):
        kind = "format = 1\n[kinds.a]\n"
        refused = set()
        for key, content in [
            ("too_large", b"#" * 600_000),
            ("not_utf8", (kind + "phrases = '冒烟'").encode("gbk")),
            ("not_toml", kind + "phrases = “冒烟”"),
            ("format", ""),
            ("format", "format = 2"),
            ("not_table", "format = 1\nkinds = 3"),
            ("unknown_key", kind + "phrase = 'smoke'"),
            ("unknown_key", "format = 1\n[kind.a]"),
            ("not_list", kind + "phrases = ['smoke']"),
            ("bad_urgency", kind + "urgency = 'high'"),
            ("bad_mendable", kind + "mendable = 'no'"),
            ("bad_near", kind + "near = 3"),
            ("bad_near", kind + "near = [{ lists = ['a'], within = 1 }]"),
            ("bad_near", kind + "near = [{ lists = ['a', 'b'], within = -1 }]"),
            ("unknown_list", kind + "near = [{ lists = ['a', 'b'], within = 1 }]"),
            ("too_many_choices", kind + f"phrases = '{'a/b ' * 30}'"),
            ("missing_comma", kind + "phrases = '冒烟 起火'"),
            ("empty", kind + "phrases = ' '"),
        ]:
            with self.subTest(key), self.assertRaises(BadInput) as caught:
                HazardRules.from_bytes(content if isinstance(content, bytes) else content.encode())
            note = caught.exception.note
            self.assertEqual(note.key, f"hazards_{key}")
            for message in MESSAGES[note.key]:
                self.assertIn("hazards.toml", message.format(**note.values))
            refused.add(note.key)
        self.assertEqual(refused, set(MESSAGES))
