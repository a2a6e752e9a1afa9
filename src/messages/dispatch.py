"""Tickets, grants and the outbox."""

MESSAGES = {
    "help_dispatch": (
        "Send approved tickets, and clear up those in doubt",
        "发送已批准的工单，核对结果待确认的发送",
    ),
    "option_dispatch_dry_run": (
        "show what would be sent; no connection is opened",
        "只显示将要发送的内容，不建立连接",
    ),
    "option_dispatch_sync": (
        "send nothing; bring back which tickets have been closed",
        "不发送，只取回哪些工单已关闭",
    ),
    "option_dispatch_approve": (
        "approve this event's ticket, for the first time or anew",
        "批准或重新批准该事件的工单",
    ),
    "option_dispatch_resend": (
        "send it again under the same key; needs --reason",
        "用同一个键重发，须加 --reason",
    ),
    "option_dispatch_settle": (
        "record by hand how it ended; needs --ticket or --not-sent, and --reason",
        "人工登记结果，须加 --ticket 或 --not-sent，以及 --reason",
    ),
    "option_dispatch_ticket": (
        "with --settle: it is there, as this ticket",
        "与 --settle 同用：对方已有此工单，填其编号",
    ),
    "option_dispatch_not_sent": (
        "with --settle: it is not there",
        "与 --settle 同用：对方没有收到",
    ),
    "option_dispatch_reason": ("what you checked, for the log", "核对了什么，将记入日志"),
    "dispatch_how": (
        "Give at most one of: --dry-run; --sync; --approve ID [--digest D]; --resend ID --reason "
        "R; "
        "--settle ID with --ticket N or --not-sent, and --reason R.",
        "以下用法至多选一种：--dry-run；--sync；--approve ID [--digest D]；--resend ID --reason R；"
        "--settle ID 加 --ticket N 或 --not-sent，再加 --reason R。",
    ),
    "expect_kind": (
        '{path}: {name} must name a kind of target, such as "gitea" or "webhook".',
        '{path}：{name} 须为目标的种类，如 "gitea" 或 "webhook"。',
    ),
    "expect_address": (
        "{path}: {name} must be an http:// or https:// address in ASCII, with no user, password, "
        "query or fragment, since it is shown and logged. A token goes in the variable that "
        "token_env names.",
        "{path}：{name} 须为 ASCII 写成的 http:// 或 https:// 地址，"
        "不得含用户名、密码、查询串或片段，"
        "因为它会被显示并记入日志。令牌请放入 token_env 所指的环境变量。",
    ),
    "expect_variable": (
        "{path}: {name} must be the name of an environment variable, in capitals, such as "
        '"GITEA_TOKEN": not the token itself, nor the variable of a roster token.',
        '{path}：{name} 须为大写的环境变量名，如 "GITEA_TOKEN"；不能是令牌本身，'
        "也不能是名册令牌的变量。",
    ),
    "expect_repository": (
        "{path}: for Gitea, dispatch.url must end in /api/v1/repos/OWNER/REPOSITORY.",
        "{path}：Gitea 的 dispatch.url 须以 /api/v1/repos/所有者/仓库 结尾。",
    ),
    "never_idempotent": (
        "{path}: {kind} does not remember keys, so dispatch.idempotent cannot be true.",
        "{path}：{kind} 不识别幂等键，dispatch.idempotent 不能为 true。",
    ),
    "no_target": (
        "{path} has no [dispatch] section, so nothing is sent.",
        "{path} 没有 [dispatch] 小节，不会发送任何内容。",
    ),
    "target_token_missing": (
        "Put the target's token in the variable {name}. Nothing was sent.",
        "请把目标系统的令牌放入环境变量 {name}。未发送任何内容。",
    ),
    "target_token_unusable": (
        "{name} holds a space, a line break or a character outside ASCII, so it is not a token. "
        "Nothing was sent.",
        "{name} 含有空格、换行或非 ASCII 字符，不是有效的令牌。未发送任何内容。",
    ),
    "packet_ticket_if": (
        "5. Ticket (sent exactly so, and only if you confirm)",
        "5. 工单（确认后才发送，内容与此完全一致）",
    ),
    "packet_ticket": ("5. Ticket", "5. 工单"),
    "line_target": ("  Target: {url} ({kind})", "  目标：{url}（{kind}）"),
    "line_ticket_title": ("  Title: {title}", "  标题：{title}"),
    "line_ticket_key": ("  Key: {key}", "  幂等键：{key}"),
    "line_send": ("{operation}: {status}", "{operation}：{status}"),
    "line_send_details": ("{operation}: {status}; {details}", "{operation}：{status}；{details}"),
    "operation_open_ticket": ("Ticket", "开单"),
    "operation_withdraw_ticket": ("Withdrawal", "撤单"),
    "send_pending": ("waiting to be sent", "待发送"),
    "send_unknown": ("to be confirmed", "待确认"),
    "send_done": ("sent", "已送达"),
    "send_failed": ("not taken", "对方未受理"),
    "send_cancelled": ("not sent", "不再发送"),
    "send_details": ("{details}", "{details}"),
    "send_number": ("#{number}", "#{number}"),
    "send_link": ("{link}", "{link}"),
    "send_closed": ("closed", "已关闭"),
    "send_halfway": ("commented, not yet closed", "已留言，尚未关闭"),
    "send_unanswered": ("no answer is on record", "尚无应答记录"),
    "send_not_before": ("asked to wait until {at}", "对方要求等到 {at}"),
    "cause_unreachable": (
        "no connection could be made (address, network or certificate)",
        "无法建立连接（地址、网络或证书有误）",
    ),
    "cause_timeout": ("no full answer in time", "未在限时内收到完整应答"),
    "cause_connection_lost": ("the connection was lost", "连接中断"),
    "cause_reply_too_large": ("the answer was too large to read", "应答过大，未予读取"),
    "cause_reply_unusable": (
        "the answer was not what this kind of target gives",
        "应答不符合此类目标的格式",
    ),
    "cause_listing_unsteady": ("the list changed while it was read", "读取期间列表发生变动"),
    "cause_not_found": (
        "not in a full listing, but the request may still be running",
        "完整列表中未找到，但请求可能仍在处理",
    ),
    "cause_settled": ("settled by hand", "人工登记"),
    "cause_cancelled": ("the event was revoked with no ticket open", "事件已撤销，未曾开单"),
    "cause_http_401": ("HTTP 401: check the token", "HTTP 401：请检查令牌"),
    "cause_http_403": ("HTTP 403: check the token's rights", "HTTP 403：请检查令牌的权限"),
    "cause_http_404": ("HTTP 404: check the address and the token", "HTTP 404：请检查地址和令牌"),
    "cause_http_429": ("HTTP 429: too many requests", "HTTP 429：请求过多"),
    "cause_redirect": ("HTTP {status}: redirects are not followed", "HTTP {status}：不跟随重定向"),
    "cause_other": ("the target answered {status}", "对方返回 {status}"),
    "obstacle_target_changed": (
        "the site's target is not the approved one",
        "站点的目标已不是获批的目标",
    ),
    "obstacle_grant_expired": ("the approval has expired", "批准已过期"),
    "obstacle_giver_gone": ("whoever approved it is no longer a reviewer", "批准人已不是复核员"),
    "obstacle_event_revoked": ("the event is revoked", "事件已撤销"),
    "obstacle_no_ticket_yet": ("its ticket is not confirmed yet", "对应的工单尚未确认"),
    "progress_dispatch": ("Sending", "正在发送"),
    "dispatch_counts": (
        "Done in this run: {done}. Pending: {pending}. To be confirmed: {unknown}. Failed: "
        "{failed}.",
        "本次完成 {done} 项，待发送 {pending} 项，待确认 {unknown} 项，未受理 {failed} 项。",
    ),
    "dispatch_nothing": (
        "Nothing is waiting to be sent, and nothing changed.",
        "没有待发送的内容，也没有变化。",
    ),
    "dispatch_unknown": (
        "To be confirmed: {count}. Each may or may not have reached the target, so do not open it "
        "there by hand without looking.",
        "待确认 {count} 项：可能已送达，也可能没有。未经查看，请勿在对方系统中手工补单。",
    ),
    "dispatch_would": ("{event_id}  {operation}", "{event_id}  {operation}"),
    "dispatch_dry": ("A dry run: nothing was sent or saved.", "试运行：未发送，也未保存任何内容。"),
    "sends_need_a_person": ("Sends that need a person: {count}", "需要人工处理的发送：{count} 项"),
    "sends_left_out": (
        "{count} more sends need a person; --all lists them.",
        "另有 {count} 项发送需要人工处理，加 --all 可全部列出。",
    ),
    "next_dispatch": ("To send: {command}", "发送：{command}"),
    "next_reconcile": ("To look for it at the target: {command}", "到对方系统核对：{command}"),
    "next_resend": (
        "Once you are sure that it is not there: {command}",
        "确定对方没有之后重发：{command}",
    ),
    "next_approve": ("To approve it anew: {command}", "重新批准：{command}"),
    "next_approve_unsent": (
        "It has no ticket. To approve one: {command}",
        "该事件没有工单。批准开单：{command}",
    ),
    "next_settle": (
        "If it is there (or with --not-sent in place of --ticket, to give it up): {command}",
        "若对方已有（以 --not-sent 代替 --ticket 即登记为未送达）：{command}",
    ),
    "ask_approve_send": ("Approve this for {event_id}?", "批准为 {event_id} 发送以上内容？"),
    "send_saved": ("Saved, for {event_id}.", "已为 {event_id} 保存。"),
    "sender_busy": (
        "Another dispatch has been at work for over {seconds} s, so this one did nothing. Try "
        "again later.",
        "另一个 dispatch 已运行超过 {seconds} 秒，本次未作任何操作，请稍后重试。",
    ),
    "halt_asked_to_wait": (
        "The target asked us to wait until {until}. Run dispatch again after that.",
        "对方要求等到 {until}，请届时再运行 dispatch。",
    ),
    "halt_unreachable": (
        "No connection to the target could be made, so this run stopped. Check the address, the "
        "network and the certificate.",
        "无法连接目标系统，本次运行已停止。请检查地址、网络和证书。",
    ),
    "halt_rate_limited": (
        "The target answered 429 to {tries} tries, so this run stopped.",
        "连续 {tries} 次收到 429，本次运行已停止。",
    ),
    "halt_misses": (
        "{count} sends in a row did not go through, so the rest were left for the next run.",
        "连续 {count} 项发送未成功，其余留待下次运行。",
    ),
    "halt_settings_changed": (
        "[dispatch] was edited during this run, so it stopped.",
        "运行期间 [dispatch] 被修改，本次运行已停止。",
    ),
    "halt_sync_unfinished": (
        "The check is unfinished. Send nothing from a restored site until --sync succeeds.",
        "核对未完成。从备份恢复的站点，在 --sync 成功之前请勿发送。",
    ),
    "halt_resend_unlisted": (
        "It was not resent: that takes a full listing without its marker.",
        "未重发：须先读完整个列表且未发现其标记。",
    ),
    "listing_failed": (
        "The target's tickets could not be listed: {cause}.",
        "无法列出对方的工单：{cause}。",
    ),
    "marker_elsewhere": (
        "#{number}, by {author}, carries the marker of {event_id} but is not on record as its "
        "ticket. Look at it: {link}",
        "{author} 创建的 #{number} 带有 {event_id} 的标记，却不是记录在案的工单，请查看：{link}",
    ),
    "sync_unsupported": (
        "A {kind} target cannot be read back, so there is nothing to sync.",
        "{kind} 目标无法回读，不能同步。",
    ),
    "answer_not_saved": (
        "A request for {event_id} has left, and its answer could not be saved, so it stays to be "
        "confirmed. The cause: {cause}",
        "{event_id} 的请求已发出，但应答未能保存，仍为待确认。原因：{cause}",
    ),
    "ticket_number_invalid": ("{value} is not a ticket's number.", "{value} 不是工单编号。"),
    "nothing_to_approve": (
        "{event_id} is {state}, with no ticket to open or withdraw.",
        "{event_id} 处于 {state}，没有需要开立或撤回的工单。",
    ),
    "nothing_unsettled": ("{event_id} has no unsettled send.", "{event_id} 没有未了结的发送。"),
    "target_must_stay": (
        "{event_id} may have a ticket at {url}, so it cannot be approved for another target. Put "
        "that "
        "address back in site.toml, or settle it with dispatch --settle.",
        "{event_id} 在 {url} 可能已有工单，不能改批到其他目标。请把该地址写回 site.toml，或用 "
        "dispatch --settle 登记结果。",
    ),
    "send_in_doubt": (
        "The send of {event_id} is still to be confirmed, so its content cannot change.",
        "{event_id} 的发送尚待确认，内容不能更改。",
    ),
    "send_blocked": (
        "Nothing may be sent for {event_id}: {obstacle}.",
        "不能为 {event_id} 发送：{obstacle}。",
    ),
    "send_wrong_status": (
        'The send of {event_id} is {status}, where "{move}" is not possible.',
        "{event_id} 的发送处于 {status}，不能执行“{move}”。",
    ),
    "send_unsafe": (
        "This move could give {event_id} a second ticket.",
        "此操作可能使 {event_id} 重复开单。",
    ),
    "send_not_granted": (
        "{event_id} has no approved send with that key.",
        "{event_id} 没有使用该键的已批准发送。",
    ),
    "grant_mismatch": (
        "The grant for {event_id} is missing, or does not match its giver, action, target, key or "
        "content.",
        "{event_id} 的授权缺失，或与批准人、动作、目标、键或内容不符。",
    ),
}
