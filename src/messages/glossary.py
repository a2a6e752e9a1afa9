"""The glossary, and narrowing a question to a topic."""

MESSAGES = {
    "glossary_line": (
        "Line {line} must have two or more short words with commas between, and at most one "
        '"=", with words on both sides. For example: 年检, 年审 = 定期检验',
        "第 {line} 行应写两个以上的短词，用逗号分隔；等号最多一个，且两边都要有词。"
        "例如：年检, 年审 = 定期检验",
    ),
    "glossary_encoding": ("Save the glossary as UTF-8.", "请把用语对照表另存为 UTF-8 编码。"),
    "glossary_too_large": ("A glossary may have {limit} MB.", "用语对照表最大 {limit} MB。"),
    "option_ask_topic": ("search only this label or policy", "只在这个类别或这项制度里查找"),
    "topic_unknown": (
        "No entry has the label or policy {topic}. There are: {known}.",
        "没有条目属于“{topic}”这个类别或制度。现有：{known}。",
    ),
    "topic_none": (
        "No entry has a label or a policy, so ask without a topic.",
        "现有条目都没有标明类别或制度，提问时请不要限定范围。",
    ),
    "nearest_heading": (
        "These are the nearest entries. They are NOT an answer:",
        "以下条目只是字面相近，不是答案：",
    ),
    "next_promote_tie": (
        "To have this question find that entry from now on: {command}",
        "要让这个问题今后都能查到该条目：{command}",
    ),
}
