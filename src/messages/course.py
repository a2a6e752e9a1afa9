"""build_replay.py and acceptance.py."""

MESSAGES = {
    "help_build_replay_script": (
        "Rebuild the replay pack, events.jsonl, from the seven regression samples.",
        "用 7 条回归样例重建重放包 events.jsonl。",
    ),
    "help_acceptance_script": (
        "Rebuild routing, model and replay pack, compare their bytes, and try the rules for real.",
        "重建路由配置、模型和重放包，逐字节比较，并实际检验各项约束。",
    ),
    "option_pack_out": ("write it here, not to the frozen file", "写到此处，而非冻结文件"),
    "option_refreeze": (
        "if every other check passes, make this run's report the frozen one",
        "其余检查全部通过时，把本次报告冻结",
    ),
    "pack_into_site": (
        "{path} is inside a site, whose log is never replaced. Choose another --out.",
        "{path} 位于站点内，站点日志不得被替换。请另选 --out。",
    ),
    "pack_written": (
        "Wrote {records} records to {path}. Next: python acceptance.py",
        "已将 {records} 条记录写入 {path}。下一步：python acceptance.py",
    ),
    "acceptance_deliverables": ("deliverables exist", "交付文件齐全"),
    "acceptance_rebuilt": (
        "routing, model and replay pack rebuild byte for byte",
        "路由配置、模型和重放包逐字节一致",
    ),
    "acceptance_tests": ("core unit tests", "核心单元测试"),
    "acceptance_samples": ("regression samples", "回归样例"),
    "acceptance_baselines": (
        "       keywords: {keywords_right}/{total}; paper form: {form_to_a_person}/{total} to a "
        "person, {form_with_evidence} with evidence",
        "       关键词基线 {keywords_right}/{total}；人工表单 {form_to_a_person}/{total} 转人工，"
        "自动找到证据 {form_with_evidence} 条",
    ),
    "acceptance_constraints": ("operating constraints", "操作约束"),
    "acceptance_report": ("report equals the frozen one", "报告与冻结报告一致"),
    "acceptance_refrozen": ("Froze this run's report in {path}.", "已把本次报告冻结到 {path}。"),
    "acceptance_passed": (
        "Accepted. This proves the loop, not the model.",
        "验收通过。这证明闭环成立，不证明模型更好。",
    ),
    "acceptance_failed": (
        "NOT ACCEPTED. If the change was meant, run calibrate.py, train.py, build_replay.py and "
        "then acceptance.py --refreeze.",
        "验收未通过。若改动是有意的，请依次运行 calibrate.py、train.py、build_replay.py 和 "
        "acceptance.py --refreeze。",
    ),
}
