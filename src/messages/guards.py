"""What the checks on a draft's figures and on an experiment's data have to say."""

MESSAGES = {
    "gate_contradicts": (
        "{doc_id} has no date and says {figure}, but the dated entry {other} says {figures} on "
        "the same subject. Correct the figure. If it is a new version or another rule, give it a "
        "valid_from.",
        "条款 {doc_id} 没有生效日期，写的是 {figure}；而带日期的条款 {other} 对同一件事规定的是 "
        "{figures}。请改正数字；如果它是新版本或另一项规定，请填上生效日期（valid_from）。",
    ),
}
