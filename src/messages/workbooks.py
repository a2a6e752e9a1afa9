"""Reading Office files, and writing workbooks."""

MESSAGES = {
    "office_unreadable": ("Cannot read {path}: {cause}", "无法读取 {path}：{cause}"),
    "office_damaged": (
        "{path} is damaged or incomplete ({cause}). Copy it again, or open it and save a new copy.",
        "{path} 已损坏或不完整（{cause}）。请重新复制，或打开后另存一份。",
    ),
    "office_password": (
        "{path} has a password. Open it, and save a copy without one.",
        "{path} 设有打开密码。请打开后另存一份不带密码的文件。",
    ),
    "office_old_workbook": (
        "{path} is in the old Excel format (.xls). Open it in Excel or WPS, and save it as .xlsx.",
        "{path} 是旧版 Excel 格式（.xls）。请用 Excel 或 WPS 打开，另存为 .xlsx。",
    ),
    "office_old_document": (
        "{path} is in the old Word format (.doc). Open it in Word or WPS, and save it as .docx.",
        "{path} 是旧版 Word 格式（.doc）。请用 Word 或 WPS 打开，另存为 .docx。",
    ),
    "office_is_document": (
        "{path} is a Word document. Copy its table into Excel or WPS, and save that as .xlsx.",
        "{path} 是 Word 文档。请把其中的表格复制到 Excel 或 WPS，保存为 .xlsx。",
    ),
    "office_is_workbook": (
        "{path} is an Excel workbook, not a Word document.",
        "{path} 是 Excel 工作簿，不是 Word 文档。",
    ),
    "office_other_format": (
        "{path} is an archive, or in a format such as .ods or .xlsb. "
        "Unpack it, or save it as .xlsx (a table) or .docx (a document).",
        "{path} 是压缩包，或是 .ods、.xlsb 等其他格式。请先解压，或另存为 .xlsx（表格）或 .docx（文档）。",
    ),
    "office_too_large": (
        "{path} unpacks to more than {limit} MB, not counting pictures. Split it into smaller files.",
        "{path} 解压后超过 {limit} MB（不含图片）。请拆分成几个较小的文件。",
    ),
    "office_piece_too_large": (
        "One row or paragraph of {path} takes more than {limit} MB. Shorten it, and save again.",
        "{path} 中有一行或一段超过 {limit} MB。请删减后重新保存。",
    ),
    "office_has_dtd": (
        "{path} holds an XML declaration (DTD) that Office never writes, so it was not read.",
        "{path} 含有 Office 不会写入的 XML 声明（DTD），为安全起见未读取。",
    ),
}
