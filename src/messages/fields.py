"""A site's own report fields, and the starters that bring them."""

MESSAGES = {
    "finding_rule": ("{says} ({name}: {value})", "{says}（{name}：{value}）"),
    "finding_missing": ("{name} is not filled in.", "未填写“{name}”。"),
    "finding_not_a_number": ("{name} is not a number: {value}", "“{name}”不是数字：{value}"),
    "finding_not_a_date": (
        "{name} is not a date such as 2026-11-30: {value}",
        "“{name}”不是 2026-11-30 这样的日期：{value}",
    ),
    "finding_not_a_choice": (
        "{name} must be from {choices}, but is: {value}",
        "“{name}”应从 {choices} 中选择，现为：{value}",
    ),
    "finding_unreadable": (
        "{name} is empty, or too long to check: {value}",
        "“{name}”没有内容，或太长而无法核对：{value}",
    ),
    "field_undeclared": (
        "No rule checks {names}: this site has no such field. Its fields: {known}",
        "本站点没有 {names} 这一填报项，不会核对其内容。现有填报项：{known}",
    ),
    "page_optional": ("{name} (optional)", "{name}（选填）"),
    "page_list_hint": ("Separate them with commas", "多项用逗号分隔"),
    "gate_fields_changed": (
        "These checks on reports' fields are changed or gone: {names}. Make sure that is meant.",
        "以下填报项或核对规则被修改或删除：{names}。请确认这是有意的。",
    ),
    "fields_too_large": ("{path} is larger than {limit} bytes.", "{path} 超过 {limit} 字节。"),
    "fields_not_utf8": (
        "{path} is not UTF-8. Save the file again as UTF-8.",
        "{path} 不是 UTF-8 编码，请另存为 UTF-8。",
    ),
    "fields_format": (
        "{path} needs the line {name} = {known} at its top.",
        "{path} 开头应有一行 {name} = {known}。",
    ),
    "fields_too_many": ("{path} has more than {limit} fields.", "{path} 的填报项超过 {limit} 个。"),
    "fields_key": (
        "{path}: name [{name}] with up to 40 letters, digits and underscores, a letter first.",
        "{path}：[{name}] 的名称只能用文字、数字和下划线，以文字开头，最多 40 个字符。",
    ),
    "fields_choices": (
        "{path}: [{name}] needs `choices` if it is a choice. Only a choice or a list has them.",
        "{path}：[{name}] 若是 choice，须写 choices；只有 choice 和 list 可以写 choices。",
    ),
    "fields_same_name": (
        "{path}: two fields are called {name}.",
        "{path}：有两个填报项都叫“{name}”。",
    ),
    "fields_cause_taken": (
        "{path}: [{name}] is the name of a built-in cause. Choose another.",
        "{path}：[{name}] 与内置的原因重名，请换一个名称。",
    ),
    "fields_unknown": (
        "{path}: {name} must be one of the fields: {known}.",
        "{path}：{name} 应是以下填报项之一：{known}。",
    ),
    "fields_tests": (
        "{path}: [{name}] needs a test, and its field allows only: {known}.",
        "{path}：[{name}] 至少要有一个条件，该填报项只能用：{known}。",
    ),
    "fields_other": (
        "{path}: {name} is in quotes, so it must name another field of the same kind, and a "
        "required one if it is a limit. Those that fit: {known}",
        "{path}：{name} 加了引号，就应是另一个同类填报项的名称；用作限值的须为必填项。"
        "可用的有：{known}",
    ),
    "fields_not_a_choice": (
        "{path}: {name} has {words}, which is not among the field's choices.",
        "{path}：{name} 中的 {words} 不在该填报项的选项中。",
    ),
    "fields_expect_name": (
        "{path}: {name} must be given, as a quoted text of up to 200 characters.",
        "{path}：{name} 必须填写，用引号括起，最多 200 字。",
    ),
    "fields_expect_names": (
        '{path}: {name} must be a list such as ["a", "b"].',
        '{path}：{name} 应是 ["甲", "乙"] 这样的列表。',
    ),
    "fields_expect_limit": (
        "{path}: {name} must be a number, or the quoted name of a field.",
        "{path}：{name} 应是数字，或用引号括起的填报项名称。",
    ),
    "fields_expect_days": (
        "{path}: {name} must be a whole number of days, 0 or more.",
        "{path}：{name} 应是不小于 0 的整数天数。",
    ),
    "fields_expect_type": (
        "{path}: {name} must be one of: {known}.",
        "{path}：{name} 应是以下之一：{known}。",
    ),
    "starter_unknown": (
        "There is no starter {name}. Name one of {known}, or a folder that has a train.csv "
        "or train.jsonl.",
        "没有起步包 {name}。请从 {known} 中选择，或指定一个含 train.csv 或 train.jsonl 的文件夹。",
    ),
    "starter_twice": (
        "A starter has one of each file, but here are {paths}. Move one away.",
        "起步包里每种文件只能有一个，现有 {paths}，请移走多余的。",
    ),
    "starter_labels": (
        '{path} must be UTF-8 JSON that gives each label its names, "en" and "zh".',
        '{path} 应是 UTF-8 编码的 JSON，为每个类别写出 "en" 和 "zh" 名称。',
    ),
}
