"""Refuses an option that is given twice, of which the parser would silently keep the last."""

from collections import Counter
from typing import Any

from typer.core import TyperCommand, TyperOption

from ..errors import BadInput


class StrictCommand(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        _, _, given = self.make_parser(ctx).parse_args(list(args))
        for option, count in Counter(given).items():
            if count > 1 and isinstance(option, TyperOption) and _holds_one_value(option):
                name = " or ".join([option.opts[0], *option.secondary_opts])
                raise BadInput(f"'{ctx.command_path}' takes {name} only once. Leave one out.")
        return super().parse_args(ctx, args)


def _holds_one_value(option: TyperOption) -> bool:
    """A plain flag says the same each time, so nothing is lost."""
    return not option.multiple and bool(option.secondary_opts or not option.is_flag)
