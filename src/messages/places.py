"""Places, checks and rounds."""

MESSAGES = {
    "help_check": ("Record that all is well at a place", "巡查打卡：记录某地点一切正常"),
    "help_rounds": ("Show which places are due, and the rounds missed", "查看待巡地点和漏巡情况"),
    "option_place": ("the place, by any of its names", "地点名称或别名"),
    "option_check_note": ("a remark; to report a fault, use submit", "备注；上报隐患请用 submit"),
    "option_check_id": (
        "a key of your own, so that sending it again makes one record",
        "自定编号；重发时只记一次",
    ),
    "option_rounds_since": (
        "count the rounds since 8h or 30d ago, or a date (default: 7d)",
        "统计起点：8h、30d 或日期（默认最近 7 天）",
    ),
    "checked": ("Recorded: all is well at {place} ({at}).", "已记录：{place} 巡查正常（{at}）。"),
    "check_danger": (
        "Recorded the visit to {place} ({at}). What you saw still needs a report.",
        "已记录到 {place} 巡查（{at}）。发现的情况仍须另行上报。",
    ),
    "check_again": (
        "This check of {place} was already recorded ({at}).",
        "{place} 的这次巡查已有记录（{at}），未重复登记。",
    ),
    "check_id_taken": (
        "The id {check_id} was used for another check. Choose a new one.",
        "编号 {check_id} 已用于另一次巡查，请换一个编号。",
    ),
    "check_tells_of_danger": (
        "This sounds like danger, and nobody reviews a check.",
        "所填内容像是险情，而巡查打卡无人复核。",
    ),
    "check_tells_of_danger.terminal": ("Report it: {command}", "请立即上报：{command}"),
    "check_tells_of_danger.web": (
        "Nobody was told. Send it as an urgent report.",
        "没有通知任何人，请点“紧急”上报。",
    ),
    "all_clear_hint": (
        "This report is logged and waits for a reviewer.",
        "这条上报已登记，需要复核。",
    ),
    "all_clear_hint.terminal": (
        "When all is well, use this, which makes no work: {command}",
        "巡查正常时请改用打卡，无需复核：{command}",
    ),
    "all_clear_hint.web": (
        "When all is well, record a check instead, which makes no work.",
        "巡查正常时请点“一切正常”，无需复核。",
    ),
    "place_unlisted": (
        "{place} is not on the site's list of places, so this counts towards no round. Check the "
        "spelling.",
        "“{place}”不在地点清单中，不计入巡查次数。请核对写法。",
    ),
    "place_unlisted.terminal": ("The list is {path}.", "清单见 {path}。"),
    "rounds_none": ("No place needs rounds.", "尚未安排巡查。"),
    "rounds_none.terminal": (
        "List them in {path}, under the headers place,aliases,every.",
        "请在 {path} 中列出地点，表头为：地点,别名,频次。",
    ),
    "rounds_none.web": ("The site's owner lists them.", "请联系管理员。"),
    "rounds_since_invalid": (
        "{since} must lie within the last ten years.",
        "{since} 须是过去十年内的时间。",
    ),
    "schedule_unrecorded": (
        "{path} has changed. Rounds are counted by it from the next check or report.",
        "{path} 已修改，从下一次打卡或上报起按新清单统计漏巡。",
    ),
    "rounds_due": ("Due now: {due} of {places} places", "待巡地点：{due} 处（共 {places} 处）"),
    "line_round_due": (
        "  {place} ({every}): visit before {by}; {visit}",
        "  {place}（{every}）：请在 {by} 前巡查；{visit}",
    ),
    "visit_last": ("last visited {at}", "上次巡查 {at}"),
    "visit_never": ("never visited", "尚无巡查记录"),
    "every_h": ("every {count} hours", "每 {count} 小时"),
    "every_d": ("every {count} days", "每 {count} 天"),
    "every_mo": ("every {count} months", "每 {count} 个月"),
    "every_one_h": ("hourly", "每小时"),
    "every_one_d": ("daily", "每天"),
    "every_one_mo": ("monthly", "每月"),
    "rounds_kept": (
        "Rounds that ended since {since}: {expected} expected, {kept} kept, {missed} missed",
        "{since} 以来已到期的巡查：应巡 {expected} 次，实巡 {kept} 次，漏巡 {missed} 次",
    ),
    "line_rounds_missed": (
        "  {place}: missed {missed} of {expected}, most lately:",
        "  {place}：应巡 {expected} 次，漏巡 {missed} 次，最近漏巡时段：",
    ),
    "line_round": ("    {start} to {end}", "    {start} 至 {end}"),
    "places_not_utf8": (
        '{path} is not UTF-8. In Excel or WPS, save it again as "CSV UTF-8".',
        "{path} 不是 UTF-8 编码，请在 Excel 或 WPS 中另存为“CSV UTF-8”。",
    ),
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
