"""The server. Over HTTP, an entry `web_KEY` takes the place of `KEY`."""

MESSAGES = {
    "help_serve": ("Serve the site to phones and programs", "启动服务，供手机和其他程序使用"),
    "option_serve_host": (
        "the address to listen on (default: 127.0.0.1, this computer only)",
        "监听地址（默认 127.0.0.1，仅限本机）",
    ),
    "option_serve_port": (
        "the port (default: 8000; 0 picks a free one)",
        "端口（默认 8000；0 表示自动选择）",
    ),
    "option_serve_also": (
        "more sites to serve, each with a roster",
        "同时服务的其他站点，均须有名册",
    ),
    "option_serve_name": (
        "a host name that people reach the server by; addresses need none",
        "访问本服务所用的域名；用 IP 地址访问则不必填写",
    ),
    "serving": ("Serving at {url} (Ctrl+C stops it)", "服务已启动：{url}（按 Ctrl+C 停止）"),
    "serving_everywhere": (
        "On a phone, open this computer's address on your network, with port {port}.",
        "手机请访问本机的局域网地址，端口 {port}。",
    ),
    "cannot_listen": (
        "Cannot listen on {host}, port {port}: {cause}. Try another --host or --port.",
        "无法监听 {host} 的 {port} 端口：{cause}。请换一个 --host 或 --port。",
    ),
    "roster_needed_to_share": (
        "{path} has no roster, so it can only be served alone, to this computer. "
        "Add people first with: xunjian user add",
        "{path} 还没有名册，只能单独供本机使用。请先添加人员：xunjian user add",
    ),
    "roster_needed_from_afar": (
        "This site has no roster, so it can only be used on the computer that holds it.",
        "本站点还没有名册，只能在存放它的电脑上使用。",
    ),
    "host_unknown": (
        "The server does not answer to this name. Use its address, or ask its owner to add it.",
        "本服务未登记这个域名。请改用 IP 地址访问，或请管理员登记。",
    ),
    "origin_foreign": (
        "This was not sent from one of this site's pages, so nothing was done.",
        "该请求不是从本站页面发出的，未予处理。",
    ),
    "route_unknown": ("There is no such page.", "没有这个页面。"),
    "method_wrong": ("This address takes only {methods}.", "该地址只接受 {methods} 请求。"),
    "request_too_large": (
        "That is more than {kilobytes:,} KB. Nothing was saved.",
        "内容超过 {kilobytes:,} KB，未保存。",
    ),
    "request_length_needed": (
        "The request must state its Content-Length.",
        "请求须注明 Content-Length。",
    ),
    "request_incomplete": (
        "Only part of it arrived. Nothing was saved; send it again.",
        "内容没有传完，未保存，请重新发送。",
    ),
    "request_not_json": (
        "The body must be one JSON object, in UTF-8.",
        "请求内容须为一个 UTF-8 编码的 JSON 对象。",
    ),
    "request_not_form": ("The form or the query cannot be read.", "无法读取表单或查询条件。"),
    "request_field_unknown": (
        'There is no field "{name}". The fields are: {known}.',
        "没有“{name}”这个字段。可用字段：{known}。",
    ),
    "request_field_type": ('"{name}" must be a JSON {kind}.', "“{name}”须为 JSON 的 {kind} 类型。"),
    "request_field_missing": ('"{name}" is missing.', "缺少“{name}”。"),
    "request_page": (
        '"page" and "limit" are whole numbers from 1, and "limit" is at most {most}.',
        "“page”和“limit”须为正整数，“limit”最大为 {most}。",
    ),
    "request_refused": ("That cannot be done ({code}).", "无法办理（{code}）。"),
    "server_fault": (
        "The server failed. Check whether it was saved before you try again, and tell the owner.",
        "服务出错。请先查看是否已保存，再决定是否重试，并告知管理员。",
    ),
    "too_many_sign_ins": (
        "Too many wrong tokens. Check yours, or ask the site's owner for a new one.",
        "令牌错误次数过多。请核对令牌，或向管理员重新领取。",
    ),
    "sign_in_title": ("Sign in", "登录"),
    "sign_in_paste": ("Paste your token", "粘贴你的令牌"),
    "web_token_needed": ("Sign in first.", "请先登录。"),
    "web_token_unknown": (
        "This token is wrong or has been revoked. Sign in again.",
        "令牌有误或已停用，请重新登录。",
    ),
    "web_location_missing": ("Say where it is.", "请填写位置。"),
    "web_retry_with_id": (
        "Send it again with the id {event_id}; it cannot be saved twice.",
        "请用编号 {event_id} 重新发送，不会重复保存。",
    ),
    "web_digest_stale": (
        "{event_id} has changed since you read it. Read it again, then decide.",
        "{event_id} 在你查看之后有变化，请重新查看后再决定。",
    ),
    "web_reason_needed": ("Give a reason.", "请填写理由。"),
    "web_hazard_needs_note": (
        "{event_id} is a hazard. Say in the reason what was done about it.",
        "{event_id} 是险情，请在理由中写明处置情况。",
    ),
    "web_lowering_needs_reason": (
        "Say why {event_id} is less urgent than it seemed.",
        "请说明降低 {event_id} 紧急程度的理由。",
    ),
    "web_repair_needs_note": (
        "Say in the note what was done or seen for {event_id}.",
        "请在说明中写明 {event_id} 的整改或复查情况。",
    ),
    "web_major_needs_safeguard": (
        "{event_id} is a major hazard. Say what keeps people safe until it is mended.",
        "{event_id} 是重大隐患，请填写整改完成前的临时防范措施。",
    ),
    "web_reassign_needs_reason": (
        "{event_id} is assigned already. Give a reason for the change.",
        "{event_id} 已经派单，请填写变更理由。",
    ),
    "web_role_unclear": (
        "{user} has several roles that may do this. Choose one: {roles}.",
        "{user} 有多个角色可以办理，请选择其一：{roles}。",
    ),
    "web_check_tells_of_danger": (
        "This sounds like danger, and nobody reviews a check. Send it as a report.",
        "所填内容像是险情，而巡查打卡无人复核。请立即上报。",
    ),
    "web_correct_what": (
        "Say what to correct: the label, the clause or the location.",
        "请指明要更正的内容：类别、条款或位置。",
    ),
    "web_correct_needs_reason": ("Say why it is corrected.", "请写明更正理由。"),
    "web_note_alarm": (
        "!! A note does not make the event an emergency. If it is one, mark it as one.",
        "!! 备注不会把事件升为险情。如确属险情，请将其标为险情。",
    ),
    "web_note_alarm_closed": (
        "!! {event_id} is no longer followed. Send a new report, marked urgent.",
        "!! {event_id} 已无人跟进。如有险情，请重新上报并标为紧急。",
    ),
    "web_rounds_since_invalid": (
        "{since} must lie within the last ten years.",
        "{since} 须是过去十年内的时间。",
    ),
    "web_report_kept": (
        "The report {event_id} is not logged yet, but it is kept and will be. Do not send it "
        "again. Tell the site's owner.",
        "上报 {event_id} 已暂存，稍后会记入日志。请勿重复上报，并请告知管理员。",
    ),
    "web_period_backwards": (
        "The first day must not be after the last.",
        "开始日期不能晚于结束日期。",
    ),
    "web_as_of_outside": (
        "{value} must be from {first} to {today}.",
        "{value} 应在 {first} 至 {today} 之间。",
    ),
    "web_server_address_invalid": (
        "Give a plain address such as https://xunjian.example.org, of at most {limit} characters.",
        "请填写 https://xunjian.example.org 这样的网址，不超过 {limit} 个字符。",
    ),
    "web_check_id_taken": (
        "The id {check_id} was used for another check. Choose a new one.",
        "编号 {check_id} 已用于另一次巡查，请换一个编号。",
    ),
    "web_refusal_recorded": ("The refusal is on record.", "此次拒绝已记录在案。"),
    "web_lock_timeout": ("The site is busy. Try again in a moment.", "站点正忙，请稍后再试。"),
    "web_site_missing": (
        "The site cannot be reached. Tell its owner.",
        "无法访问站点，请告知管理员。",
    ),
}
