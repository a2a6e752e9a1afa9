"""Feedback: adding it, and what a reviewer does with it."""

MESSAGES = {
    "help_feedback_add": (
        "Report a wrong label or answer; it waits outside the log",
        "反馈错误的类别或回答；反馈在日志之外等待审核",
    ),
    "help_feedback_list": (
        "List the feedback that waits (reviewer, auditor)",
        "列出待审反馈（复核员、审计员）",
    ),
    "help_feedback_admit": (
        "Keep a minimised version as an example or a gate case (reviewer)",
        "将精简后的反馈采纳为样例或发布前检查案例（复核员）",
    ),
    "help_feedback_delete": (
        "Delete a piece of feedback for good (reviewer)",
        "彻底删除一条反馈（复核员）",
    ),
    "option_feedback_text": (
        "what was reported or asked, and what went wrong",
        "当时上报或询问的内容，以及错在哪里",
    ),
    "option_feedback_event": ("the event that it is about", "相关事件的编号"),
    "option_feedback_doc": ("the doc_id of the right entry", "正确条款的编号"),
    "option_feedback_date": ("the day that the question is about", "问题所问的日期"),
    "option_feedback_admitted": (
        "list the admitted examples and cases instead",
        "改为列出已采纳的样例和案例",
    ),
    "option_feedback_id": ("the feedback's id, such as F-1A2B3C4D", "反馈编号，如 F-1A2B3C4D"),
    "option_feedback_as": (
        "example: to learn from; the others: cases for the gate",
        "example 用于训练；其余各项是发布前检查的案例",
    ),
    "option_feedback_minimised": (
        "the report or question in the fewest words, with no personal details",
        "精简后的上报或问题，不含个人信息",
    ),
    "option_feedback_quote": (
        "words that the answer must contain, such as an amount",
        "回答中必须出现的文字，如金额",
    ),
    "option_feedback_none": (
        "the right result is no label, or no answer",
        "正确结果是不归入任何类别，或不作答",
    ),
    "feedback_added": (
        "Saved as {id} in {path}, outside the log. It changes nothing until a reviewer admits it.",
        "已保存为 {id}，位于 {path}，未写入日志。复核员采纳之前，它不会产生任何影响。",
    ),
    "next_feedback_list": ("For a reviewer: {command}", "复核员可运行：{command}"),
    "feedback_counts": (
        "Waiting: {waiting}. Admitted: {admitted} (see --admitted).",
        "待审 {waiting} 条，已采纳 {admitted} 条（见 --admitted）。",
    ),
    "next_feedback_review": (
        "To admit: {admit}\nTo delete: {delete}",
        "采纳：{admit}\n删除：{delete}",
    ),
    "feedback_admitted": (
        'Saved. {id} now reads "{text}", and what was first written is deleted.',
        "已保存。{id} 现为“{text}”，原文已删除。",
    ),
    "next_retrain": ("To learn from it: {command}", "用它重新训练：{command}"),
    "next_gate": (
        "To see how the site does on it: {command}",
        "查看本站点在该案例上的表现：{command}",
    ),
    "feedback_deleted": ("Deleted {id}.", "已删除 {id}。"),
    "feedback_kind_waiting": ("waiting", "待审"),
    "feedback_kind_example": ("example", "样例"),
    "feedback_kind_routing": ("routing case", "分流案例"),
    "feedback_kind_hazard": ("hazard case", "险情案例"),
    "feedback_kind_not-hazard": ("not a hazard", "非险情案例"),
    "feedback_kind_answer": ("dated answer", "按日期回答案例"),
    "feedback_unknown": (
        "There is no feedback {id}. See: feedback list",
        "没有编号为 {id} 的反馈。请查看：feedback list",
    ),
    "feedback_not_waiting": (
        "{id} is admitted already. To change it, delete it and add it again.",
        "{id} 已被采纳。如需修改，请删除后重新添加。",
    ),
    "feedback_full": (
        "The site holds {limit} pieces of feedback, which is the limit, so nothing was saved. A "
        "reviewer must delete some.",
        "本站点的反馈已达 {limit} 条上限，未保存。请复核员先删除一些。",
    ),
    "feedback_not_deleted": (
        "Cannot delete {path}: {cause}. It is still there.",
        "无法删除 {path}：{cause}。文件仍然存在。",
    ),
    "feedback_damaged": (
        "{path} is damaged. Restore it, or have a reviewer run: feedback delete {id}",
        "{path} 已损坏。请恢复该文件，或请复核员运行：feedback delete {id}",
    ),
    "feedback_option_unused.terminal": (
        "{option} has no meaning with --as {kind}.",
        "{option} 不能与 --as {kind} 同用。",
    ),
    "feedback_label_how.terminal": (
        "Give the right label with --label, or --none alone if the text is out of scope.",
        "请用 --label 给出正确类别；若不属于任何类别，请只用 --none。",
    ),
    "feedback_answer_how.terminal": (
        "An answer needs what is right: --doc, --quote or both, or else --none. It also needs "
        "--date, unless --doc names an undated entry of the live release.",
        "问答案例需要正确结果：--doc、--quote（可同时给出），或者 --none。还需要 --date，除非 "
        "--doc 指的是当前发布版中不限日期的条目。",
    ),
    "feedback_doc_unknown": (
        "The live release has no entry {doc_id}.",
        "当前发布版中没有条款 {doc_id}。",
    ),
}
