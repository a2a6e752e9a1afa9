"""Places, checks and rounds."""

MESSAGES = {
    "places_problem": (
        "Warning: some or all of the list of places is not in use. {cause}",
        "注意：地点清单有部分或全部内容未生效。{cause}",
    ),
    "places_unreadable": ("{path} cannot be read: {cause}", "无法读取 {path}：{cause}"),
    "places_too_many": (
        "{path} may hold at most {limit} places and {kilobytes} kB.",
        "{path} 最多只能有 {limit} 个地点，且不超过 {kilobytes} kB。",
    ),
    "place_name_taken": (
        "{name} shares a name with {other}, which is listed above. Each name can mean one place.",
        "“{name}”与上面的“{other}”有相同的名称或别名。一个名称只能对应一个地点。",
    ),
    "every_invalid": (
        'Cannot tell how often "{value}" is. Write whole hours, days or months, such as 8h, 3d, '
        "weekly or monthly.",
        "无法识别巡查频次“{value}”。请按整小时、整天或整月填写，如：8小时、3天、每周、每月。",
    ),
}
