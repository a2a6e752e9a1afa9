"""Finding the sheet and the columns of a user's table."""

MESSAGES = {
    "option_sheet": ("the sheet to read, in a workbook", "要读取的工作表"),
    "option_column": (
        "the column that holds a field, such as text=Details; may be repeated",
        "指定某项内容在哪一列，如 text=隐患描述；可多次使用",
    ),
    "column_option_invalid": (
        "--column {value} cannot be used. Write each field once, like --column text=Details.",
        "--column {value} 写法不对。每项只写一次，如 --column text=隐患描述。",
    ),
}
