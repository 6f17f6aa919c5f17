"""Keeps people's text from being run as a formula when a CSV file is opened."""

_FORMULA_STARTS = ("=", "+", "-", "@")


def as_text(cell: str) -> str:
    """as_text("=1+1") == "'=1+1" """
    return "'" + cell if cell.lstrip().startswith(_FORMULA_STARTS) else cell
