"""What surrounds a repair: the role to act in, its notices, and settling earlier events."""

MESSAGES = {
    "role_unclear": (
        "{user} has several roles that may do this. Choose one with --actor: {roles}.",
        "{user} 有多个角色可以执行此操作，记录中须写明一个。请用 --actor 选择：{roles}。",
    ),
    "run_in_role": ("{saved}\nIn the right role: {command}", "{saved}\n请改用：{command}"),
}
