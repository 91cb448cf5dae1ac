"""The command's summary, set as tables for a notebook."""

import re
from html import escape

LEFT = ' style="text-align: left"'


def to_html(summary: str) -> str:
    """A summary is a title over labelled lines, and then tables, each after an empty line."""
    title, _, body = summary.partition("\n")
    blocks = f"\n{body}".split("\n\n")
    # A list of claims is set in paragraphs, which only read well as they are.
    if any(len({len(_cells(line)) for line in block.splitlines()}) != 1 for block in blocks[1:]):
        return f"<pre>{escape(summary)}</pre>"
    tables = [_labelled(blocks[0].splitlines()[1:]), *(_table(block.splitlines()) for block in blocks[1:])]
    row = "display: flex; flex-wrap: wrap; gap: 0 2em; align-items: flex-start"
    return f'<div><p><b>{escape(title)}</b></p><div style="{row}">{"".join(tables)}</div></div>'


def _cells(line: str) -> list[str]:
    return [escape(cell) for cell in re.split(r" {2,}", line.strip())]


def _labelled(lines: list[str]) -> str:
    def row(line: str) -> str:
        *label, text = _cells(line)
        # An indented label qualifies the one above it.
        indent = "&#8195;" if line.startswith("   ") else ""
        return f"<tr><th{LEFT}>{indent}{' '.join(label)}</th><td{LEFT}>{text}</td></tr>"

    return f"<table>{''.join(map(row, lines))}</table>" if lines else ""


def _table(lines: list[str]) -> str:
    def row(line: str, tag: str) -> str:
        cells = (f"<{tag}{'' if column else LEFT}>{cell}</{tag}>" for column, cell in enumerate(_cells(line)))
        return f"<tr>{''.join(cells)}</tr>"

    body = "".join(row(line, "td") for line in lines[1:])
    return f"<table><thead>{row(lines[0], 'th')}</thead><tbody>{body}</tbody></table>"
