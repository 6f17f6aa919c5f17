"""Tables in plain text, so that no width of terminal cuts a seed or a name short."""

from collections.abc import Sequence


def print_table(rows: Sequence[Sequence[str]], text_columns: int = 2) -> None:
    """The columns after the first `text_columns` hold numbers, and are set to the right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = (
            cell.ljust(widths[column]) if column < text_columns else cell.rjust(widths[column])
            for column, cell in enumerate(row)
        )
        print("  ".join(cells).rstrip())


def number(value: float | None) -> str:
    if value is None:
        return "-"
    return f"{value:.2f}" if isinstance(value, float) else str(value)
