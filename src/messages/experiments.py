"""The experiment command: its contract, its calls, its figures and its handover."""

MESSAGES = {
    "help_experiment": (
        "Train and test a candidate model, within a contract and a budget",
        "在任务约定和预算内训练并测试候选模型",
    ),
    "option_experiment_file": (
        "labelled texts as Excel, CSV, TSV or JSON Lines",
        "带类别的文本：Excel、CSV、TSV 或 JSON Lines",
    ),
    "option_from_log": (
        "use the reviewers' decisions and the live release's examples",
        "使用复核员的决定和现行发布版自带的样例",
    ),
    "option_resume": ("go on with this run", "继续这次运行"),
    "option_positive": (
        "the positive class (default: none, and figures averaged over all labels)",
        "正类（默认不指定，指标取各类别的宏平均）",
    ),
    "option_autonomy": (
        "what runs without asking: nothing, one baseline (default), or all through to the test",
        "无需询问即可执行的范围：只给建议、一个基线（默认）、或一直到最终测试",
    ),
    "option_contract": (
        "a TOML file of terms; options override it",
        "写有任务约定的 TOML 文件；命令行选项优先",
    ),
    "option_learners": (
        "an allowed learner; repeat it to compare several (default: linear)",
        "允许的训练方法，重复指定可比较多个（默认 linear）",
    ),
    "option_fallback": (
        "the learner to use if an allowed one is unavailable (default: naive_bayes)",
        "允许的训练方法不可用时的备用方案（默认 naive_bayes）",
    ),
    "option_split_seed": ("the seed of the split (default: 0)", "数据划分的种子（默认 0）"),
    "option_calls": ("tool calls in the whole run (default: 8)", "工具调用总次数（默认 8）"),
    "option_seconds": ("seconds in the whole run (default: 120)", "总耗时上限，秒（默认 120）"),
    "option_retries": ("retries in the whole run (default: 1)", "重试总次数（默认 1）"),
    "option_thresholds": (
        "thresholds that may be compared (default: 3)",
        "最多比较几个门限（默认 3）",
    ),
    "option_planner": (
        "an outside program that proposes each step; no shell is used",
        "由外部程序提出每一步行动；该程序直接启动，不经命令解释器",
    ),
    "option_rehearse": (
        "rehearse a fault: unavailable-learner, busy, timeout, hang, missing-model, "
        "missing-column, outside-path, loop, early-test, false-success or budget",
        "演练故障：unavailable-learner、busy、timeout、hang、missing-model、"
        "missing-column、outside-path、loop、early-test、false-success 或 budget",
    ),
    "option_run_folder": (
        "the run's own new folder (default: a new one in the site's runs/, else in ./xunjian-runs)",
        "本次运行的新文件夹（默认建在站点的 runs/ 下，无站点时建在 ./xunjian-runs 下）",
    ),
    # The contract and the data
    "the_command_line": ("The command line", "命令行"),
    "expect_count": (
        "{path}: {name} must be a whole number from {least} to {most}.",
        "{path}：{name} 须为 {least} 到 {most} 的整数。",
    ),
    "expect_share": (
        "{path}: {name} must lie between 0 and 1, such as 0.9.",
        "{path}：{name} 须大于 0 且小于 1，如 0.9。",
    ),
    "expect_one_of": (
        "{path}: {name} must be one of: {known}.",
        "{path}：{name} 须为其中之一：{known}。",
    ),
    "expect_some_of": (
        "{path}: {name} must be a list of one or more of: {known}.",
        "{path}：{name} 须为列表，从中选一项或多项：{known}。",
    ),
    "contract_other_data": (
        "The contract is for data with SHA-256 {expected}, and this data has {found}. Nothing ran.",
        "任务约定指定的数据校验值为 {expected}，而这份数据为 {found}。未执行任何操作。",
    ),
    "experiment_one_label": (
        "The only label is {label}, and an experiment needs two or more. An empty label means out "
        "of scope; give those rows a label of their own.",
        "只有“{label}”一个类别，实验至少需要两个。类别留空表示不在受理范围内，请给这些行填上类别。",
    ),
    "experiment_positive_absent": (
        "No row has the label {label}. Give --positive one of: {labels}.",
        "没有任何一行的类别是“{label}”。--positive 可选：{labels}。",
    ),
    "experiment_few_rows": (
        "Too few different texts to fill a training, a validation and a test part. Duplicates, "
        "near-duplicates and rows with one group_id stay together, which leaves {groups} groups "
        "of {rows} rows. Add more examples.",
        "不同的文本太少，不够划分训练集、验证集和测试集。重复、近似重复和分组编号（group_id）相同的行"
        "不能拆开，{rows} 行只构成 {groups} 组。请补充样例。",
    ),
    "rehearsed_missing_column": (
        "(Rehearsed) The file has no label column.",
        "（演练）文件中没有“类别”列。",
    ),
    # The run's folder
    "run_taken": (
        "{path} is already in use, and a run never writes over anything. Name a new folder, or "
        "go on with --resume.",
        "{path} 已被占用，运行不会覆盖已有内容。请指定新文件夹，或用 --resume 继续。",
    ),
    "run_missing": (
        "{path} is not the folder of a run: it has no ledger.jsonl.",
        "{path} 不是运行文件夹：其中没有 ledger.jsonl。",
    ),
    "run_changed": (
        "{path} is missing, or is not what this run recorded. Restore it, or start a new run.",
        "{path} 已丢失，或与本次运行的记录不符。请恢复该文件，或开始新的运行。",
    ),
    "run_input_changed": (
        "{path} has changed since this run began, so its results would not describe that file. "
        "Restore it, or start a new run.",
        "{path} 在本次运行开始后被改动过，运行结果已不能代表该文件。请恢复该文件，或开始新的运行。",
    ),
    "run_contract_fixed": (
        "A run keeps its contract. With --resume only the autonomy, the planner and the budget "
        "(--calls, --seconds, --retries, --thresholds) can be set; for anything else start a new "
        "run.",
        "运行的任务约定不能更改。--resume 时只能设置自主程度、规划程序和预算"
        "（--calls、--seconds、--retries、--thresholds）；其他改动请开始新的运行。",
    ),
    "run_already_tested": (
        "This run has finished, and its test split does not open again. Its report follows.",
        "本次运行已经完成，测试集不会再次开放。以下是它的报告。",
    ),
    "run_from_log": (
        "Examples: {learned} from the log and feedback, {own} from the live release.",
        "样例：{learned} 条来自日志和反馈，{own} 条来自现行发布版。",
    ),
    "reports_of_others": (
        "This would copy other people's reports, which an inspector may not see. "
        "Ask a reviewer or an auditor to run it.",
        "此操作会复制其他人的上报，巡检员无权查看。请让复核员或审计员来运行。",
    ),
    # Calls
    "run_started": (
        "Run {path}, autonomy {autonomy}. Budget left: calls {calls}, seconds {seconds:g}, "
        "retries {retries}, thresholds {thresholds}.",
        "运行 {path}，自主程度：{autonomy:@autonomy}。剩余预算：调用 {calls} 次，{seconds:g} 秒，"
        "重试 {retries} 次，门限 {thresholds} 个。",
    ),
    "run_call": (
        "{number}. {action}: {status} (left: calls {calls}, seconds {seconds:.0f})",
        "{number}. {action}：{status}（剩余 {calls} 次调用，{seconds:.0f} 秒）",
    ),
    "run_call_grounds": ("   Grounds: {grounds}", "   依据：{grounds}"),
    "run_call_error": ("   {code}: {cause}", "   {code}：{cause}"),
    "run_call_cause": ("   {cause}", "   原因：{cause}"),
    "run_approve": ("Go on with {action}?", "下一步：{action}。是否执行？"),
    "call_success": ("success", "成功"),
    "call_failure": ("failure", "失败"),
    "call_unknown": ("outcome unknown", "结果未知"),
    "call_refused": ("refused", "已拒绝"),
    "grounds_no_split": ("The data is not yet checked and split.", "数据尚未检查和划分。"),
    "grounds_untrained": (
        "This allowed learner has no model yet.",
        "该训练方法获准使用，尚无模型。",
    ),
    "grounds_fallback": (
        "The planned learner is unavailable, and the contract allows this one.",
        "原定训练方法不可用，任务约定允许改用这一个。",
    ),
    "grounds_unmeasured": ("The model has not been measured.", "该模型尚未评估。"),
    "grounds_more_misses": (
        "There are more misses than false alarms, so lower thresholds may do better.",
        "漏报多于误报，降低门限可能更好。",
    ),
    "grounds_more_alarms": (
        "There are more false alarms than misses, so higher thresholds may do better.",
        "误报多于漏报，提高门限可能更好。",
    ),
    "grounds_outcome_unknown": (
        "That call may have finished; look before running it again.",
        "那次调用可能已经完成，重做之前先查状态。",
    ),
    "grounds_best_f1": ("It has the best F1 on the validation rows.", "它在验证集上的综合分最高。"),
    "grounds_below_floor": (
        "Recall is below the contract's floor, and this threshold should reach it.",
        "召回率低于约定的下限，降到这个门限应能达到。",
    ),
    "grounds_best_above_floor": (
        "Of those that meet the recall floor, it has the best F1 on the validation rows.",
        "在达到召回率下限的方案中，它在验证集上的综合分最高。",
    ),
    "grounds_cannot_go_on": ("No allowed step is left.", "已没有获准的步骤可做。"),
    "grounds_plan_frozen": (
        "The plan is frozen, so the test split opens, once.",
        "方案已冻结，测试集开放一次。",
    ),
    # What a tool answered
    "error_DATA_CONTRACT": ("The data does not fit the contract.", "数据不符合任务约定。"),
    "error_DEPENDENCY_UNAVAILABLE": (
        "The learner is unavailable, and only the contract's fallback may replace it.",
        "训练方法不可用，只有任务约定允许的备用方案才能替代。",
    ),
    "error_INPUT_CHANGED": ("An input is not the recorded one.", "输入与记录不符。"),
    "error_RESOURCE_BUSY": (
        "The tool could not start, or could not save its work.",
        "工具无法启动，或无法保存结果。",
    ),
    "error_RESULT_UNSUPPORTED": (
        "The tool reported success, but its files or ids do not bear that out.",
        "工具报告成功，但它留下的文件或编号对不上。",
    ),
    "error_TIMEOUT": (
        "No reply came in time, and the tool was stopped.",
        "未按时收到返回，工具已被终止。",
    ),
    "error_CRASHED": ("The tool ended without a reply.", "工具没有返回就退出了。"),
    "error_INTERRUPTED": ("The call was interrupted.", "调用被中断。"),
    # Why a proposal was refused
    "error_malformed": (
        "A proposal is an object with action, arguments and grounds, and nothing else.",
        "行动建议须为只含 action、arguments 和 grounds 的对象。",
    ),
    "error_path_outside_run": ("A path leads outside the run's folder.", "路径超出运行文件夹。"),
    "error_test_locked": (
        "The test split is locked until the plan is frozen.",
        "方案冻结之前，测试集不开放。",
    ),
    "error_tool_not_allowed": ("The contract does not allow that tool.", "任务约定不允许该工具。"),
    "error_bad_arguments": ("The arguments do not fit the tool.", "参数不符合该工具的要求。"),
    "error_status_first": (
        "A call's outcome is unknown; ask for its status first.",
        "有一次调用结果未知，须先查询状态。",
    ),
    "error_wrong_stage": ("The data must be inspected first.", "须先检查数据。"),
    "error_learner_not_allowed": (
        "The contract does not allow that learner now.",
        "任务约定目前不允许使用该训练方法。",
    ),
    "error_unknown_id": (
        "That id is not a split, a model or an unresolved call of this run.",
        "该编号不是本次运行的划分、模型或结果未知的调用。",
    ),
    "error_too_many_thresholds": (
        "That is more thresholds than the budget has left.",
        "门限个数超出剩余预算。",
    ),
    "error_no_evidence": (
        "No tool has measured that model at that threshold; saying so is not evidence.",
        "没有工具评估过该模型和门限；口头声明不是证据。",
    ),
    "error_no_progress": (
        "The call repeats an earlier one, and can bring nothing new.",
        "该调用与先前的重复，不会带来新信息。",
    ),
    # Why a run stopped
    "error_refused_twice": (
        "The planner was refused twice for the same reason.",
        "规划程序因同一原因两次被拒绝。",
    ),
    "error_budget_calls": ("The budget of calls is spent.", "调用次数已用完。"),
    "error_budget_seconds": (
        "The time budget has too little left for the next step.",
        "剩余时间不够执行下一步。",
    ),
    "error_budget_retries": ("The budget of retries is spent.", "重试次数已用完。"),
    "error_test_spent": (
        "The test split was opened, no result came of it, and it does not open again.",
        "测试集已开放过但没有得到结果，不能再次开放。",
    ),
    "error_planner_stopped": ("The planner chose to stop.", "规划程序选择停止。"),
    "error_planner_failed": ("The outside planner gave no proposal.", "外部规划程序没有给出建议。"),
    "planner_not_started": (
        "It could not be started; check --planner.",
        "该程序无法启动，请检查 --planner。",
    ),
    "planner_crashed": ("It ended with an error.", "该程序出错退出。"),
    "planner_reply_too_large": ("It printed more than 1 MB.", "该程序的输出超过 1 MB。"),
    "planner_not_json": ("What it printed is not JSON.", "该程序的输出不是 JSON。"),
    # The report
    "run_rehearsed": ("Rehearsed in this run: {faults}.", "本次运行演练了：{faults:@fault}。"),
    "run_split": (
        "Split {split}, seed {seed}: {train} training, {validation} validation and {test} test "
        "rows.",
        "数据划分 {split}，随机种子 {seed}："
        "训练 {train} 条，验证 {validation} 条，测试 {test} 条。",
    ),
    "run_model": (
        "Model {model}, learner {learner}.",
        "模型 {model}，训练方法：{learner:@learner}。",
    ),
    "run_fell_back": (
        "The plan was {planned}, which was unavailable. The figures are those of the fallback, "
        "{used}.",
        "原计划使用{planned:@learner}，因不可用而改用备用的{used:@learner}，以下指标属于备用方案。",
    ),
    "run_positive": ("The positive class is {label}.", "要找出的类别（正类）是“{label}”。"),
    "run_macro": (
        "No --positive was given, so these are macro figures: each label counts alike, and rows "
        "without a label are left out.",
        "未指定 --positive，以下是各类别的平均成绩（宏平均）：各类别同等看待，没有类别的行不计入。",
    ),
    "run_majority": ("always {label}", "总是猜“{label}”"),
    "metric_rows": ("rows", "样本数"),
    "metric_threshold": ("threshold", "门限"),
    "metric_precision": ("precision", "精确率"),
    "metric_recall": ("recall", "召回率"),
    "metric_f1": ("F1", "综合分 F1"),
    "metric_roc_auc": ("ROC-AUC", "区分度 AUC"),
    "metric_accuracy": ("accuracy", "准确率"),
    "roc_auc_no_positive": (
        "No ROC-AUC: it ranks one class against the rest, and --positive names that class.",
        "算不出区分度：它衡量一个类别相对其余类别的排序，须用 --positive 指定该类别。",
    ),
    "roc_auc_one_class": (
        "No ROC-AUC: these rows are all positive or all negative.",
        "算不出区分度：这些样本全是正类或全是负类。",
    ),
    "run_matrix_positive": (
        "Test rows: {tp} found (TP), {fn} missed (FN), {fp} false alarms (FP), {tn} rightly left "
        "(TN).",
        "测试集：找出 {tp} 条，漏报 {fn} 条，误报 {fp} 条，正确放过 {tn} 条。",
    ),
    "run_matrix": (
        "Test rows by true label (down) and guess (across):",
        "测试集判断结果（每行是实际类别，每列是模型判断的类别）：",
    ),
    "run_matrix_large": (
        "The confusion matrix of {labels} labels is in report.json.",
        "{labels} 个类别的判断结果对照表见 report.json。",
    ),
    "stage_split": ("split", "划分"),
    "stage_model": ("model", "模型"),
    "stage_validation": ("validation", "验证"),
    "stage_plan": ("frozen plan", "冻结方案"),
    "stage_test": ("test", "测试"),
    "run_spent": (
        "Budget used: calls {calls}, seconds {seconds}, retries {retries}, thresholds "
        "{thresholds}.",
        "已用预算：调用 {calls} 次，耗时 {seconds} 秒，重试 {retries} 次，门限 {thresholds} 个。",
    ),
    "run_completed": (
        "Completed. The candidate is in {path}. This is a measurement, not an approval: nothing "
        "has gone live.",
        "已完成，候选模型在 {path}。这只是评估，不代表达到上线标准，也没有启用任何内容。",
    ),
    "run_paused": (
        "Paused where the autonomy level ends. Proposed next: {action}. {grounds}",
        "已到自主程度允许的范围，暂停。建议的下一步：{action}。{grounds}",
    ),
    "run_stopped": ("Stopped. {reason}", "已停止。{reason}"),
    "run_handover": ("Done: {done}. Missing: {missing}.", "已完成：{done}。尚缺：{missing}。"),
    "run_saved": (
        "Saved report.json and ledger.jsonl in {path}.",
        "实验报告（report.json）和行动记录（ledger.jsonl）已保存在 {path}。",
    ),
    "run_next": (
        "To compare it with a site's live release: {command}",
        "与站点的现行发布版比较：{command}",
    ),
    "run_go_on": ("To go on: {command}", "继续运行：{command}"),
    "run_start_again": (
        "This run cannot go on. Put the cause right and start a new one.",
        "本次运行无法继续，请排除原因后开始新的运行。",
    ),
}
