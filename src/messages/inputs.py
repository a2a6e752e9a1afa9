"""What can be wrong with a file, a date or a report that a user brings."""

MESSAGES = {
    "at_line": ("{path}, line {line}: {cause}", "{path} 第 {line} 行：{cause}"),
    "file_unreadable": ("Cannot read {path}: {cause}.", "无法读取 {path}：{cause}。"),
    "file_not_regular": (
        "{path} is a folder or a pipe. Name a saved file.",
        "{path} 是文件夹或管道，请指定已保存的文件。",
    ),
    "file_too_large": (
        "{path} is larger than the limit of {limit} MB. Split it.",
        "{path} 超过 {limit} MB 的上限，请拆分。",
    ),
    "file_line_too_long": (
        "{path} has a line longer than the limit of {limit} characters.",
        "{path} 中有一行超过 {limit} 个字符的上限。",
    ),
    "file_is_spreadsheet": (
        "{path} is empty, or is not the kind of file that its name says. If it is a table, open "
        "it in Excel or WPS, and save it as .xlsx.",
        "{path} 是空文件，或实际格式与扩展名不符。如果是表格，请用 Excel 或 WPS 另存为 .xlsx。",
    ),
    "file_undecodable": ("{path} is not {encoding} text.", "{path} 不是 {encoding} 文本。"),
    "file_undecodable.terminal": (
        'If Chinese Excel saved it, add --encoding gb18030 (for "Unicode Text", --encoding '
        "utf-16).",
        "若由中文版 Excel 保存，请加上 --encoding gb18030（“Unicode 文本”则用 --encoding "
        "utf-16）。",
    ),
    "encoding_unknown": (
        "There is no text encoding called {encoding}. Try utf-8 or gb18030.",
        "没有名为 {encoding} 的文本编码，可试 utf-8 或 gb18030。",
    ),
    "file_not_json": ("{path} is not valid JSON: {cause}.", "{path} 不是有效的 JSON：{cause}。"),
    "table_empty": ("{path} has no rows.", "{path} 中没有数据行。"),
    "table_ignored": ("{path}: ignored columns: {columns}.", "{path}：已忽略这些列：{columns}。"),
    "column_twice": (
        "Two columns both stand for {column}. Rename or remove one.",
        "有两列都表示“{column:@field}”，请改名或删去其中一列。",
    ),
    "row_blank": ("{column:@field} is missing or blank.", "“{column:@field}”未填写。"),
    "row_not_json": ("Not valid JSON: {cause}.", "不是有效的 JSON：{cause}。"),
    "row_not_object": ("Not a JSON object.", "不是 JSON 对象。"),
    "row_not_text": ("{column} is not text.", "“{column:@field}”不是文本。"),
    "row_not_csv": (
        "A quotation mark is unclosed or misplaced, or a cell is far too long.",
        "引号未闭合或位置不对，或者某一格过长。",
    ),
    "row_too_wide": (
        "{cells} cells under {columns} columns. Put text that holds the separator in quotes.",
        "表头有 {columns} 列，本行却有 {cells} 格。含分隔符的文字请加引号。",
    ),
    "examples_unlabelled": (
        "No row of {path} has a label. It needs a column called label or 类别.",
        "{path} 中没有任何一行带类别，需要名为 label 或“类别”的列。",
    ),
    "date_invalid": (
        "{value} is not a date. Write it like 2026-09-14 or 2026-09-14 08:30.",
        "{value} 不是日期，请写成 2026-09-14 或 2026-09-14 08:30。",
    ),
    "date_ambiguous": (
        "The date {value} is ambiguous. Put the full year first, like 2026-09-14.",
        "日期 {value} 有歧义，请把四位年份写在最前，如 2026-09-14。",
    ),
    "report_extra": ("A report has no field {fields}.", "上报不应包含字段 {fields}。"),
    "text_too_long": (
        "{field:@field} has {length} characters; the limit is {limit}.",
        "{field:@field}有 {length} 个字，上限为 {limit}。",
    ),
    "text_undecodable": (
        "{field} holds bytes that are not text. Set the terminal to UTF-8.",
        "{field:@field}含有乱码，请把终端设为 UTF-8。",
    ),
    "id_invalid": (
        "{value} cannot be an id. Use up to {limit} printable characters, and no leading dash.",
        "{value} 不能用作编号。请用不超过 {limit} 个可见字符，且不以“-”开头。",
    ),
    "location_missing": ("No location.", "缺少位置。"),
    "location_missing.web": ("Say where it is.", "请填写位置。"),
    "location_missing.terminal": ("Give it with --location.", "请用 --location 填写。"),
}
