"""One event's timeline, without a replay."""

MESSAGES = {
    "option_quick": (
        "with --id: read only that event, and do not verify the log",
        "与 --id 同用：只读取该上报，不核验日志",
    ),
    "quick_usage": (
        "--quick needs --id ID. It verifies nothing, so leave out FILE, --seal and --rerun.",
        "--quick 须与 --id 同用。它不做核验，因此不能再指定日志文件、--seal 或 --rerun。",
    ),
    "quick_unverified": (
        "The whole log was NOT verified, and refused attempts are not listed. For both: {command}",
        "本次未核验整份日志，也未列出被拒绝的操作。如需核验并查看全部记录：{command}",
    ),
}
