"""Tables as Markdown and LaTeX, with every cell escaped."""

import re

from voxparity.report.blocks import Table
from voxparity.report.wording import printable

MARKDOWN_SPECIAL = re.compile(r"[\\`*_{}\[\]<>|&~$#@]|:(?=//)|(?<=www)\.")
LATEX_ESCAPES = str.maketrans(
    {character: "\\" + character for character in "&%$#_{}"}
    # A row that began with one of these would be read as an option of the line break before it.
    | {character: "{" + character + "}" for character in "[]*"}
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "−": "$-$",
        "\ufffd": "?",
    }
)


def as_markdown(table: Table, caption: str) -> str:
    def line(cells: list[str]) -> str:
        return f"| {' | '.join(map(_markdown, cells))} |"

    columns = table.filled_columns
    lines = [
        f"**{_markdown(caption)}**",
        "",
        line([column.heading for column in columns]),
        f"|{'|'.join(':--' if column.is_text else '--:' for column in columns)}|",
        *(line([column.cell(row) for column in columns]) for row in table.rows),
        *(["", f"Note: {_markdown(table.note)}"] if table.note else []),
    ]
    return "\n".join(lines) + "\n"


def as_latex(table: Table, caption: str) -> str:
    def line(cells: list[str]) -> str:
        return " & ".join(map(_latex, cells)) + r" \\"

    columns = table.filled_columns
    lines = [
        r"% Needs \usepackage{booktabs}",
        r"\begin{table*}",
        r"\centering\small",
        rf"\caption{{{_latex(f'{caption}. {table.note}'.strip())}}}",
        rf"\begin{{tabular}}{{{''.join('l' if column.is_text else 'r' for column in columns)}}}",
        r"\toprule",
        line([column.heading for column in columns]),
        r"\midrule",
        *(line([column.cell(row) for column in columns]) for row in table.rows),
        r"\bottomrule",
        r"\end{tabular}",
        r"\end{table*}",
    ]
    return "\n".join(lines) + "\n"


def _markdown(text: str) -> str:
    return MARKDOWN_SPECIAL.sub(r"\\\g<0>", printable(text))


def _latex(text: str) -> str:
    return printable(text).translate(LATEX_ESCAPES)
