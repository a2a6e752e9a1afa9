"""What the checks on a draft's figures and on an experiment's data have to say."""

MESSAGES = {
    "gate_contradicts": (
        "{doc_id} has no date and says {figure}, but the dated entry {other} says {figures} on "
        "the same subject. Correct the figure. If it is a new version or another rule, give it a "
        "valid_from.",
        "条款 {doc_id} 没有生效日期，写的是 {figure}；而带日期的条款 {other} 对同一件事规定的是 "
        "{figures}。请改正数字；如果它是新版本或另一项规定，请填上生效日期（valid_from）。",
    ),
    # The recall floor
    "option_recall": (
        "the least share of the positive class that must be found, such as 0.95",
        "召回率下限：正类至少要找出多大比例，如 0.95",
    ),
    "expect_floor": (
        "{path}: {name} must be above 0 and at most 1, such as 0.95.",
        "{path}：{name} 须大于 0 且不超过 1，如 0.95。",
    ),
    "floor_needs_positive": (
        "A recall floor is about one class. Name it with --positive. Nothing ran.",
        "召回率下限是针对某一个类别的，请用 --positive 指定。未执行任何操作。",
    ),
    "floor_unmeasurable": (
        "No validation row has the label {label}, so its recall cannot be measured. Add more "
        "different examples of it.",
        "验证集里没有“{label}”，算不出它的召回率。请补充该类别的不同样例。",
    ),
    "error_below_floor": (
        "Recall on the validation rows is below the contract's floor.",
        "验证集上的召回率低于约定的下限。",
    ),
    "error_budget_thresholds": (
        "No threshold tried meets the recall floor, and the budget of thresholds is spent.",
        "试过的门限都达不到召回率下限，可比较的门限个数已用完。",
    ),
    "floor_met": (
        "Recall on the test rows is {recall:.2%}, which meets the floor of {floor:.2%}.",
        "测试集上的召回率为 {recall:.2%}，达到了 {floor:.2%} 的下限。",
    ),
    "floor_missed": (
        "But recall on the test rows is {recall:.2%}, below the floor of {floor:.2%}, so the "
        "contract is not met. Add examples; do not choose a threshold by the test rows.",
        "但测试集上的召回率只有 {recall:.2%}，低于 {floor:.2%} 的下限，未达到任务约定。"
        "请补充样例，不要照着测试集调门限。",
    ),
    # Doubts about the data
    "run_doubt": ("Warning: {doubt}", "注意：{doubt}"),
    "part_validation": ("validation part", "验证集"),
    "part_test": ("test part", "测试集"),
    "split_collapsed": (
        "The split came to {train} training, {validation} validation and {test} test rows, so far "
        "from 60/20/20 that its figures would mean nothing. {cause}",
        "划分结果是训练 {train} 条、验证 {validation} 条、测试 {test} 条，"
        "与 6:2:2 的比例相差太远，算出的成绩没有意义。{cause}",
    ),
    "split_lopsided": (
        "The split, {train}/{validation}/{test} rows, is far from 60/20/20. {cause}",
        "划分结果是训练 {train} 条、验证 {validation} 条、测试 {test} 条，"
        "偏离了 6:2:2 的比例。{cause}",
    ),
    "uneven_group_id": (
        "Rows of one group_id stay together. There are {groups} groups, and {group} alone has "
        "{rows} rows. Use finer groups, or add rows from other groups.",
        "分组编号相同的行不能拆开：全部数据只有 {groups} 组，仅“{group}”一组就有 {rows} 行。"
        "请把组分得细一些，或补充其他组的样例。",
    ),
    "uneven_look_alikes": (
        "Texts that nearly repeat each other stay together. There are {groups} groups, the largest "
        "of {rows} rows. Add texts in other words, or remove the wording that they all share.",
        "重复或近似的文本不能拆开：全部数据只有 {groups} 组，最大的一组有 {rows} 行。"
        "请补充说法不同的样例，或删去各行共有的套话。",
    ),
    "uneven_rare_labels": (
        "Each label's first rows go to training, and most labels have few more. Add examples.",
        "每个类别要先保证训练所需，而多数类别的样例太少。请补充样例。",
    ),
    "split_few_groups": (
        "The {part} has {rows} rows and only {groups} different texts or groups, so its figures "
        "are largely chance.",
        "{part}的 {rows} 条样例只构成 {groups} 组不同的内容，成绩的偶然性很大。",
    ),
    "split_few_positive": (
        "The {part} has only {rows} rows of {label}, too few to measure it by.",
        "{part}里的“{label}”只有 {rows} 条，不足以衡量。",
    ),
    "split_labels_absent": (
        "The figures of the {part} leave out the labels that it lacks. There are {count}: {labels}",
        "{part}里缺少 {count} 个类别，成绩不包括它们：{labels}",
    ),
    "leak_tag": (
        "The label {label} is written like a tag in {found} of its {rows} training texts, so the "
        "model can read the answer. Take it out of the texts and start a new run.",
        "“{label}”的 {rows} 条训练样例中，有 {found} 条把类别直接写在了文本里，模型等于看到了答案，"
        "成绩不可信。请从文本中删去，再重新实验。",
    ),
    "leak_word": (
        '"{word}" is in {found} of the {rows} training texts of {label}, and in hardly any other. '
        "If it was added once the label was known, the model reads the answer: take it out and "
        "start a new run.",
        "“{label}”的 {rows} 条训练样例中，有 {found} 条含有“{word}”，其他类别几乎没有。"
        "如果这是定类之后才加上的，模型等于看到了答案，请删去后重新实验。",
    ),
    "validation_perfect": (
        "Not one of {rows} validation rows was wrong. Check that the texts hold nothing that was "
        "added once the label was known.",
        "{rows} 条验证样例无一判错，好得反常。请检查文本里有没有定类之后才加上的内容。",
    ),
    # The shipped sample
    "option_experiment_sample": (
        "use the small model-written sample of text messages",
        "使用自带的少量短信样例（由模型编写）",
    ),
    "run_on_sample": (
        "These messages are model-written and model-labelled, so the figures are for practice.",
        "这些短信由模型编写和标注，成绩只供练习，不代表实际效果。",
    ),
    # An action in words
    "tool_given": ("{tool:@tool} ({given})", "{tool:@tool}（{given}）"),
    "given_split": ("split {value}", "数据划分 {value}"),
    "given_learner": ("{value:@learner}", "{value:@learner}"),
    "given_model": ("model {value}", "模型 {value}"),
    "given_threshold": ("threshold {value}", "门限 {value}"),
    "given_thresholds": ("thresholds {value}", "门限 {value}"),
    "given_call": ("call {value}", "第 {value} 次调用"),
}
